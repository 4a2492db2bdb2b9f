// The program: an engine of the library's, with the signals, timer and heap that only a whole process may claim.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bind/module.h"
#include "library/engine.h"
#include "platform/heap.h"
#include "platform/process.h"
#include "platform/signals.h"

// Nearly all that start-up makes is kept, so collecting before this would be wasted work. A negative step is credit.
enum { FIRST_COLLECTION_KB = 48 << 10 };

// Lua reports any stop by a signal as Ctrl-C's status.
enum { SIGNAL_STATUS = 128, INTERRUPTED = SIGNAL_STATUS + SIGINT };

static Engine *engine; // never destroyed: freeing a world piece by piece would only delay the exit

// interrupted() tells whether Ctrl-C, SIGTERM or SIGHUP came. Until the first call, they end the process.
static int was_interrupted(lua_State *L) {
    signals_catch_stops();
    lua_pushboolean(L, signals_stop());
    return 1;
}

// If the hook has not ended the rule after a while, Lua is inside one long C function and its stack is still.
static void on_tick(int signal_number) {
    enum { GRACE_TICKS = 2 * TICKS_PER_SECOND };
    static char line[PATH_MAX + 2 * COMPLAINT_ROOM];
    (void)signal_number;
    if (deadline_tick(&engine->deadline) != GRACE_TICKS) return;
    deadline_describe(&engine->deadline, line, sizeof line);
    process_abandon(line);
}

// start_timer() is called whenever a time limit is set, since a forked worker inherits no timer.
static int start_timer(lua_State *L) {
    if (signals_tick(TICKS_PER_SECOND, on_tick)) return 0;
    return luaL_error(L, "cannot start the time limit: %s", strerror(errno));
}

static int start(lua_State *L) {
    static const luaL_Reg functions[] = {{"interrupted", was_interrupted}, {"start_timer", start_timer}, {NULL, NULL}};
    int argc = (int)lua_tointeger(L, 1);
    char **argv = lua_touserdata(L, 2), *path = process_program_path(argv[0]);
    if (!path) return luaL_error(L, "cannot find where the program is installed");
    const char *program = lua_pushstring(L, path);
    free(path);
    lua_gc(L, LUA_GCSTEP, -FIRST_COLLECTION_KB);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
    lua_pushcfunction(L, luaopen_wgsim_core);
    lua_setfield(L, -2, "wgsim.core");
    engine_start(L, program, functions);
    lua_getglobal(L, "require");
    lua_pushstring(L, "wgsim.main");
    lua_call(L, 1, 1);
    lua_pushstring(L, program);
    lua_createtable(L, argc, 0);
    for (int i = 1; i < argc; i++) {
        lua_pushstring(L, argv[i]);
        lua_rawseti(L, -2, i);
    }
    lua_call(L, 2, 1);
    return 1;
}

int main(int argc, char **argv) {
    signals_survive_failed_writes();
    heap_take_over();
    engine = engine_create();
    if (!engine || argc < 1) return EXIT_FAILURE;
    lua_State *L = engine->L;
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
