// Making and ordering lists of cells. A NULL list stands for 0, 1, 2...
#ifndef WGSIM_CELLS_H
#define WGSIM_CELLS_H

#include <stdbool.h>
#include <stdint.h>

#include "core/grid.h"
#include "core/rng.h"

// Keeps each cell with the given chance, by skipping ahead. Returns how many it wrote.
int32_t cells_sample(const int32_t *cells, int32_t count, double chance, Rng *rng, int32_t *out);

void cells_shuffle(int32_t *cells, int32_t count, Rng *rng);

// Stable, in rising order of keys[i]. False when out of memory.
bool cells_sort(int32_t *cells, const float *keys, int32_t count);

// Keeps the first of each cell; all are below `limit`. Returns how many it wrote, or -1 when out of memory.
int32_t cells_unique(const int32_t *cells, int32_t count, int32_t limit, int32_t *out);

// The cells, and the neighbours of the first `widened` of them, each once and in rising order. Returns how many, or -1
// when out of memory.
int32_t cells_expand(const Grid *grid, const int32_t *cells, int32_t count, int32_t widened, int32_t *out);

// The cells from `nearest` to `farthest` steps away from the list, nearest first. `out` has room for the whole grid.
// Returns how many, or -1 when out of memory.
int32_t cells_within(const Grid *grid, const int32_t *cells, int32_t count, int32_t nearest, int32_t farthest,
                     int32_t *out);

// Whether each cell is greater than the one before.
bool cells_rise(const int32_t *cells, int32_t count);

// The value that would be at `rank`, from 0, if the values were sorted.
float values_at_rank(const float *values, int32_t count, int32_t rank);

#endif
