#include "core/grid.h"

#include <math.h>

// On a narrow cylinder a ring overlaps itself, so each row is searched instead.
static int32_t ring_by_search(const Grid *grid, int32_t centre, int32_t radius, int32_t *out) {
    int32_t row = centre / grid->width, found = 0;
    int32_t first = row > radius ? row - radius : 0;
    int32_t last = row + radius < grid->height ? row + radius : grid->height - 1;
    for (int32_t cell = first * grid->width; cell < (last + 1) * grid->width; cell++) {
        if (grid_distance(grid, centre, cell) == radius) out[found++] = cell;
    }
    return found;
}

int32_t grid_ring(const Grid *grid, int32_t centre, int32_t radius, int32_t *out) {
    if (radius == 0) {
        out[0] = centre;
        return 1;
    }
    if (grid->wrap && 2 * radius >= grid->width) return ring_by_search(grid, centre, radius, out);
    int32_t x = centre % grid->width + radius, y = centre / grid->width, found = 0;
    for (int leg = 0; leg < GRID_SIDES; leg++) {
        int side = (leg + 2) % GRID_SIDES;
        for (int32_t step = 0; step < radius; step++) {
            int32_t cell = grid_cell(grid, x, y);
            if (cell != NO_CELL) out[found++] = cell;
            x += GRID_DX[y & 1][side];
            y += GRID_DY[side];
        }
    }
    return found;
}

int32_t grid_spiral(const Grid *grid, int32_t centre, int32_t place) {
    static const int8_t slants[GRID_SIDES] = {1, 0, -1, -1, 0, 1};
    if (place == 0) return centre;
    // Ring r starts at 1 + 3r(r - 1).
    int32_t radius = (int32_t)((3 + sqrt(12.0 * place - 3)) / 6), on_ring = place - 1 - 3 * radius * (radius - 1);
    int32_t corner = on_ring / radius, along = on_ring % radius, onward = (corner + 2) % GRID_SIDES;
    int32_t row = centre / grid->width, y = row + GRID_DY[corner] * radius + GRID_DY[onward] * along;
    int32_t slant = centre % grid->width - row / 2 + slants[corner] * radius + slants[onward] * along;
    return grid_cell(grid, slant + y / 2, y);
}
