// The module wgsim.host: what only the program can do, because it owns the Lua state and the signals.
// Only src/wgsim/limits.lua and precompiled.lua use it.
#ifndef WGSIM_HOST_H
#define WGSIM_HOST_H

#include <stdbool.h>

#include <lauxlib.h>
#include <lua.h>

// A lua_Alloc that draws on the budget of core/memory.h.
void *host_allocate(void *unused, void *block, size_t old_size, size_t new_size);

// For the allocator alone, which knows each block's size. Taking returns NULL when the budget is spent.
enum { SMALL_BLOCK_LIMIT = 1024, SMALL_BLOCK_STEP = 16 };
void *small_block_take(size_t bytes);
void small_block_give_back(void *block, size_t bytes);

// Each adds its functions to the table on top of the stack.
void host_open_allocator(lua_State *L);
void host_open_archive(lua_State *L);
void host_open_deadline(lua_State *L);

#endif
