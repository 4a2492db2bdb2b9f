#include "bind/world.h"

#include <math.h>
#include <string.h>

const char LIST_TAG[] = "cells";

void bind_type(lua_State *L, const char *name, const luaL_Reg *methods) {
    luaL_newmetatable(L, name);
    lua_newtable(L);
    for (; methods->name; methods++) {
        lua_pushcfunction(L, methods->func);
        lua_setfield(L, methods->name[0] == '_' && methods->name[1] == '_' ? -3 : -2, methods->name);
    }
    lua_setfield(L, -2, "__index");
    lua_pushboolean(L, false);
    lua_setfield(L, -2, "__metatable");
    lua_pop(L, 1);
}

// As luaL_checkudata, for a `name` that is a literal. Its address marks the metatable, to spare later calls a search.
static void *check_userdata(lua_State *L, int arg, const char *name) {
    void *data = lua_touserdata(L, arg);
    if (data && lua_getmetatable(L, arg)) {
        bool marked = lua_rawgetp(L, -1, name) != LUA_TNIL;
        lua_pop(L, 2);
        if (marked) return data;
    }
    luaL_checkudata(L, arg, name);
    lua_getmetatable(L, arg);
    lua_pushboolean(L, true);
    lua_rawsetp(L, -2, name);
    lua_pop(L, 1);
    return data;
}

int32_t bind_check_range(lua_State *L, int arg, int32_t low, int32_t high) {
    lua_Integer value = luaL_checkinteger(L, arg);
    if (value < low || value > high) {
        luaL_argerror(L, arg, lua_pushfstring(L, "%I is not from %d to %d", value, low, high));
    }
    return (int32_t)value;
}

double bind_check_number(lua_State *L, int arg) {
    double value = luaL_checknumber(L, arg);
    if (isnan(value)) luaL_error(L, "the value is not a number (NaN): look for 0/0 or the root of a negative");
    return value;
}

const Grid *bind_check_grid(lua_State *L, int arg) {
    return check_userdata(L, arg, BIND_GRID);
}

int32_t bind_check_cell(lua_State *L, int arg, const Grid *grid) {
    int whole = 0;
    lua_Integer cell = lua_tointegerx(L, arg, &whole);
    if (!whole || cell < 0 || cell >= grid->count) {
        const char *given = lua_isnumber(L, arg) ? lua_tostring(L, arg) : luaL_typename(L, arg);
        luaL_error(L, "a cell is a whole number from 0 to %d, not %s", grid->count - 1, given);
    }
    return (int32_t)cell;
}

Rng *bind_check_rng(lua_State *L, int arg) {
    return check_userdata(L, arg, BIND_RNG);
}

BoundLayer *bind_read_layer(lua_State *L, int arg) {
    return check_userdata(L, arg, BIND_LAYER);
}

void bind_keep_original(lua_State *L, int arg) {
    BoundLayer *bound = lua_touserdata(L, arg);
    if (!bound->keeps_original) return;
    arg = lua_absindex(L, arg);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_getiuservalue(L, arg, 1);
    lua_pushvalue(L, arg);
    Layer *copy = bind_new_layer(L, bound->layer.type, bound->layer.count);
    memcpy(copy->data, bound->layer.data, (size_t)copy->count * layer_type_size(copy->type));
    lua_rawset(L, -3);
    lua_pop(L, 1);
    bound->keeps_original = false;
}

Layer *bind_write_layer(lua_State *L, int arg) {
    BoundLayer *bound = bind_read_layer(L, arg);
    bind_keep_original(L, arg);
    bound->writes++;
    return &bound->layer;
}

Layer *bind_check_layer(lua_State *L, int arg) {
    Layer *layer = bind_write_layer(L, arg);
    marks_forget(layer->marks);
    return layer;
}

Layer *bind_check_typed(lua_State *L, int arg, LayerType type, int32_t count) {
    Layer *layer = bind_check_layer(L, arg);
    luaL_argcheck(L, layer->type == type, arg, "layer of another type");
    luaL_argcheck(L, layer->count >= count, arg, "layer too short");
    return layer;
}

CellSpan bind_check_cells(lua_State *L, int arg, int32_t limit) {
    if (lua_isnoneornil(L, arg)) return (CellSpan){NULL, limit};
    const List *made = to_list(L, arg);
    if (made && made->span.cells && made->space->grid.count <= limit) return made->span;
    const Layer *list = bind_check_typed(L, arg, LAYER_I32, 0);
    const int32_t *cells = list->data;
    uint32_t outside = 0;
    for (int32_t i = 0; i < list->count; i++) outside |= (uint32_t)cells[i] >= (uint32_t)limit;
    if (outside) luaL_error(L, "the list holds a cell that is not from 0 to %d", limit - 1);
    return (CellSpan){cells, list->count};
}

Layer *bind_new_layer(lua_State *L, LayerType type, int32_t count) {
    static const float limits[LAYER_TYPE_COUNT][2] = {
        {0, UINT8_MAX},         {INT8_MIN, INT8_MAX}, {0, UINT16_MAX},
        {INT16_MIN, INT16_MAX}, {-0x1p30F, 0x1p30F},  {-INFINITY, INFINITY},
    };
    // A long layer has marks, and starts on a cache line so that each marked block lies on as few as it can.
    enum { LEAST_MARKED = 1024, LINE = 64 };
    bool marked = count >= LEAST_MARKED;
    size_t bytes = (size_t)count * layer_type_size(type), lines = (bytes + LINE - 1) / LINE;
    BoundLayer *bound =
        lua_newuserdatauv(L, sizeof *bound + (marked ? (lines + 1) * LINE + marks_size(count) : bytes), 1);
    char *data = (char *)(bound + 1) + (marked ? -(uintptr_t)(bound + 1) % LINE : 0);
    Marks *marks = marked ? (Marks *)(data + lines * LINE) : NULL;
    marks_forget(marks);
    *bound = (BoundLayer){{type, count, limits[type][0], limits[type][1], data, marks}, 0, false};
    luaL_setmetatable(L, BIND_LAYER);
    return &bound->layer;
}

int bind_return_list(lua_State *L, const int32_t *cells, int32_t count) {
    if (count < 0) return bind_out_of_memory(L);
    memcpy(bind_new_layer(L, LAYER_I32, count)->data, cells, (size_t)count * sizeof *cells);
    lua_pushinteger(L, count);
    return 2;
}

void *bind_work_space(lua_State *L, size_t bytes) {
    static const char key = 0;
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &key) == LUA_TNIL || lua_rawlen(L, -1) < bytes) {
        lua_pop(L, 1);
        lua_newuserdatauv(L, bytes + bytes / 8, 0);
        lua_pushvalue(L, -1);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &key);
    }
    return lua_touserdata(L, -1);
}

Pool *bind_pool(lua_State *L) {
    lua_getfield(L, LUA_REGISTRYINDEX, BIND_POOL ".current");
    Pool **pool = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return pool ? *pool : NULL;
}

int bind_out_of_memory(lua_State *L) {
    return luaL_error(L, "not enough memory");
}
