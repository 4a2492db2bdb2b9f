// A table's keys in a fixed order: numbers, then strings by their bytes, then false and true.
#include "bind/module.h"

#include <string.h>

#include "bind/order.h"

enum { MAP = 1, FEW = 64 };

typedef enum { KEY_INTEGER, KEY_FLOAT, KEY_STRING, KEY_BOOLEAN } KeyType;

typedef struct {
    KeyType type;
    size_t length;
    union {
        lua_Integer whole;
        lua_Number number;
        const char *text;
    };
} Key;

static Key read_key(lua_State *L, int index) {
    Key key = {.type = KEY_STRING};
    switch (lua_type(L, index)) {
    case LUA_TSTRING: key.text = lua_tolstring(L, index, &key.length); return key;
    case LUA_TBOOLEAN: return (Key){.type = KEY_BOOLEAN, .whole = lua_toboolean(L, index)};
    case LUA_TNUMBER:
        if (lua_isinteger(L, index)) return (Key){.type = KEY_INTEGER, .whole = lua_tointeger(L, index)};
        return (Key){.type = KEY_FLOAT, .number = lua_tonumber(L, index)};
    default:
        lua_pushfstring(L, "a table with a %s as a key has no fixed order: use its name or id as the key",
                        luaL_typename(L, index));
        calls_refuse(L);
        return (Key){.type = KEY_BOOLEAN};
    }
}

// Exact, as Lua's own comparison is: below, at or above 0.
static int compare_mixed(lua_Integer whole, lua_Number number) {
    if ((lua_Number)whole != number) return (lua_Number)whole < number ? -1 : 1;
    if (number >= 0x1p63) return -1;
    return (whole > (lua_Integer)number) - (whole < (lua_Integer)number);
}

static bool key_before(const Key *a, const Key *b) {
    if (a->type == KEY_INTEGER && b->type == KEY_FLOAT) return compare_mixed(a->whole, b->number) < 0;
    if (a->type == KEY_FLOAT && b->type == KEY_INTEGER) return compare_mixed(b->whole, a->number) > 0;
    if (a->type != b->type) return a->type < b->type;
    if (a->type == KEY_FLOAT) return a->number < b->number;
    if (a->type != KEY_STRING) return a->whole < b->whole;
    int difference = memcmp(a->text, b->text, a->length < b->length ? a->length : b->length);
    return difference ? difference < 0 : a->length < b->length;
}

static bool place_before(lua_State *L, const void *context, int32_t a, int32_t b) {
    (void)L;
    const Key *keys = context;
    return key_before(&keys[a], &keys[b]);
}

// Goes through the keys of the first argument as Lua's `pairs` would.
typedef struct {
    int iterator; // where __pairs left its function and state on the stack, or 0
    uint64_t steps;
} Walk;

// Leaves on top of the stack what stands before the first key.
static Walk start_walk(lua_State *L) {
    if (luaL_getmetafield(L, MAP, "__pairs") == LUA_TNIL) {
        luaL_checktype(L, MAP, LUA_TTABLE);
        lua_pushnil(L);
        return (Walk){0, 0};
    }
    int iterator = lua_gettop(L);
    lua_pushvalue(L, MAP);
    lua_call(L, 1, 3);
    return (Walk){iterator, 0};
}

// Replaces the key on top of the stack with the next, or pops it at the end.
static bool advance(lua_State *L, Walk *walk) {
    calls_heed_limit(L, walk->steps++);
    if (!walk->iterator) {
        if (!lua_next(L, MAP)) return false;
        lua_pop(L, 1);
        return true;
    }
    lua_pushvalue(L, walk->iterator);
    lua_pushvalue(L, walk->iterator + 1);
    lua_rotate(L, -3, -1);
    lua_call(L, 2, 1);
    if (!lua_isnil(L, -1)) return true;
    lua_pop(L, 1);
    return false;
}

// Pushes the keys one by one, until there are more than FEW. Returns their count.
static int32_t push_few_keys(lua_State *L, Walk *walk) {
    int32_t count = 0;
    luaL_checkstack(L, FEW + LUA_MINSTACK, NULL);
    while (count <= FEW && advance(L, walk)) {
        lua_pushvalue(L, -1);
        count++;
    }
    return count;
}

// Pushes the FEW + 1 keys that are on the stack and all the rest, as a sorted list.
static void push_many_keys(lua_State *L, Walk *walk) {
    int32_t count = FEW + 1;
    int found = lua_gettop(L) - count;
    lua_createtable(L, 4 * FEW, 0);
    lua_insert(L, found);
    for (int32_t i = 1; i <= count; i++) {
        lua_pushvalue(L, found + i);
        lua_rawseti(L, found, i);
    }
    while (advance(L, walk)) {
        luaL_argcheck(L, count < ORDER_MAX_COUNT, MAP, "too many keys");
        lua_pushvalue(L, -1);
        lua_rawseti(L, found, ++count);
    }
    Key *keys = lua_newuserdatauv(L, (size_t)count * (sizeof(Key) + 2 * sizeof(int32_t)), 0);
    for (int32_t i = 0; i < count; i++) {
        lua_rawgeti(L, found, i + 1);
        keys[i] = read_key(L, -1);
        lua_pop(L, 1);
    }
    const int32_t *order = order_places(L, count, (int32_t *)(keys + count), place_before, keys);
    lua_createtable(L, count, 0);
    for (int32_t i = 0; i < count; i++) {
        lua_rawgeti(L, found, order[i] + 1);
        lua_rawseti(L, -2, i + 1);
    }
}

// sorted_keys(map) returns a list.
int bind_sorted_keys(lua_State *L) {
    Walk walk = start_walk(L);
    int first = lua_gettop(L);
    int32_t count = push_few_keys(L, &walk), room[2 * FEW];
    if (count > FEW) {
        push_many_keys(L, &walk);
        return 1;
    }
    Key keys[FEW];
    for (int32_t i = 0; i < count; i++) keys[i] = read_key(L, first + i);
    const int32_t *order = order_places(L, count, room, place_before, keys);
    lua_createtable(L, count, 0);
    for (int32_t i = 0; i < count; i++) {
        lua_pushvalue(L, first + order[i]);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

// Its upvalues are the map, its keys and how many of them are done. It skips a key whose value has gone.
static int next_pair(lua_State *L) {
    lua_Integer done = lua_tointeger(L, lua_upvalueindex(3));
    while (lua_rawgeti(L, lua_upvalueindex(2), ++done) != LUA_TNIL) {
        lua_pushvalue(L, -1);
        if (lua_gettable(L, lua_upvalueindex(1)) != LUA_TNIL) {
            lua_pushinteger(L, done);
            lua_replace(L, lua_upvalueindex(3));
            return 2;
        }
        lua_pop(L, 2);
    }
    lua_pushinteger(L, done - 1);
    lua_replace(L, lua_upvalueindex(3));
    return 0;
}

// sorted_pairs(map) returns an iterator.
static int sorted_pairs(lua_State *L) {
    lua_settop(L, MAP);
    if (!lua_istable(L, MAP) && luaL_getmetafield(L, MAP, "__pairs") == LUA_TNIL) {
        lua_pushfstring(L, "pairs needs a table, not %s", luaL_typename(L, MAP));
        return calls_refuse(L);
    }
    bind_sorted_keys(L);
    lua_copy(L, -1, MAP + 1);
    lua_settop(L, MAP + 1);
    lua_pushinteger(L, 0);
    lua_pushcclosure(L, next_pair, 3);
    return 1;
}

// sorted_next(map [, after]) returns the least key above `after`, and its value.
static int sorted_next(lua_State *L) {
    enum { AFTER = 2, BEST };
    lua_settop(L, AFTER);
    lua_pushnil(L);
    bool from_start = lua_isnil(L, AFTER), found = false;
    Key after = from_start ? (Key){0} : read_key(L, AFTER), best = after;
    for (Walk walk = start_walk(L); advance(L, &walk);) {
        Key key = read_key(L, -1);
        if ((!from_start && !key_before(&after, &key)) || (found && !key_before(&key, &best))) continue;
        lua_copy(L, -1, BEST);
        best = key;
        found = true;
    }
    lua_settop(L, BEST);
    if (!found) return 1;
    lua_pushvalue(L, BEST);
    lua_gettable(L, MAP);
    return 2;
}

// is_list(map): the length alone will not do, since with a hole in the table Lua may give either end.
int bind_is_list(lua_State *L) {
    lua_settop(L, MAP);
    lua_Integer length = luaL_len(L, MAP), count = 0;
    bool within = true;
    for (Walk walk = start_walk(L); within && advance(L, &walk); count++) {
        within = lua_isinteger(L, -1) && lua_tointeger(L, -1) >= 1 && lua_tointeger(L, -1) <= length;
    }
    lua_pushboolean(L, within && count == length);
    return 1;
}

static int next_item(lua_State *L) {
    lua_Integer place = (lua_Integer)((lua_Unsigned)luaL_checkinteger(L, 2) + 1);
    lua_pushinteger(L, place);
    return lua_geti(L, MAP, place) == LUA_TNIL ? 1 : 2;
}

// ipairs(list) is Lua's, except that a list with gaps may give its own iterator, as __ipairs.
static int list_pairs(lua_State *L) {
    luaL_checkany(L, MAP);
    if (luaL_getmetafield(L, MAP, "__ipairs") != LUA_TNIL) {
        lua_pushvalue(L, MAP);
        lua_call(L, 1, 3);
        return 3;
    }
    lua_pushcfunction(L, next_item);
    lua_pushvalue(L, MAP);
    lua_pushinteger(L, 0);
    return 3;
}

void bind_open_keys(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"sorted_keys", bind_sorted_keys}, {"sorted_pairs", sorted_pairs},
        {"sorted_next", sorted_next},      {"ipairs", list_pairs},
        {"is_list", bind_is_list},         {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
}
