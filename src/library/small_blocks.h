// Blocks for Lua's small objects, cut from large chunks. That is faster than malloc, and with huge pages a run starts
// with a tenth of the page faults.
#ifndef WGSIM_SMALL_BLOCKS_H
#define WGSIM_SMALL_BLOCKS_H

#include <stddef.h>

enum { SMALL_BLOCK_LIMIT = 1024, SMALL_BLOCK_STEP = 8 };

typedef struct Link {
    struct Link *next;
} Link;

typedef struct {
    Link *free[SMALL_BLOCK_LIMIT / SMALL_BLOCK_STEP + 1], *chunks;
    char *unused;
    size_t unused_bytes;
} SmallBlocks;

// Returns NULL when the budget of memory is spent.
void *small_block_take(SmallBlocks *blocks, size_t bytes);
void small_block_give_back(SmallBlocks *blocks, void *block, size_t bytes);
void small_blocks_free(SmallBlocks *blocks);

#endif
