// Each hex on one side of the level floods the pixels of that side. Where two floods meet, the picture has a way
// between their hexes. If the map has none nearby, the hexes along that way change sides.
#include "media/heightmap_narrows.h"

#include "core/memory.h"

enum { LONGEST = 8, LEAST_BODY = 4 }; // in hexes: of a passage, and of what lies at each of its ends
enum { DETOUR = 4 };                  // a way round may take this many steps, and two for each hex of the passage

// Where the two sides cross at a corner of four pixels, the high one passes: only it takes the last four steps.
static const struct { int32_t x, y; } STEPS[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};

typedef struct {
    const HeightmapSketch *sketch;
    const Grid *grid;
    double level;
    uint8_t *high, *kept;                // per hex; `kept` is part of a passage
    int32_t *source, *seen, *reached;    // per hex
    int32_t *hex, *owner, *from, *queue; // per pixel
    int32_t search;
    uint8_t side;
} Narrows;

static bool is_open(const Narrows *n, int32_t pixel) {
    int32_t hex = n->hex[pixel], grey = n->sketch->greys[pixel];
    return (grey > 0 && grey - 1 >= n->level) == n->side && (n->high[hex] == n->side || !n->kept[hex]);
}

// Gives each pixel its hex, and each hex of this side its open pixel nearest the middle.
static void place_sources(Narrows *n) {
    const Grid *grid = n->grid;
    int32_t width = n->sketch->width, height = n->sketch->height, *nearest = n->reached;
    double across = grid->width + (grid->wrap ? 0 : 0.5);
    for (int32_t hex = 0; hex < grid->count; hex++) n->source[hex] = -1;
    for (int32_t y = 0, pixel = 0; y < height; y++) {
        double v = (y + 0.5) * grid->height / height;
        int32_t row = (int32_t)v;
        for (int32_t x = 0; x < width; x++, pixel++) {
            double u = (x + 0.5) * across / width - (row & 1) * 0.5;
            int32_t column = (int32_t)u < grid->width ? (int32_t)u : grid->width - 1;
            int32_t hex = n->hex[pixel] = row * grid->width + column;
            n->owner[pixel] = -1;
            if (n->high[hex] != n->side || !is_open(n, pixel)) continue;
            double east = u - column - 0.5, south = v - row - 0.5;
            int32_t distance = (int32_t)((east * east + south * south) * 1e6);
            if (n->source[hex] >= 0 && distance >= nearest[hex]) continue;
            n->source[hex] = pixel;
            nearest[hex] = distance;
        }
    }
}

// How many hexes of this side lie within so many steps of `start`, or -1 if `goal` is among them.
static int32_t explore(Narrows *n, int32_t start, int32_t goal, int32_t steps) {
    int32_t count = 1;
    n->reached[0] = start;
    n->seen[start] = ++n->search;
    for (int32_t next = 0; steps > 0; steps--) {
        for (int32_t end = count; next < end; next++) {
            for (int direction = 0; direction < 6; direction++) {
                int32_t hex = grid_neighbor(n->grid, n->reached[next], direction);
                if (hex == goal) return -1;
                if (hex < 0 || n->high[hex] != n->side || n->seen[hex] == n->search) continue;
                n->seen[hex] = n->search;
                n->reached[count++] = hex;
            }
        }
    }
    return count;
}

static void join(Narrows *n, int32_t one, int32_t other) {
    int32_t ends[2] = {one, other}, passage[LONGEST], length = 0;
    for (int end = 0; end < 2; end++) {
        for (int32_t pixel = ends[end]; pixel >= 0; pixel = n->from[pixel]) {
            int32_t hex = n->hex[pixel];
            bool known = n->high[hex] == n->side;
            for (int32_t i = 0; i < length && !known; i++) known = passage[i] == hex;
            if (known) continue;
            if (length == LONGEST) return;
            passage[length++] = hex;
        }
    }
    int32_t a = n->owner[one], b = n->owner[other], steps = DETOUR + 2 * length;
    if (length == 0 || explore(n, a, b, steps) < LEAST_BODY || explore(n, b, a, steps) < LEAST_BODY) return;
    for (int32_t i = 0; i < length; i++) n->high[passage[i]] = n->side;
    for (int end = 0; end < 2; end++) {
        for (int32_t pixel = ends[end]; pixel >= 0; pixel = n->from[pixel]) n->kept[n->hex[pixel]] = 1;
    }
}

static void flood(Narrows *n) {
    int32_t width = n->sketch->width, pixels = width * n->sketch->height, count = 0;
    place_sources(n);
    for (int32_t hex = 0; hex < n->grid->count; hex++) {
        int32_t pixel = n->source[hex];
        if (pixel < 0) continue;
        n->owner[pixel] = hex;
        n->from[pixel] = -1;
        n->queue[count++] = pixel;
    }
    for (int32_t next = 0; next < count; next++) {
        int32_t pixel = n->queue[next], x = pixel % width;
        for (int i = 0; i < (n->side ? 8 : 4); i++) {
            int32_t beside = pixel + STEPS[i].y * width + STEPS[i].x;
            if (x + STEPS[i].x < 0 || x + STEPS[i].x >= width) continue;
            if (beside < 0 || beside >= pixels || !is_open(n, beside)) continue;
            if (n->owner[beside] < 0) {
                n->owner[beside] = n->owner[pixel];
                n->from[beside] = pixel;
                n->queue[count++] = beside;
            } else if (n->owner[beside] != n->owner[pixel]) {
                join(n, pixel, beside);
            }
        }
    }
}

bool heightmap_keep_narrows(const HeightmapSketch *sketch, const Grid *grid, double level, uint8_t *high) {
    if (sketch->width <= grid->width || sketch->height <= grid->height) return true; // nothing was averaged away
    size_t hexes = (size_t)grid->count, pixels = (size_t)sketch->width * (size_t)sketch->height;
    int32_t *room = memory_zeroed(3 * hexes + 4 * pixels, sizeof *room);
    Narrows n = {.sketch = sketch, .grid = grid, .level = level, .kept = memory_zeroed(hexes, 1)};
    bool enough = room && n.kept;
    if (enough) {
        n.high = high;
        n.source = room;
        n.seen = n.source + hexes;
        n.reached = n.seen + hexes;
        n.hex = n.reached + hexes;
        n.owner = n.hex + pixels;
        n.from = n.owner + pixels;
        n.queue = n.from + pixels;
        for (n.side = 0; n.side < 2; n.side++) flood(&n);
    }
    memory_free(room);
    memory_free(n.kept);
    return enough;
}
