#include "library/deadline.h"

#include <stdio.h>
#include <string.h>

#include <lauxlib.h>

#include "platform/clock.h"

enum { INSTRUCTIONS_PER_POLL = 1000 };

// In the registry: the function that makes the error, and the error that it made.
#define JUDGE_KEY "host.judge"
#define ERROR_KEY "host.overrun"

// Hooks have no upvalues, so the deadline lies in the registry, under the address of this.
static const char DEADLINE_KEY = 0;

Deadline *deadline_of(lua_State *L) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &DEADLINE_KEY);
    Deadline *deadline = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return deadline;
}

// Finds the innermost running function that is not the engine's own.
static bool find_rule(lua_State *L, const char *engine_source, lua_Debug *frame) {
    enum { DEEPEST = 200 }; // each level is found by counting from the top
    for (int level = 0; level < DEEPEST && lua_getstack(L, level, frame); level++) {
        lua_getinfo(L, "Sl", frame);
        if (frame->source[0] != '@' || frame->currentline <= 0) continue;
        if (strncmp(frame->source, engine_source, strlen(engine_source)) != 0) return true;
    }
    return false;
}

static void poll_clock(lua_State *L, lua_Debug *unused) {
    (void)unused;
    Deadline *deadline = deadline_of(L);
    double now = clock_now(), tick = 1.0 / TICKS_PER_SECOND;
    if (now < deadline->next_look) return;
    deadline->next_look = now + tick;
    double used = clock_thread_time();
    while (deadline->counted_time + tick <= used) {
        deadline->counted_time += tick;
        deadline_tick(deadline);
    }
}

// restart_clock() gives what runs next the whole time limit.
static int restart_clock(lua_State *L) {
    Deadline *deadline = deadline_of(L);
    deadline->ticks = 0;
    deadline->raised = false;
    if (deadline->polled) {
        deadline->counted_time = clock_thread_time();
        lua_sethook(L, poll_clock, LUA_MASKCOUNT, INSTRUCTIONS_PER_POLL);
    } else if (lua_gethook(L)) {
        lua_sethook(L, NULL, 0, 0);
    }
    return 0;
}

void deadline_poll(Deadline *deadline, bool wanted) {
    deadline->polled = wanted;
    restart_clock(deadline->L);
}

// Runs before every instruction once time is up, so a rule that catches the error meets it again at once.
static void stop_rule(lua_State *L, lua_Debug *unused) {
    (void)unused;
    Deadline *deadline = deadline_of(L);
    lua_Debug frame;
    if (!deadline->raised) {
        lua_getfield(L, LUA_REGISTRYINDEX, JUDGE_KEY);
        lua_call(L, 0, 1);
        deadline->raised = lua_toboolean(L, -1);
        lua_setfield(L, LUA_REGISTRYINDEX, ERROR_KEY);
    } else {
        // If no rule is left, the engine has the error.
        deadline->raised = find_rule(L, deadline->engine_source, &frame);
    }
    if (!deadline->raised) {
        restart_clock(L);
        return;
    }
    lua_getfield(L, LUA_REGISTRYINDEX, ERROR_KEY);
    lua_error(L);
}

void deadline_describe(const Deadline *deadline, char *text, size_t room) {
    const char *complaint = deadline->complaint;
    lua_Debug frame;
    if (find_rule(deadline->L, deadline->engine_source, &frame)) {
        snprintf(text, room, "%.*s:%d: %s\n", PATH_MAX, frame.source + 1, frame.currentline, complaint);
    } else {
        snprintf(text, room, "wgsim: %s\n", complaint);
    }
}

int deadline_tick(Deadline *deadline) {
    if (!deadline->allowed_ticks) return -1;
    deadline->ticks++;
    if (deadline->ticks == deadline->allowed_ticks) lua_sethook(deadline->L, stop_rule, LUA_MASKCOUNT, 1);
    return deadline->ticks - deadline->allowed_ticks;
}

// limit_time(seconds, complaint, engine_source, judge) restarts the clock too. When time is up, `judge` returns the
// error to raise, or nothing to allow more. Chunks whose names start with `engine_source` are not rules.
static int limit_time(lua_State *L) {
    enum { MOST_TICKS = 1 << 30 };
    Deadline *deadline = deadline_of(L);
    deadline->allowed_ticks = 0;
    restart_clock(L);
    lua_Number wanted = luaL_checknumber(L, 1) * TICKS_PER_SECOND + 1; // the first tick may come at once
    luaL_argcheck(L, wanted > 1, 1, "must be above 0");
    snprintf(deadline->complaint, sizeof deadline->complaint, "%s", luaL_checkstring(L, 2));
    snprintf(deadline->engine_source, sizeof deadline->engine_source, "%s", luaL_checkstring(L, 3));
    luaL_checktype(L, 4, LUA_TFUNCTION);
    lua_pushvalue(L, 4);
    lua_setfield(L, LUA_REGISTRYINDEX, JUDGE_KEY);
    deadline->allowed_ticks = wanted < MOST_TICKS ? (int)wanted : MOST_TICKS;
    return 0;
}

void deadline_open(lua_State *L, Deadline *deadline) {
    static const luaL_Reg functions[] = {{"limit_time", limit_time}, {"restart_clock", restart_clock}, {NULL, NULL}};
    deadline->L = L;
    lua_pushlightuserdata(L, deadline);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &DEADLINE_KEY);
    luaL_setfuncs(L, functions, 0);
}
