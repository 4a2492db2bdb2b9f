// For layers of ids: the fields of the entries that they point to, and the pairs of ids that occur.
#include "bind/module.h"

#include <math.h>
#include <stdlib.h>

enum { VALUES = 1, ENTRIES, FIELD, IDS, COUNT };

// False if the field holds something that no expression can.
static bool copy_field(lua_State *L, float *values, int32_t id) {
    int top = lua_gettop(L), type = LUA_TNIL;
    if (lua_rawgeti(L, ENTRIES, id) == LUA_TTABLE) {
        lua_pushvalue(L, FIELD);
        type = lua_rawget(L, -2);
    }
    values[id] =
        type == LUA_TNUMBER ? (float)lua_tonumber(L, -1) : (float)(type == LUA_TBOOLEAN && lua_toboolean(L, -1));
    lua_settop(L, top);
    return type == LUA_TNUMBER ? !isnan(values[id]) : type == LUA_TNIL || type == LUA_TBOOLEAN;
}

// copy_fields(values, entries, field [, ids, count]) sets values[id] from each entry, or from those with these ids.
// The first and last values stay as they are. Returns the first id whose field is not a number or a boolean, if any.
static int copy_fields(lua_State *L) {
    const Layer *layer = bind_check_typed(L, VALUES, LAYER_F32, 2);
    luaL_checktype(L, ENTRIES, LUA_TTABLE);
    luaL_checktype(L, FIELD, LUA_TSTRING);
    bool all = lua_isnoneornil(L, IDS);
    int32_t last = layer->count - 2, count = all ? last : bind_check_range(L, COUNT, 0, INT32_MAX), previous = 0;
    const float *ids = all ? NULL : bind_check_typed(L, IDS, LAYER_F32, count)->data;
    for (int32_t i = 0; i < count; i++) {
        int32_t id = all ? i + 1 : ids[i] >= 1 && ids[i] < (float)last + 1 ? (int32_t)ids[i] : 0;
        if (id == 0 || id == previous) continue;
        previous = id;
        if (copy_field(L, layer->data, id)) continue;
        lua_pushinteger(L, id);
        return 1;
    }
    return 0;
}

typedef struct {
    int32_t first, second, cell;
} Pair;

static int compare_pairs(const void *left, const void *right) {
    const Pair *a = left, *b = right;
    if (a->first != b->first) return a->first < b->first ? -1 : 1;
    if (a->second != b->second) return a->second < b->second ? -1 : 1;
    return (a->cell > b->cell) - (a->cell < b->cell);
}

static void set_integer(lua_State *L, const char *name, int32_t value) {
    lua_pushinteger(L, value);
    lua_setfield(L, -2, name);
}

// count_pairs(cells, firsts, seconds, name) returns { from, to, [name] = count, cell = the lowest } for each pair of
// values that occurs, in rising order.
static int count_pairs(lua_State *L) {
    const Layer *list = bind_check_typed(L, 1, LAYER_I32, 0);
    const int32_t *cells = list->data, *firsts = bind_check_typed(L, 2, LAYER_I32, list->count)->data;
    const int32_t *seconds = bind_check_typed(L, 3, LAYER_I32, list->count)->data;
    const char *name = luaL_checkstring(L, 4);
    int32_t count = list->count, found = 0;
    Pair *pairs = bind_work_space(L, (size_t)count * sizeof *pairs);
    for (int32_t i = 0; i < count; i++) pairs[i] = (Pair){firsts[i], seconds[i], cells[i]};
    qsort(pairs, (size_t)count, sizeof *pairs, compare_pairs);
    lua_newtable(L);
    for (int32_t start = 0, end = 0; start < count; start = end) {
        const Pair *pair = &pairs[start];
        while (end < count && pairs[end].first == pair->first && pairs[end].second == pair->second) end++;
        lua_createtable(L, 0, 4);
        set_integer(L, "from", pair->first);
        set_integer(L, "to", pair->second);
        set_integer(L, name, end - start);
        set_integer(L, "cell", pair->cell);
        lua_rawseti(L, -2, ++found);
    }
    return 1;
}

void bind_open_ids(lua_State *L) {
    static const luaL_Reg functions[] = {{"copy_fields", copy_fields}, {"count_pairs", count_pairs}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
