// Remembers what a Lua function made of its arguments, so that a rule can build the same expression on every turn.
// The arguments are spelt out as bytes, which are kept with the result and compared.
#include "bind/world.h"

#include <string.h>

enum { KEY_WORDS = 384, MAX_DEPTH = 6, STACK_PER_LEVEL = 4, TABLE_END = LUA_NUMTYPES, NODE_MARK, OBJECT_MARK };

static const char MEMORY_TAG[] = "memory";

// Its user value is the result.
typedef struct {
    Tag tag;
    size_t length;
    uint64_t words[];
} Memory;

typedef struct {
    lua_State *L;
    int owner; // the place on the stack of the youngest node so far
    lua_Integer age;
    size_t length; // above KEY_WORDS once the arguments cannot be spelt
    uint64_t words[KEY_WORDS];
} Key;

static void spell(Key *key, uint64_t word) {
    if (key->length < KEY_WORDS) key->words[key->length] = word;
    key->length++;
}

static void spell_text(Key *key, int index) {
    size_t length = 0;
    const char *text = lua_tolstring(key->L, index, &length);
    spell(key, length << 8 | LUA_TSTRING);
    uint64_t word = 0;
    for (; length > sizeof word && key->length <= KEY_WORDS; text += sizeof word, length -= sizeof word) {
        memcpy(&word, text, sizeof word);
        spell(key, word);
    }
    for (size_t i = 0; i < length && i < sizeof word; i++) word = word << 8 | (uint8_t)text[i];
    spell(key, word);
}

// A rule or a function has a number once `identify` has given it one.
static void spell_object(Key *key, int index) {
    lua_State *L = key->L;
    lua_pushvalue(L, index);
    if (lua_rawget(L, shared_at(SHARED_SERIALS)) != LUA_TNUMBER) key->length += KEY_WORDS;
    spell(key, (uint64_t)lua_tointeger(L, -1) << 8 | OBJECT_MARK);
    lua_pop(L, 1);
}

static void spell_value(Key *key, int index, int depth) { // NOLINT(misc-no-recursion): to MAX_DEPTH
    lua_State *L = key->L;
    int type = lua_type(L, index);
    const Node *node = type == LUA_TUSERDATA ? to_node(L, index) : NULL;
    if (node) {
        spell(key, (uint64_t)node->id << 8 | NODE_MARK);
        if (node->age > key->age) lua_copy(L, index, key->owner), key->age = node->age;
    } else if (type == LUA_TNUMBER) {
        double number = lua_tonumber(L, index);
        uint64_t bits = 0;
        memcpy(&bits, &number, sizeof bits);
        spell(key, LUA_TNUMBER), spell(key, bits);
    } else if (type == LUA_TSTRING) {
        spell_text(key, index);
    } else if (type == LUA_TBOOLEAN || type == LUA_TNIL) {
        spell(key, (uint64_t)lua_toboolean(L, index) << 8 | (uint64_t)type);
    } else if (type == LUA_TTABLE && lua_getmetatable(L, index)) {
        lua_pop(L, 1);
        spell_object(key, index);
    } else if (type == LUA_TTABLE && depth < MAX_DEPTH) {
        int top = lua_gettop(L);
        spell(key, LUA_TTABLE);
        for (lua_pushnil(L); key->length <= KEY_WORDS && lua_next(L, index); lua_pop(L, 1)) {
            spell_value(key, top + 1, depth + 1);
            spell_value(key, top + 2, depth + 1);
        }
        if (key->length > KEY_WORDS) lua_settop(L, top);
        spell(key, TABLE_END);
    } else if (type == LUA_TTABLE || depth == 0) {
        spell_object(key, index);
    } else {
        key->length += KEY_WORDS + 1; // a function inside a table may give something else each time
    }
}

// Pushes the node that will own the result.
static void begin_key(lua_State *L, Key *key, uint64_t salt) {
    luaL_checkstack(L, STACK_PER_LEVEL * (MAX_DEPTH + 1), NULL);
    lua_getiuservalue(L, lua_upvalueindex(1), SHARED_LEAVES);
    key->L = L, key->owner = lua_gettop(L), key->age = -1, key->length = 0;
    spell(key, salt);
}

// Pushes the result that the key has, calling `function` with `count` arguments from `first` if it has none yet.
static int recall(const Key *key, int function, int first, int count) {
    lua_State *L = key->L;
    bool is_spelt = key->length <= KEY_WORDS;
    size_t bytes = key->length * sizeof(uint64_t);
    uint64_t hash = 0;
    for (size_t i = 0; is_spelt && i < key->length; i++)
        hash = (hash ^ hash >> 32 ^ key->words[i]) * 0x9E3779B97F4A7C15U;
    push_derived(L, key->owner, (lua_Integer)hash);
    Memory *memory = is_spelt ? tagged(L, -1, MEMORY_TAG, sizeof(Memory)) : NULL;
    if (memory && memory->length == key->length && !memcmp(memory->words, key->words, bytes)) {
        lua_getiuservalue(L, -1, 1);
        return 1;
    }
    luaL_checkstack(L, count + LUA_MINSTACK, NULL);
    lua_pushvalue(L, function);
    for (int i = 0; i < count; i++) lua_pushvalue(L, first + i);
    lua_call(L, count, 1);
    if (!is_spelt) return 1;
    memory = lua_newuserdatauv(L, sizeof *memory + bytes, 1);
    memory->tag = MEMORY_TAG, memory->length = key->length;
    memcpy(memory->words, key->words, bytes);
    lua_pushvalue(L, -2);
    lua_setiuservalue(L, -2, 1);
    keep_derived(L, key->owner, (lua_Integer)hash);
    lua_pop(L, 1);
    return 1;
}

static int call_remembered(lua_State *L) {
    enum { FUNCTION = SHARED_COUNT + 1, SALT };
    Key key;
    int count = lua_gettop(L);
    begin_key(L, &key, (uint64_t)lua_tointeger(L, lua_upvalueindex(SALT)));
    for (int arg = 1; arg <= count; arg++) spell_value(&key, arg, 0);
    return recall(&key, lua_upvalueindex(FUNCTION), 1, count);
}

// remembered(fn) wraps a function whose result depends on its arguments alone.
static int remembered(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    push_all_shared(L);
    lua_pushvalue(L, 1);
    lua_pushinteger(L, ++shared_of(L)->last_id);
    lua_pushcclosure(L, call_remembered, SHARED_COUNT + 2);
    return 1;
}

// intern(tag, build, a, b, c, detail) finds the node with that tag and operands, or calls build(a, b, c, detail).
static int intern(lua_State *L) {
    enum { TAG = 1, BUILD, A, B, C, DETAIL };
    luaL_checktype(L, TAG, LUA_TSTRING);
    luaL_checktype(L, BUILD, LUA_TFUNCTION);
    lua_settop(L, DETAIL);
    Key key;
    begin_key(L, &key, 0);
    spell_text(&key, TAG);
    for (int operand = A; operand <= C; operand++) spell_value(&key, operand, 0);
    return recall(&key, BUILD, A, DETAIL - A + 1);
}

// identify(object) lets remembered functions tell a rule or a function from others. Until then they are always called.
static int identify(lua_State *L) {
    luaL_argexpected(L, lua_istable(L, 1) || lua_isfunction(L, 1), 1, "table or function");
    push_shared(L, SHARED_SERIALS);
    lua_pushvalue(L, 1);
    if (lua_rawget(L, -2) != LUA_TNIL) return 0;
    lua_pushvalue(L, 1);
    lua_pushinteger(L, ++shared_of(L)->last_id);
    lua_rawset(L, -4);
    return 0;
}

void open_memo(lua_State *L, int module) {
    static const luaL_Reg functions[] = {
        {"remembered", remembered}, {"intern", intern}, {"identify", identify}, {NULL, NULL}};
    set_shared_functions(L, module, functions);
}
