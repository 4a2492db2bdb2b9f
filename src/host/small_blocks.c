// Blocks for Lua's small objects, cut from large chunks. That is faster than malloc, and with huge pages a run starts
// with a tenth of the page faults.
#include "host/host.h"

#include <stdlib.h>

#include "core/memory.h"
#include "platform/heap.h"

enum { CHUNK = 2 << 20, CACHE_LINE = 64 };

typedef struct FreeBlock {
    struct FreeBlock *next;
} FreeBlock;

static FreeBlock *free_blocks[SMALL_BLOCK_LIMIT / SMALL_BLOCK_STEP + 1];
static char *unused;
static size_t unused_bytes;

static size_t class_of(size_t bytes) {
    return (bytes + SMALL_BLOCK_STEP - 1) / SMALL_BLOCK_STEP;
}

// A chunk counts against the budget for good, since it is never given back.
static bool add_chunk(void) {
    if (!memory_claim(CHUNK)) return false;
    char *chunk = aligned_alloc(CHUNK, CHUNK);
    if (!chunk) {
        memory_release(CHUNK);
        return false;
    }
    heap_advise(chunk, CHUNK);
    unused = chunk;
    unused_bytes = CHUNK;
    return true;
}

void *small_block_take(size_t bytes) {
    size_t size_class = class_of(bytes), size = size_class * SMALL_BLOCK_STEP;
    FreeBlock *block = free_blocks[size_class];
    if (block) {
        free_blocks[size_class] = block->next;
        // Free blocks lie scattered and have long left the cache, so the next one is fetched ahead of its use.
        const char *next = (const char *)block->next;
        for (size_t line = 0; next && line < size; line += CACHE_LINE) __builtin_prefetch(next + line, 1);
        return block;
    }
    if (unused_bytes < size && !add_chunk()) return NULL;
    unused += size;
    unused_bytes -= size;
    return unused - size;
}

void small_block_give_back(void *block, size_t bytes) {
    FreeBlock *freed = block;
    freed->next = free_blocks[class_of(bytes)];
    free_blocks[class_of(bytes)] = freed;
}
