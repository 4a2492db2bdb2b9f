// What the engine needs from the operating system and Lua lacks. Rules never see any of it.
#include "bind/module.h"

#include "platform/clock.h"
#include "platform/process.h"

static int destroy_pool(lua_State *L) {
    Pool **pool = luaL_checkudata(L, 1, BIND_POOL);
    pool_destroy(*pool);
    *pool = NULL;
    return 0;
}

static int set_threads(lua_State *L) {
    int threads = bind_check_range(L, 1, 1, INT32_MAX);
    Pool **pool = lua_newuserdatauv(L, sizeof(Pool *), 0);
    *pool = pool_create(threads);
    luaL_setmetatable(L, BIND_POOL);
    lua_setfield(L, LUA_REGISTRYINDEX, BIND_POOL ".current");
    return 0;
}

static int cores(lua_State *L) {
    lua_pushinteger(L, process_cores());
    return 1;
}

// Seconds from some fixed moment.
static int now(lua_State *L) {
    lua_pushnumber(L, clock_now());
    return 1;
}

// sleep(seconds) returns early if a signal arrives.
static int sleep_for(lua_State *L) {
    enum { LONGEST = 3600 };
    lua_Number seconds = luaL_checknumber(L, 1);
    luaL_argcheck(L, seconds >= 0 && seconds <= LONGEST, 1, "out of range");
    clock_sleep(seconds);
    return 0;
}

static int own_id(lua_State *L) {
    lua_pushinteger(L, process_id());
    return 1;
}

static int errors_go_to_terminal(lua_State *L) {
    lua_pushboolean(L, process_errors_go_to_terminal());
    return 1;
}

// call_site() returns the source and line that called the running function, ten times faster than debug.getinfo.
static int call_site(lua_State *L) {
    lua_Debug frame;
    if (!lua_getstack(L, 2, &frame) || !lua_getinfo(L, "Sl", &frame)) return 0;
    lua_pushlstring(L, frame.source, frame.srclen);
    lua_pushinteger(L, frame.currentline);
    return 2;
}

void bind_open_system(lua_State *L) {
    static const luaL_Reg methods[] = {{"__gc", destroy_pool}, {NULL, NULL}};
    static const luaL_Reg functions[] = {
        {"set_threads", set_threads},
        {"call_site", call_site},
        {"cores", cores},
        {"now", now},
        {"sleep", sleep_for},
        {"process_id", own_id},
        {"errors_go_to_terminal", errors_go_to_terminal},
        {NULL, NULL},
    };
    bind_type(L, BIND_POOL, methods);
    luaL_setfuncs(L, functions, 0);
}
