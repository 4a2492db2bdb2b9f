#include "bind/module.h"

// grid(width, height, wrap)
static int new_grid(lua_State *L) {
    int32_t width = bind_check_range(L, 1, 1, GRID_MAX_CELLS);
    int32_t height = bind_check_range(L, 2, 1, GRID_MAX_CELLS / width);
    bool wrap = lua_toboolean(L, 3);
    Grid *grid = lua_newuserdatauv(L, sizeof *grid, 0);
    *grid = (Grid){width, height, width * height, wrap};
    luaL_setmetatable(L, BIND_GRID);
    return 1;
}

static int push_cell(lua_State *L, int32_t cell) {
    if (cell == NO_CELL) {
        lua_pushnil(L);
    } else {
        lua_pushinteger(L, cell);
    }
    return 1;
}

static int cell_at(lua_State *L) {
    const Grid *grid = bind_check_grid(L, 1);
    int32_t x = bind_check_range(L, 2, INT32_MIN, INT32_MAX), y = bind_check_range(L, 3, INT32_MIN, INT32_MAX);
    return push_cell(L, grid_cell(grid, x, y));
}

static int xy(lua_State *L) {
    const Grid *grid = bind_check_grid(L, 1);
    int32_t cell = bind_check_cell(L, 2, grid);
    lua_pushinteger(L, cell % grid->width);
    lua_pushinteger(L, cell / grid->width);
    return 2;
}

static int neighbor(lua_State *L) {
    const Grid *grid = bind_check_grid(L, 1);
    return push_cell(L, grid_neighbor(grid, bind_check_cell(L, 2, grid), bind_check_range(L, 3, 0, GRID_SIDES - 1)));
}

static int distance(lua_State *L) {
    const Grid *grid = bind_check_grid(L, 1);
    lua_pushinteger(L, grid_distance(grid, bind_check_cell(L, 2, grid), bind_check_cell(L, 3, grid)));
    return 1;
}

// grid:rings(cell, first, last) returns an array of cells, nearest first.
static int rings(lua_State *L) {
    enum { SMALL_RADIUS = 32 };
    const Grid *grid = bind_check_grid(L, 1);
    int32_t centre = bind_check_cell(L, 2, grid), first = bind_check_range(L, 3, 0, INT32_MAX);
    int32_t last = bind_check_range(L, 4, 0, INT32_MAX), total = 0, small[SMALL_RADIUS * GRID_SIDES];
    if (last > grid_reach(grid)) last = grid_reach(grid);
    int32_t *ring = last <= SMALL_RADIUS ? small : bind_new_layer(L, LAYER_I32, last * GRID_SIDES)->data;
    lua_createtable(L, last <= SMALL_RADIUS ? last * GRID_SIDES : 0, 0);
    for (int32_t radius = first; radius <= last; radius++) {
        int32_t count = grid_ring(grid, centre, radius, ring);
        if (count == 0) break;
        for (int32_t i = 0; i < count; i++) {
            lua_pushinteger(L, ring[i]);
            lua_rawseti(L, -2, ++total);
        }
    }
    return 1;
}

void bind_open_grid(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"cell", cell_at}, {"xy", xy}, {"neighbor", neighbor}, {"distance", distance}, {"rings", rings}, {NULL, NULL},
    };
    bind_type(L, BIND_GRID, methods);
    lua_pushcfunction(L, new_grid);
    lua_setfield(L, -2, "grid");
    lua_pushinteger(L, GRID_MAX_CELLS);
    lua_setfield(L, -2, "max_cells");
}
