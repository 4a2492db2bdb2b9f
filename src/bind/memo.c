// Remembers what a function made of its arguments, so that a rule can build the same expression on every turn.
// Arguments are known by a 64-bit hash: numbers, text and small plain tables by their contents, expressions by their
// `_id`, and other objects by the number that the table `serials` gives them.
#include "bind/module.h"

#include <string.h>

enum { FUNCTION = 1, RESULTS, SERIALS, SALT, ID_KEY };
enum { MAX_ITEMS = 256, MAX_DEPTH = 6, STACK_PER_LEVEL = 4 };

typedef struct {
    lua_State *L;
    int items_left; // below 0 once the arguments cannot be told by a hash
} Hasher;

static uint64_t hash_value(Hasher *hasher, int index, int depth);

// The parts are added, since the order of a table's keys is not fixed.
static uint64_t hash_contents(Hasher *hasher, int index, int depth) { // NOLINT(misc-no-recursion): to MAX_DEPTH
    lua_State *L = hasher->L;
    uint64_t sum = 0;
    int top = lua_gettop(L);
    if (depth >= MAX_DEPTH) hasher->items_left = -1;
    for (lua_pushnil(L); hasher->items_left-- >= 0 && lua_next(L, index); lua_pop(L, 1)) {
        sum += hash_pair(hash_value(hasher, top + 1, depth + 1), hash_value(hasher, top + 2, depth + 1));
    }
    lua_settop(L, top);
    return sum;
}

static uint64_t hash_object(Hasher *hasher, int index, bool is_table) {
    lua_State *L = hasher->L;
    if (is_table) {
        lua_pushvalue(L, lua_upvalueindex(ID_KEY));
        bool has_id = lua_rawget(L, index) == LUA_TNUMBER;
        lua_Integer id = lua_tointeger(L, -1);
        lua_pop(L, 1);
        if (has_id) return (uint64_t)id;
    }
    lua_pushvalue(L, index);
    if (lua_rawget(L, lua_upvalueindex(SERIALS)) != LUA_TNUMBER) hasher->items_left = -1;
    lua_Integer serial = lua_tointeger(L, -1);
    lua_pop(L, 1);
    return (uint64_t)serial;
}

static uint64_t hash_value(Hasher *hasher, int index, int depth) { // NOLINT(misc-no-recursion): to MAX_DEPTH
    lua_State *L = hasher->L;
    int type = lua_type(L, index);
    uint64_t bits = 0;
    if (type == LUA_TNUMBER) {
        double number = lua_tonumber(L, index);
        memcpy(&bits, &number, sizeof number);
    } else if (type == LUA_TSTRING) {
        size_t length = 0;
        const char *text = lua_tolstring(L, index, &length);
        bits = hash_text(text, length);
    } else if (type == LUA_TBOOLEAN || type == LUA_TNIL) {
        bits = (uint64_t)lua_toboolean(L, index);
    } else if (type == LUA_TTABLE && lua_getmetatable(L, index)) {
        lua_pop(L, 1);
        bits = hash_object(hasher, index, true);
    } else if (type == LUA_TTABLE) {
        bits = hash_contents(hasher, index, depth);
    } else if (depth == 0) {
        bits = hash_object(hasher, index, false);
    } else {
        hasher->items_left = -1; // a function inside a table may give something else each time
    }
    return hash64(bits + (uint64_t)type * 0x9E3779B97F4A7C15U);
}

static int call_remembered(lua_State *L) {
    Hasher hasher = {L, MAX_ITEMS};
    int count = lua_gettop(L);
    uint64_t hash = (uint64_t)lua_tointeger(L, lua_upvalueindex(SALT));
    luaL_checkstack(L, STACK_PER_LEVEL * (MAX_DEPTH + 1), NULL);
    for (int arg = 1; arg <= count; arg++) hash = hash64(hash) + hash_value(&hasher, arg, 0);
    bool known = hasher.items_left >= 0;
    if (known && lua_rawgeti(L, lua_upvalueindex(RESULTS), (lua_Integer)hash) != LUA_TNIL) return 1;
    lua_settop(L, count);
    lua_pushvalue(L, lua_upvalueindex(FUNCTION));
    lua_insert(L, 1);
    lua_call(L, count, 1);
    if (known && lua_istable(L, 1)) {
        lua_pushvalue(L, 1);
        lua_rawseti(L, lua_upvalueindex(RESULTS), (lua_Integer)hash);
    }
    return 1;
}

// remembered(fn, results, serials, salt) returns a function that calls `fn` only when `results` lacks its answer.
// `salt` tells it from the other functions that share those results.
static int remembered(lua_State *L) {
    luaL_checktype(L, FUNCTION, LUA_TFUNCTION);
    luaL_checktype(L, RESULTS, LUA_TTABLE);
    luaL_checktype(L, SERIALS, LUA_TTABLE);
    luaL_checkinteger(L, SALT);
    lua_settop(L, SALT);
    lua_pushliteral(L, "_id");
    lua_pushcclosure(L, call_remembered, ID_KEY);
    return 1;
}

void bind_open_memo(lua_State *L) {
    lua_pushcfunction(L, remembered);
    lua_setfield(L, -2, "remembered");
}
