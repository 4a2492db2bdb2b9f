// A priority queue for searches, whose totals never fall. Keys wait unsorted in buckets, and only those of the lowest
// bucket are in a heap, which so stays small. They come out in exactly the order that one heap would give.
#ifndef WGSIM_QUEUE_H
#define WGSIM_QUEUE_H

#include "core/heap.h"

// Buckets divide each doubling of the total evenly, from 2^-4 to 2^28. Totals beyond share the first or the last.
enum { QUEUE_FIRST_EXPONENT = 1023 - 4, QUEUE_DOUBLINGS = 32, QUEUE_MANTISSA_BITS = 52 };

typedef struct {
    HeapKey key;
    uint32_t next;
} QueueLink;

typedef struct {
    Heap lowest;
    uint32_t *buckets; // each one's first link; link 0 stands for none
    QueueLink *links;
    uint32_t link_count, link_room, free_link;
    int64_t bucket, last_bucket;
    int fine_bits;
} Queue;

// `expected` is about how many keys will pass through. Returns false when out of memory.
static inline bool queue_open(Queue *queue, size_t expected) {
    *queue = (Queue){.link_count = 1, .link_room = 1};
    while ((size_t)QUEUE_DOUBLINGS << queue->fine_bits < expected / 2) queue->fine_bits++;
    queue->last_bucket = ((int64_t)QUEUE_DOUBLINGS << queue->fine_bits) - 1;
    queue->buckets = memory_zeroed((size_t)queue->last_bucket + 1, sizeof *queue->buckets);
    queue->links = memory_allocate(sizeof *queue->links);
    return queue->buckets && queue->links;
}

static inline bool queue_grow(Queue *queue) {
    uint32_t room = queue->link_room * 2 + 1024;
    QueueLink *links = memory_resize(queue->links, room * sizeof *links);
    if (!links) return false;
    queue->links = links;
    queue->link_room = room;
    return true;
}

// The key's major word holds the bits of a double that is not negative. Returns false when out of memory.
static inline bool queue_push(Queue *queue, HeapKey key) {
    int64_t bucket = (int64_t)(key.major >> (QUEUE_MANTISSA_BITS - queue->fine_bits)) -
                     ((int64_t)QUEUE_FIRST_EXPONENT << queue->fine_bits);
    if (bucket > queue->last_bucket) bucket = queue->last_bucket;
    if (bucket <= queue->bucket) return heap_push(&queue->lowest, key);
    uint32_t link = queue->free_link;
    if (link) {
        queue->free_link = queue->links[link].next;
    } else {
        if (queue->link_count == queue->link_room && !queue_grow(queue)) return false;
        link = queue->link_count++;
    }
    queue->links[link] = (QueueLink){key, queue->buckets[bucket]};
    queue->buckets[bucket] = link;
    return true;
}

// Call it before each pop from `lowest`, which it leaves empty only at the end. Returns false when out of memory.
static inline bool queue_refill(Queue *queue) {
    while (queue->lowest.count == 0 && queue->bucket < queue->last_bucket) {
        for (uint32_t link = queue->buckets[++queue->bucket], next = 0; link; link = next) {
            if (!heap_push(&queue->lowest, queue->links[link].key)) return false;
            next = queue->links[link].next;
            queue->links[link].next = queue->free_link;
            queue->free_link = link;
        }
    }
    return true;
}

static inline void queue_free(Queue *queue) {
    heap_free(&queue->lowest);
    memory_free(queue->buckets);
    memory_free(queue->links);
}

#endif
