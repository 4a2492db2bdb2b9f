// Lua's allocator. It draws on the calling thread's budget of memory.
#ifndef WGSIM_ALLOCATOR_H
#define WGSIM_ALLOCATOR_H

#include <lua.h>

// A lua_Alloc, whose data is a SmallBlocks.
void *allocator_resize(void *blocks, void *block, size_t old_size, size_t new_size);

// Adds its functions to the table on top of the stack.
void allocator_open(lua_State *L);

#endif
