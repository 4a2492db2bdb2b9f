// Packs a Lua table into a layer, at a cost that follows its entries and not its highest key.
#include "bind/module.h"

#include <math.h>

enum { MAP = 1, FALLBACK, KEY, VALUE };

typedef struct {
    int sort; // LUA_TNUMBER or LUA_TBOOLEAN
    lua_Integer last;
    double low, high;
    bool whole;
} Contents;

static double number_at(lua_State *L, int index, int sort) {
    return sort == LUA_TBOOLEAN ? lua_toboolean(L, index) : lua_tonumber(L, index);
}

static bool admit(lua_State *L, int index, Contents *contents) {
    int sort = lua_type(L, index);
    if (contents->sort == LUA_TNIL) contents->sort = sort;
    if (sort != contents->sort || (sort != LUA_TNUMBER && sort != LUA_TBOOLEAN)) return false;
    double value = number_at(L, index, sort);
    contents->low = value < contents->low ? value : contents->low;
    contents->high = value > contents->high ? value : contents->high;
    contents->whole &= value - floor(value) == 0;
    return !isnan(value);
}

static bool survey(lua_State *L, Contents *contents) {
    if (lua_isnil(L, FALLBACK)) {
        contents->low = contents->high = 0;
    } else if (!admit(L, FALLBACK, contents)) {
        return false;
    }
    for (lua_pushnil(L); lua_next(L, MAP); lua_pop(L, 1)) {
        lua_Integer key = lua_isinteger(L, KEY) ? lua_tointeger(L, KEY) : -1;
        if (key < 0 || key >= GRID_MAX_CELLS - 1 || !admit(L, VALUE, contents)) return false;
        contents->last = key > contents->last ? key : contents->last;
    }
    return true;
}

// pack_lookup(map, fallback or nil) returns a layer that ends with one place for the fallback, the lowest and highest
// value, whether all are whole, and whether they are booleans. It returns nothing unless the keys are whole numbers
// from 0, and the values are all numbers or all booleans.
static int pack_lookup(lua_State *L) {
    luaL_checktype(L, MAP, LUA_TTABLE);
    lua_settop(L, FALLBACK);
    Contents contents = {LUA_TNIL, -1, INFINITY, -INFINITY, true};
    if (lua_getmetatable(L, MAP) || !survey(L, &contents)) return 0;
    if (contents.sort == LUA_TBOOLEAN) contents.low = 0, contents.high = 1;
    bool narrow = contents.whole && contents.low >= -GRID_MAX_CELLS && contents.high <= GRID_MAX_CELLS;
    LayerType type = narrow ? layer_type_for(contents.low, contents.high) : LAYER_F32;
    Layer *layer = bind_new_layer(L, type, (int32_t)contents.last + 2);
    layer_fill(layer, number_at(L, FALLBACK, contents.sort));
    for (lua_pushnil(L); lua_next(L, MAP); lua_pop(L, 1)) {
        layer_set(layer, (int32_t)lua_tointeger(L, -2), number_at(L, -1, contents.sort));
    }
    for (int end = 0; end < 2; end++) {
        double value = end ? contents.high : contents.low;
        narrow ? lua_pushinteger(L, (lua_Integer)value) : lua_pushnumber(L, value);
    }
    lua_pushboolean(L, contents.whole);
    lua_pushboolean(L, contents.sort == LUA_TBOOLEAN);
    return 5;
}

void bind_open_lookup(lua_State *L) {
    lua_pushcfunction(L, pack_lookup);
    lua_setfield(L, -2, "pack_lookup");
}
