// Core lists: layers that hold cells, as the engine's Lua passes them between bindings.
#include "bind/module.h"

#include <string.h>

#include "core/cells.h"
#include "core/compare.h"

enum { MAX_LIST = 8 * GRID_MAX_CELLS };

static int32_t *room_for(lua_State *L, int32_t count) {
    return bind_work_space(L, (size_t)count * sizeof(int32_t));
}

// compare(layer, layer or number, equal) lists the cells where they are equal, or else where they differ.
static int compare(lua_State *L) {
    BoundLayer *first = bind_read_layer(L, 1), *second = lua_type(L, 2) == LUA_TNUMBER ? NULL : bind_read_layer(L, 2);
    Comparison how = {.layer = &first->layer, .equal = lua_toboolean(L, 3)};
    if (second) {
        how.other = &second->layer;
        luaL_argcheck(L, how.other->type == how.layer->type && how.other->count == how.layer->count, 2, "unfit layer");
    } else {
        how.value = bind_check_number(L, 2);
    }
    int32_t *found = room_for(L, how.layer->count);
    return bind_return_list(L, found, compare_layers(&how, bind_pool(L), found));
}

// expand(cells, grid, widened) adds the neighbours of so many of the cells, from the first.
static int expand(lua_State *L) {
    const Grid *grid = bind_check_grid(L, 2);
    CellSpan span = bind_check_cells(L, 1, grid->count);
    int32_t widened = bind_check_range(L, 3, 0, span.count), *found = room_for(L, grid->count);
    return bind_return_list(L, found, cells_expand(grid, span.cells, span.count, widened, found));
}

// within(cells, grid, nearest, farthest)
static int within(lua_State *L) {
    const Grid *grid = bind_check_grid(L, 2);
    CellSpan span = bind_check_cells(L, 1, grid->count);
    int32_t nearest = bind_check_range(L, 3, 0, INT32_MAX), farthest = bind_check_range(L, 4, 0, INT32_MAX);
    int32_t *found = room_for(L, grid->count);
    return bind_return_list(L, found, cells_within(grid, span.cells, span.count, nearest, farthest, found));
}

// catch_up(copy, layer) makes the copy equal to the layer. It returns the cells that differed.
static int catch_up(lua_State *L) {
    Layer *copy = bind_write_layer(L, 1);
    const Layer *layer = &bind_read_layer(L, 2)->layer;
    luaL_argcheck(L, copy->type == layer->type && copy->count == layer->count && copy != layer, 2, "unfit layer");
    int32_t *found = room_for(L, layer->count);
    return bind_return_list(L, found, compare_and_copy(copy, layer, bind_pool(L), found));
}

// concat(list, list)
static int concat(lua_State *L) {
    const Layer *first = bind_check_typed(L, 1, LAYER_I32, 0), *second = bind_check_typed(L, 2, LAYER_I32, 0);
    if (first->count > MAX_LIST - second->count) return luaL_error(L, "a list may hold at most %d cells", MAX_LIST);
    int32_t *cells = bind_new_layer(L, LAYER_I32, first->count + second->count)->data;
    memcpy(cells, first->data, (size_t)first->count * sizeof *cells);
    memcpy(cells + first->count, second->data, (size_t)second->count * sizeof *cells);
    return 1;
}

void bind_open_cells(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"compare", compare}, {"expand", expand},     {"concat", concat},
        {"within", within},   {"catch_up", catch_up}, {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
}
