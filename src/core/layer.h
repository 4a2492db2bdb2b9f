// A typed array. It holds one value per cell, a lookup table, or a list of cells.
#ifndef WGSIM_LAYER_H
#define WGSIM_LAYER_H

#include <stddef.h>
#include <stdint.h>

#include "core/marks.h"

typedef enum { LAYER_U8, LAYER_I8, LAYER_U16, LAYER_I16, LAYER_I32, LAYER_F32, LAYER_TYPE_COUNT } LayerType;

// Runs CASE(tag, C type) for every layer type, for loops that must be compiled once per type.
#define FOR_EACH_LAYER_TYPE(CASE)                                                                                      \
    CASE(LAYER_U8, uint8_t)                                                                                            \
    CASE(LAYER_I8, int8_t)                                                                                             \
    CASE(LAYER_U16, uint16_t)                                                                                          \
    CASE(LAYER_I16, int16_t)                                                                                           \
    CASE(LAYER_I32, int32_t)                                                                                           \
    CASE(LAYER_F32, float)

typedef struct {
    LayerType type;
    int32_t count;
    float low, high; // stores stop at these
    void *data;
    Marks *marks; // or NULL. Whatever writes `data` must keep them true, as the functions here do
} Layer;

static inline size_t layer_type_size(LayerType type) {
    return type <= LAYER_I8 ? 1 : type <= LAYER_I16 ? 2 : 4;
}

static inline double layer_get(const Layer *layer, int32_t index) {
    switch (layer->type) {
#define GET(tag, T)                                                                                                    \
    case tag: return ((const T *)layer->data)[index];
        FOR_EACH_LAYER_TYPE(GET)
#undef GET
    default: return 0;
    }
}

// The smallest type that holds every whole number from low to high.
LayerType layer_type_for(double low, double high);

// Rounds for a whole-number type, and stops at the layer's limits. The value must not be NaN.
void layer_set(Layer *layer, int32_t index, double value);

void layer_fill(Layer *layer, double value);

// layer_set for each of the cells.
void layer_fill_cells(Layer *layer, const int32_t *cells, int32_t count, double value);

// target[cells[i]] = values[i], stopping at the limits. Both layers have the same type.
void layer_put(Layer *target, const int32_t *cells, int32_t count, const Layer *values);

// Copies these cells between layers of one type.
void layer_copy(Layer *target, const Layer *source, const int32_t *cells, int32_t count);

typedef enum { COMBINE_MAX, COMBINE_MIN, COMBINE_ADD } Combine;

// Combines values[i] into target[cells[i]], skipping cells that are out of range.
void layer_combine(Layer *target, const int32_t *cells, int32_t count, const float *values, Combine how);

#endif
