#include "library/small_blocks.h"

#include "core/memory.h"
#include "platform/heap.h"

enum { CHUNK = HUGE_PAGE, CACHE_LINE = 64 };

static size_t class_of(size_t bytes) {
    return (bytes + SMALL_BLOCK_STEP - 1) / SMALL_BLOCK_STEP;
}

// A chunk counts against the budget until the engine ends. It starts with a link to the one before.
static bool add_chunk(SmallBlocks *blocks) {
    if (!memory_claim(CHUNK)) return false;
    Link *chunk = heap_take_huge_page();
    if (!chunk) {
        memory_release(CHUNK);
        return false;
    }
    chunk->next = blocks->chunks;
    blocks->chunks = chunk;
    blocks->unused = (char *)chunk + CACHE_LINE;
    blocks->unused_bytes = CHUNK - CACHE_LINE;
    return true;
}

void *small_block_take(SmallBlocks *blocks, size_t bytes) {
    size_t size_class = class_of(bytes), size = size_class * SMALL_BLOCK_STEP;
    Link *block = blocks->free[size_class];
    if (block) {
        blocks->free[size_class] = block->next;
        // Free blocks lie scattered and have long left the cache, so the next one is fetched ahead of its use.
        const char *next = (const char *)block->next;
        for (size_t line = 0; next && line < size; line += CACHE_LINE) __builtin_prefetch(next + line, 1);
        return block;
    }
    if (blocks->unused_bytes < size && !add_chunk(blocks)) return NULL;
    blocks->unused += size;
    blocks->unused_bytes -= size;
    return blocks->unused - size;
}

void small_block_give_back(SmallBlocks *blocks, void *block, size_t bytes) {
    Link *freed = block;
    freed->next = blocks->free[class_of(bytes)];
    blocks->free[class_of(bytes)] = freed;
}

void small_blocks_free(SmallBlocks *blocks) {
    while (blocks->chunks) {
        Link *chunk = blocks->chunks;
        blocks->chunks = chunk->next;
        heap_free_huge_page(chunk);
        memory_release(CHUNK);
    }
}
