// Stops Lua that runs for too long. A standing hook would halve Lua's speed, so a timer sets one when time is up.
// The timer counts processor time: a busy machine, a suspended job or a slow reader of the output never trips it.
#include "host/host.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

enum { TICKS_PER_SECOND = 10, GRACE_TICKS = 2 * TICKS_PER_SECOND, TEXT_ROOM = 400 };

static lua_State *watched;
static volatile sig_atomic_t ticks, allowed_ticks; // 0 allows any time
static char engine_source[PATH_MAX], complaint[TEXT_ROOM];
static char message[PATH_MAX + TEXT_ROOM]; // empty until the error is first raised

// Finds the innermost running function that is not the engine's own.
static bool find_rule(lua_State *L, lua_Debug *frame) {
    enum { DEEPEST = 200 }; // each level is found by counting from the top
    for (int level = 0; level < DEEPEST && lua_getstack(L, level, frame); level++) {
        lua_getinfo(L, "Sl", frame);
        if (frame->source[0] != '@' || frame->currentline <= 0) continue;
        bool trusted = !strncmp(frame->source, engine_source, strlen(engine_source));
        if (!trusted) return true;
    }
    return false;
}

static void write_message(lua_State *L) {
    lua_Debug frame;
    if (find_rule(L, &frame)) {
        snprintf(message, sizeof message, "%s:%d: %s", frame.source + 1, frame.currentline, complaint);
    } else {
        snprintf(message, sizeof message, "%s", complaint);
    }
}

// Runs before every instruction from now on, so a rule that catches the error meets it again at once.
static void stop_rule(lua_State *L, lua_Debug *unused) {
    (void)unused;
    lua_Debug frame;
    if (!message[0]) {
        write_message(L);
    } else if (!find_rule(L, &frame)) {
        return; // the engine has the error, and is reporting it
    }
    lua_pushstring(L, message);
    lua_error(L);
}

// No instruction has run since the hook was set, so Lua is inside one C function and its stack is still.
static void give_up(void) {
    char line[sizeof message + TEXT_ROOM];
    if (!message[0]) write_message(watched);
    int length = snprintf(line, sizeof line, "wgsim: %s\n", message);
    ssize_t written = write(STDERR_FILENO, line, (size_t)length);
    (void)written;
    _exit(EXIT_FAILURE);
}

static void on_tick(int signal_number) {
    (void)signal_number;
    if (!allowed_ticks) return;
    ticks++;
    if (ticks == allowed_ticks) lua_sethook(watched, stop_rule, LUA_MASKCOUNT, 1);
    if (ticks == allowed_ticks + GRACE_TICKS) give_up();
}

// restart_clock() gives what runs next the whole time limit.
static int restart_clock(lua_State *L) {
    ticks = 0;
    if (lua_gethook(L) == stop_rule) lua_sethook(L, NULL, 0, 0);
    message[0] = '\0';
    return 0;
}

// limit_time(seconds, complaint, engine_source) restarts the clock too. Chunks whose names start with
// `engine_source` are never blamed. With no arguments, any time is allowed.
static int limit_time(lua_State *L) {
    enum { MOST_TICKS = 1 << 30 };
    allowed_ticks = 0;
    restart_clock(L);
    if (lua_isnone(L, 1)) return 0;
    lua_Number wanted = luaL_checknumber(L, 1) * TICKS_PER_SECOND + 1; // the first tick may come at once
    luaL_argcheck(L, wanted > 1, 1, "must be above 0");
    snprintf(complaint, sizeof complaint, "%s", luaL_checkstring(L, 2));
    snprintf(engine_source, sizeof engine_source, "%s", luaL_checkstring(L, 3));
    watched = L;
    host_handle(SIGPROF, on_tick);
    struct timeval tick = {0, 1000000 / TICKS_PER_SECOND};
    if (setitimer(ITIMER_PROF, &(struct itimerval){tick, tick}, NULL)) {
        return luaL_error(L, "cannot start the time limit: %s", strerror(errno));
    }
    allowed_ticks = wanted < MOST_TICKS ? (int)wanted : MOST_TICKS;
    return 0;
}

void host_open_deadline(lua_State *L) {
    static const luaL_Reg functions[] = {{"limit_time", limit_time}, {"restart_clock", restart_clock}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
