// A grid of pointy-top hexes: odd rows are shifted right, and a cell is y * width + x.
#ifndef WGSIM_GRID_H
#define WGSIM_GRID_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

// Expressions hold cells in floats, which count exactly up to here.
enum { GRID_MAX_CELLS = 1 << 24 };
enum { NO_CELL = -1, GRID_SIDES = 6 };

typedef struct {
    int32_t width, height, count;
    bool wrap;
} Grid;

// Sides run clockwise from the east. Columns depend on whether the row is odd.
static const int8_t GRID_DX[2][GRID_SIDES] = {{1, 0, -1, -1, -1, 0}, {1, 1, 0, -1, 0, 1}};
static const int8_t GRID_DY[GRID_SIDES] = {0, 1, 1, 0, -1, -1};

static inline int32_t grid_cell(const Grid *grid, int32_t x, int32_t y) {
    if (y < 0 || y >= grid->height) return NO_CELL;
    if (x < 0 || x >= grid->width) {
        if (!grid->wrap) return NO_CELL;
        x %= grid->width;
        if (x < 0) x += grid->width;
    }
    return y * grid->width + x;
}

static inline int32_t grid_neighbor(const Grid *grid, int32_t cell, int side) {
    int32_t y = cell / grid->width, x = cell - y * grid->width;
    return grid_cell(grid, x + GRID_DX[y & 1][side], y + GRID_DY[side]);
}

// Fills in all six, with NO_CELL for those off the map.
static inline void grid_neighbors(const Grid *grid, int32_t cell, int32_t out[GRID_SIDES]) {
    int32_t width = grid->width, y = cell / width, x = cell - y * width, odd = y & 1;
    if (x > 0 && x < width - 1 && y > 0 && y < grid->height - 1) {
        out[0] = cell + 1;
        out[1] = cell + width + odd;
        out[2] = cell + width + odd - 1;
        out[3] = cell - 1;
        out[4] = cell - width + odd - 1;
        out[5] = cell - width + odd;
        return;
    }
    for (int side = 0; side < GRID_SIDES; side++) {
        out[side] = grid_cell(grid, x + GRID_DX[odd][side], y + GRID_DY[side]);
    }
}

// Steps between two hexes that are `columns` apart along the slanted axis and `rows` apart.
static inline int32_t grid_axial_length(int32_t columns, int32_t rows) {
    return (abs(columns) + abs(rows) + abs(columns + rows)) / 2;
}

// For cells whose rows are known. It has no branch or division, so a loop over it vectorises.
static inline int32_t grid_distance_by_rows(const Grid *grid, int32_t a, int32_t row_a, int32_t b, int32_t row_b) {
    int32_t rows = abs(row_b - row_a), around = grid->wrap ? 2 * grid->width : INT32_MAX;
    int32_t halves = abs(2 * (b - a - (row_b - row_a) * grid->width) + (row_b & 1) - (row_a & 1)); // of a column
    halves = around - halves < halves ? around - halves : halves;
    return (rows + (halves > rows ? halves : rows)) >> 1;
}

static inline int32_t grid_distance(const Grid *grid, int32_t a, int32_t b) {
    return grid_distance_by_rows(grid, a, a / grid->width, b, b / grid->width);
}

// The farthest that two cells can be apart.
static inline int32_t grid_reach(const Grid *grid) {
    return grid->width + grid->height;
}

// Writes each cell exactly `radius` steps away once, and returns how many: at most max(1, 6 * radius).
int32_t grid_ring(const Grid *grid, int32_t centre, int32_t radius, int32_t *out);

// Numbers the hexes around a centre, ring by ring from 0 for the centre itself. NO_CELL for one off the map.
int32_t grid_spiral(const Grid *grid, int32_t centre, int32_t place);

#endif
