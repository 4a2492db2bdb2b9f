// Making and ordering lists of cells. A NULL list stands for 0, 1, 2...
#ifndef WGSIM_CELLS_H
#define WGSIM_CELLS_H

#include <stdbool.h>
#include <stdint.h>

#include "core/grid.h"
#include "core/rng.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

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

// The first place after `first` that holds another value, or `count`.
static inline int32_t values_run_end(const int32_t *values, int32_t first, int32_t count) {
    int32_t end = first + 1;
#ifdef __SSE2__
    for (__m128i value = _mm_set1_epi32(values[first]); end + 16 <= count; end += 16) {
        __m128i same[4];
        for (int i = 0; i < 4; i++)
            same[i] = _mm_cmpeq_epi32(_mm_loadu_si128((const __m128i *)(values + end) + i), value);
        __m128i bytes = _mm_packs_epi16(_mm_packs_epi32(same[0], same[1]), _mm_packs_epi32(same[2], same[3]));
        unsigned differing = (unsigned)_mm_movemask_epi8(bytes) ^ UINT16_MAX;
        if (differing) return end + __builtin_ctz(differing);
    }
#endif
    while (end < count && values[end] == values[first]) end++;
    return end;
}

#endif
