// What the library needs in the playground, whose files lie in memory as they do in a checkout.
#include "bind/media/media.h"
#include "bind/module.h"
#include "bind/save/save.h"
#include "library/private.h"

int luaopen_wgsim_heightmap(lua_State *L);
int luaopen_wgsim_zip(lua_State *L);
int luaopen_lfs(lua_State *L);
int luaopen_cjson(lua_State *L);

enum { MAX_HEXES = 1 << 20 };

const char *library_path(void) {
    return "/wgsim/build/playground/engine";
}

// As HostFacts in src/wgsim/runtime/host_facts.lua.
static void state_facts(lua_State *L) {
    static const char *const TRUE_HERE[] = {"lacks_clock", "lacks_pdf", "reads_stdout", "shows_viewer"};
    lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    lua_getfield(L, -1, "wgsim.host");
    luaL_getsubtable(L, -1, "facts");
    for (size_t i = 0; i < sizeof TRUE_HERE / sizeof *TRUE_HERE; i++) {
        lua_pushboolean(L, 1);
        lua_setfield(L, -2, TRUE_HERE[i]);
    }
    lua_pushinteger(L, MAX_HEXES);
    lua_setfield(L, -2, "max_hexes");
    lua_pushstring(L, "the browser");
    lua_setfield(L, -2, "title");
    lua_pop(L, 3);
}

void library_preload(lua_State *L) {
    static const luaL_Reg modules[] = {
        {"wgsim.core", luaopen_wgsim_core},
        {"wgsim.codec", luaopen_wgsim_codec},
        {"wgsim.media", luaopen_wgsim_media},
        {"wgsim.zip", luaopen_wgsim_zip},
        {"wgsim.heightmap", luaopen_wgsim_heightmap},
        {"lfs", luaopen_lfs},
        {"cjson", luaopen_cjson},
        {NULL, NULL},
    };
    luaL_setfuncs(L, modules, 0);
    state_facts(L);
}
