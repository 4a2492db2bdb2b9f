#include "bind/module.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LENGTH = 8 * GRID_MAX_CELLS };

// layer(count [, low, high]) holds whole numbers from low to high, or else floats. It starts as near 0 as it can.
static int new_layer(lua_State *L) {
    int32_t count = bind_check_range(L, 1, 0, MAX_LENGTH);
    Layer *layer = NULL;
    if (lua_isnoneornil(L, 2)) {
        layer = bind_new_layer(L, LAYER_F32, count);
    } else {
        int32_t low = bind_check_range(L, 2, -GRID_MAX_CELLS, GRID_MAX_CELLS);
        int32_t high = bind_check_range(L, 3, low, GRID_MAX_CELLS);
        layer = bind_new_layer(L, layer_type_for(low, high), count);
        layer->low = (float)low;
        layer->high = (float)high;
    }
    layer_fill(layer, 0);
    return 1;
}

static int32_t check_index(lua_State *L, int arg, const Layer *layer) {
    return bind_check_cell(L, arg, &(Grid){.count = layer->count});
}

static void push_value(lua_State *L, const Layer *layer, int32_t index) {
    double value = layer_get(layer, index);
    if (layer->type == LAYER_F32) {
        lua_pushnumber(L, value);
    } else {
        lua_pushinteger(L, (lua_Integer)value);
    }
}

static int get(lua_State *L) {
    const Layer *layer = &bind_read_layer(L, 1)->layer;
    push_value(L, layer, check_index(L, 2, layer));
    return 1;
}

static int set(lua_State *L) {
    Layer *layer = bind_write_layer(L, 1);
    layer_set(layer, check_index(L, 2, layer), bind_check_number(L, 3));
    return 0;
}

// layer:fill(value [, cells])
static int fill(lua_State *L) {
    Layer *layer = bind_write_layer(L, 1);
    double value = bind_check_number(L, 2);
    if (lua_isnoneornil(L, 3)) {
        layer_fill(layer, value);
        return 0;
    }
    CellSpan span = bind_check_cells(L, 3, layer->count);
    luaL_argcheck(L, span.cells != layer->data, 3, "the list is the target");
    layer_fill_cells(layer, span.cells, span.count, value);
    return 0;
}

static int length(lua_State *L) {
    lua_pushinteger(L, bind_read_layer(L, 1)->layer.count);
    return 1;
}

// layer:keep_original(originals) has the next write first set originals[layer] to a copy.
static int keep_original(lua_State *L) {
    BoundLayer *bound = bind_read_layer(L, 1);
    luaL_checktype(L, 2, LUA_TTABLE);
    lua_settop(L, 2);
    lua_setiuservalue(L, 1, 1);
    bound->keeps_original = true;
    return 0;
}

// layer:clone([low, high]) makes a copy, whose values stop at those limits.
static int clone(lua_State *L) {
    const Layer *layer = &bind_read_layer(L, 1)->layer;
    bool limited = !lua_isnoneornil(L, 2);
    int32_t low = limited ? bind_check_range(L, 2, (int32_t)fmaxf(layer->low, -GRID_MAX_CELLS), GRID_MAX_CELLS) : 0;
    int32_t high = limited ? bind_check_range(L, 3, low, (int32_t)fminf(layer->high, GRID_MAX_CELLS)) : 0;
    Layer *copy = bind_new_layer(L, layer->type, layer->count);
    copy->low = limited ? (float)low : layer->low;
    copy->high = limited ? (float)high : layer->high;
    if (limited) {
        layer_put(copy, NULL, layer->count, layer);
    } else {
        memcpy(copy->data, layer->data, (size_t)layer->count * layer_type_size(layer->type));
    }
    return 1;
}

// While this stays the same, so do the values.
static int writes(lua_State *L) {
    lua_pushinteger(L, bind_read_layer(L, 1)->writes);
    return 1;
}

// Equal for layers of one type that hold the same values.
static int hash(lua_State *L) {
    const Layer *layer = &bind_read_layer(L, 1)->layer;
    size_t bytes = (size_t)layer->count * layer_type_size(layer->type), done = 0;
    const char *data = layer->data;
    uint64_t key = 0;
    for (uint64_t word = 0; done + sizeof word <= bytes; done += sizeof word) {
        memcpy(&word, data + done, sizeof word);
        key = (key ^ key >> 29 ^ word) * 0x9E3779B97F4A7C15U;
    }
    lua_pushinteger(L, (lua_Integer)hash_pair(key, hash_text(data + done, bytes - done)));
    return 1;
}

// layer:assign(array) takes the numbers of a Lua array, in order.
static int assign(lua_State *L) {
    Layer *layer = bind_write_layer(L, 1);
    luaL_checktype(L, 2, LUA_TTABLE);
    lua_settop(L, 2);
    for (int32_t i = 0; i < layer->count; i++) {
        lua_rawgeti(L, 2, i + 1);
        layer_set(layer, i, bind_check_number(L, 3));
        lua_pop(L, 1);
    }
    return 0;
}

// layer:array([count])
static int array(lua_State *L) {
    const Layer *layer = &bind_read_layer(L, 1)->layer;
    int32_t count = lua_isnoneornil(L, 2) ? layer->count : bind_check_range(L, 2, 0, layer->count);
    lua_createtable(L, count, 0);
    for (int32_t i = 0; i < count; i++) {
        push_value(L, layer, i);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

// layer:put(cells or nil, values)
static int put(lua_State *L) {
    Layer *layer = bind_write_layer(L, 1);
    CellSpan span = bind_check_cells(L, 2, layer->count);
    const Layer *values = bind_check_typed(L, 3, layer->type, span.count);
    luaL_argcheck(L, span.cells != layer->data, 2, "the list is the target");
    layer_put(layer, span.cells, span.count, values);
    return 0;
}

enum { NUMBER_ROOM = 32 };

// Whole numbers are written by hand, ten times faster than printf. Others get the fewest digits that read back.
static size_t format_number(char out[NUMBER_ROOM], double value) {
    if (value != floor(value) || fabs(value) > INT32_MAX) {
        if (isinf(value)) return (size_t)snprintf(out, NUMBER_ROOM, "%s", value > 0 ? "1e999" : "-1e999");
        int written = 0;
        for (int digits = 6; digits <= 9; digits++) {
            written = snprintf(out, NUMBER_ROOM, "%.*g", digits, value);
            if (strtof(out, NULL) == (float)value) break;
        }
        return (size_t)written;
    }
    char reversed[NUMBER_ROOM];
    size_t digits = 0, written = 0;
    for (uint32_t rest = (uint32_t)fabs(value); rest || !digits; rest /= 10)
        reversed[digits++] = (char)('0' + rest % 10);
    if (value < 0) out[written++] = '-';
    while (digits) out[written++] = reversed[--digits];
    return written;
}

// layer:join(separator, start, count)
static int join(lua_State *L) {
    const Layer *layer = &bind_read_layer(L, 1)->layer;
    size_t separator_length = 0;
    const char *separator = luaL_checklstring(L, 2, &separator_length);
    int32_t start = bind_check_range(L, 3, 0, layer->count), count = bind_check_range(L, 4, 0, layer->count - start);
    luaL_Buffer text;
    luaL_buffinit(L, &text);
    for (int32_t i = 0; i < count; i++) {
        if (i) luaL_addlstring(&text, separator, separator_length);
        size_t written = format_number(luaL_prepbuffsize(&text, NUMBER_ROOM), layer_get(layer, start + i));
        luaL_addsize(&text, written);
    }
    luaL_pushresult(&text);
    return 1;
}

void bind_open_layer(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"get", get},       {"set", set},     {"fill", fill}, {"assign", assign},
        {"array", array},   {"put", put},     {"join", join}, {"__len", length},
        {"writes", writes}, {"clone", clone}, {"hash", hash}, {"keep_original", keep_original},
        {NULL, NULL},
    };
    bind_type(L, BIND_LAYER, methods);
    lua_pushcfunction(L, new_layer);
    lua_setfield(L, -2, "layer");
}
