#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for sbrk
#include "host/host.h"

#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/memory.h"

#if defined M_TOP_PAD && !defined __SANITIZE_ADDRESS__
static char *heap_end;

// Lists read cells far apart, and on small pages most such reads would miss the address cache.
static void advise_new_heap(void) {
    char *end = sbrk(0);
    if (end > heap_end) memory_advise(heap_end, (size_t)(end - heap_end));
    heap_end = end;
}

// The heap grows in long strides, so that each is advised before it is touched.
void host_prepare_heap(void) {
    enum { STRIDE = 64 << 20, OWN_MAPPING_FROM = 3 << 20 };
    mallopt(M_MMAP_THRESHOLD, OWN_MAPPING_FROM);
    mallopt(M_TRIM_THRESHOLD, 2 * STRIDE);
    mallopt(M_TOP_PAD, STRIDE);
    heap_end = sbrk(0);
}
#else
static void advise_new_heap(void) {}
void host_prepare_heap(void) {}
#endif

// The sanitizer can only watch blocks that come from malloc.
static bool is_small(size_t bytes) {
#ifdef __SANITIZE_ADDRESS__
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
    if (resized) memory_advise(resized, new_size);
    advise_new_heap();
    return resized;
}

void *host_allocate(void *unused, void *block, size_t old_size, size_t new_size) {
    (void)unused;
    if (!block) old_size = 0; // Lua passes the object's type there
    if (!is_small(old_size) && !is_small(new_size)) return resize_large(block, old_size, new_size);
    void *resized = NULL;
    if (new_size > 0) {
        resized = is_small(new_size) ? small_block_take(new_size) : resize_large(NULL, 0, new_size);
        if (!resized) return NULL;
        if (block) memcpy(resized, block, old_size < new_size ? old_size : new_size);
    }
    if (!is_small(old_size)) {
        free(block);
        memory_release(old_size);
    } else if (block) {
        small_block_give_back(block, old_size);
    }
    return resized;
}

// limit_memory(bytes)
static int limit_memory(lua_State *L) {
    lua_Number bytes = luaL_checknumber(L, 1);
    luaL_argcheck(L, bytes > 0, 1, "must be above 0");
    memory_set_limit(bytes < (lua_Number)PTRDIFF_MAX ? (size_t)bytes : SIZE_MAX);
    return 0;
}

void host_open_allocator(lua_State *L) {
    lua_pushcfunction(L, limit_memory);
    lua_setfield(L, -2, "limit_memory");
}
