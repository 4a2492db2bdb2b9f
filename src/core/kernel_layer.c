// Kernels that move values between layers and registers.
#define KERNEL_FILE
#include "core/kernel.h"

#include <math.h>

static void gather(float *restrict out, const Layer *layer, const int32_t *restrict indexes, int32_t count) {
    switch (layer->type) {
#define GATHER(tag, T)                                                                                                 \
    case tag: {                                                                                                        \
        const T *values = layer->data;                                                                                 \
        for (int32_t i = 0; i < count; i++) out[i] = (float)values[indexes[i]];                                        \
        break;                                                                                                         \
    }
        FOR_EACH_LAYER_TYPE(GATHER)
    default: break;
    }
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
    float low = layer->low, high = layer->high;
    for (int32_t i = 0; i < count; i++) nan |= a[i] != a[i];
    block->stored_nan = nan;
    switch (layer->type) {
#define STORE(tag, T)                                                                                                  \
    case tag: {                                                                                                        \
        T *restrict values = (T *)layer->data + block->start; /* NOLINT(bugprone-macro-parentheses) */                 \
        for (int32_t i = 0; i < count; i++) {                                                                          \
            float value = bounded(a[i], low, high);                                                                    \
            values[i] = (tag) == LAYER_F32 ? (T)value : (T)nearest(value);                                             \
        }                                                                                                              \
        break;                                                                                                         \
    }
        FOR_EACH_LAYER_TYPE(STORE)
    default: break;
    }
}
