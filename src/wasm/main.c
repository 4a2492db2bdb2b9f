// The program as the npm package runs it. src/npm/thread.js stands in for the operating system.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "library/engine.h"
#include "library/private.h"

// Nearly all that start-up makes is kept, so collecting before this would be wasted work. A negative step is credit.
enum { FIRST_COLLECTION_KB = 48 << 10 };

// From src/npm/imports.js.
char *node_ask(const char *question, const char *text);
bool node_interrupted(void);
void node_limit_time(double seconds, const char *complaint);
double node_processor_time(void);
int node_lock(int file);
int node_link(const char *path, const char *name);

static int fail_with(int problem) {
    if (problem) errno = problem;
    return problem ? -1 : 0;
}

// Emscripten lacks these three, or only pretends. The linker puts ours in their place.
// NOLINTBEGIN(bugprone-reserved-identifier)
double __wrap_clock_thread_time(void);
int __wrap_flock(int file, int operation);
int __wrap_link(const char *path, const char *name);

double __wrap_clock_thread_time(void) {
    return node_processor_time();
}

int __wrap_flock(int file, int operation) {
    (void)operation;
    return fail_with(node_lock(file));
}

int __wrap_link(const char *path, const char *name) {
    return fail_with(node_link(path, name));
}
// NOLINTEND(bugprone-reserved-identifier)

// ask_node(question, text) returns the text that src/npm/thread.js answers.
static int ask_node(lua_State *L) {
    char *answer = node_ask(luaL_checkstring(L, 1), luaL_optstring(L, 2, ""));
    lua_pushstring(L, answer);
    free(answer);
    return 1;
}

static int was_interrupted(lua_State *L) {
    lua_pushboolean(L, node_interrupted());
    return 1;
}

// No timer can reach into WebAssembly, so a hook watches the clock. Node.js ends a call that the hook never sees end.
static int start_timer(lua_State *L) {
    Deadline *deadline = deadline_of(L);
    deadline_poll(deadline, true);
    node_limit_time((double)deadline->allowed_ticks / TICKS_PER_SECOND, deadline->complaint);
    return 0;
}

static int start(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"ask_node", ask_node}, {"interrupted", was_interrupted}, {"start_timer", start_timer}, {NULL, NULL}};
    int argc = (int)lua_tointeger(L, 1);
    char **argv = lua_touserdata(L, 2);
    lua_gc(L, LUA_GCSTEP, -FIRST_COLLECTION_KB);
    engine_start(L, argv[0], functions);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
    library_preload(L);
    lua_getglobal(L, "require");
    lua_pushstring(L, "npm.facts");
    lua_call(L, 1, 0);
    lua_getglobal(L, "require");
    lua_pushstring(L, "wgsim.main");
    lua_call(L, 1, 1);
    lua_pushstring(L, argv[0]);
    lua_createtable(L, argc, 0);
    for (int i = 1; i < argc; i++) {
        lua_pushstring(L, argv[i]);
        lua_rawseti(L, -2, i);
    }
    lua_call(L, 2, 1);
    return 1;
}

// As main, with the engine's own path in argv[0].
int run_command(int argc, char **argv);

int run_command(int argc, char **argv) {
    Engine *engine = engine_create();
    if (!engine) return EXIT_FAILURE;
    lua_State *L = engine->L;
    lua_pushcfunction(L, start);
    lua_pushinteger(L, argc);
    lua_pushlightuserdata(L, argv);
    bool failed = lua_pcall(L, 2, 1, 0);
    if (failed) fprintf(stderr, "wgsim: %s\n", lua_tostring(L, -1));
    return failed ? EXIT_FAILURE : (int)lua_tointeger(L, -1);
}
