#include "host/host.h"

#include <stdint.h>
#include <stdlib.h>

#include "core/memory.h"

// Lua makes millions of small blocks, so it claims from the shared budget in batches.
enum { BATCH = 1 << 18 };
static size_t spare;

void *host_allocate(void *unused, void *block, size_t old_size, size_t new_size) {
    (void)unused;
    if (!block) old_size = 0; // Lua passes the object's type there
    if (new_size > spare + old_size) {
        size_t wanted = new_size - old_size + BATCH;
        if (new_size > PTRDIFF_MAX || !memory_claim(wanted)) return NULL;
        spare += wanted;
    }
    void *resized = NULL;
    if (new_size == 0) {
        free(block);
    } else {
        resized = block ? realloc(block, new_size) : malloc(new_size);
    }
    if (resized || new_size == 0) spare = spare + old_size - new_size;
    if (spare > (size_t)2 * BATCH) {
        memory_release(spare - BATCH);
        spare = BATCH;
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
