#include "bind/module.h"

#include <math.h>

#include "core/exact_math.h"

static int push(lua_State *L, double value) {
    lua_pushnumber(L, value);
    return 1;
}

static int exponential(lua_State *L) {
    return push(L, exact_exp(luaL_checknumber(L, 1)));
}

static int logarithm(lua_State *L) {
    return push(L, exact_log(luaL_checknumber(L, 1)));
}

static int sine(lua_State *L) {
    return push(L, exact_sin(luaL_checknumber(L, 1)));
}

static int cosine(lua_State *L) {
    return push(L, exact_cos(luaL_checknumber(L, 1)));
}

static int arctangent(lua_State *L) {
    return push(L, exact_atan2(luaL_checknumber(L, 1), luaL_optnumber(L, 2, 1)));
}

// Leaves the work to the first argument's method of that name, if it is an object.
static bool call_method(lua_State *L, const char *name, int count) {
    lua_settop(L, count);
    int type = lua_type(L, 1);
    if (type != LUA_TTABLE && type != LUA_TUSERDATA) return false;
    if (lua_getfield(L, 1, name) == LUA_TNIL) luaL_error(L, "attempt to call a nil value (method '%s')", name);
    lua_insert(L, 1);
    lua_call(L, count, 1);
    return true;
}

// clamp(value, low, high)
static int clamp(lua_State *L) {
    if (call_method(L, "clamp", 3)) return 1;
    lua_pushvalue(L, lua_compare(L, 1, 2, LUA_OPLT) ? 2 : lua_compare(L, 3, 1, LUA_OPLT) ? 3 : 1);
    return 1;
}

// round(value), as math.floor(value + 0.5).
static int nearest(lua_State *L) {
    if (call_method(L, "round", 1)) return 1;
    lua_pushnumber(L, 0.5);
    lua_arith(L, LUA_OPADD);
    lua_Number rounded = floor(lua_tonumber(L, 1));
    lua_Integer whole = 0;
    if (!lua_numbertointeger(rounded, &whole)) return push(L, rounded);
    lua_pushinteger(L, whole);
    return 1;
}

void bind_open_math(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"exp", exponential}, {"log", logarithm}, {"sin", sine},      {"cos", cosine},
        {"atan", arctangent}, {"clamp", clamp},   {"round", nearest}, {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
}
