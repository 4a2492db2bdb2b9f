// Kernels that move values between layers and registers.
#define KERNEL_FILE
#include "core/kernel.h"

#include <math.h>

#ifdef KERNEL_AVX2
#include <immintrin.h>
#endif

#define UNROLLED _Pragma("GCC unroll 8")

// Whole numbers are converted in a second loop, which vectorises as the first cannot.
static void gather(float *restrict out, const Layer *layer, const int32_t *restrict indexes, int32_t count) {
    int32_t wholes[EXPR_BLOCK];
    switch (layer->type) {
#define GATHER(tag, T)                                                                                                 \
    case tag: {                                                                                                        \
        const T *values = layer->data;                                                                                 \
        if ((tag) == LAYER_F32) {                                                                                      \
            UNROLLED for (int32_t i = 0; i < count; i++) out[i] = (float)values[indexes[i]];                           \
            return;                                                                                                    \
        }                                                                                                              \
        UNROLLED for (int32_t i = 0; i < count; i++) wholes[i] = (int32_t)values[indexes[i]];                          \
        break;                                                                                                         \
    }
        FOR_EACH_LAYER_TYPE(GATHER)
    default: return;
    }
    for (int32_t i = 0; i < count; i++) out[i] = (float)wholes[i];
}

int32_t VARIANT(keep)(const Block *block, const float *restrict mask, int32_t *restrict out) {
    int32_t spare[EXPR_BLOCK], kept = 0, i = 0, count = block->count;
    const int32_t *cells = block_cells(block, spare);
#ifdef KERNEL_AVX2
    // For each four bits, the places of those that are set, a byte each.
    static const uint32_t places[16] = {0,   0,     0x1,   0x100,   0x2,   0x200,   0x201,   0x20100,
                                        0x3, 0x300, 0x301, 0x30100, 0x302, 0x30200, 0x30201, 0x3020100};
    for (; i + 8 <= count; i += 8) {
        int bits = _mm256_movemask_ps(_mm256_cmp_ps(_mm256_loadu_ps(mask + i), _mm256_setzero_ps(), _CMP_NEQ_UQ));
        for (int half = 0; half < 8; half += 4) {
            __m128i order = _mm_cvtepu8_epi32(_mm_cvtsi32_si128((int)places[bits >> half & 15]));
            __m128 four = _mm_castsi128_ps(_mm_loadu_si128((const __m128i *)(cells + i + half)));
            _mm_storeu_si128((__m128i *)(out + kept), _mm_castps_si128(_mm_permutevar_ps(four, order)));
            kept += __builtin_popcount(bits >> half & 15);
        }
    }
#endif
    for (; i < count; i++) {
        out[kept] = cells[i];
        kept += mask[i] != 0;
    }
    return kept;
}

KERNEL(load) {
    const Layer *layer = block->run->layers[step->layer];
    int32_t count = block->count;
    if (block->cells) {
        gather(out, layer, block->cells, count);
        return;
    }
    switch (layer->type) {
#define LOAD(tag, T)                                                                                                   \
    case tag: {                                                                                                        \
        const T *values = (const T *)layer->data + block->start;                                                       \
        for (int32_t i = 0; i < count; i++) out[i] = (float)values[i];                                                 \
        break;                                                                                                         \
    }
        FOR_EACH_LAYER_TYPE(LOAD)
    default: break;
    }
}

KERNEL(at) {
    const Layer *layer = block->run->layers[step->layer];
    int32_t indexes[EXPR_BLOCK], count = block->count;
    float last = (float)(layer->count - 1);
    for (int32_t i = 0; i < count; i++) indexes[i] = (int32_t)bounded(a[i], 0, last);
    gather(out, layer, indexes, count);
}

// Rounds halves upwards. Adding 0.5 first would be wrong from 2^23 on.
static inline int32_t nearest(float value) {
    float below = floorf(value);
    return (int32_t)below + (value - below >= 0.5F);
}

KERNEL(store) {
    Layer *layer = block->run->layers[step->layer];
    int32_t count = block->count, nan = 0;
    const int32_t *cells = block->cells;
    float low = layer->low, high = layer->high;
    switch (layer->type) {
#define STORE(tag, T)                                                                                                  \
    case tag: {                                                                                                        \
        T spare[EXPR_BLOCK], *all = layer->data;                           /* NOLINT(bugprone-macro-parentheses) */    \
        T *restrict values = block->scatters ? spare : all + block->start; /* NOLINT(bugprone-macro-parentheses) */    \
        for (int32_t i = 0; i < count; i++) {                                                                          \
            float value = bounded(a[i], low, high);                                                                    \
            nan |= -(a[i] != a[i]);                                                                                    \
            values[i] = (tag) == LAYER_F32 ? (T)value : (T)nearest(value);                                             \
        }                                                                                                              \
        if (!block->scatters) break;                                                                                   \
        UNROLLED for (int32_t i = 0; i < count; i++) all[cells[i]] = values[i];                                        \
        break;                                                                                                         \
    }
        FOR_EACH_LAYER_TYPE(STORE)
    default: break;
    }
    block->stored_nan = nan;
}
