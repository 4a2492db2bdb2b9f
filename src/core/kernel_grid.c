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

// GRID_DX for even rows and GRID_DY, each plus 1 in four bits a side, because a table would not vectorise.
enum { PACKED_DX = 0x100012, PACKED_DY = 0x001221 };

KERNEL(neighbor) {
    int32_t spare[EXPR_BLOCK], shifts[EXPR_BLOCK], count = block->count;
    const int32_t *cells = block_cells(block, spare);
    const Grid grid = *block->run->grid;
    double inverse_width = 1.0 / grid.width;
    int32_t seam = grid.wrap ? grid.width : 0;
    for (int32_t i = 0; i < count; i++) shifts[i] = 4 * (int32_t)bounded(a[i], 0, 5);
    for (int32_t i = 0; i < count; i++) {
        int32_t cell = cells[i], row = row_of(cell, inverse_width), dy = (PACKED_DY >> shifts[i] & 3) - 1;
        int32_t x = cell - row * grid.width + (PACKED_DX >> shifts[i] & 3) - 1 + (row & dy & 1), y = row + dy;
        x += (seam & -(x < 0)) - (seam & -(x >= grid.width));
        int32_t on_map = -(((uint32_t)x < (uint32_t)grid.width) & ((uint32_t)y < (uint32_t)grid.height));
        out[i] = (float)(cell + ((y * grid.width + x - cell) & on_map));
    }
}
