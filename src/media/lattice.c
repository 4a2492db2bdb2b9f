#include "media/lattice.h"

#include "core/noise.h"
#include "core/rng.h"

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

static Point swayed(const Lattice *lattice, Place place) {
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

void lattice_outline(const Lattice *lattice, int32_t x, int32_t y, Point out[HEX_POINTS]) {
    Place center = center_place(x, y);
    Point corners[GRID_SIDES], points[SIDE_POINTS + 1];
    for (int side = 0; side < GRID_SIDES; side++) corners[side] = swayed(lattice, corner_place(center, side));
    for (int side = 0; side < GRID_SIDES; side++) {
        subdivide(lattice, corner_place(center, side), corner_place(center, side + 1), corners[side],
                  corners[(side + 1) % GRID_SIDES], points);
        for (int i = 0; i < SIDE_POINTS; i++) *out++ = points[i];
    }
}

Point lattice_center(const Lattice *lattice, int32_t x, int32_t y) {
    return swayed(lattice, center_place(x, y));
}

// The first pixel whose centre is at or after `position`, kept from low to high.
static int32_t pixel_from(float position, int32_t low, int32_t high) {
    position -= 0.5F;
    if (position <= (float)low) return low;
    if (position >= (float)high) return high;
    int32_t pixel = (int32_t)position;
    return pixel + ((float)pixel < position);
}

typedef struct {
    int32_t count, at[HEX_POINTS];
} Crossings;

static void add_crossing(Crossings *row, int32_t x) {
    int32_t i = row->count++;
    for (; i > 0 && row->at[i - 1] > x; i--) row->at[i] = row->at[i - 1];
    row->at[i] = x;
}

enum { ROWS_AT_ONCE = 64 };

// Each edge is walked from its upper end, so the two hexes that share it find the very same crossings.
static void locate_hex(const Lattice *lattice, int32_t x, int32_t y, int32_t first, int32_t end, int32_t *cells) {
    Point outline[HEX_POINTS];
    Crossings rows[ROWS_AT_ONCE];
    lattice_outline(lattice, x, y, outline);
    for (int32_t row = first; row < end; row++) rows[row - first].count = 0;
    float left = (float)lattice->left, top = (float)lattice->top;
    for (int i = 0; i < HEX_POINTS; i++) {
        Point a = outline[i], b = outline[(i + 1) % HEX_POINTS];
        Point upper = a.y < b.y ? a : b, lower = a.y < b.y ? b : a;
        int32_t stop = pixel_from(lower.y - top, first, end);
        for (int32_t row = pixel_from(upper.y - top, first, end); row < stop; row++) {
            float along = ((float)row + 0.5F + top - upper.y) / (lower.y - upper.y);
            add_crossing(&rows[row - first],
                         pixel_from(upper.x + (lower.x - upper.x) * along - left, 0, lattice->width));
        }
    }
    int32_t cell = lattice_cell(lattice, x, y);
    for (int32_t row = first; row < end; row++) {
        const Crossings *crossings = &rows[row - first];
        int32_t *line = cells + (int64_t)row * lattice->width;
        for (int32_t i = 0; i + 1 < crossings->count; i += 2) {
            for (int32_t column = crossings->at[i]; column < crossings->at[i + 1]; column++) line[column] = cell;
        }
    }
}

// At a few pixels a hex, bricks look the same as hexagons.
static void locate_bricks(const Lattice *lattice, int32_t row, int32_t *line) {
    int32_t y = lattice->window.y + (int32_t)(((float)row + 0.5F) / lattice->row_height);
    float shift = 1 - (float)(y & 1) / 2;
    for (int32_t column = 0; column < lattice->width; column++) {
        int32_t x = (int32_t)(((float)column + 0.5F) / lattice->hex_width + shift) - 1;
        line[column] = lattice_cell(lattice, lattice->window.x + x, y);
    }
}

void lattice_locate(const Lattice *lattice, int32_t first_row, int32_t end_row, int32_t *cells) {
    if (!lattice->deformed) {
        for (int32_t row = first_row; row < end_row; row++) {
            locate_bricks(lattice, row, cells + (int64_t)row * lattice->width);
        }
        return;
    }
    const Window window = lattice->window;
    for (int32_t first = first_row; first < end_row; first += ROWS_AT_ONCE) {
        int32_t end = first + ROWS_AT_ONCE < end_row ? first + ROWS_AT_ONCE : end_row;
        int32_t last_y = (int32_t)((float)end / lattice->row_height + 0.6F);
        for (int32_t y = (int32_t)((float)first / lattice->row_height + 0.4F) - 1; y <= last_y; y++) {
            for (int32_t x = -1; x <= window.columns; x++) {
                locate_hex(lattice, window.x + x, window.y + y, first, end, cells);
            }
        }
    }
}
