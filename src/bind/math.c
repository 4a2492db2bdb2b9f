#include "bind/module.h"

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

void bind_open_math(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"exp", exponential}, {"log", logarithm}, {"sin", sine}, {"cos", cosine}, {"atan", arctangent}, {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
}
