// Opens any bytes as a save. The reader is half C and half Lua, so this only hosts fuzz_save.lua.
// Run it from the top of the checkout.
#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>

#include <lualib.h>

#include "bind/module.h"
#include "bind/save/save.h"

static void abort_on_error(lua_State *L, int status) {
    if (status == LUA_OK) return;
    fprintf(stderr, "%s\n", luaL_tolstring(L, -1, NULL));
    abort();
}

static lua_State *start(void) {
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    luaL_requiref(L, "wgsim.core", luaopen_wgsim_core, 0);
    luaL_requiref(L, "wgsim.codec", luaopen_wgsim_codec, 0);
    abort_on_error(L, luaL_dofile(L, "tests/fuzz/fuzz_save.lua"));
    return L;
}

static lua_State *driver;

static void stop(void) {
    lua_close(driver);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!driver) {
        driver = start();
        atexit(stop);
    }
    lua_pushvalue(driver, -1);
    lua_pushlstring(driver, (const char *)data, size);
    abort_on_error(driver, lua_pcall(driver, 1, 0, 0));
    return 0;
}
