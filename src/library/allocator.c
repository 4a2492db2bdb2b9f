#include "library/allocator.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <lauxlib.h>

#include "core/memory.h"
#include "library/small_blocks.h"
#include "platform/heap.h"

// The sanitizer can only watch blocks that come from malloc. The benchmark compares the two ways.
static bool is_small(size_t bytes) {
#if defined(__SANITIZE_ADDRESS__) || defined(WGSIM_PLAIN_MALLOC)
    return bytes == 0;
#else
    return bytes <= SMALL_BLOCK_LIMIT;
#endif
}

static void *resize_large(void *block, size_t old_size, size_t new_size) {
    if (new_size > old_size && (new_size > PTRDIFF_MAX || !memory_claim(new_size - old_size))) return NULL;
    void *resized = realloc(block, new_size);
    if (new_size > old_size && !resized) memory_release(new_size - old_size);
    if (new_size < old_size && resized) memory_release(old_size - new_size);
    if (resized) heap_advise(resized, new_size);
    heap_advise_growth();
    return resized;
}

// Not inlined, so that the usual calls of allocator_resize save no registers.
__attribute__((noinline)) static void *resize(SmallBlocks *blocks, void *block, size_t old_size, size_t new_size) {
    if (!is_small(old_size) && !is_small(new_size)) return resize_large(block, old_size, new_size);
    void *resized = NULL;
    if (new_size > 0) {
        resized = is_small(new_size) ? small_block_take(blocks, new_size) : resize_large(NULL, 0, new_size);
        if (!resized) return NULL;
        if (block) memcpy(resized, block, old_size < new_size ? old_size : new_size);
    }
    if (!is_small(old_size)) {
        free(block);
        memory_release(old_size);
    } else if (block) {
        small_block_give_back(blocks, block, old_size);
    }
    return resized;
}

void *allocator_resize(void *blocks, void *block, size_t old_size, size_t new_size) {
    if (!block && !new_size) return NULL;
    if (!block && is_small(new_size)) return small_block_take(blocks, new_size);
    if (!new_size && is_small(old_size)) {
        small_block_give_back(blocks, block, old_size);
        return NULL;
    }
    return resize(blocks, block, block ? old_size : 0, new_size); // with no block, Lua passes the object's type
}

// limit_memory(bytes)
static int limit_memory(lua_State *L) {
    lua_Number bytes = luaL_checknumber(L, 1);
    luaL_argcheck(L, bytes > 0, 1, "must be above 0");
    memory_set_limit(bytes < (lua_Number)PTRDIFF_MAX ? (size_t)bytes : SIZE_MAX);
    return 0;
}

// unshare_heap() is for a forked copy that will run for long.
static int unshare_heap(lua_State *L) {
    void *blocks = NULL;
    lua_getallocf(L, &blocks);
    for (Link *chunk = ((SmallBlocks *)blocks)->chunks; chunk; chunk = chunk->next) heap_unshare_huge_page(chunk);
    heap_unshare();
    return 0;
}

void allocator_open(lua_State *L) {
    static const luaL_Reg functions[] = {{"limit_memory", limit_memory}, {"unshare_heap", unshare_heap}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
