// Kernels that know where a cell is and which lie beside it.
#define KERNEL_FILE
#include "core/kernel.h"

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
