#include "core/layer.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

LayerType layer_type_for(double low, double high) {
    if (low >= 0 && high <= UINT8_MAX) return LAYER_U8;
    if (low >= INT8_MIN && high <= INT8_MAX) return LAYER_I8;
    if (low >= 0 && high <= UINT16_MAX) return LAYER_U16;
    if (low >= INT16_MIN && high <= INT16_MAX) return LAYER_I16;
    return LAYER_I32;
}

// Rounds halves upwards. floor would be a call, on a CPU without SSE4.
static inline double nearest(double value) {
    double whole = (double)(int64_t)(value + 0.5);
    return whole - (whole > value + 0.5);
}

void layer_set(Layer *layer, int32_t index, double value) {
    if (layer->type != LAYER_F32 && value != value) value = layer->low; // NaN cannot be converted
    value = value < layer->low ? layer->low : value > layer->high ? layer->high : value;
    if (layer->type != LAYER_F32) value = nearest(value);
    marks_note(layer->marks, index);
    switch (layer->type) {
#define SET(tag, T)                                                                                                    \
    case tag: ((T *)layer->data)[index] = (T)value; break;
        FOR_EACH_LAYER_TYPE(SET)
    default: break;
    }
}

void layer_fill(Layer *layer, double value) {
    if (layer->count == 0) return;
    marks_forget(layer->marks);
    layer_set(layer, 0, value);
    size_t done = layer_type_size(layer->type), total = done * (size_t)layer->count;
    const char *first = layer->data;
    if (!memcmp(first, first + 1, done - 1)) {
        memset(layer->data, *first, total);
        return;
    }
    for (; done < total; done *= 2) {
        memcpy((char *)layer->data + done, layer->data, done < total - done ? done : total - done);
    }
}

static void mark_cells(Marks *marks, const int32_t *cells, int32_t count) {
    if (!cells) marks_forget(marks);
    if (!cells || !marks_wanted(marks)) return;
    for (int32_t i = 0; i < count; i++) marks_note(marks, cells[i]);
}

void layer_fill_cells(Layer *layer, const int32_t *cells, int32_t count, double value) {
    if (count == 0) return;
    layer_set(layer, cells[0], value);
    mark_cells(layer->marks, cells, count);
    switch (layer->type) {
#define FILL(tag, T)                                                                                                   \
    case tag: {                                                                                                        \
        T *to = layer->data, stored = to[cells[0]]; /* NOLINT(bugprone-macro-parentheses) */                           \
        for (int32_t i = 1; i < count; i++) to[cells[i]] = stored;                                                     \
        break;                                                                                                         \
    }
        FOR_EACH_LAYER_TYPE(FILL)
    default: break;
    }
}

void layer_put(Layer *target, const int32_t *cells, int32_t count, const Layer *values) {
    mark_cells(target->marks, cells, count);
    switch (target->type) {
#define PUT(tag, T)                                                                                                    \
    case tag: {                                                                                                        \
        const T *from = values->data, low = (T)target->low, high = (T)target->high;                                    \
        T *to = target->data; /* NOLINT(bugprone-macro-parentheses) */                                                 \
        if (cells) {                                                                                                   \
            for (int32_t i = 0; i < count; i++) to[cells[i]] = from[i] < low ? low : from[i] > high ? high : from[i];  \
        } else {                                                                                                       \
            for (int32_t i = 0; i < count; i++) to[i] = from[i] < low ? low : from[i] > high ? high : from[i];         \
        }                                                                                                              \
        break;                                                                                                         \
    }
        FOR_EACH_LAYER_TYPE(PUT)
    default: break;
    }
}

// A branch on each old value would otherwise wait for memory, one cell at a time.
enum { AHEAD = 16 };

static inline void prefetch(const Layer *layer, int32_t cell) {
    if ((uint32_t)cell >= (uint32_t)layer->count) return;
    __builtin_prefetch((const char *)layer->data + (size_t)cell * layer_type_size(layer->type));
}

void layer_combine(Layer *target, const int32_t *cells, int32_t count, const float *values, Combine how) {
    double low = target->low, high = target->high;
    switch (target->type) {
#define COMBINE(tag, T)                                                                                                \
    case tag:                                                                                                          \
        for (int32_t i = 0; i < count; i++) {                                                                          \
            if (i + AHEAD < count) prefetch(target, cells[i + AHEAD]);                                                 \
            if ((uint32_t)cells[i] >= (uint32_t)target->count) continue;                                               \
            double old = ((T *)target->data)[cells[i]], value = how == COMBINE_ADD ? values[i] + old : values[i];      \
            if (!(how == COMBINE_ADD ? !isnan(value) : how == COMBINE_MAX ? value > old : value < old)) continue;      \
            marks_note(target->marks, cells[i]);                                                                       \
            value = value < low ? low : value > high ? high : value;                                                   \
            ((T *)target->data)[cells[i]] = (T)((tag) == LAYER_F32 ? value : nearest(value));                          \
        }                                                                                                              \
        break;
        FOR_EACH_LAYER_TYPE(COMBINE)
    default: break;
    }
}

void layer_copy(Layer *target, const Layer *source, const int32_t *cells, int32_t count) {
    mark_cells(target->marks, cells, count);
    switch (target->type) {
#define COPY(tag, T)                                                                                                   \
    case tag: {                                                                                                        \
        const T *from = source->data;                                                                                  \
        T *to = target->data; /* NOLINT(bugprone-macro-parentheses) */                                                 \
        for (int32_t i = 0; i < count; i++) to[cells[i]] = from[cells[i]];                                             \
        break;                                                                                                         \
    }
        FOR_EACH_LAYER_TYPE(COPY)
    default: break;
    }
}
