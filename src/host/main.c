// The program: it finds its own files and hands over to src/wgsim/main.lua.
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

#include "core/exact_math.h"
#include "host/host.h"
#include "platform/heap.h"
#include "platform/process.h"
#include "platform/signals.h"

// Lua's ^ operator calls pow, and the C library's differs between CPUs. The linker prefers this one.
double pow(double x, double y) {
    return exact_pow(x, y);
}

// The program is in build/VARIANT of a checkout or in PREFIX/lib/wgsim, with its C modules beside it.
// Search paths are fixed, so that nothing is loaded from the working folder or from LUA_PATH.
static const char START[] = "local program = ...\n"
                            "local folder = program:match('^(.*)/')\n"
                            "local above = folder:match('^(.*)/[^/]*/[^/]*$') or ''\n"
                            "local checkout = io.open(above .. '/src/wgsim/main.lua')\n"
                            "local root = checkout and checkout:close() and above or above .. '/share/wgsim'\n"
                            "local function absolute(paths) return (paths:gsub(';%./[^;]*', '')) end\n"
                            "package.path = root .. '/src/?.lua;' .. absolute(package.path)\n"
                            "package.cpath = folder .. '/modules/?.so;' .. absolute(package.cpath)\n"
                            "require('wgsim.precompiled').open(folder .. '/modules/wgsim/precompiled.bin')\n"
                            "return require('wgsim.main')(program, { select(2, ...) })\n";

// Nearly all that start-up makes is kept, so collecting before this would be wasted work. A negative step is credit.
enum { FIRST_COLLECTION_KB = 48 << 10 };

// Lua reports any stop by a signal as Ctrl-C's status.
enum { SIGNAL_STATUS = 128, INTERRUPTED = SIGNAL_STATUS + SIGINT };

// interrupted() tells whether Ctrl-C, SIGTERM or SIGHUP came. Until the first call, they end the process.
static int was_interrupted(lua_State *L) {
    signals_catch_stops();
    lua_pushboolean(L, signals_stop());
    return 1;
}

static int open_host(lua_State *L) {
    lua_newtable(L);
    host_open_allocator(L);
    host_open_archive(L);
    host_open_deadline(L);
    lua_pushcfunction(L, was_interrupted);
    lua_setfield(L, -2, "interrupted");
    return 1;
}

static int start(lua_State *L) {
    int argc = (int)lua_tointeger(L, 1);
    char **argv = lua_touserdata(L, 2), *program = process_program_path(argv[0]);
    if (!program) return luaL_error(L, "cannot find where the program is installed");
    lua_pushboolean(L, 1);
    lua_setfield(L, LUA_REGISTRYINDEX, "LUA_NOENV");
    lua_gc(L, LUA_GCSTEP, -FIRST_COLLECTION_KB);
    luaL_openlibs(L);
    luaL_requiref(L, "wgsim.host", open_host, 0);
    if (luaL_loadbuffer(L, START, strlen(START), "=start")) return lua_error(L);
    luaL_checkstack(L, argc, "too many arguments");
    lua_pushstring(L, program);
    free(program);
    for (int i = 1; i < argc; i++) lua_pushstring(L, argv[i]);
    lua_call(L, argc, 1);
    return 1;
}

int main(int argc, char **argv) {
    static lua_State *L; // never closed: freeing a world piece by piece would only delay the exit
    signals_survive_failed_writes();
    heap_take_over();
    L = lua_newstate(host_allocate, NULL);
    if (!L || argc < 1) return EXIT_FAILURE;
    lua_pushcfunction(L, start);
    lua_pushinteger(L, argc);
    lua_pushlightuserdata(L, argv);
    if (lua_pcall(L, 2, 1, 0)) {
        fprintf(stderr, "wgsim: %s\n", lua_tostring(L, -1));
        return EXIT_FAILURE;
    }
    int status = (int)lua_tointeger(L, -1);
    if (status == INTERRUPTED && signals_stop()) return SIGNAL_STATUS + signals_stop();
    // A reader that has left, such as head, did not want the rest.
    if ((fflush(stdout) || ferror(stdout)) && !signals_pipe_was_closed()) {
        fputs("wgsim: cannot write to standard output\n", stderr);
        return EXIT_FAILURE;
    }
    return status;
}
