// JSON with one spelling for each value.
#include "bind/module.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bind/calls.h"

// The stack of json(). The text is a userdata, so an error leaks nothing.
enum { ROOT = 1, NAME_OF, TEXT, MAX_DEPTH = 100, NUMBER_BYTES = 32 };

typedef struct {
    lua_State *L;
    char *text;
    size_t used, room;
    uint64_t values;
} Encoder;

static char *reserve(Encoder *encoder, size_t size) {
    enum { FIRST_ROOM = 200 };
    if (size > encoder->room - encoder->used) {
        encoder->room = FIRST_ROOM + encoder->used * 2 + size;
        char *grown = lua_newuserdatauv(encoder->L, encoder->room, 0);
        if (encoder->used) memcpy(grown, encoder->text, encoder->used);
        encoder->text = grown;
        lua_replace(encoder->L, TEXT);
    }
    return encoder->text + encoder->used;
}

static inline void put_bytes(Encoder *encoder, const char *bytes, size_t size) {
    memcpy(reserve(encoder, size), bytes, size);
    encoder->used += size;
}

static inline void put(Encoder *encoder, const char *text) {
    put_bytes(encoder, text, strlen(text));
}

// As strict as utf8.len. The text ends in a zero, which stops a sequence that is cut short.
static bool is_utf8(const uint8_t *text, size_t length) {
    static const uint32_t LEAST[] = {UINT32_MAX, 0x80, 0x800, 0x10000};
    for (const uint8_t *end = text + length; text < end;) {
        uint32_t code = *text++;
        if (code < 0x80) continue;
        int more = code >= 0xF8 ? 0 : (code >= 0xC0) + (code >= 0xE0) + (code >= 0xF0);
        code &= 0x3FU >> more;
        for (int i = 0; i < more; i++) {
            if ((*text & 0xC0) != 0x80) return false;
            code = code << 6 | (*text++ & 0x3F);
        }
        if (code < LEAST[more] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) return false;
    }
    return true;
}

// < is escaped so that the text is safe inside a page's script.
static void put_string(Encoder *encoder, const char *text, size_t length) {
    bool is_valid = is_utf8((const uint8_t *)text, length);
    put(encoder, "\"");
    for (size_t i = 0; i < length; i++) {
        uint8_t byte = (uint8_t)text[i];
        if (byte == '"' || byte == '\\' || byte == '\n' || byte == '\t') {
            put_bytes(encoder, (char[]){'\\', (char)(byte == '\n' ? 'n' : byte == '\t' ? 't' : byte)}, 2);
        } else if (byte < ' ' || byte == '<' || byte == 0x7F) {
            encoder->used += (size_t)snprintf(reserve(encoder, NUMBER_BYTES), NUMBER_BYTES, "\\u%04x", byte);
        } else if (byte >= 0x80 && !is_valid) {
            put(encoder, "\xEF\xBF\xBD");
        } else {
            put_bytes(encoder, text + i, 1);
        }
    }
    put(encoder, "\"");
}

static void put_number(Encoder *encoder, int index) {
    char digits[NUMBER_BYTES], *first = digits + NUMBER_BYTES;
    int is_whole = 0;
    lua_Integer whole = lua_tointegerx(encoder->L, index, &is_whole);
    if (is_whole) {
        uint64_t rest = whole < 0 ? 0 - (uint64_t)whole : (uint64_t)whole;
        do *--first = (char)('0' + rest % 10);
        while (rest /= 10);
        if (whole < 0) *--first = '-';
        put_bytes(encoder, first, (size_t)(digits + NUMBER_BYTES - first));
        return;
    }
    double value = lua_tonumber(encoder->L, index);
    snprintf(digits, sizeof digits, "%.15g", value);
    if (strtod(digits, NULL) != value) snprintf(digits, sizeof digits, "%.17g", value);
    put(encoder, isfinite(value) ? digits : "null");
}

static void call_with(lua_State *L, lua_CFunction function, int index) {
    lua_pushcfunction(L, function);
    lua_pushvalue(L, index);
    lua_call(L, 1, 1);
}

static void put_value(Encoder *encoder, int depth);

static void put_items(Encoder *encoder, int table, int depth) {
    put(encoder, "[");
    for (lua_Integer i = 1, length = luaL_len(encoder->L, table); i <= length; i++) {
        if (i > 1) put(encoder, ",");
        lua_geti(encoder->L, table, i);
        put_value(encoder, depth + 1);
    }
    put(encoder, "]");
}

static void put_fields(Encoder *encoder, int table, int depth) {
    lua_State *L = encoder->L;
    call_with(L, bind_sorted_keys, table);
    int keys = lua_gettop(L);
    put(encoder, "{");
    for (lua_Integer i = 1, written = 0; lua_rawgeti(L, keys, i) != LUA_TNIL; i++, lua_settop(L, keys)) {
        size_t length = 0;
        const char *name =
            lua_type(L, -1) == LUA_TSTRING ? lua_tolstring(L, -1, &length) : luaL_tolstring(L, -1, &length);
        if (name[0] == '_') continue;
        if (written++) put(encoder, ",");
        put_string(encoder, name, length);
        put(encoder, ":");
        lua_pushvalue(L, keys + 1);
        lua_gettable(L, table);
        put_value(encoder, depth + 1);
    }
    put(encoder, "}");
}

static void put_object(Encoder *encoder, int object, int depth) {
    lua_State *L = encoder->L;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    if (!lua_istable(L, object) || lua_getmetatable(L, object)) {
        lua_pushvalue(L, NAME_OF);
        lua_pushvalue(L, object);
        lua_call(L, 1, 1);
        if (lua_type(L, -1) == LUA_TSTRING) {
            put_value(encoder, depth);
            return;
        }
        if (lua_istable(L, -1)) lua_replace(L, object);
    }
    if (depth > MAX_DEPTH) {
        lua_pushliteral(L, "JSON cannot hold a table that contains itself: start the key with _ to leave it out");
        calls_refuse(L);
    }
    call_with(L, bind_is_list, object);
    (lua_toboolean(L, -1) ? put_items : put_fields)(encoder, object, depth);
}

// Pops the value.
static void put_value(Encoder *encoder, int depth) {
    lua_State *L = encoder->L;
    int top = lua_gettop(L);
    size_t length = 0;
    calls_heed_limit(L, encoder->values++);
    switch (lua_type(L, top)) {
    case LUA_TNIL: put(encoder, "null"); break;
    case LUA_TBOOLEAN: put(encoder, lua_toboolean(L, top) ? "true" : "false"); break;
    case LUA_TNUMBER: put_number(encoder, top); break;
    case LUA_TSTRING: {
        const char *text = lua_tolstring(L, top, &length);
        put_string(encoder, text, length);
        break;
    }
    default: put_object(encoder, top, depth);
    }
    lua_settop(L, top - 1);
}

// json(value, name_of). name_of(value) is asked about all but plain data. It gives a name, a table to write in
// its place, or nil to write the fields.
static int json(lua_State *L) {
    luaL_checktype(L, NAME_OF, LUA_TFUNCTION);
    lua_settop(L, TEXT);
    Encoder encoder = {.L = L};
    lua_pushvalue(L, ROOT);
    put_value(&encoder, 0);
    lua_pushlstring(L, encoder.text, encoder.used);
    return 1;
}

void bind_open_json(lua_State *L) {
    lua_pushcfunction(L, json);
    lua_setfield(L, -2, "json");
}
