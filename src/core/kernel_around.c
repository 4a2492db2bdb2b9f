// Kernels that sum the values around each cell, or find the least or the greatest.
#define KERNEL_FILE
#include "core/kernel.h"

#include <math.h>
#include <stddef.h>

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

// A list's cells, with those first that are too far from the edges for an offset to reach one.
typedef struct {
    int32_t inner_count, places[EXPR_BLOCK], rows[EXPR_BLOCK];
    int32_t cells[2][EXPR_BLOCK]; // the second are one further on odd rows, for offsets with an odd `dy`
    float totals[EXPR_BLOCK];
} Parted;

static void part_cells(Parted *parted, const Block *block, int32_t radius, float nothing) {
    const Grid grid = *block->run->grid;
    double inverse_width = 1.0 / grid.width;
    int32_t inner = 0, outer = block->count;
    for (int32_t i = 0; i < block->count; i++) {
        int32_t cell = block->cells[i], y = row_of(cell, inverse_width), x = cell - y * grid.width;
        bool inside = x >= radius && x < grid.width - radius && y >= radius && y < grid.height - radius;
        int32_t to = inside ? inner++ : --outer;
        parted->places[to] = i, parted->rows[to] = y, parted->totals[to] = nothing;
        parted->cells[0][to] = cell, parted->cells[1][to] = cell + (y & 1);
    }
    parted->inner_count = inner;
}

static void fold_offset_in_list(Parted *parted, const Block *block, const Layer *layer, Offset offset, Combine how) {
    const Grid *grid = block->run->grid;
    const int32_t *cells = parted->cells[offset.dy & 1];
    int32_t inner = parted->inner_count, others[EXPR_BLOCK];
    float values[EXPR_BLOCK];
    for (int32_t i = 0; i < inner; i++) others[i] = cells[i] + offset.dy * grid->width + offset.dx;
    VARIANT(gather)(values, layer, others, inner);
    fold_run(parted->totals, &(Layer){.type = LAYER_F32, .data = values}, 0, inner, how);
    for (int32_t i = inner; i < block->count; i++) {
        int32_t y = parted->rows[i], other = grid_cell(grid, cells[i] - y * grid->width + offset.dx, y + offset.dy);
        if (other != NO_CELL) parted->totals[i] = fold(how, parted->totals[i], (float)layer_get(layer, other));
    }
}

// Both kinds of block take the offsets in one order, so that float sums agree between them.
static void around(const Block *block, const Instruction *step, float *out, Combine how, float nothing) {
    const Layer *layer = block->run->layers[step->layer];
    int32_t radius = step->last, count = block->count;
    Parted parted;
    if (block->cells) part_cells(&parted, block, radius, nothing);
    for (int32_t i = 0; i < count; i++) out[i] = nothing;
    for (int32_t dy = -radius; dy <= radius; dy++) {
        for (int32_t slant = -radius; slant <= radius; slant++) {
            int32_t steps = grid_axial_length(slant, dy);
            if (steps < step->first || steps > radius) continue;
            Offset offset = {slant + (dy - (dy & 1)) / 2, dy};
            if (block->cells) {
                fold_offset_in_list(&parted, block, layer, offset, how);
            } else {
                fold_offset_in_rows(out, block, layer, offset, how);
            }
        }
    }
    for (int32_t i = 0; block->cells && i < count; i++) out[parted.places[i]] = parted.totals[i];
}

static inline int32_t fold_whole(Combine how, int32_t total, int32_t value) {
    if (how == COMBINE_ADD) return total + value;
    if (how == COMBINE_MIN) return value < total ? value : total;
    return value > total ? value : total;
}

#define INLINE static inline __attribute__((always_inline))

INLINE int32_t small_value(const void *data, LayerType type, ptrdiff_t cell) {
    switch (type) {
    case LAYER_U8: return ((const uint8_t *)data)[cell];
    case LAYER_I8: return ((const int8_t *)data)[cell];
    case LAYER_U16: return ((const uint16_t *)data)[cell];
    default: return ((const int16_t *)data)[cell];
    }
}

// Small whole numbers fold exactly in any order, so a cell can take its six neighbours at once.
typedef struct {
    const void *data;
    LayerType type;
    Combine how;
    float nothing;
    bool with_own;
} Adjacent;

// For a cell away from the edges. `odd` is 1 on an odd row.
INLINE float fold_inside(Adjacent job, ptrdiff_t cell, ptrdiff_t width, ptrdiff_t odd) {
    const ptrdiff_t others[] = {1, odd - width - 1, odd - width, odd + width - 1, odd + width};
    int32_t total = small_value(job.data, job.type, cell - 1);
    for (int i = 0; i < GRID_SIDES - 1; i++) {
        total = fold_whole(job.how, total, small_value(job.data, job.type, cell + others[i]));
    }
    if (job.with_own) total = fold_whole(job.how, total, small_value(job.data, job.type, cell));
    return (float)total;
}

INLINE float fold_at_edge(Adjacent job, const Grid *grid, int32_t x, int32_t y) {
    float total = job.with_own ? (float)small_value(job.data, job.type, y * grid->width + x) : job.nothing;
    for (int side = 0; side < GRID_SIDES; side++) {
        int32_t other = grid_cell(grid, x + GRID_DX[y & 1][side], y + GRID_DY[side]);
        if (other != NO_CELL) total = fold(job.how, total, (float)small_value(job.data, job.type, other));
    }
    return total;
}

INLINE void adjacent_in_list(Adjacent job, const Block *block, float *restrict out) {
    const Grid grid = *block->run->grid;
    const int32_t *cells = block->cells;
    int32_t count = block->count, rows[EXPR_BLOCK];
    double inverse_width = 1.0 / grid.width;
    for (int32_t i = 0; i < count; i++) {
        int32_t y = row_of(cells[i], inverse_width), x = cells[i] - y * grid.width;
        int32_t inside = (x > 0) & (x < grid.width - 1) & (y > 0) & (y < grid.height - 1);
        rows[i] = inside ? y : ~y;
    }
    for (int32_t i = 0; i < count; i++) {
        out[i] = rows[i] >= 0 ? fold_inside(job, cells[i], grid.width, rows[i] & 1)
                              : fold_at_edge(job, &grid, cells[i] - ~rows[i] * grid.width, ~rows[i]);
    }
}

INLINE void adjacent_in_rows(Adjacent job, const Block *block, const Instruction *step, float *restrict out) {
    const Grid grid = *block->run->grid;
    int32_t start = block->start, end = start + block->count;
    for (int32_t first = start, y = start / grid.width; first < end; first = ++y * grid.width) {
        int32_t west = y * grid.width, east = west + grid.width - 1, last = east < end ? east : end - 1;
        if (y == 0 || y == grid.height - 1) {
            Block part = {.run = block->run, .start = first, .count = last - first + 1};
            around(&part, step, out + (first - start), job.how, job.nothing);
            continue;
        }
        // A whole row vectorises best, so its ends are put right afterwards. One end would read past the layer.
        int32_t to = last - (last == east && y == grid.height - 2);
        for (ptrdiff_t cell = first; cell <= to; cell++) out[cell - start] = fold_inside(job, cell, grid.width, y & 1);
        if (first == west) out[west - start] = fold_at_edge(job, &grid, 0, y);
        if (last == east) out[east - start] = fold_at_edge(job, &grid, grid.width - 1, y);
    }
}

INLINE void adjacent(Adjacent job, const Block *block, const Instruction *step, float *restrict out) {
    if (block->cells) {
        adjacent_in_list(job, block, out);
    } else {
        adjacent_in_rows(job, block, step, out);
    }
}

// Compiles the loops once for each type and way of folding.
INLINE void fold_around(const Block *block, const Instruction *step, float *restrict out, Combine how, float nothing) {
    const Layer *layer = block->run->layers[step->layer];
    switch (step->last == 1 ? layer->type : LAYER_TYPE_COUNT) {
#define ADJACENT(tag)                                                                                                  \
    case tag: adjacent((Adjacent){layer->data, tag, how, nothing, step->first == 0}, block, step, out); break;
        ADJACENT(LAYER_U8)
        ADJACENT(LAYER_I8)
        ADJACENT(LAYER_U16)
        ADJACENT(LAYER_I16)
    default: around(block, step, out, how, nothing);
    }
}

KERNEL(around_sum) {
    fold_around(block, step, out, COMBINE_ADD, 0);
}

KERNEL(around_min) {
    fold_around(block, step, out, COMBINE_MIN, INFINITY);
}

KERNEL(around_max) {
    fold_around(block, step, out, COMBINE_MAX, -INFINITY);
}
