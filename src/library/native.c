// The module wgsim.native, through which src/wgsim.lua reaches libwgsim from another program's Lua. The world has a Lua
// of its own, so only bytes pass between the two, and no error jumps from one into the other.
#include <lauxlib.h>
#include <lua.h>

#include "library/private.h"

#define HANDLE "wgsim.handle"

typedef struct {
    wgsim_world *world; // NULL once closed
    int depth;          // of calls in progress
} Handle;

typedef struct {
    lua_State *L;
    const char *bytes;
    size_t length;
} Question;

enum { MESSAGE = 2, ANSWERER, LAST_ANSWER };

static int failure(lua_State *L, const char *message) {
    lua_pushnil(L);
    lua_pushstring(L, message);
    return 2;
}

// open(word...) returns a handle, or nil and a message.
static int open_world(lua_State *L) {
    int count = lua_gettop(L);
    const char **words = lua_newuserdatauv(L, (size_t)count * sizeof *words, 0);
    for (int i = 0; i < count; i++) words[i] = luaL_checkstring(L, i + 1);
    Handle *handle = lua_newuserdatauv(L, sizeof *handle, 0);
    *handle = (Handle){0};
    luaL_setmetatable(L, HANDLE);
    handle->world = wgsim_open(count, words);
    return wgsim_error(handle->world) ? failure(L, wgsim_error(handle->world)) : 1;
}

static int call_answerer(lua_State *L) {
    const Question *question = lua_touserdata(L, 1);
    lua_pushlstring(L, question->bytes, question->length);
    lua_call(L, 1, 1);
    return 1;
}

static const char *answer(void *context, const char *message, size_t *length) {
    Question question = {context, message, *length};
    lua_State *L = question.L;
    lua_pushcfunction(L, call_answerer);
    lua_pushlightuserdata(L, &question);
    lua_pushvalue(L, ANSWERER);
    bool answered = !lua_pcall(L, 2, 1, 0) && lua_type(L, -1) == LUA_TSTRING;
    lua_replace(L, LAST_ANSWER);
    return answered ? lua_tolstring(L, LAST_ANSWER, length) : NULL;
}

// handle:exchange(message, answerer) returns the reply, or nil and a message.
static int exchange(lua_State *L) {
    Handle *handle = luaL_checkudata(L, 1, HANDLE);
    size_t length = 0;
    const char *message = luaL_checklstring(L, MESSAGE, &length);
    lua_settop(L, LAST_ANSWER);
    if (!handle->world) return failure(L, "wgsim: the world is closed");
    handle->depth++;
    const char *reply = wgsim_private_exchange(handle->world, message, &length, answer, L);
    handle->depth--;
    if (!reply) return failure(L, wgsim_error(handle->world));
    lua_pushlstring(L, reply, length);
    return 1;
}

static int close_world(lua_State *L) {
    Handle *handle = luaL_checkudata(L, 1, HANDLE);
    if (handle->depth) return luaL_error(L, "wgsim: a world cannot be closed by a function that it is calling");
    wgsim_close(handle->world);
    handle->world = NULL;
    return 0;
}

__attribute__((visibility("default"))) int luaopen_wgsim_native(lua_State *L);

int luaopen_wgsim_native(lua_State *L) {
    static const luaL_Reg methods[] = {{"exchange", exchange}, {"close", close_world}, {NULL, NULL}};
    static const luaL_Reg functions[] = {{"open", open_world}, {NULL, NULL}};
    luaL_newmetatable(L, HANDLE);
    luaL_newlib(L, methods);
    lua_setfield(L, -2, "__index");
    lua_pushcfunction(L, close_world);
    lua_setfield(L, -2, "__gc");
    luaL_newlib(L, functions);
    return 1;
}
