#include "core/spread.h"

#include <math.h>
#include <string.h>

#include "core/memory.h"
#include "core/queue.h"

typedef struct {
    double total; // negative in closed cells, so that one comparison skips both those and the settled
    int32_t owner;
    uint32_t bidder; // of the last offer
} Place;

typedef struct {
    const Spread *spread;
    Place *places; // with a closed one at NO_CELL
    const uint16_t *from_keys;
    bool lone_bidders;
    Queue queue;
    SpreadStatus status;
} Search;

// The bits of doubles that are not negative sort as the numbers do.
static uint64_t sortable(double total) {
    uint64_t bits = 0;
    memcpy(&bits, &total, sizeof bits);
    return bits;
}

// Cells of one bidder pay the same to enter a cell. Totals only rise, so only the first of their offers can win it.
static inline uint32_t bidder_of(const Search *search, int32_t from, int32_t owner) {
    if (search->lone_bidders) return (uint32_t)from + 1;
    return search->from_keys ? (uint32_t)owner << 16 | search->from_keys[from] : (uint32_t)owner;
}

static void choose_bidders(Search *search) {
    const Spread *spread = search->spread;
    for (int32_t i = 0; i < spread->term_count; i++) {
        const uint16_t *keys = spread->terms[i].from_keys;
        if (!keys) continue;
        if (spread->source_count > UINT16_MAX || (search->from_keys && search->from_keys != keys)) {
            search->lone_bidders = true;
        }
        search->from_keys = keys;
    }
}

// Finds each term's costs of a step from this cell, by the key of the cell that it enters.
static inline void find_rows(const Spread *spread, int32_t source, int32_t from, const double **rows) {
    for (const SpreadTerm *term = spread->terms, *end = term + spread->term_count; term < end; term++) {
        int32_t index = term->source_offsets ? term->source_offsets[source] : 0;
        if (term->from_keys) index += term->from_keys[from] * term->from_stride;
        *rows++ = term->table + index;
    }
}

static inline double step_cost(const Spread *spread, int32_t source, const double **rows, int32_t to) {
    double cost = spread->step_cost;
    if (spread->entry_costs) cost += spread->entry_costs[to];
    for (int32_t i = 0; i < spread->term_count; i++) {
        cost += rows[i][spread->terms[i].to_keys ? spread->terms[i].to_keys[to] : 0];
    }
    return spread->divisors ? cost / spread->divisors[source] : cost;
}

static inline void expand(Search *search, int32_t from) {
    const Spread *spread = search->spread;
    Place *places = search->places;
    double total = places[from].total;
    int32_t owner = places[from].owner, neighbors[GRID_SIDES];
    unsigned sides = 0;
    uint32_t bidder = bidder_of(search, from, owner);
    grid_neighbors(spread->grid, from, neighbors);
    for (int side = 0; side < GRID_SIDES; side++) { // without a branch to mispredict
        const Place *place = &places[neighbors[side]];
        sides |= (unsigned)((place->total >= total) & (place->bidder != bidder)) << side;
    }
    if (!sides) return;
    const double *rows[SPREAD_MAX_TERMS];
    find_rows(spread, owner - 1, from, rows);
    for (; sides; sides &= sides - 1) {
        int32_t to = neighbors[__builtin_ctz(sides)];
        Place *place = &places[to];
        double cost = step_cost(spread, owner - 1, rows, to), offer = total + cost;
        if (!(cost >= 0)) {
            search->status = SPREAD_NEGATIVE_COST;
            return;
        }
        place->bidder = bidder;
        if (spread->floors) offer = spread->floors[to] > offer ? spread->floors[to] : offer;
        if (offer > place->total || offer > spread->budget) continue;
        if (offer == place->total && (owner >= place->owner || spread->parents[to] == NO_CELL)) continue;
        if (!queue_push(&search->queue, (HeapKey){sortable(offer), (uint64_t)owner << 32 | (uint32_t)to})) {
            search->status = SPREAD_NO_MEMORY;
            return;
        }
        place->total = offer;
        place->owner = owner;
        spread->parents[to] = from;
    }
}

static void plant_sources(Search *search) {
    const Spread *spread = search->spread;
    static const Place CLOSED_OR_OPEN[] = {{.total = -1}, {.total = INFINITY}};
    search->places[NO_CELL] = CLOSED_OR_OPEN[0];
    for (int32_t cell = 0, count = spread->grid->count; cell < count; cell++) {
        search->places[cell] = CLOSED_OR_OPEN[!spread->open || spread->open[cell]];
        spread->parents[cell] = NO_CELL;
    }
    for (int32_t i = spread->source_count; i-- > 0;) search->places[spread->sources[i]] = (Place){.owner = i + 1};
}

enum { CACHED_CELLS = 1 << 18 }; // a smaller map stays in the cache

// The next cells lie far apart. Asking for all of their surroundings at once overlaps the waits for memory.
static inline __attribute__((always_inline)) void prefetch_lowest(const Search *search) {
    const Spread *spread = search->spread;
    const Heap *lowest = &search->queue.lowest;
    int32_t width = spread->grid->width, count = spread->grid->count;
    for (size_t i = 0; i < lowest->count; i++) {
        int32_t cell = (int32_t)(lowest->keys[i].minor & UINT32_MAX);
        if (cell < width || cell >= count - width) continue;
        for (int32_t near = cell - width; near <= cell + width; near += width) {
            __builtin_prefetch(&search->places[near]);
            __builtin_prefetch(&spread->parents[near]);
            if (spread->entry_costs) __builtin_prefetch(&spread->entry_costs[near]);
            if (spread->floors) __builtin_prefetch(&spread->floors[near]);
            for (int32_t term = 0; term < spread->term_count; term++) {
                if (spread->terms[term].to_keys) __builtin_prefetch(&spread->terms[term].to_keys[near]);
            }
        }
    }
}

// Returns NO_CELL at the end. `done` counts the cells that it has given.
static inline int32_t next_cell(Search *search, int32_t done) {
    const Spread *spread = search->spread;
    if (done < spread->source_count) return spread->sources[done];
    for (;;) {
        if (search->queue.lowest.count == 0) {
            if (!queue_refill(&search->queue)) break;
            if (search->queue.lowest.count == 0) return NO_CELL;
            if (spread->grid->count > CACHED_CELLS) prefetch_lowest(search);
        }
        HeapKey key = heap_pop(&search->queue.lowest);
        int32_t cell = (int32_t)(key.minor & UINT32_MAX), owner = (int32_t)(key.minor >> 32);
        bool outbid = key.major != sortable(search->places[cell].total) || owner != search->places[cell].owner;
        if (!outbid) return cell;
    }
    search->status = SPREAD_NO_MEMORY;
    return NO_CELL;
}

static void grow(Search *search) {
    for (int32_t done = 0; !search->status; done++) {
        int32_t cell = next_cell(search, done);
        if (cell == NO_CELL) return;
        expand(search, cell);
    }
}

static SpreadStatus spread_by_cost(const Spread *given) {
    const Spread own = *given, *spread = &own; // which no write can touch
    size_t count = (size_t)spread->grid->count;
    Place *memory = memory_allocate((count + 1) * sizeof *memory);
    Search search = {.spread = spread};
    if (!memory || !queue_open(&search.queue, count)) {
        search.status = SPREAD_NO_MEMORY;
    } else {
        search.places = memory + 1;
        choose_bidders(&search);
        plant_sources(&search);
        grow(&search);
        for (size_t cell = 0; cell < count; cell++) {
            Place place = search.places[cell];
            spread->totals[cell] = place.total < 0 ? INFINITY : (float)place.total;
            spread->owners[cell] = place.owner;
        }
    }
    memory_free(memory);
    queue_free(&search.queue);
    return search.status;
}

typedef struct {
    int32_t cell, from;
} Arrival;

// Breadth first. Each wave stays in the order of its owners, so the first to arrive is also the lowest source.
static void spread_waves(const Spread *spread, uint8_t *restrict vacant, int32_t *restrict line) {
    enum { BATCH = 256 };
    int32_t lined_up = 0;
    for (int32_t i = 0; i < spread->source_count; i++) {
        int32_t cell = spread->sources[i];
        if (spread->owners[cell]) continue;
        vacant[cell] = false;
        spread->owners[cell] = i + 1;
        spread->totals[cell] = 0;
        line[lined_up++] = cell;
    }
    double total = 0;
    for (int32_t next = 0; next < lined_up;) {
        total += spread->step_cost;
        if (total > spread->budget) return;
        for (int32_t wave_end = lined_up; next < wave_end;) {
            Arrival arrivals[BATCH + GRID_SIDES];
            int32_t count = 0;
            for (; next < wave_end && count < BATCH; next++) {
                int32_t from = line[next], neighbors[GRID_SIDES];
                grid_neighbors(spread->grid, from, neighbors);
                for (int side = 0; side < GRID_SIDES; side++) { // without a branch to mispredict
                    arrivals[count] = (Arrival){neighbors[side], from};
                    count += vacant[neighbors[side]];
                    vacant[neighbors[side]] = false;
                }
            }
            for (const Arrival *arrival = arrivals; arrival < arrivals + count; arrival++) {
                spread->owners[arrival->cell] = spread->owners[arrival->from];
                spread->totals[arrival->cell] = (float)total;
                spread->parents[arrival->cell] = arrival->from;
                line[lined_up++] = arrival->cell;
            }
        }
    }
}

static SpreadStatus spread_evenly(const Spread *spread) {
    size_t count = (size_t)spread->grid->count;
    int32_t *line = memory_allocate(count * sizeof *line + count + 1);
    if (!line) return SPREAD_NO_MEMORY;
    uint8_t *vacant = (uint8_t *)(line + count) + 1;
    vacant[NO_CELL] = false;
    const uint8_t *open = spread->open;
    for (size_t cell = 0; cell < count; cell++) vacant[cell] = !open || open[cell];
    for (size_t cell = 0; cell < count; cell++) spread->totals[cell] = INFINITY;
    memset(spread->owners, 0, count * sizeof *spread->owners);
    memset(spread->parents, NO_CELL, count * sizeof *spread->parents);
    spread_waves(spread, vacant, line);
    memory_free(line);
    return SPREAD_DONE;
}

SpreadStatus spread_run(const Spread *spread) {
    bool even = spread->step_cost > 0 && spread->step_cost < INFINITY && !spread->entry_costs && !spread->term_count &&
                !spread->divisors && !spread->floors;
    return even ? spread_evenly(spread) : spread_by_cost(spread);
}
