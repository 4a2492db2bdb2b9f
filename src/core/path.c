#include "core/path.h"

#include <math.h>
#include <string.h>

#include "core/heap.h"

// What the search knows of a run of cells. It is made when the search first touches one of them.
typedef struct {
    double totals[PATH_STRIP];
    float costs[PATH_STRIP];
    int32_t parents[PATH_STRIP];
    bool is_goal[PATH_STRIP], is_done[PATH_STRIP], has_costs;
} Strip;

typedef struct {
    Path *path;
    Strip **strips;
    Heap open;
    int32_t goal_radius; // no goal is farther from the first
} Search;

static Strip *strip_of(Search *search, int32_t cell) {
    Strip **strip = &search->strips[cell / PATH_STRIP];
    if (!*strip && (*strip = memory_zeroed(1, sizeof **strip))) {
        for (int i = 0; i < PATH_STRIP; i++) (*strip)->totals[i] = INFINITY;
    }
    return *strip;
}

static float cost_of(const Path *path, Strip *strip, int32_t cell) {
    if (!strip->has_costs) {
        int32_t first = cell - cell % PATH_STRIP, left = path->grid->count - first;
        path->costs(path->context, first, left < PATH_STRIP ? left : PATH_STRIP, strip->costs);
        strip->has_costs = true;
    }
    return strip->costs[cell % PATH_STRIP];
}

// Of equally promising cells, the one nearest the goal goes first. Returns false when out of memory.
static bool offer(Search *search, Strip *strip, int32_t cell, int32_t parent, double total) {
    const Path *path = search->path;
    if (total >= strip->totals[cell % PATH_STRIP] || strip->is_done[cell % PATH_STRIP]) return true;
    int32_t steps = grid_distance(path->grid, cell, path->goals[0]) - search->goal_radius;
    if (steps < 0) steps = 0;
    double estimate = total + steps * path->least_cost;
    if (estimate > path->budget) return true;
    strip->totals[cell % PATH_STRIP] = total;
    strip->parents[cell % PATH_STRIP] = parent;
    HeapKey key = {0, (uint64_t)steps << 32 | (uint32_t)cell};
    memcpy(&key.major, &estimate, sizeof estimate); // the bits of positive doubles sort as they do
    return heap_push(&search->open, key);
}

static void trace_back(const Search *search, int32_t goal) {
    Path *path = search->path;
    path->total = search->strips[goal / PATH_STRIP]->totals[goal % PATH_STRIP];
    for (int32_t cell = goal; cell != NO_CELL; cell = search->strips[cell / PATH_STRIP]->parents[cell % PATH_STRIP]) {
        path->cells[path->length++] = cell;
    }
    for (int32_t front = 0, back = path->length - 1; front < back; front++, back--) {
        int32_t cell = path->cells[front];
        path->cells[front] = path->cells[back];
        path->cells[back] = cell;
    }
}

static PathStatus step_from(Search *search, int32_t cell, double total) {
    int32_t others[GRID_SIDES];
    grid_neighbors(search->path->grid, cell, others);
    for (int side = 0; side < GRID_SIDES; side++) {
        if (others[side] == NO_CELL) continue;
        Strip *strip = strip_of(search, others[side]);
        if (!strip) return PATH_NO_MEMORY;
        float cost = cost_of(search->path, strip, others[side]);
        if (!(cost >= 0)) return PATH_BAD_COST;
        if (!offer(search, strip, others[side], cell, total + cost)) return PATH_NO_MEMORY;
    }
    return PATH_DONE;
}

static PathStatus run(Search *search) {
    const Path *path = search->path;
    for (int32_t i = 0; i < path->goal_count; i++) {
        Strip *strip = strip_of(search, path->goals[i]);
        if (!strip) return PATH_NO_MEMORY;
        strip->is_goal[path->goals[i] % PATH_STRIP] = true;
        int32_t steps = grid_distance(path->grid, path->goals[0], path->goals[i]);
        if (steps > search->goal_radius) search->goal_radius = steps;
    }
    for (int32_t i = 0; path->goal_count && i < path->start_count; i++) {
        Strip *strip = strip_of(search, path->starts[i]);
        if (!strip || !offer(search, strip, path->starts[i], NO_CELL, 0)) return PATH_NO_MEMORY;
    }
    PathStatus status = PATH_DONE;
    while (search->open.count && status == PATH_DONE) {
        int32_t cell = (int32_t)(heap_pop(&search->open).minor & UINT32_MAX), place = cell % PATH_STRIP;
        Strip *strip = search->strips[cell / PATH_STRIP];
        if (strip->is_goal[place]) {
            trace_back(search, cell);
            break;
        }
        if (strip->is_done[place]) continue;
        strip->is_done[place] = true;
        status = step_from(search, cell, strip->totals[place]);
    }
    return status;
}

PathStatus path_find(Path *path) {
    size_t strip_count = (size_t)path->grid->count / PATH_STRIP + 1;
    Search search = {.path = path, .strips = memory_zeroed(strip_count, sizeof(Strip *))};
    path->length = 0;
    if (!search.strips) return PATH_NO_MEMORY;
    PathStatus status = run(&search);
    for (size_t i = 0; i < strip_count; i++) {
        if (search.strips[i]) memory_free(search.strips[i]);
    }
    memory_free(search.strips);
    heap_free(&search.open);
    return status;
}
