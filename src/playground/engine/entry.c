// What the library needs in the playground, whose files lie in memory as they do in a checkout.
#include "bind/module.h"
#include "bind/save/save.h"
#include "library/private.h"

int luaopen_wgsim_heightmap(lua_State *L);
int luaopen_lfs(lua_State *L);

const char *library_path(void) {
    return "/wgsim/build/playground/engine";
}

// There is no zstd, and so no saves.
static int open_codec(lua_State *L) {
    lua_newtable(L);
    save_open_page(L);
    return 1;
}

void library_preload(lua_State *L) {
    static const luaL_Reg modules[] = {
        {"wgsim.core", luaopen_wgsim_core},
        {"wgsim.codec", open_codec},
        {"wgsim.heightmap", luaopen_wgsim_heightmap},
        {"lfs", luaopen_lfs},
        {NULL, NULL},
    };
    luaL_setfuncs(L, modules, 0);
    lua_getglobal(L, "require");
    lua_pushstring(L, "playground.engine.adapt");
    lua_call(L, 1, 0);
}
