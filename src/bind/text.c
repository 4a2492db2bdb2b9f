// Values as text that is the same on every run: no addresses, and one spelling of NaN.
#include "bind/module.h"

#include <math.h>
#include <string.h>

#include "bind/calls.h"

static bool has_address(int type) {
    return type == LUA_TTABLE || type == LUA_TFUNCTION || type == LUA_TUSERDATA || type == LUA_TLIGHTUSERDATA;
}

static void push_text(lua_State *L, int arg) {
    int type = lua_type(L, arg);
    if (has_address(type)) {
        if (luaL_getmetafield(L, arg, "__tostring") == LUA_TNIL) {
            lua_pushstring(L, lua_typename(L, type));
            return;
        }
        lua_pop(L, 1);
    }
    if (type == LUA_TNUMBER && isnan(lua_tonumber(L, arg))) {
        lua_pushliteral(L, "nan");
    } else {
        luaL_tolstring(L, arg, NULL);
    }
}

// text(value), as tostring.
static int text(lua_State *L) {
    lua_settop(L, 1);
    push_text(L, 1);
    return 1;
}

static bool shows_address(const char *format, size_t length) {
    for (const char *at = format, *end = format + length; at < end; at++) {
        if (*at != '%') continue;
        at += 1 + strspn(at + 1, "-0123456789");
        if (*at == 'p') return true;
    }
    return false;
}

// Its upvalue is string.format, which runs in this call's frame so that its errors name what the rule called.
static int format(lua_State *L) {
    size_t length = 0;
    const char *pattern = luaL_checklstring(L, 1, &length);
    if (shows_address(pattern, length)) {
        lua_pushliteral(L, "%p would show an address, which differs between runs");
        return calls_refuse(L);
    }
    for (int arg = 2, last = lua_gettop(L); arg <= last; arg++) {
        if (!has_address(lua_type(L, arg))) continue;
        push_text(L, arg);
        lua_replace(L, arg);
    }
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

void bind_open_text(lua_State *L) {
    lua_pushcfunction(L, text);
    lua_setfield(L, -2, "text");
    lua_getglobal(L, "string");
    lua_getfield(L, -1, "format");
    if (!lua_iscfunction(L, -1) || lua_getupvalue(L, -1, 1)) luaL_error(L, "string.format is not Lua's own");
    lua_pushcclosure(L, format, 1);
    lua_setfield(L, -3, "format");
    lua_pop(L, 1);
}
