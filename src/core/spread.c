#include "core/spread.h"

#include <math.h>
#include <string.h>

#include "core/heap.h"
#include "core/memory.h"

typedef struct {
    const Spread *spread;
    double *totals; // negative in closed cells, so that one comparison skips both those and the settled
    Heap heap;
    int32_t *queue; // replaces the heap when every step costs the same
    int32_t queued;
    SpreadStatus status;
} Search;

// The bits of doubles that are not negative sort as the numbers do.
static uint64_t sortable(double total) {
    uint64_t bits = 0;
    memcpy(&bits, &total, sizeof bits);
    return bits;
}

static inline double step_cost(const Spread *spread, const double *const *rows, int32_t source, int32_t to) {
    double cost = spread->step_cost;
    if (spread->entry_costs) cost += spread->entry_costs[to];
    for (int32_t i = 0; i < spread->term_count; i++) {
        const uint16_t *keys = spread->terms[i].to_keys;
        cost += rows[i][keys ? keys[to] : 0];
    }
    return spread->divisors ? cost / spread->divisors[source] : cost;
}

static void expand(Search *search, int32_t from) {
    const Spread *spread = search->spread;
    double *totals = search->totals, total = totals[from];
    int32_t owner = spread->owners[from], neighbors[GRID_SIDES];
    const double *rows[SPREAD_MAX_TERMS];
    for (int32_t i = 0; i < spread->term_count; i++) {
        const SpreadTerm *term = &spread->terms[i];
        int32_t from_offset = term->from_keys ? term->from_keys[from] * term->from_stride : 0;
        rows[i] = term->table + (term->source_offsets ? term->source_offsets[owner - 1] : 0) + from_offset;
    }
    grid_neighbors(spread->grid, from, neighbors);
    for (int side = 0; side < GRID_SIDES; side++) {
        int32_t to = neighbors[side];
        if (to == NO_CELL || totals[to] < total) continue;
        double cost = step_cost(spread, rows, owner - 1, to), offer = total + cost;
        if (!(cost >= 0)) {
            search->status = SPREAD_NEGATIVE_COST;
            return;
        }
        if (spread->floors && spread->floors[to] > offer) offer = spread->floors[to];
        if (offer > totals[to] || offer > spread->budget) continue;
        if (offer == totals[to] && (owner >= spread->owners[to] || spread->parents[to] == NO_CELL)) continue;
        if (search->queue) {
            if (!spread->owners[to]) search->queue[search->queued++] = to;
        } else if (!heap_push(&search->heap, (HeapKey){sortable(offer), (uint64_t)owner << 32 | (uint32_t)to})) {
            search->status = SPREAD_NO_MEMORY;
            return;
        }
        totals[to] = offer;
        spread->owners[to] = owner;
        spread->parents[to] = from;
    }
}

static void plant_sources(Search *search) {
    const Spread *spread = search->spread;
    for (int32_t cell = 0, count = spread->grid->count; cell < count; cell++) {
        search->totals[cell] = !spread->open || spread->open[cell] ? INFINITY : -1;
        spread->owners[cell] = 0;
        spread->parents[cell] = NO_CELL;
    }
    for (int32_t i = spread->source_count; i-- > 0;) {
        search->totals[spread->sources[i]] = 0;
        spread->owners[spread->sources[i]] = i + 1;
    }
    for (int32_t i = 0; i < spread->source_count && !search->status; i++) expand(search, spread->sources[i]);
}

static void grow(Search *search) {
    for (int32_t next = 0; next < search->queued && !search->status; next++) expand(search, search->queue[next]);
    while (search->heap.count > 0 && !search->status) {
        HeapKey key = heap_pop(&search->heap);
        int32_t cell = (int32_t)(key.minor & UINT32_MAX), owner = (int32_t)(key.minor >> 32);
        bool outbid = key.major != sortable(search->totals[cell]) || owner != search->spread->owners[cell];
        if (!outbid) expand(search, cell);
    }
}

SpreadStatus spread_run(const Spread *spread) {
    size_t count = (size_t)spread->grid->count;
    bool even =
        spread->step_cost > 0 && !spread->entry_costs && !spread->term_count && !spread->divisors && !spread->floors;
    Search search = {.spread = spread, .totals = memory_allocate(count * sizeof(double))};
    if (even) search.queue = memory_allocate(count * sizeof(int32_t));
    if (!search.totals || (even && !search.queue)) {
        search.status = SPREAD_NO_MEMORY;
    } else {
        plant_sources(&search);
        grow(&search);
        for (size_t cell = 0; cell < count; cell++) {
            double total = search.totals[cell];
            spread->totals[cell] = total < 0 ? INFINITY : (float)total;
        }
    }
    memory_free(search.totals);
    memory_free(search.queue);
    heap_free(&search.heap);
    return search.status;
}
