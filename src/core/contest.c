#include "core/contest.h"

#include "core/cells.h"
#include "core/memory.h"

int contest_compare(const float *first, const float *second) {
    for (int key = 0; key < CONTEST_MAX_KEYS; key++) {
        if (first[key] != second[key]) return first[key] > second[key] ? 1 : -1;
    }
    return 0;
}

static bool beats(const Bid *bid, const Bid *other) {
    int order = contest_compare(bid->keys, other->keys);
    if (order) return order > 0;
    return bid->bidder != other->bidder ? bid->bidder < other->bidder : bid->place < other->place;
}

// The leaders are in the order of the map, so only those in nearby rows need a look.
static bool leads_nearby(const Grid *grid, const Bid *bids, const int32_t *leaders, int32_t count, int32_t which,
                         int32_t apart) {
    const Bid *bid = &bids[leaders[which]];
    int32_t row = bid->prize / grid->width;
    for (int32_t way = -1; way <= 1; way += 2) {
        for (int32_t i = which + way; i >= 0 && i < count; i += way) {
            const Bid *other = &bids[leaders[i]];
            if ((other->prize / grid->width - row) * way > apart) break;
            if (grid_distance(grid, bid->prize, other->prize) <= apart && beats(other, bid)) return false;
        }
    }
    return true;
}

int32_t contest_settle(const Grid *grid, const Bid *bids, int32_t count, int32_t apart, int32_t *winners) {
    float *prizes = memory_allocate(((size_t)count + 1) * sizeof *prizes);
    int32_t *order = memory_allocate(((size_t)count + 1) * sizeof *order), leaders = 0, won = -1;
    for (int32_t i = 0; prizes && order && i < count; i++) order[i] = i, prizes[i] = (float)bids[i].prize;
    if (prizes && order && cells_sort(order, prizes, count)) {
        for (int32_t i = 0; i < count; i++) {
            const Bid *bid = &bids[order[i]];
            if (leaders == 0 || bid->prize != bids[order[leaders - 1]].prize) {
                order[leaders++] = order[i];
            } else if (beats(bid, &bids[order[leaders - 1]])) {
                order[leaders - 1] = order[i];
            }
        }
        won = 0;
        for (int32_t i = 0; i < leaders; i++) {
            if (apart == 0 || leads_nearby(grid, bids, order, leaders, i, apart)) winners[won++] = order[i];
        }
    }
    memory_free(prizes);
    memory_free(order);
    return won;
}
