// Kernels that take cells and give cells or distances. What is no cell gives -1.
#define KERNEL_FILE
#include "core/kernel.h"

#include "core/rng.h"

static inline int32_t cell_of(const Grid *grid, float value) {
    bool on_map = (value >= 0) & (value < (float)grid->count); // && would branch, and the loop would not vectorise
    return (int32_t)(on_map ? value : NO_CELL);
}

static inline float steps_between(const Grid *grid, float a, float b, double inverse_width) {
    int32_t from = cell_of(grid, a), to = cell_of(grid, b);
    int32_t steps = grid_distance_by_rows(grid, from, row_of(from, inverse_width), to, row_of(to, inverse_width));
    return (float)((from | to) < 0 ? -1 : steps);
}

KERNEL(distance) {
    const Grid grid = *block->run->grid;
    double inverse_width = 1.0 / grid.width;
    int32_t count = block->count, varies = 0;
    for (int32_t i = 0; i < count; i++) varies |= b[i] != b[0];
    if (varies) {
        for (int32_t i = 0; i < count; i++) out[i] = steps_between(&grid, a[i], b[i], inverse_width);
    } else { // the one goal's row is then found once
        for (int32_t i = 0; i < count; i++) out[i] = steps_between(&grid, a[i], b[0], inverse_width);
    }
}

KERNEL(spiral) {
    const Grid *grid = block->run->grid;
    for (int32_t i = 0, count = block->count; i < count; i++) {
        int32_t centre = cell_of(grid, a[i]);
        bool valid = centre != NO_CELL && b[i] >= 0 && b[i] <= GRID_MAX_CELLS;
        out[i] = valid ? (float)grid_spiral(grid, centre, (int32_t)b[i]) : NO_CELL;
    }
}

// Draws neighbours one by one until the nth, taking each draw from the next digits of `dice`.
static int32_t nth_drawn(const Grid *grid, int32_t cell, float nth, uint32_t dice) {
    int32_t others[GRID_SIDES];
    uint32_t left = 0;
    grid_neighbors(grid, cell, others);
    for (int side = 0; side < GRID_SIDES; side++) {
        if (others[side] != NO_CELL) others[left++] = others[side];
    }
    if (!(nth >= 0 && nth < (float)left)) return NO_CELL;
    for (int32_t skipped = (int32_t)nth;; skipped--, left--) {
        uint64_t scaled = (uint64_t)dice * left;
        if (skipped == 0) return others[scaled >> 32];
        others[scaled >> 32] = others[left - 1];
        dice = (uint32_t)scaled;
    }
}

KERNEL(nth_neighbor) {
    const Grid *grid = block->run->grid;
    uint64_t stream = hash_pair(block->run->seed, step->key);
    for (int32_t i = 0, count = block->count; i < count; i++) {
        int32_t cell = cell_of(grid, a[i]), key = (int32_t)bounded(c[i], -GRID_MAX_CELLS, GRID_MAX_CELLS);
        uint32_t dice = hash_cell(hash64(stream + (uint64_t)key), (uint32_t)cell);
        out[i] = cell == NO_CELL ? NO_CELL : (float)nth_drawn(grid, cell, b[i], dice);
    }
}
