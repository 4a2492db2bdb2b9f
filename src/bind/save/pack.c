// Turns plain Lua data into bytes, the same for equal data. Tables are written breadth first, so any depth works.
#include "bind/save/save.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

// The stack of pack(). Buffers are userdata, so an error leaks nothing.
enum { ROOT = 1, NAME_OF, PIECES, NUMBERS, NAMES, TABLES, BYTES, KEYS, CURRENT };

typedef struct {
    int slot;
    char *data;
    size_t used, room;
} Buffer;

typedef struct {
    lua_State *L;
    Buffer bytes, keys;
    lua_Integer strings, tables;
} Packer;

typedef enum { KEY_BOOLEAN, KEY_INTEGER, KEY_FLOAT, KEY_STRING, KEY_NAMED } KeyType;

typedef struct {
    KeyType type;
    lua_Integer integer;
    double number;
    const char *text; // kept alive by the table, or by NAMES
    size_t length;
} Key;

static inline void append(lua_State *L, Buffer *buffer, const void *data, size_t size) {
    enum { FIRST_ROOM = 4096 };
    if (!buffer->data || size > buffer->room - buffer->used) {
        buffer->room = FIRST_ROOM + buffer->used * 2 + size;
        char *grown = lua_newuserdatauv(L, buffer->room, 0);
        if (buffer->data) memcpy(grown, buffer->data, buffer->used);
        buffer->data = grown;
        lua_replace(L, buffer->slot);
    }
    memcpy(buffer->data + buffer->used, data, size);
    buffer->used += size;
}

static void put_count(Packer *packer, uint64_t count) {
    for (; count >= 0x80; count >>= 7) append(packer->L, &packer->bytes, &(uint8_t){(uint8_t)(count | 0x80)}, 1);
    append(packer->L, &packer->bytes, &(uint8_t){(uint8_t)count}, 1);
}

static void put_number(Packer *packer, int index) {
    if (lua_isinteger(packer->L, index)) {
        lua_Integer value = lua_tointeger(packer->L, index);
        put_count(packer, TAG_INTEGER);
        put_count(packer, value < 0 ? ~((uint64_t)value << 1) : (uint64_t)value << 1);
        return;
    }
    double value = lua_tonumber(packer->L, index);
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    if (isnan(value)) bits = UINT64_C(0x7FF8) << 48; // its sign differs between CPUs
    uint8_t bytes[1 + sizeof bits] = {TAG_FLOAT};
    for (size_t i = 0; i < sizeof bits; i++) bytes[1 + i] = (uint8_t)(bits >> 8 * i);
    append(packer->L, &packer->bytes, bytes, sizeof bytes);
}

// Writes a reference if the value was met before. If not, gives it the next number.
static bool put_earlier(Packer *packer, int index, Tag tag, lua_Integer *count) {
    lua_State *L = packer->L;
    lua_pushvalue(L, index);
    lua_rawget(L, NUMBERS);
    lua_Integer number = lua_tointeger(L, -1);
    lua_pop(L, 1);
    put_count(packer, number ? tag : tag - 1);
    if (number) {
        put_count(packer, (uint64_t)number);
        return true;
    }
    lua_pushvalue(L, index);
    lua_pushinteger(L, ++*count);
    lua_rawset(L, NUMBERS);
    return false;
}

static void put_string(Packer *packer, int index) {
    if (put_earlier(packer, index, TAG_STRING, &packer->strings)) return;
    size_t length = 0;
    const char *text = lua_tolstring(packer->L, index, &length);
    put_count(packer, length);
    append(packer->L, &packer->bytes, text, length);
}

// Pushes what name_of says of a value that is not plain: its name, or a plain table to write in its place.
static int push_name(lua_State *L, int index) {
    lua_pushvalue(L, index);
    if (lua_rawget(L, NAMES) != LUA_TNIL) return lua_type(L, -1);
    lua_pop(L, 1);
    lua_pushvalue(L, NAME_OF);
    lua_pushvalue(L, index);
    lua_call(L, 1, 1);
    if (!lua_istable(L, index) || !(lua_isstring(L, -1) || lua_istable(L, -1)))
        luaL_error(L, "cannot pack a %s", luaL_typename(L, index));
    lua_pushvalue(L, index);
    lua_pushvalue(L, -2);
    lua_rawset(L, NAMES);
    return lua_type(L, -1);
}

static void put_table(Packer *packer, int index) {
    lua_State *L = packer->L;
    bool plain = lua_istable(L, index) && !lua_getmetatable(L, index);
    if (!plain && push_name(L, index) == LUA_TSTRING) {
        put_count(packer, TAG_NAMED);
        put_string(packer, lua_gettop(L));
    } else if (!put_earlier(packer, index, TAG_TABLE, &packer->tables)) {
        lua_pushvalue(L, plain ? index : -1);
        lua_rawseti(L, TABLES, packer->tables);
    }
}

// One growing buffer, and its copy as a string, would take three times the memory of the bytes.
static void set_aside_if_full(Packer *packer) {
    enum { PIECE_BYTES = 1 << 20 };
    lua_State *L = packer->L;
    if (packer->bytes.used < PIECE_BYTES || lua_isnil(L, PIECES)) return;
    lua_pushlstring(L, packer->bytes.data, packer->bytes.used);
    lua_rawseti(L, PIECES, (lua_Integer)lua_rawlen(L, PIECES) + 1);
    packer->bytes.used = 0;
}

// Pops the value.
static void put_value(Packer *packer) {
    int top = lua_gettop(packer->L);
    set_aside_if_full(packer);
    switch (lua_type(packer->L, top)) {
    case LUA_TBOOLEAN: put_count(packer, lua_toboolean(packer->L, top) ? TAG_TRUE : TAG_FALSE); break;
    case LUA_TNUMBER: put_number(packer, top); break;
    case LUA_TSTRING: put_string(packer, top); break;
    default: put_table(packer, top);
    }
    lua_settop(packer->L, top - 1);
}

static Key key_on_top(lua_State *L) {
    int top = lua_gettop(L), type = lua_type(L, top);
    if (type == LUA_TBOOLEAN) return (Key){.type = KEY_BOOLEAN, .integer = lua_toboolean(L, top)};
    if (lua_isinteger(L, top)) return (Key){.type = KEY_INTEGER, .integer = lua_tointeger(L, top)};
    if (type == LUA_TNUMBER) return (Key){.type = KEY_FLOAT, .number = lua_tonumber(L, top)};
    Key key = {.type = type == LUA_TSTRING ? KEY_STRING : KEY_NAMED};
    if (key.type == KEY_NAMED) {
        if (push_name(L, top) != LUA_TSTRING) luaL_error(L, "cannot pack a table as a key");
        lua_pushvalue(L, -1);
        lua_pushvalue(L, top);
        lua_rawset(L, NAMES); // the way back, for push_key
    }
    key.text = lua_tolstring(L, key.type == KEY_NAMED ? top + 1 : top, &key.length);
    lua_settop(L, top);
    return key;
}

static void push_key(lua_State *L, const Key *key) {
    switch (key->type) {
    case KEY_BOOLEAN: lua_pushboolean(L, (int)key->integer); break;
    case KEY_INTEGER: lua_pushinteger(L, key->integer); break;
    case KEY_FLOAT: lua_pushnumber(L, key->number); break;
    default: lua_pushlstring(L, key->text, key->length);
    }
    if (key->type == KEY_NAMED) lua_rawget(L, NAMES);
}

static int compare_keys(const void *first, const void *second) {
    const Key *a = first, *b = second;
    if (a->type != b->type) return a->type < b->type ? -1 : 1;
    if (a->type == KEY_FLOAT) return (a->number > b->number) - (a->number < b->number);
    if (!a->text) return (a->integer > b->integer) - (a->integer < b->integer);
    if (a->text[0] != b->text[0]) return (uint8_t)a->text[0] - (uint8_t)b->text[0];
    int order = memcmp(a->text, b->text, a->length < b->length ? a->length : b->length);
    return order ? order : (a->length > b->length) - (a->length < b->length);
}

// Most tables have a few keys, which qsort spends long preparing for.
static void sort_keys(Key *keys, size_t count) {
    enum { FEW = 24 };
    if (count > FEW) qsort(keys, count, sizeof *keys, compare_keys);
    for (size_t next = 1; next < count && count <= FEW; next++) {
        Key key = keys[next];
        size_t at = next;
        for (; at > 0 && compare_keys(&keys[at - 1], &key) > 0; at--) keys[at] = keys[at - 1];
        keys[at] = key;
    }
}

static void put_items(Packer *packer, lua_Integer length) {
    put_count(packer, (uint64_t)length);
    for (lua_Integer i = 1; i <= length; i++) {
        lua_rawgeti(packer->L, CURRENT, i);
        put_value(packer);
    }
}

static void put_pairs(Packer *packer, lua_Integer length) {
    lua_State *L = packer->L;
    packer->keys.used = 0;
    for (lua_pushnil(L); lua_next(L, CURRENT);) {
        lua_pop(L, 1);
        Key key = key_on_top(L);
        bool is_item = key.type == KEY_INTEGER && key.integer >= 1 && key.integer <= length;
        if (!is_item) append(L, &packer->keys, &key, sizeof key);
    }
    Key *keys = (Key *)packer->keys.data;
    size_t count = packer->keys.used / sizeof *keys;
    sort_keys(keys, count);
    put_count(packer, count);
    for (size_t i = 0; i < count; i++) {
        push_key(L, &keys[i]);
        lua_pushvalue(L, -1);
        put_value(packer);
        lua_rawget(L, CURRENT);
        put_value(packer);
    }
}

// pack(value, name_of, pieces). name_of(value) is asked about tables with metatables, tables as keys, and other types.
// If the list `pieces` is given, it gains the earlier bytes, and only the last are returned.
static int pack(lua_State *L) {
    luaL_checktype(L, NAME_OF, LUA_TFUNCTION);
    lua_settop(L, PIECES);
    if (!lua_isnil(L, PIECES)) luaL_checktype(L, PIECES, LUA_TTABLE);
    for (int slot = NUMBERS; slot <= TABLES; slot++) lua_newtable(L);
    lua_settop(L, CURRENT);
    Packer packer = {.L = L, .bytes.slot = BYTES, .keys.slot = KEYS};
    lua_pushvalue(L, ROOT);
    put_value(&packer);
    for (lua_Integer number = 1; number <= packer.tables; number++) {
        lua_rawgeti(L, TABLES, number);
        lua_replace(L, CURRENT);
        lua_Integer length = 0;
        for (; lua_rawgeti(L, CURRENT, length + 1) != LUA_TNIL; lua_pop(L, 1)) length++;
        lua_pop(L, 1);
        put_items(&packer, length);
        put_pairs(&packer, length);
    }
    lua_pushlstring(L, packer.bytes.data, packer.bytes.used);
    return 1;
}

void save_open_pack(lua_State *L) {
    lua_pushcfunction(L, pack);
    lua_setfield(L, -2, "pack");
}
