// What the engine needs from the operating system and Lua lacks. Rules never see any of it.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for sched_getaffinity
#include "bind/module.h"

#include <sched.h>
#include <time.h>
#include <unistd.h>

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
    long count = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (!sched_getaffinity(0, sizeof allowed, &allowed)) count = CPU_COUNT(&allowed);
#endif
    lua_pushinteger(L, count > 0 ? count : 1);
    return 1;
}

// Seconds from some fixed moment.
static int now(lua_State *L) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    lua_pushnumber(L, (double)time.tv_sec + (double)time.tv_nsec * 1e-9);
    return 1;
}

// sleep(seconds) returns early if a signal arrives.
static int sleep_for(lua_State *L) {
    enum { LONGEST = 3600 };
    lua_Number seconds = luaL_checknumber(L, 1);
    luaL_argcheck(L, seconds >= 0 && seconds <= LONGEST, 1, "out of range");
    time_t whole = (time_t)seconds;
    nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
    return 0;
}

static int process_id(lua_State *L) {
    lua_pushinteger(L, getpid());
    return 1;
}

static int errors_go_to_terminal(lua_State *L) {
    lua_pushboolean(L, isatty(STDERR_FILENO));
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
        {"process_id", process_id},
        {"errors_go_to_terminal", errors_go_to_terminal},
        {NULL, NULL},
    };
    bind_type(L, BIND_POOL, methods);
    luaL_setfuncs(L, functions, 0);
}
