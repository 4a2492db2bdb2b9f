#include "bind/module.h"

#include <string.h>

#include "core/cells.h"
#include "core/field.h"

// components(grid, keys) returns a layer of ids, and a table layer of each id's size.
static int components(lua_State *L) {
    const Grid *grid = bind_check_grid(L, 1);
    const int32_t *keys = bind_check_typed(L, 2, LAYER_I32, grid->count)->data;
    int32_t *ids = bind_new_layer(L, LAYER_I32, grid->count)->data;
    int32_t found = field_components(grid, keys, ids);
    int32_t *sizes = bind_new_layer(L, LAYER_I32, found + 1)->data;
    memset(sizes, 0, ((size_t)found + 1) * sizeof *sizes);
    for (int32_t first = 0, end = 0; first < grid->count; first = end) {
        end = values_run_end(ids, first, grid->count);
        sizes[ids[first]] += end - first;
    }
    sizes[0] = 0;
    return 2;
}

// accumulate(grid, values, links) works in place.
static int accumulate(lua_State *L) {
    const Grid *grid = bind_check_grid(L, 1);
    float *values = bind_check_typed(L, 2, LAYER_F32, grid->count)->data;
    const int32_t *links = bind_check_typed(L, 3, LAYER_I32, grid->count)->data;
    AccumulateStatus status = field_accumulate(values, links, grid->count);
    if (status == ACCUMULATE_LOOP) return luaL_error(L, "the links form a loop, so they cannot be accumulated");
    return status == ACCUMULATE_DONE ? 0 : bind_out_of_memory(L);
}

// blur(grid, values, columns, rows) works in place.
static int blur(lua_State *L) {
    const Grid *grid = bind_check_grid(L, 1);
    float *values = bind_check_typed(L, 2, LAYER_F32, grid->count)->data;
    int32_t columns = bind_check_range(L, 3, 0, GRID_MAX_CELLS), rows = bind_check_range(L, 4, 0, GRID_MAX_CELLS);
    return field_blur(grid, values, columns, rows) ? 0 : bind_out_of_memory(L);
}

// sample_cells(grid, spacing) returns the list of the samples' cells, and the columns and rows that they form.
static int sample_cells(lua_State *L) {
    const Grid *grid = bind_check_grid(L, 1);
    int32_t spacing = bind_check_range(L, 2, 1, GRID_MAX_CELLS);
    Grid coarse = field_sample_grid(grid, spacing);
    field_sample_cells(grid, spacing, bind_new_layer(L, LAYER_I32, coarse.count)->data);
    lua_pushinteger(L, coarse.width);
    lua_pushinteger(L, coarse.height);
    return 3;
}

// blend(grid, spacing, samples) returns a layer.
static int blend(lua_State *L) {
    const Grid *grid = bind_check_grid(L, 1);
    int32_t spacing = bind_check_range(L, 2, 1, GRID_MAX_CELLS);
    const float *samples = bind_check_typed(L, 3, LAYER_F32, field_sample_grid(grid, spacing).count)->data;
    float *values = bind_new_layer(L, LAYER_F32, grid->count)->data;
    return field_blend(grid, spacing, samples, values) ? 1 : bind_out_of_memory(L);
}

void bind_open_field(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"components", components},     {"accumulate", accumulate}, {"blur", blur},
        {"sample_cells", sample_cells}, {"blend", blend},           {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
}
