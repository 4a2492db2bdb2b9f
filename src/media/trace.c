#include "media/trace.h"

#include <assert.h>

#include "core/memory.h"

// Rings of hexes past the window, so that loops close out of sight. The outermost has no key.
enum { MARGIN = 4 };

typedef struct {
    const Lattice *lattice;
    int32_t x, y; // of its first hex on the lattice. The row is even, so that rows keep their parity
    int32_t stride;
    int32_t *keys;
    uint8_t *walked; // a bit for each side
} Field;

static int32_t key_beside(const Field *field, int32_t x, int32_t y, int side) {
    return field->keys[(y + GRID_DY[side]) * field->stride + x + GRID_DX[y & 1][side]];
}

static void walk_loop(const Field *field, int32_t x, int32_t y, int side, TraceMode mode, Pen pen) {
    int32_t key = field->keys[y * field->stride + x];
    int step = field->lattice->deformed ? 1 : SIDE_POINTS;
    bool down = false;
    while (!(field->walked[y * field->stride + x] & 1 << side)) {
        field->walked[y * field->stride + x] |= (uint8_t)(1 << side);
        int32_t other = key_beside(field, x, y, side);
        bool drawn = mode == TRACE_OUTLINES || (other >= 0 && other < key);
        if (drawn) {
            Point points[SIDE_POINTS + 1];
            lattice_side(field->lattice, field->x + x, field->y + y, side, points);
            if (!down) pen.put(pen.context, key, PEN_MOVE, points[0]);
            for (int i = step; i <= SIDE_POINTS; i += step) pen.put(pen.context, key, PEN_LINE, points[i]);
        }
        down = drawn;
        side = (side + 1) % GRID_SIDES;
        if (key_beside(field, x, y, side) == key) {
            x += GRID_DX[y & 1][side];
            y += GRID_DY[side];
            side = (side + 4) % GRID_SIDES;
        }
    }
}

bool trace_areas(const Lattice *lattice, const int32_t *keys, TraceMode mode, Pen pen) {
    const Window window = lattice->window;
    int32_t left = window.x - MARGIN, top = (window.y - MARGIN) & ~1;
    int32_t columns = window.columns + 2 * MARGIN, rows = window.y + window.rows + MARGIN - top;
    size_t count = (size_t)columns * (size_t)rows;
    Field field = {lattice, left, top, columns, memory_zeroed(count, sizeof(int32_t)), memory_zeroed(count, 1)};
    bool ready = field.keys && field.walked;
    for (int32_t y = 0; ready && y < rows; y++) {
        for (int32_t x = 0; x < columns; x++) {
            bool rim = x == 0 || y == 0 || x == columns - 1 || y == rows - 1;
            field.keys[y * columns + x] = rim ? -1 : keys[lattice_cell(lattice, left + x, top + y)];
        }
    }
    for (int32_t y = 1; ready && y < rows - 1; y++) {
        for (int32_t x = 1; x < columns - 1; x++) {
            // Every loop has an east side somewhere.
            int32_t key = field.keys[y * columns + x];
            if (key >= 0 && key != key_beside(&field, x, y, 0)) walk_loop(&field, x, y, 0, mode, pen);
        }
    }
    memory_free(field.keys);
    memory_free(field.walked);
    return ready;
}

// The side that a cell's link leaves by, or -1. At the map's edge, a cell with no link leaves the map.
static int exit_side(const Lattice *lattice, const int32_t *links, int32_t x, int32_t y) {
    int32_t link = links[grid_cell(&lattice->grid, x, y)];
    for (int side = 0; link >= 0 && side < GRID_SIDES; side++) {
        if (grid_cell(&lattice->grid, x + GRID_DX[y & 1][side], y + GRID_DY[side]) == link) return side;
    }
    static const int OUTWARD[GRID_SIDES] = {0, 3, 1, 4, 2, 5};
    for (int i = 0; link < 0 && i < GRID_SIDES; i++) {
        int side = OUTWARD[i];
        if (grid_cell(&lattice->grid, x + GRID_DX[y & 1][side], y + GRID_DY[side]) == NO_CELL) return side;
    }
    return -1;
}

static Point gate(const Lattice *lattice, int32_t x, int32_t y, int side) {
    Point points[SIDE_POINTS + 1];
    lattice_side(lattice, x, y, side, points);
    return points[SIDE_POINTS / 2];
}

// Joins each stream that enters the hex to its exit, or to its centre if it has none. With no inflow, one starts there.
static void trace_hex(const Lattice *lattice, const int32_t *keys, const int32_t *links, int32_t x, int32_t y,
                      Pen pen) {
    int32_t cell = grid_cell(&lattice->grid, x, y);
    int exit = exit_side(lattice, links, x, y);
    Point center = lattice_center(lattice, x, y), end = exit < 0 ? center : gate(lattice, x, y, exit);
    bool fed = false;
    for (int side = 0; side < GRID_SIDES; side++) {
        int32_t source = grid_cell(&lattice->grid, x + GRID_DX[y & 1][side], y + GRID_DY[side]);
        if (source == NO_CELL || keys[source] == 0 || links[source] != cell) continue;
        int32_t key = keys[source] < 0 ? -keys[source] : keys[source];
        pen.put(pen.context, key, PEN_MOVE, gate(lattice, x, y, side));
        pen.put(pen.context, key, PEN_CONTROL, center);
        pen.put(pen.context, key, PEN_CURVE, end);
        fed = true;
    }
    if (fed || exit < 0) return;
    pen.put(pen.context, keys[cell], PEN_MOVE, center);
    pen.put(pen.context, keys[cell], PEN_LINE, end);
}

void trace_links(const Lattice *lattice, const int32_t *keys, const int32_t *links, Pen pen) {
    const Grid grid = lattice->grid;
    const Window window = lattice->window;
    assert(grid.width > 0);
    for (int32_t y = window.y - 1; y <= window.y + window.rows; y++) {
        for (int32_t x = window.x - 1; x <= window.x + window.columns; x++) {
            int32_t cell = grid_cell(&grid, x, y);
            if (cell != NO_CELL && keys[cell] > 0) trace_hex(lattice, keys, links, x, y, pen);
        }
    }
}
