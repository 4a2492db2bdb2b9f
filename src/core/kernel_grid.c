// Kernels that know where a cell is and what lies around it.
#define KERNEL_FILE
#include "core/kernel.h"

#include <math.h>
#include <stdlib.h>

KERNEL(here) {
    int32_t spare[EXPR_BLOCK];
    const int32_t *cells = block_cells(block, spare);
    for (int32_t i = 0, count = block->count; i < count; i++) out[i] = (float)cells[i];
}

KERNEL(row) {
    int32_t spare[EXPR_BLOCK];
    const int32_t *cells = block_cells(block, spare);
    double inverse_width = 1.0 / block->run->grid->width;
    for (int32_t i = 0, count = block->count; i < count; i++) out[i] = (float)row_of(cells[i], inverse_width);
}

// GRID_DX and GRID_DY as comparisons, because a table would not vectorise.
KERNEL(neighbor) {
    int32_t spare[EXPR_BLOCK];
    const int32_t *cells = block_cells(block, spare);
    const Grid grid = *block->run->grid;
    double inverse_width = 1.0 / grid.width;
    int32_t seam = grid.wrap ? grid.width : 0;
    for (int32_t i = 0, count = block->count; i < count; i++) {
        int32_t side = (int32_t)bounded(a[i], 0, 5), cell = cells[i], row = row_of(cell, inverse_width);
        int32_t dy = ((side == 1) | (side == 2)) - (side > 3);
        int32_t x = cell - row * grid.width + (side == 0) - ((side > 1) & (side < 5)) + (row & dy & 1), y = row + dy;
        x += (x < 0 ? seam : 0) - (x >= grid.width ? seam : 0);
        int32_t on_map = (x >= 0) & (x < grid.width) & (y >= 0) & (y < grid.height);
        out[i] = (float)(on_map ? y * grid.width + x : cell);
    }
}

static inline float fold(Combine how, float total, float value) {
    if (how == COMBINE_ADD) return total + value;
    if (how == COMBINE_MIN) return value < total ? value : total;
    return value > total ? value : total;
}

#define FOLD_LOOPS(value)                                                                                              \
    if (how == COMBINE_ADD) {                                                                                          \
        for (int32_t i = 0; i < count; i++) out[i] = fold(COMBINE_ADD, out[i], (float)(value));                        \
    } else if (how == COMBINE_MIN) {                                                                                   \
        for (int32_t i = 0; i < count; i++) out[i] = fold(COMBINE_MIN, out[i], (float)(value));                        \
    } else {                                                                                                           \
        for (int32_t i = 0; i < count; i++) out[i] = fold(COMBINE_MAX, out[i], (float)(value));                        \
    }

static void fold_run(float *restrict out, const Layer *layer, int32_t start, int32_t count, Combine how) {
    switch (layer->type) {
#define FOLD_RUN(tag, T)                                                                                               \
    case tag: {                                                                                                        \
        const T *restrict values = (const T *)layer->data + start;                                                     \
        FOLD_LOOPS(values[i])                                                                                          \
        break;                                                                                                         \
    }
        FOR_EACH_LAYER_TYPE(FOLD_RUN)
    default: break;
    }
}

// Skips indexes that are NO_CELL.
static void fold_list(float *restrict out, const Layer *layer, const int32_t *indexes, int32_t count, Combine how,
                      float nothing) {
    switch (layer->type) {
#define FOLD_LIST(tag, T)                                                                                              \
    case tag: {                                                                                                        \
        const T *restrict values = layer->data;                                                                        \
        FOLD_LOOPS(indexes[i] < 0 ? nothing : (float)values[indexes[i]])                                               \
        break;                                                                                                         \
    }
        FOR_EACH_LAYER_TYPE(FOLD_LIST)
    default: break;
    }
}

// A step to a nearby hex: `dx` is for a start on an even row, and grows by one from an odd row to an even one.
typedef struct {
    int32_t dx, dy;
} Offset;

static void fold_offset_in_row(float *out, const Grid *grid, const Layer *layer, int32_t x, int32_t y, int32_t count,
                               Offset offset, Combine how) {
    x += offset.dx + (y & offset.dy & 1);
    y += offset.dy;
    if (y < 0 || y >= grid->height) return;
    while (count > 0) {
        if (grid->wrap && (x < 0 || x >= grid->width)) x = grid_cell(grid, x, 0);
        if (x >= grid->width) return;
        int32_t length = x < 0 ? -x : grid->width - x;
        if (length > count) length = count;
        if (x >= 0) fold_run(out, layer, y * grid->width + x, length, how);
        out += length;
        x += length;
        count -= length;
    }
}

static void fold_offset_in_rows(float *out, const Block *block, const Layer *layer, Offset offset, Combine how) {
    const Grid *grid = block->run->grid;
    int32_t y = block->start / grid->width, x = block->start - y * grid->width;
    for (int32_t done = 0; done < block->count; x = 0, y++) {
        int32_t length = grid->width - x < block->count - done ? grid->width - x : block->count - done;
        fold_offset_in_row(out + done, grid, layer, x, y, length, offset, how);
        done += length;
    }
}

static void offset_cells(int32_t *restrict out, const Block *block, const int32_t *restrict rows, Offset offset) {
    const Grid grid = *block->run->grid;
    const int32_t *restrict cells = block->cells;
    int32_t seam = grid.wrap ? grid.width : 0, dx = grid.wrap ? offset.dx % grid.width : offset.dx;
    for (int32_t i = 0, count = block->count; i < count; i++) {
        int32_t x = cells[i] - rows[i] * grid.width + dx + (rows[i] & offset.dy & 1), y = rows[i] + offset.dy;
        x += (x < 0 ? seam : 0) - (x >= grid.width ? seam : 0);
        int32_t on_map = (x >= 0) & (x < grid.width) & (y >= 0) & (y < grid.height);
        out[i] = on_map ? y * grid.width + x : NO_CELL;
    }
}

// Both kinds of block take the offsets in one order, so that float sums agree between them.
static void around(const Block *block, const Instruction *step, float *out, Combine how, float nothing) {
    const Layer *layer = block->run->layers[step->layer];
    int32_t radius = step->last, count = block->count, rows[EXPR_BLOCK], indexes[EXPR_BLOCK];
    for (int32_t i = 0; i < count; i++) out[i] = nothing;
    if (block->cells) {
        double inverse_width = 1.0 / block->run->grid->width;
        for (int32_t i = 0; i < count; i++) rows[i] = row_of(block->cells[i], inverse_width);
    }
    for (int32_t dy = -radius; dy <= radius; dy++) {
        for (int32_t slant = -radius; slant <= radius; slant++) {
            int32_t steps = (abs(slant) + abs(dy) + abs(slant + dy)) / 2;
            if (steps < step->first || steps > radius) continue;
            Offset offset = {slant + (dy - (dy & 1)) / 2, dy};
            if (block->cells) {
                offset_cells(indexes, block, rows, offset);
                fold_list(out, layer, indexes, count, how, nothing);
            } else {
                fold_offset_in_rows(out, block, layer, offset, how);
            }
        }
    }
}

static int32_t sum_at_edge(const Grid *grid, const Layer *layer, int32_t cell) {
    int32_t sum = 0, others[GRID_SIDES];
    grid_neighbors(grid, cell, others);
    for (int side = 0; side < GRID_SIDES; side++) sum += others[side] < 0 ? 0 : (int32_t)layer_get(layer, others[side]);
    return sum;
}

// Sums of small whole numbers are exact in any order, so each cell of a list can add up its own neighbours.
static void sum_adjacent(const Block *block, const Layer *layer, int32_t own_weight, float *restrict out) {
    const Grid grid = *block->run->grid;
    const int32_t *cells = block->cells;
    int32_t count = block->count, shifts[EXPR_BLOCK], sums[EXPR_BLOCK];
    double inverse_width = 1.0 / grid.width;
    for (int32_t i = 0; i < count; i++) {
        int32_t y = row_of(cells[i], inverse_width), x = cells[i] - y * grid.width;
        int32_t inside = (x > 0) & (x < grid.width - 1) & (y > 0) & (y < grid.height - 1);
        shifts[i] = inside ? y & 1 : -1;
    }
    switch (layer->type) {
#define SUM_ADJACENT(tag, T)                                                                                           \
    case tag:                                                                                                          \
        for (int32_t i = 0; i < count; i++) {                                                                          \
            const T *here = (const T *)layer->data + cells[i];                                                         \
            if (shifts[i] < 0) {                                                                                       \
                sums[i] = own_weight * *here + sum_at_edge(&grid, layer, cells[i]);                                    \
                continue;                                                                                              \
            }                                                                                                          \
            const T *above = here - grid.width + shifts[i], *below = here + grid.width + shifts[i];                    \
            sums[i] = above[-1] + above[0] + here[-1] + own_weight * *here + here[1] + below[-1] + below[0];           \
        }                                                                                                              \
        break;
        SUM_ADJACENT(LAYER_U8, uint8_t)
        SUM_ADJACENT(LAYER_I8, int8_t)
    default: return;
    }
    for (int32_t i = 0; i < count; i++) out[i] = (float)sums[i];
}

KERNEL(around_sum) {
    const Layer *layer = block->run->layers[step->layer];
    if (block->cells && step->last == 1 && layer_type_size(layer->type) == 1) {
        sum_adjacent(block, layer, step->first == 0, out);
        return;
    }
    around(block, step, out, COMBINE_ADD, 0);
}

KERNEL(around_min) {
    around(block, step, out, COMBINE_MIN, INFINITY);
}

KERNEL(around_max) {
    around(block, step, out, COMBINE_MAX, -INFINITY);
}
