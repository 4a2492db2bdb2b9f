// Each hex adds a Gaussian bell, wide enough that the bells of a plain sum to a plain. Lengths are in hex widths.
#include "media/relief.h"

#include <string.h>

#include "core/memory.h"
#include "core/noise.h"

enum { WHITE = 65535, REACH = 3, SPAN = 2 * REACH + 1, NEAR = 2, NEAR_SPAN = 2 * NEAR + 1 };
enum { BOUNDING_ROUNDS = 40, CURVE_PIECES = 6, OCTAVES = 3 };
static const float ROW_HEIGHT = 0.8660254F;
static const float BELL_VARIANCE = 0.3F, HEX_VARIANCE = 0.073F, BOUNDING_GAIN = 1.5F;
static const float GROOVE_RADIUS = 0.8F, GROOVE_FLOOR = 0.15F, GROOVE_SWAY = 0.38F, SWAYS_PER_HEX = 0.9F;
static const float BUMPS_PER_HEX = 0.7F, HALF_ROUGH_RISE = 0.1F, CALM_BELOW = 0.04F;

typedef struct {
    float x, y, depth;
} Spot;

static float bell(float distance, float variance) {
    return expf(-distance * distance / (2 * variance));
}

// A heightmap is read as a map that does not wrap, so even one that does has the last half hex.
static float map_width(const Grid *grid) {
    return (float)grid->width + (grid->height > 1 ? 0.5F : 0);
}

// Past an edge, the last hex goes on.
static int32_t nearest_cell(const Grid *grid, int32_t x, int32_t y) {
    if (!grid->wrap) x = x < 0 ? 0 : x >= grid->width ? grid->width - 1 : x;
    return grid_cell(grid, x, y < 0 ? 0 : y >= grid->height ? grid->height - 1 : y);
}

// What the hexes around one add to the field's mean over it, by the difference in rows and then in columns.
typedef struct {
    float shares[2][NEAR_SPAN][NEAR_SPAN]; // from an even row, and from an odd one
} MeanKernel;

static MeanKernel mean_kernel(void) {
    MeanKernel kernel;
    for (int odd = 0; odd < 2; odd++) {
        float total = 0;
        for (int row = 0; row < NEAR_SPAN; row++) {
            float shift = (row - NEAR) % 2 == 0 ? 0 : odd ? -0.5F : 0.5F;
            for (int column = 0; column < NEAR_SPAN; column++) {
                float distance = hypotf((float)(column - NEAR) + shift, (float)(row - NEAR) * ROW_HEIGHT);
                total += kernel.shares[odd][row][column] = bell(distance, BELL_VARIANCE + HEX_VARIANCE);
            }
        }
        for (int at = 0; at < NEAR_SPAN * NEAR_SPAN; at++) kernel.shares[odd][at / NEAR_SPAN][at % NEAR_SPAN] /= total;
    }
    return kernel;
}

static float mean_over(const Grid *grid, const MeanKernel *kernel, const float *weights, int32_t cell) {
    int32_t x = cell % grid->width, y = cell / grid->width;
    float mean = 0;
    for (int row = 0; row < NEAR_SPAN; row++) {
        for (int column = 0; column < NEAR_SPAN; column++) {
            mean += kernel->shares[y & 1][row][column] * weights[nearest_cell(grid, x + column - NEAR, y + row - NEAR)];
        }
    }
    return mean;
}

// Raises or lowers the bells of the hexes that smoothing would take out of bounds.
static void keep_bounds(const Relief *relief, float *weights) {
    MeanKernel kernel = mean_kernel();
    for (int round = 0; round < BOUNDING_ROUNDS; round++) {
        for (int32_t cell = 0; cell < relief->grid.count; cell++) {
            if (relief->least[cell] <= 0 && relief->most[cell] >= 1) continue;
            float mean = mean_over(&relief->grid, &kernel, weights, cell);
            weights[cell] += (fminf(fmaxf(mean, relief->least[cell]), relief->most[cell]) - mean) * BOUNDING_GAIN;
        }
    }
}

// Noise that meets itself at the seam.
static float wave(const Relief *relief, uint32_t layer, float x, float y, float per_hex) {
    float columns = (float)relief->grid.width, period = ceilf(columns * per_hex);
    return noise_at(relief->key + layer * 0x632BE5ABU, x / columns * period + 0.37F, y * per_hex + 0.61F, period);
}

// A hex's centre, swayed, and on the side of the seam that is nearest to `near_x`.
static Spot spot_of(const Relief *relief, int32_t cell, float near_x, float depth) {
    const Grid *grid = &relief->grid;
    int32_t row = cell / grid->width;
    float x = (float)(cell % grid->width) + 0.5F * (float)(1 + (row & 1)), y = ((float)row + 0.5F) * ROW_HEIGHT;
    if (grid->wrap) x += roundf((near_x - x) / (float)grid->width) * (float)grid->width;
    return (Spot){x + wave(relief, OCTAVES, x, y, SWAYS_PER_HEX) * GROOVE_SWAY,
                  y + wave(relief, OCTAVES + 1, x, y, SWAYS_PER_HEX) * GROOVE_SWAY, depth};
}

static Spot between(Spot a, Spot b, float share) {
    return (Spot){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share, a.depth + (b.depth - a.depth) * share};
}

// Deepens `depths` along a straight piece. Its floor is round, and its sides ease into the ground.
static void cut_piece(const Relief *relief, Spot from, Spot to, uint16_t *depths) {
    float across = (float)relief->width / map_width(&relief->grid);
    float down = (float)relief->height / ((float)relief->grid.height * ROW_HEIGHT);
    float dx = to.x - from.x, dy = to.y - from.y, length = fmaxf(dx * dx + dy * dy, 1e-9F);
    int32_t left = (int32_t)floorf((fminf(from.x, to.x) - GROOVE_RADIUS) * across);
    int32_t right = (int32_t)((fmaxf(from.x, to.x) + GROOVE_RADIUS) * across);
    int32_t top = (int32_t)fmaxf((fminf(from.y, to.y) - GROOVE_RADIUS) * down, 0);
    int32_t bottom = (int32_t)((fmaxf(from.y, to.y) + GROOVE_RADIUS) * down);
    float rim = hypotf(GROOVE_RADIUS, GROOVE_FLOOR);
    for (int32_t row = top; row <= bottom && row < relief->height; row++) {
        for (int32_t column = left > 0 ? left : 0; column <= right && column < relief->width; column++) {
            float x = ((float)column + 0.5F) / across, y = ((float)row + 0.5F) / down;
            Spot near = between(from, to, fminf(fmaxf(((x - from.x) * dx + (y - from.y) * dy) / length, 0), 1));
            float away = sqrtf((x - near.x) * (x - near.x) + (y - near.y) * (y - near.y) + GROOVE_FLOOR * GROOVE_FLOOR);
            float share = fmaxf((rim - away) / (rim - GROOVE_FLOOR), 0);
            uint16_t depth = (uint16_t)(fminf(fmaxf(near.depth * share * share, 0), 1) * WHITE);
            uint16_t *pixel = depths + (size_t)row * relief->width + column;
            if (depth > *pixel) *pixel = depth;
        }
    }
}

// A piece near the seam shows on both sides of it.
static void cut_copies(const Relief *relief, Spot from, Spot to, uint16_t *depths) {
    for (int laps = relief->grid.wrap, lap = -laps; lap <= laps; lap++) {
        float shift = (float)(lap * relief->grid.width);
        cut_piece(relief, (Spot){from.x + shift, from.y, from.depth}, (Spot){to.x + shift, to.y, to.depth}, depths);
    }
}

static int32_t groove_from(const Relief *relief, int32_t cell) {
    int32_t next = relief->link[cell];
    bool leads = relief->groove[cell] > 0 && next >= 0 && next < relief->grid.count;
    return leads && grid_distance(&relief->grid, cell, next) == 1 ? next : NO_CELL;
}

static bool is_fed(const Relief *relief, int32_t cell) {
    for (int side = 0; side < GRID_SIDES; side++) {
        int32_t other = grid_neighbor(&relief->grid, cell, side);
        if (other != NO_CELL && groove_from(relief, other) == cell) return true;
    }
    return false;
}

// A groove curves through each hex, from the middle of one link to the middle of the next.
static void cut_groove(const Relief *relief, int32_t cell, uint16_t *depths) {
    int32_t next = groove_from(relief, cell);
    if (next == NO_CELL) return;
    int32_t after = groove_from(relief, next);
    float depth = relief->groove[cell];
    Spot head = spot_of(relief, cell, (float)(cell % relief->grid.width), 0);
    Spot bend = spot_of(relief, next, head.x, depth), start = between(head, bend, 0.5F), end = bend;
    start.depth = depth;
    if (!is_fed(relief, cell)) cut_copies(relief, head, start, depths);
    if (after != NO_CELL) {
        end = between(bend, spot_of(relief, after, bend.x, 0), 0.5F);
        end.depth = relief->groove[next];
    }
    Spot from = start;
    for (int piece = 1; piece <= CURVE_PIECES; piece++) {
        float share = (float)piece / CURVE_PIECES;
        Spot to = between(between(start, bend, share), between(bend, end, share), share);
        cut_copies(relief, from, to, depths);
        from = to;
    }
}

// The bells of one row of hexes, at each column of pixels.
static void spread_row(const Relief *relief, const float *weights, int32_t row, float *out) {
    float step = map_width(&relief->grid) / (float)relief->width;
    for (int32_t column = 0; column < relief->width; column++) {
        float x = ((float)column + 0.5F) * step - 0.5F * (float)(1 + (row & 1)), sum = 0, total = 0;
        for (int32_t middle = (int32_t)roundf(x), hex = middle - REACH; hex <= middle + REACH; hex++) {
            float share = bell(x - (float)hex, BELL_VARIANCE);
            sum += share * weights[nearest_cell(&relief->grid, hex, row)], total += share;
        }
        out[column] = sum / total;
    }
}

// `greys` holds the grooves' depths until then.
static void finish_line(const Relief *relief, const float *field, float y, uint16_t *greys) {
    float step = map_width(&relief->grid) / (float)relief->width;
    for (int32_t column = 0; column < relief->width; column++) {
        float bumps = 0, depth = (float)greys[column] / WHITE, rise = field[column] - relief->level;
        for (uint32_t octave = 0; octave < OCTAVES; octave++) {
            float finer = (float)(1U << octave), x = ((float)column + 0.5F) * step;
            if (finer * BUMPS_PER_HEX * step < 0.5F) bumps += wave(relief, octave, x, y, BUMPS_PER_HEX * finer) / finer;
        }
        float rough = relief->roughness * (rise > 0 ? HALF_ROUGH_RISE / (HALF_ROUGH_RISE + rise) : CALM_BELOW);
        rise *= (1 + bumps * rough) * (rise > 0 ? 1 - depth : 1);
        greys[column] = (uint16_t)(fminf(fmaxf(relief->level + rise, 0), 1) * WHITE + 0.5F);
    }
}

// `lines` has room for SPAN spread rows, which are reused in turn, and for their sum.
static void draw_lines(const Relief *relief, const float *weights, float *lines, uint16_t *greys) {
    size_t width = (size_t)relief->width;
    float *field = lines + SPAN * width;
    int32_t unspread = -SPAN;
    for (int32_t line = 0; line < relief->height; line++) {
        float y = ((float)line + 0.5F) * (float)relief->grid.height / (float)relief->height, total = 0;
        memset(field, 0, width * sizeof *field);
        for (int32_t row = (int32_t)y - REACH; row <= (int32_t)y + REACH; row++) {
            float *spread = lines + (size_t)((row + SPAN) % SPAN) * width;
            if (row >= unspread) spread_row(relief, weights, row, spread), unspread = row + 1;
            float share = bell((y - 0.5F - (float)row) * ROW_HEIGHT, BELL_VARIANCE);
            for (size_t column = 0; column < width; column++) field[column] += share * spread[column];
            total += share;
        }
        for (size_t column = 0; column < width; column++) field[column] /= total;
        finish_line(relief, field, y * ROW_HEIGHT, greys + (size_t)line * width);
    }
}

bool relief_draw(const Relief *relief, uint16_t *greys) {
    size_t count = (size_t)relief->grid.count;
    float *weights = memory_zeroed(count + (SPAN + 1) * (size_t)relief->width, sizeof *weights);
    if (!weights) return false;
    memcpy(weights, relief->value, count * sizeof *weights);
    keep_bounds(relief, weights);
    memset(greys, 0, (size_t)relief->width * (size_t)relief->height * sizeof *greys);
    for (int32_t cell = 0; cell < relief->grid.count; cell++) cut_groove(relief, cell, greys);
    draw_lines(relief, weights, weights + count, greys);
    memory_free(weights);
    return true;
}
