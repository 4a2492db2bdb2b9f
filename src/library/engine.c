#include "library/engine.h"

#include <stdlib.h>
#include <string.h>

#include <lualib.h>

#include "library/allocator.h"

// Search paths are fixed, so that nothing is loaded from the working folder or from LUA_PATH.
static const char FIND_FILES[] = "local folder = (...):match('^(.*)/')\n"
                                 "local above = folder:match('^(.*)/[^/]*/[^/]*$') or ''\n"
                                 "local checkout = io.open(above .. '/src/wgsim/main.lua')\n"
                                 "local root = checkout and checkout:close() and above or above .. '/share/wgsim'\n"
                                 "local function absolute(paths) return (paths:gsub(';%./[^;]*', '')) end\n"
                                 "package.path = root .. '/src/?.lua;' .. absolute(package.path)\n"
                                 "package.cpath = folder .. '/modules/?.so;' .. absolute(package.cpath)\n"
                                 "require('wgsim.runtime.precompiled').open(folder .. '/modules/wgsim')\n";

Engine *engine_create(void) {
    Engine *engine = calloc(1, sizeof *engine);
    if (!engine) return NULL;
    engine->L = lua_newstate(allocator_resize, &engine->blocks);
    if (engine->L) return engine;
    engine_destroy(engine);
    return NULL;
}

void engine_destroy(Engine *engine) {
    if (!engine) return;
    if (engine->L) lua_close(engine->L);
    small_blocks_free(&engine->blocks);
    archive_close(&engine->archive);
    free(engine);
}

static int open_host(lua_State *L) {
    void *engine = NULL;
    lua_getallocf(L, &engine);
    lua_newtable(L);
    allocator_open(L);
    archive_open(L, &((Engine *)engine)->archive);
    deadline_open(L, &((Engine *)engine)->deadline);
    return 1;
}

void engine_start(lua_State *L, const char *binary, const luaL_Reg *functions) {
    lua_pushboolean(L, 1);
    lua_setfield(L, LUA_REGISTRYINDEX, "LUA_NOENV");
    luaL_openlibs(L);
    luaL_requiref(L, "wgsim.host", open_host, 0);
    luaL_setfuncs(L, functions, 0);
    lua_pop(L, 1);
    if (luaL_loadbuffer(L, FIND_FILES, strlen(FIND_FILES), "=start")) lua_error(L);
    lua_pushstring(L, binary);
    lua_call(L, 1, 0);
}
