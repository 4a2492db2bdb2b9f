#include "media/lattice.h"

#include "core/memory.h"
#include "core/noise.h"
#include "core/rng.h"
#include "media/vectorised.h"

// Places on the lattice count eighths of a hex's width and twelfths of a row, which makes all 24 points whole.
enum { STEPS_ACROSS = 8, STEPS_DOWN = 12 };
static const int8_t CORNER_X[GRID_SIDES + 1] = {4, 4, 0, -4, -4, 0, 4};
static const int8_t CORNER_Y[GRID_SIDES + 1] = {-4, 4, 8, 4, -4, -8, -4};

// In hex widths. Together they are too small to make an outline cross itself.
static const float CORNER_SWAY = 0.27F, COARSE_JITTER = 0.062F, FINE_JITTER = 0.028F;
static const float SWAYS_PER_HEX = 0.55F;

typedef struct {
    int32_t x, y;
} Place;

Lattice lattice_make(const Grid *grid, uint64_t key, int32_t left, int32_t top, int32_t width, int32_t height) {
    Lattice lattice = {.grid = *grid, .key = key, .left = left, .top = top, .width = width, .height = height};
    lattice_zoom(&lattice, (Window){0, 0, grid->width, grid->height});
    return lattice;
}

void lattice_zoom(Lattice *lattice, Window window) {
    lattice->window = window;
    lattice->hex_width = (float)lattice->width / ((float)window.columns + 0.5F);
    lattice->row_height = (float)lattice->height / (float)window.rows;
    lattice->deformed = lattice->hex_width >= LATTICE_DETAIL_PIXELS;
}

static Place center_place(int32_t x, int32_t y) {
    return (Place){STEPS_ACROSS * x + STEPS_ACROSS / 2 * (1 + (y & 1)), STEPS_DOWN * y + STEPS_DOWN / 2};
}

static Place corner_place(Place center, int corner) {
    return (Place){center.x + CORNER_X[corner], center.y + CORNER_Y[corner]};
}

static Place place_between(Place a, Place b) {
    return (Place){(a.x + b.x) / 2, (a.y + b.y) / 2};
}

static Point point_between(Point a, Point b) {
    return (Point){(a.x + b.x) / 2, (a.y + b.y) / 2};
}

// The same on both sides of the seam.
static int32_t wrapped_x(const Lattice *lattice, Place place) {
    int32_t period = STEPS_ACROSS * lattice->grid.width;
    return place.x >= 0 && place.x < period ? place.x : (place.x % period + period) % period;
}

static Point jitter(const Lattice *lattice, Place place, Point point, uint32_t round, float reach) {
    if (!lattice->deformed) return point;
    uint32_t hash = hash_cell(lattice->key + round, (uint32_t)wrapped_x(lattice, place) + (uint32_t)place.y * 0x10DCDU);
    point.x += ((float)(hash >> 16) / 0x8000 - 1) * reach * lattice->hex_width;
    point.y += ((float)(hash & 0xFFFF) / 0x8000 - 1) * reach * lattice->row_height;
    return point;
}

VECTORISED static Point swayed(const Lattice *lattice, Place place) {
    float x = (float)place.x / STEPS_ACROSS, y = (float)place.y / STEPS_DOWN;
    if (lattice->deformed) {
        float columns = (float)lattice->grid.width, period = ceilf(columns * SWAYS_PER_HEX);
        float u = (float)wrapped_x(lattice, place) / STEPS_ACROSS / columns * period, v = y * SWAYS_PER_HEX;
        x += noise_at((uint32_t)lattice->key, u, v, period) * CORNER_SWAY;
        y += noise_at((uint32_t)(lattice->key >> 32), u + 0.5F, v + 0.5F, period) * CORNER_SWAY;
    }
    x -= (float)lattice->window.x;
    y -= (float)lattice->window.y;
    return (Point){(float)lattice->left + x * lattice->hex_width, (float)lattice->top + y * lattice->row_height};
}

static void subdivide(const Lattice *lattice, Place from, Place to, Point start, Point end, Point *out) {
    Place places[SIDE_POINTS + 1] = {from, from, place_between(from, to), to, to};
    out[0] = start;
    out[2] = point_between(start, end);
    out[4] = end;
    for (int i = 0; i <= SIDE_POINTS; i += 2) out[i] = jitter(lattice, places[i], out[i], 1, COARSE_JITTER);
    for (int i = 1; i < SIDE_POINTS; i += 2) {
        places[i] = place_between(places[i - 1], places[i + 1]);
        out[i] = point_between(out[i - 1], out[i + 1]);
    }
    for (int i = 0; i <= SIDE_POINTS; i++) out[i] = jitter(lattice, places[i], out[i], 2, FINE_JITTER);
}

void lattice_side(const Lattice *lattice, int32_t x, int32_t y, int side, Point out[SIDE_POINTS + 1]) {
    Place center = center_place(x, y), from = corner_place(center, side), to = corner_place(center, side + 1);
    subdivide(lattice, from, to, swayed(lattice, from), swayed(lattice, to), out);
}

Point lattice_center(const Lattice *lattice, int32_t x, int32_t y) {
    return swayed(lattice, center_place(x, y));
}

// The first pixel whose centre is at or after `position`, kept from low to high.
static int32_t pixel_from(double position, int32_t low, int32_t high) {
    position -= 0.5;
    if (position <= low) return low;
    if (position >= high) return high;
    int32_t pixel = (int32_t)position;
    return pixel + (pixel < position);
}

// Where an edge crosses a row of pixels, and the cell that lies to its right.
typedef struct {
    double x;
    int32_t cell;
} Crossing;

typedef struct {
    int32_t first, end, room; // rows, and the most crossings in each
    int32_t *counts;
    Crossing *crossings;
} Rows;

static void add_edge(const Lattice *lattice, const Rows *rows, Point upper, Point lower, int32_t cell) {
    // Just below the pixels' centres, so that two edges from one point never cross a row at the same place.
    static const double CENTRE = 0.5 + 1e-7;
    double x = (double)upper.x - lattice->left, y = (double)upper.y - lattice->top;
    int32_t row = pixel_from(y, rows->first, rows->end);
    int32_t stop = pixel_from((double)lower.y - lattice->top, rows->first, rows->end);
    if (row >= stop) return;
    for (double slope = ((double)lower.x - upper.x) / ((double)lower.y - upper.y); row < stop; row++) {
        Crossing crossing = {x + (row + CENTRE - y) * slope, cell};
        Crossing *line = rows->crossings + (size_t)(row - rows->first) * (size_t)rows->room;
        if (rows->counts[row - rows->first] == rows->room) continue;
        int32_t i = rows->counts[row - rows->first]++;
        for (; i > 0 && line[i - 1].x > crossing.x; i--) line[i] = line[i - 1];
        line[i] = crossing;
    }
}

// A hex adds three of its sides, and its neighbours the others.
static void add_sides(const Lattice *lattice, const Rows *rows, int32_t x, int32_t y) {
    Place center = center_place(x, y);
    Point start = swayed(lattice, corner_place(center, 0)), at[SIDE_POINTS + 1];
    int32_t own = lattice_cell(lattice, x, y);
    for (int side = 0; side < GRID_SIDES / 2; side++) {
        Point end = swayed(lattice, corner_place(center, side + 1));
        subdivide(lattice, corner_place(center, side), corner_place(center, side + 1), start, end, at);
        int32_t other = lattice_cell(lattice, x + GRID_DX[y & 1][side], y + GRID_DY[side]);
        for (int i = 0; i < SIDE_POINTS; i++) {
            bool falls = at[i].y < at[i + 1].y;
            add_edge(lattice, rows, at[i + !falls], at[i + falls], falls ? other : own);
        }
        start = end;
    }
}

static Run *runs_of(const Lattice *lattice, const Rows *rows) {
    size_t total = 0;
    for (int32_t row = 0; row < rows->end - rows->first; row++) total += (size_t)rows->counts[row] + 1;
    Run *runs = memory_allocate(total * sizeof *runs), *run = runs;
    for (int32_t row = 0; runs && row < rows->end - rows->first; row++) {
        const Crossing *line = rows->crossings + (size_t)row * (size_t)rows->room;
        for (int32_t i = 0, start = 0, cell = 0; start < lattice->width; i++) {
            int32_t end = i < rows->counts[row] ? pixel_from(line[i].x, 0, lattice->width) : lattice->width;
            if (end > start) *run++ = (Run){end, cell};
            if (i < rows->counts[row]) cell = line[i].cell;
            start = end;
        }
    }
    return runs;
}

// At a few pixels a hex, bricks look the same as hexagons.
static Run *locate_bricks(const Lattice *lattice, int32_t first_row, int32_t end_row) {
    int32_t most = lattice->window.columns + 2 < lattice->width ? lattice->window.columns + 2 : lattice->width;
    Run *runs = memory_allocate((size_t)most * (size_t)(end_row - first_row) * sizeof *runs), *run = runs;
    for (int32_t row = first_row; runs && row < end_row; row++) {
        int32_t y = lattice->window.y + (int32_t)(((float)row + 0.5F) / lattice->row_height);
        float shift = 1 - (float)(y & 1) / 2;
        for (int32_t column = 0, last = INT32_MIN; column < lattice->width; column++) {
            int32_t x = (int32_t)(((float)column + 0.5F) / lattice->hex_width + shift) - 1;
            if (x != last) (run++)->cell = lattice_cell(lattice, lattice->window.x + x, y);
            run[-1].end = column + 1;
            last = x;
        }
    }
    return runs;
}

Run *lattice_locate(const Lattice *lattice, int32_t first_row, int32_t end_row) {
    // A row crosses a hex's edges once or twice, and now and then a few times more.
    enum { CROSSINGS_PER_HEX = 6, SPARE_CROSSINGS = 100 };
    if (!lattice->deformed) return locate_bricks(lattice, first_row, end_row);
    const Window window = lattice->window;
    size_t count = (size_t)(end_row - first_row);
    Rows rows = {first_row, end_row, window.columns * CROSSINGS_PER_HEX + SPARE_CROSSINGS, NULL, NULL};
    rows.counts = memory_zeroed(count, sizeof *rows.counts);
    rows.crossings = memory_allocate(count * (size_t)rows.room * sizeof *rows.crossings);
    Run *runs = NULL;
    if (rows.counts && rows.crossings) {
        int32_t first_y = (int32_t)((float)first_row / lattice->row_height + 0.3F) - 1;
        int32_t last_y = (int32_t)((float)end_row / lattice->row_height + 0.4F);
        // From left to right, so that the crossings come almost in order.
        for (int32_t x = -2; x <= window.columns + 1; x++) {
            for (int32_t y = first_y; y <= last_y; y++) add_sides(lattice, &rows, window.x + x, window.y + y);
        }
        runs = runs_of(lattice, &rows);
    }
    memory_free(rows.counts);
    memory_free(rows.crossings);
    return runs;
}
