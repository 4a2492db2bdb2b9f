// cmocka, and a slow model of the grid that shares no code with the real one.
#ifndef WGSIM_TESTS_SUPPORT_H
#define WGSIM_TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/grid.h"
#include "core/rng.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
#define TEST(name) static void name(void **state __attribute__((unused)))
#define assert_near(actual, expected, tolerance)                                                                       \
    do {                                                                                                               \
        double got_ = (actual), wanted_ = (expected);                                                                  \
        if (got_ != wanted_ && !(fabs(got_ - wanted_) <= (tolerance))) fail_msg("%.17g is not %.17g", got_, wanted_);  \
    } while (0)
#define assert_same(actual, expected) assert_near(actual, expected, -1)

enum { MOST_CELLS = 900 };

static inline int32_t below(Rng *rng, int32_t bound) {
    return (int32_t)rng_below(rng, (uint64_t)bound);
}

// Half of them are at most three hexes wide or high, where the edges meet.
static inline Grid random_grid(Rng *rng) {
    int32_t width = 1 + below(rng, below(rng, 4) ? 30 : 3), height = 1 + below(rng, below(rng, 4) ? 30 : 3);
    return (Grid){width, height, width * height, below(rng, 2)};
}

// Moves by half-hexes across and rows down.
static inline int32_t model_move(const Grid *grid, int32_t cell, int32_t halves, int32_t rows) {
    int32_t y = cell / grid->width + rows;
    if (y < 0 || y >= grid->height) return NO_CELL;
    int32_t x = (2 * (cell % grid->width) + (y - rows) % 2 + halves - y % 2) / 2;
    if (grid->wrap) x = (x % grid->width + grid->width) % grid->width;
    return x < 0 || x >= grid->width ? NO_CELL : y * grid->width + x;
}

static inline int32_t model_neighbor(const Grid *grid, int32_t cell, int side) {
    double angle = side * M_PI / 3;
    return model_move(grid, cell, (int32_t)lround(2 * cos(angle)), (int32_t)lround(sin(angle)));
}

// Steps from `start` through cells with its key, or through all if `keys` is NULL; -1 where there is no way.
static inline void model_steps(const Grid *grid, const int32_t *keys, int32_t start, int32_t steps[MOST_CELLS]) {
    int32_t queue[MOST_CELLS] = {start}, queued = 1;
    for (int32_t cell = 0; cell < MOST_CELLS; cell++) steps[cell] = cell == start ? 0 : -1;
    for (int32_t next = 0; next < queued; next++) {
        for (int side = 0; side < GRID_SIDES; side++) {
            int32_t to = model_neighbor(grid, queue[next], side);
            if (to == NO_CELL || steps[to] >= 0 || (keys && keys[to] != keys[start])) continue;
            steps[to] = steps[queue[next]] + 1;
            queue[queued++] = to;
        }
    }
}

#endif
