// An engine is a Lua state with a heap, limits and files of its own. The program runs a command in one, and the library
// keeps one for each world. Its module wgsim.host is for src/wgsim/runtime and src/wgsim/library alone.
#ifndef WGSIM_ENGINE_H
#define WGSIM_ENGINE_H

#include <lauxlib.h>

#include "library/archive.h"
#include "library/deadline.h"
#include "library/small_blocks.h"

typedef struct {
    SmallBlocks blocks; // first, so that the allocator's data is also the engine
    lua_State *L;
    Deadline deadline;
    Archive archive;
} Engine;

// It draws on the calling thread's budget of memory. Returns NULL when that is spent.
Engine *engine_create(void);
void engine_destroy(Engine *engine);

// Opens the standard libraries and wgsim.host, with `functions` added, and finds the engine's files. `binary` is the
// program or library: in build/VARIANT of a checkout or in PREFIX/lib/wgsim. Raises Lua errors.
void engine_start(lua_State *L, const char *binary, const luaL_Reg *functions);

#endif
