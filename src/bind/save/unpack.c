// Reads what pack.c wrote. Nothing is allocated for a count, only for bytes that are really there.
#include "bind/save/save.h"

#include <math.h>
#include <string.h>

// The stack of unpack().
enum { BYTES = 1, VALUE_OF, STRINGS, TABLES, ROOT, CURRENT };

typedef struct {
    lua_State *L;
    const uint8_t *next, *end;
    lua_Integer strings, tables;
} Unpacker;

static const uint8_t *take(Unpacker *from, uint64_t size) {
    if (size > (uint64_t)(from->end - from->next)) luaL_error(from->L, "its data ends too soon");
    from->next += size;
    return from->next - size;
}

static uint64_t take_count(Unpacker *from) {
    uint64_t count = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        uint8_t byte = *take(from, 1);
        count |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80) return count;
    }
    return (uint64_t)luaL_error(from->L, "a number is too long");
}

static void push_earlier(Unpacker *from, int slot) {
    if (lua_rawgeti(from->L, slot, (lua_Integer)take_count(from)) == LUA_TNIL) {
        luaL_error(from->L, "a value refers to one that is not there");
    }
}

static void remember(Unpacker *from, int slot, lua_Integer *count) {
    lua_pushvalue(from->L, -1);
    lua_rawseti(from->L, slot, ++*count);
}

static void push_string(Unpacker *from, uint8_t tag) {
    if (tag == TAG_STRING) {
        push_earlier(from, STRINGS);
        return;
    }
    if (tag != TAG_NEW_STRING) luaL_error(from->L, "a value is of no known type");
    uint64_t length = take_count(from);
    lua_pushlstring(from->L, (const char *)take(from, length), (size_t)length);
    remember(from, STRINGS, &from->strings);
}

static double take_float(Unpacker *from) {
    uint64_t bits = 0;
    const uint8_t *bytes = take(from, sizeof bits);
    for (size_t i = 0; i < sizeof bits; i++) bits |= (uint64_t)bytes[i] << 8 * i;
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static void push_value(Unpacker *from) {
    lua_State *L = from->L;
    uint8_t tag = *take(from, 1);
    switch (tag) {
    case TAG_FALSE:
    case TAG_TRUE: lua_pushboolean(L, tag == TAG_TRUE); break;
    case TAG_INTEGER: {
        uint64_t folded = take_count(from);
        lua_pushinteger(L, (lua_Integer)(folded & 1 ? ~(folded >> 1) : folded >> 1));
        break;
    }
    case TAG_FLOAT: lua_pushnumber(L, take_float(from)); break;
    case TAG_NEW_TABLE:
        lua_newtable(L);
        remember(from, TABLES, &from->tables);
        break;
    case TAG_TABLE: push_earlier(from, TABLES); break;
    case TAG_NAMED:
        lua_pushvalue(L, VALUE_OF);
        push_string(from, *take(from, 1));
        lua_call(L, 1, 1);
        break;
    default: push_string(from, tag);
    }
}

static void fill_table(Unpacker *from) {
    lua_State *L = from->L;
    for (uint64_t count = take_count(from), i = 0; i < count; i++) {
        push_value(from);
        lua_rawseti(L, CURRENT, (lua_Integer)i + 1);
    }
    for (uint64_t count = take_count(from); count; count--) {
        push_value(from);
        if (lua_type(L, -1) == LUA_TNUMBER && isnan(lua_tonumber(L, -1))) luaL_error(L, "a key is not a number");
        push_value(from);
        lua_rawset(L, CURRENT);
    }
}

// unpack(bytes, value_of). value_of(name) returns what a name stands for.
static int unpack(lua_State *L) {
    size_t size = 0;
    const uint8_t *bytes = (const uint8_t *)luaL_checklstring(L, BYTES, &size);
    luaL_checktype(L, VALUE_OF, LUA_TFUNCTION);
    lua_settop(L, VALUE_OF);
    lua_newtable(L);
    lua_newtable(L);
    Unpacker from = {.L = L, .next = bytes, .end = bytes + size};
    push_value(&from);
    for (lua_Integer number = 1; number <= from.tables; number++) {
        lua_rawgeti(L, TABLES, number);
        fill_table(&from);
        lua_settop(L, ROOT);
    }
    return from.next == from.end ? 1 : luaL_error(L, "its data has bytes left over");
}

void save_open_unpack(lua_State *L) {
    lua_pushcfunction(L, unpack);
    lua_setfield(L, -2, "unpack");
}
