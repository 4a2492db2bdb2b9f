// Succeeds if the Lua that it is linked with is free of the two faults that lua.patch fixes.
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

// An object whose metamethods make the stack grow, and so move.
static const char OBJECT[] = "local function down(depth) return depth > 0 and down(depth - 1) + 1 or 0 end\n"
                             "local function grow() down(1000) end\n"
                             "return setmetatable({}, { __concat = grow, __close = grow })";

// Every resized block moves, and none is freed. A stale pointer then gives a wrong answer each time, and no crash.
static void *always_move(void *unused, void *block, size_t old_size, size_t new_size) {
    (void)unused;
    void *moved = new_size ? malloc(new_size) : NULL;
    if (moved && block) memcpy(moved, block, old_size < new_size ? old_size : new_size);
    return moved;
}

static int join(lua_State *L) {
    lua_pushvalue(L, 1);
    lua_concat(L, 2);
    if (lua_gettop(L) != 1) exit(EXIT_FAILURE);
    return 0;
}

static int close_by_popping(lua_State *L) {
    lua_toclose(L, 1);
    lua_settop(L, 0);
    if (lua_gettop(L) != 0) exit(EXIT_FAILURE);
    return 0;
}

static bool passes(lua_CFunction check) {
    lua_State *L = lua_newstate(always_move, NULL);
    if (!L) return false;
    luaL_openlibs(L);
    lua_pushcfunction(L, check);
    return !luaL_dostring(L, OBJECT) && !lua_pcall(L, 1, 0, 0);
}

int main(void) {
    return passes(join) && passes(close_by_popping) ? EXIT_SUCCESS : EXIT_FAILURE;
}
