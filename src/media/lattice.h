// Where a grid's hexes lie in a picture. Every point of an outline depends on its place on the lattice alone, so
// neighbours share their edge exactly.
#ifndef WGSIM_LATTICE_H
#define WGSIM_LATTICE_H

#include "core/grid.h"

enum { SIDE_POINTS = 4 };

// Hexes narrower than this many pixels are not deformed.
enum { LATTICE_DETAIL_PIXELS = 5 };

typedef struct {
    float x, y;
} Point;

// The hexes that a picture shows. Its columns may run on across the seam.
typedef struct {
    int32_t x, y, columns, rows;
} Window;

typedef struct {
    Grid grid;
    Window window;
    uint64_t key;                     // of the deformation
    int32_t left, top, width, height; // the rectangle that the window fills, in pixels
    float hex_width, row_height;
    bool deformed;
} Lattice;

// Shows the whole grid.
Lattice lattice_make(const Grid *grid, uint64_t key, int32_t left, int32_t top, int32_t width, int32_t height);

// Fills the rectangle with only those hexes, which keep their shapes.
void lattice_zoom(Lattice *lattice, Window window);

// The lattice goes on past the map's edges, so that the picture has straight sides. This is the cell shown there.
static inline int32_t lattice_cell(const Lattice *lattice, int32_t x, int32_t y) {
    const Grid *grid = &lattice->grid;
    y = y < 0 ? 0 : y >= grid->height ? grid->height - 1 : y;
    if (!grid->wrap) x = x < 0 ? 0 : x >= grid->width ? grid->width - 1 : x;
    return grid_cell(grid, x, y);
}

// The five points of one side, clockwise. The last is the first of the next side.
void lattice_side(const Lattice *lattice, int32_t x, int32_t y, int side, Point out[SIDE_POINTS + 1]);

Point lattice_center(const Lattice *lattice, int32_t x, int32_t y);

// Pixels of a row that lie in one hex. They start where the last run ended, and a row's last ends at its width.
typedef struct {
    int32_t end, cell;
} Run;

// Returns the runs of some rows of the rectangle, for memory_free; or NULL when out of memory.
Run *lattice_locate(const Lattice *lattice, int32_t first_row, int32_t end_row);

#endif
