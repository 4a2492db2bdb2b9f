// The module wgsim.host: what only the program can do, because it owns the Lua state and the signals.
// Only src/wgsim/limits.lua and precompiled.lua use it.
#ifndef WGSIM_HOST_H
#define WGSIM_HOST_H

#include <stdbool.h>

#include <lauxlib.h>
#include <lua.h>

// A lua_Alloc that draws on the budget of core/memory.h.
void *host_allocate(void *unused, void *block, size_t old_size, size_t new_size);

// Has malloc grow its heap in large steps, on huge pages, instead of a page fault at a time.
void host_prepare_heap(void);

// For the allocator alone, which knows each block's size. Taking returns NULL when the budget is spent.
enum { SMALL_BLOCK_LIMIT = 1024, SMALL_BLOCK_STEP = 16 };
void *small_block_take(size_t bytes);
void small_block_give_back(void *block, size_t bytes);

// Makes a closed pipe or a file size limit fail the write, where it would have killed the process.
void host_survive_failed_writes(void);

// Whether writing to standard output failed. A reader that has left, such as head, did not want the rest.
bool host_output_was_lost(void);

// Calls `handler` for every such signal, and lets system calls carry on afterwards.
void host_handle(int signal_number, void (*handler)(int));

// Each adds its functions to the table on top of the stack.
void host_open_allocator(lua_State *L);
void host_open_archive(lua_State *L);
void host_open_deadline(lua_State *L);
void host_open_signals(lua_State *L);

#endif
