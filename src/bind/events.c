// Runs stages, systems and hooks. What is the same at every call is worked out once, in Lua: see running.lua for a
// step, and world/events.lua for an audience. Rules can reach both, so nothing here trusts their shape.
#include "bind/module.h"

#include "bind/calls.h"

enum { MAX_NESTING = 32, WORLD = 1, EVENT, DATA };
enum { STEP_RULE = 1, STEP_RUN, STEP_CONTEXT, STEP_STREAM, STEP_TURN, STEP_EVERY };
enum { AUDIENCE_NAME = 1, AUDIENCE_STEPS, AUDIENCE_IS_BUILT_IN };

// The upvalues of every function here. The first are fields of the table that `dispatcher` is given.
static const char *const PARTS[] = {"errors", "profile", "run_rule", "audience_of", "refuse"};
static const char *const NAMES[] = {"running", "active", "turn", "kind", "_hooks"};
enum { ERRORS = 1, PROFILE, RUN_RULE, AUDIENCE_OF, REFUSE, RUNNING, ACTIVE, TURN, KIND, HOOKS, NESTING };

static void push_upvalue(lua_State *L, int upvalue) {
    lua_pushvalue(L, lua_upvalueindex(upvalue));
}

// These take a field's name from an upvalue, which spares Lua a search for the string.
static int get(lua_State *L, int holder, int name) {
    push_upvalue(L, name);
    return lua_gettable(L, holder);
}

static void set(lua_State *L, int holder, int name, int value) {
    push_upvalue(L, name);
    lua_pushvalue(L, value);
    lua_settable(L, holder);
}

static bool has_keys(lua_State *L, int table) {
    lua_pushnil(L);
    return lua_istable(L, table) && lua_next(L, table);
}

// Calls the step's function with the world, the value at `data` unless that is 0, and its stream.
static void run_step(lua_State *L, int step, int turn, int data) {
    int top = lua_gettop(L), outer = top + 1, context = top + 2;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    get(L, lua_upvalueindex(ERRORS), RUNNING);
    // The outermost call restarts the clock, and a profile times each call.
    bool is_plain = lua_geti(L, step, STEP_CONTEXT) == LUA_TTABLE && has_keys(L, outer);
    if (is_plain) {
        get(L, lua_upvalueindex(PROFILE), ACTIVE);
        is_plain = !lua_toboolean(L, -1);
    }
    lua_settop(L, context);
    if (is_plain) {
        lua_geti(L, step, STEP_RUN);
    } else {
        push_upvalue(L, RUN_RULE);
        lua_geti(L, step, STEP_RULE);
        lua_pushliteral(L, "run");
    }
    lua_pushvalue(L, WORLD);
    if (data) lua_pushvalue(L, data);
    lua_geti(L, step, STEP_STREAM);
    bind_to_stream(L, WORLD);
    if (is_plain) {
        set(L, context, TURN, turn);
        set(L, lua_upvalueindex(ERRORS), RUNNING, context);
    }
    lua_call(L, lua_gettop(L) - context - 1, 0);
    if (is_plain) set(L, lua_upvalueindex(ERRORS), RUNNING, outer);
    lua_settop(L, top);
}

// step(world, step)
static int step(lua_State *L) {
    lua_settop(L, 2);
    get(L, WORLD, TURN);
    run_step(L, 2, 3, 0);
    return 0;
}

// Leaves the three arguments and then the event's audience, whose index it returns.
static int push_audience(lua_State *L) {
    lua_settop(L, DATA);
    get(L, WORLD, HOOKS);
    lua_pushvalue(L, EVENT);
    if (lua_gettable(L, -2) == LUA_TNIL) {
        push_upvalue(L, AUDIENCE_OF);
        lua_pushvalue(L, WORLD);
        lua_pushvalue(L, EVENT);
        lua_call(L, 2, 1);
    }
    lua_copy(L, -1, DATA + 1);
    lua_settop(L, DATA + 1);
    return DATA + 1;
}

static bool is_due(lua_State *L, int step, lua_Integer turn) {
    bool on_any_turn = lua_geti(L, step, STEP_TURN) != LUA_TNUMBER;
    lua_geti(L, step, STEP_EVERY);
    lua_Integer every = lua_tointeger(L, -1);
    bool due = (on_any_turn || lua_tointeger(L, -2) == turn) && (every <= 1 || turn % every == 0);
    lua_pop(L, 2);
    return due;
}

// The count of nested events closes even when a hook fails, since a rule may catch the error and go on.
static int leave(lua_State *L) {
    --*(int *)lua_touserdata(L, lua_upvalueindex(1));
    return 0;
}

static int tell(lua_State *L, int audience) {
    int name = audience + 1, turn = audience + 2, steps = audience + 3;
    lua_geti(L, audience, AUDIENCE_NAME);
    get(L, WORLD, TURN);
    lua_geti(L, audience, AUDIENCE_STEPS);
    if (!lua_toboolean(L, DATA)) {
        lua_createtable(L, 0, 2);
        lua_replace(L, DATA);
    }
    set(L, DATA, KIND, name);
    set(L, DATA, TURN, turn);
    int *nesting = lua_touserdata(L, lua_upvalueindex(NESTING));
    if (*nesting >= MAX_NESTING) {
        lua_pushfstring(L, "hooks announce \"%s\" in an endless chain", lua_tostring(L, name));
        return calls_refuse(L);
    }
    push_upvalue(L, NESTING);
    lua_toclose(L, -1);
    ++*nesting;
    for (lua_Integer i = 1; lua_geti(L, steps, i) != LUA_TNIL; i++) {
        calls_heed_limit(L, (uint64_t)i);
        int hook = lua_gettop(L);
        if (is_due(L, hook, lua_tointeger(L, turn))) run_step(L, hook, turn, DATA);
        lua_pop(L, 1);
    }
    lua_pushvalue(L, DATA);
    return 1;
}

// announce(world, event [, data]) returns the data.
static int announce(lua_State *L) {
    return tell(L, push_audience(L));
}

// emit(world, event [, data]) is `announce` for rules.
static int emit(lua_State *L) {
    int audience = push_audience(L);
    lua_geti(L, audience, AUDIENCE_IS_BUILT_IN);
    if (lua_toboolean(L, -1) || !(lua_isnil(L, DATA) || lua_istable(L, DATA))) {
        push_upvalue(L, REFUSE);
        for (int arg = WORLD; arg <= DATA; arg++) lua_pushvalue(L, arg);
        lua_call(L, DATA, 0);
    }
    lua_settop(L, audience);
    return tell(L, audience);
}

// listening(world, event)
static int listening(lua_State *L) {
    lua_geti(L, push_audience(L), AUDIENCE_STEPS);
    lua_pushboolean(L, lua_geti(L, -1, 1) != LUA_TNIL);
    return 1;
}

// dispatcher(parts) returns a table of the functions above.
static int dispatcher(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"step", step}, {"announce", announce}, {"emit", emit}, {"listening", listening}, {NULL, NULL},
    };
    luaL_checktype(L, 1, LUA_TTABLE);
    luaL_checkstack(L, 2 * NESTING + LUA_MINSTACK, NULL);
    lua_newtable(L);
    for (int i = ERRORS; i < RUNNING; i++) {
        int wanted = i < RUN_RULE ? LUA_TTABLE : LUA_TFUNCTION;
        luaL_argcheck(L, lua_getfield(L, 1, PARTS[i - ERRORS]) == wanted, 1, "a part is missing");
    }
    for (int i = RUNNING; i < NESTING; i++) lua_pushstring(L, NAMES[i - RUNNING]);
    *(int *)lua_newuserdatauv(L, sizeof(int), 0) = 0;
    lua_createtable(L, 0, 1);
    lua_pushvalue(L, -2);
    lua_pushcclosure(L, leave, 1);
    lua_setfield(L, -2, "__close");
    lua_setmetatable(L, -2);
    luaL_setfuncs(L, functions, NESTING);
    return 1;
}

void bind_open_events(lua_State *L) {
    lua_pushcfunction(L, dispatcher);
    lua_setfield(L, -2, "dispatcher");
}
