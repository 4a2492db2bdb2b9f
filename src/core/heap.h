// A priority queue of two-word keys, lowest first. The order is total, so it never depends on the insertions.
#ifndef WGSIM_HEAP_H
#define WGSIM_HEAP_H

#include <stdbool.h>
#include <stdint.h>

#include "core/memory.h"

typedef struct {
    uint64_t major, minor;
} HeapKey;

typedef struct {
    HeapKey *keys;
    size_t count, capacity;
} Heap;

// No major word has all of its bits set, so the sum cannot overflow.
static inline bool heap_before(HeapKey a, HeapKey b) {
    return a.major < b.major + (a.minor < b.minor);
}

static inline void heap_lift(Heap *heap, size_t hole, HeapKey key) {
    for (; hole > 0 && heap_before(key, heap->keys[(hole - 1) / 2]); hole = (hole - 1) / 2) {
        heap->keys[hole] = heap->keys[(hole - 1) / 2];
    }
    heap->keys[hole] = key;
}

// Returns false when out of memory.
static inline bool heap_push(Heap *heap, HeapKey key) {
    if (heap->count == heap->capacity) {
        size_t capacity = heap->capacity * 2 + 64;
        HeapKey *keys = memory_resize(heap->keys, capacity * sizeof *keys);
        if (!keys) return false;
        heap->keys = keys;
        heap->capacity = capacity;
    }
    heap_lift(heap, heap->count++, key);
    return true;
}

// The hole sinks to the bottom without a branch to mispredict, and the last key then rises into place.
static inline HeapKey heap_pop(Heap *heap) {
    HeapKey *keys = heap->keys, first = keys[0];
    size_t count = --heap->count, hole = 0;
    for (size_t child = 1; child < count; child = 2 * hole + 1) {
        child += heap_before(keys[child + 1], keys[child]);
        if (child == count) break;
        keys[hole] = keys[child];
        hole = child;
    }
    heap_lift(heap, hole, keys[count]);
    return first;
}

static inline void heap_free(Heap *heap) {
    memory_free(heap->keys);
    *heap = (Heap){0};
}

#endif
