// For bindings that rules call in place of Lua's own functions, and that call back into Lua.
#ifndef WGSIM_CALLS_H
#define WGSIM_CALLS_H

#include "bind/bind.h"

// Raises the message on top of the stack through Lua's `error`, so that the handler knows that it is deliberate.
static inline int calls_refuse(lua_State *L) {
    lua_getglobal(L, "error");
    lua_insert(L, -2);
    lua_pushinteger(L, 0);
    lua_call(L, 2, 0);
    return 0;
}

// The time limit is a hook, which only Lua code meets. A loop whose length a rule chooses calls this at every step.
static inline void calls_heed_limit(lua_State *L, uint64_t step) {
    enum { STEPS_PER_LOOK = 1 << 16 };
    if (step % STEPS_PER_LOOK != STEPS_PER_LOOK - 1 || !lua_gethook(L)) return;
    if (luaL_loadstring(L, "for _ = 1, 1000 do end") != LUA_OK) lua_error(L);
    lua_call(L, 0, 0);
}

#endif
