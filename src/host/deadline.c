// Stops Lua that runs for too long. A standing hook would halve Lua's speed, so a timer sets one when time is up.
// The timer counts processor time: a busy machine, a suspended job or a slow reader of the output never trips it.
#include "host/host.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "platform/process.h"
#include "platform/signals.h"

enum { TICKS_PER_SECOND = 10, GRACE_TICKS = 2 * TICKS_PER_SECOND, TEXT_ROOM = 400 };

static lua_State *watched;
static volatile sig_atomic_t ticks, allowed_ticks; // 0 allows any time
static char engine_source[PATH_MAX], complaint[TEXT_ROOM];
static bool raised;

// In the registry: the function that makes the error, and the error that it made.
#define JUDGE_KEY "host.judge"
#define ERROR_KEY "host.overrun"

// Finds the innermost running function that is not the engine's own.
static bool find_rule(lua_State *L, lua_Debug *frame) {
    enum { DEEPEST = 200 }; // each level is found by counting from the top
    for (int level = 0; level < DEEPEST && lua_getstack(L, level, frame); level++) {
        lua_getinfo(L, "Sl", frame);
        if (frame->source[0] != '@' || frame->currentline <= 0) continue;
        if (strncmp(frame->source, engine_source, strlen(engine_source)) != 0) return true;
    }
    return false;
}

// restart_clock() gives what runs next the whole time limit.
static int restart_clock(lua_State *L) {
    ticks = 0;
    raised = false;
    if (lua_gethook(L)) lua_sethook(L, NULL, 0, 0);
    return 0;
}

// Runs before every instruction once time is up, so a rule that catches the error meets it again at once.
static void stop_rule(lua_State *L, lua_Debug *unused) {
    (void)unused;
    lua_Debug frame;
    if (!raised) {
        lua_getfield(L, LUA_REGISTRYINDEX, JUDGE_KEY);
        lua_call(L, 0, 1);
        raised = lua_toboolean(L, -1);
        lua_setfield(L, LUA_REGISTRYINDEX, ERROR_KEY);
    } else {
        raised = find_rule(L, &frame); // if none is left, the engine has the error
    }
    if (!raised) {
        restart_clock(L);
        return;
    }
    lua_getfield(L, LUA_REGISTRYINDEX, ERROR_KEY);
    lua_error(L);
}

// The hook has not ended the rule, so Lua is inside one long C function and its stack is still.
static void give_up(void) {
    static char line[PATH_MAX + 2 * TEXT_ROOM];
    lua_Debug frame;
    if (find_rule(watched, &frame)) {
        snprintf(line, sizeof line, "%.*s:%d: %s\n", PATH_MAX, frame.source + 1, frame.currentline, complaint);
    } else {
        snprintf(line, sizeof line, "wgsim: %s\n", complaint);
    }
    process_abandon(line);
}

static void on_tick(int signal_number) {
    (void)signal_number;
    if (!allowed_ticks) return;
    ticks++;
    if (ticks == allowed_ticks) lua_sethook(watched, stop_rule, LUA_MASKCOUNT, 1);
    if (ticks == allowed_ticks + GRACE_TICKS) give_up();
}

// limit_time(seconds, complaint, engine_source, judge) restarts the clock too. When time is up, `judge` returns the
// error to raise, or nothing to allow more. Chunks whose names start with `engine_source` are not rules.
static int limit_time(lua_State *L) {
    enum { MOST_TICKS = 1 << 30 };
    allowed_ticks = 0;
    restart_clock(L);
    lua_Number wanted = luaL_checknumber(L, 1) * TICKS_PER_SECOND + 1; // the first tick may come at once
    luaL_argcheck(L, wanted > 1, 1, "must be above 0");
    snprintf(complaint, sizeof complaint, "%s", luaL_checkstring(L, 2));
    snprintf(engine_source, sizeof engine_source, "%s", luaL_checkstring(L, 3));
    luaL_checktype(L, 4, LUA_TFUNCTION);
    lua_pushvalue(L, 4);
    lua_setfield(L, LUA_REGISTRYINDEX, JUDGE_KEY);
    watched = L;
    if (!signals_tick(TICKS_PER_SECOND, on_tick)) {
        return luaL_error(L, "cannot start the time limit: %s", strerror(errno));
    }
    allowed_ticks = wanted < MOST_TICKS ? (int)wanted : MOST_TICKS;
    return 0;
}

void host_open_deadline(lua_State *L) {
    static const luaL_Reg functions[] = {{"limit_time", limit_time}, {"restart_clock", restart_clock}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
