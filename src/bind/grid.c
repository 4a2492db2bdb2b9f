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

// A world has these methods too, and keeps its grid in a field.
static const Grid *check_self(lua_State *L) {
    if (lua_istable(L, 1)) {
        lua_getfield(L, 1, "_grid");
        lua_replace(L, 1);
    }
    return bind_check_grid(L, 1);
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
    const Grid *grid = check_self(L);
    int32_t x = bind_check_range(L, 2, INT32_MIN, INT32_MAX), y = bind_check_range(L, 3, INT32_MIN, INT32_MAX);
    return push_cell(L, grid_cell(grid, x, y));
}

static int xy(lua_State *L) {
    const Grid *grid = check_self(L);
    int32_t cell = bind_check_cell(L, 2, grid);
    lua_pushinteger(L, cell % grid->width);
    lua_pushinteger(L, cell / grid->width);
    return 2;
}

static int neighbor(lua_State *L) {
    const Grid *grid = check_self(L);
    return push_cell(L, grid_neighbor(grid, bind_check_cell(L, 2, grid), bind_check_range(L, 3, 0, GRID_SIDES - 1)));
}

static int distance(lua_State *L) {
    const Grid *grid = check_self(L);
    lua_pushinteger(L, grid_distance(grid, bind_check_cell(L, 2, grid), bind_check_cell(L, 3, grid)));
    return 1;
}

// Pushes an array of cells, nearest first.
static int push_rings(lua_State *L, int32_t first, int32_t last) {
    enum { SMALL_RADIUS = 32 };
    const Grid *grid = check_self(L);
    int32_t centre = bind_check_cell(L, 2, grid), total = 0, small[SMALL_RADIUS * GRID_SIDES];
    if (last > grid_reach(grid)) last = grid_reach(grid);
    int32_t *ring = last <= SMALL_RADIUS ? small : bind_new_layer(L, LAYER_I32, last * GRID_SIDES)->data;
    bool is_small = first <= last && last <= SMALL_RADIUS;
    lua_createtable(L, is_small ? (first == 0) + (first + last) * (last - first + 1) / 2 * GRID_SIDES : 0, 0);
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

// grid:rings(cell, first, last)
static int rings(lua_State *L) {
    int32_t first = bind_check_range(L, 3, 0, INT32_MAX);
    return push_rings(L, first, bind_check_range(L, 4, 0, INT32_MAX));
}

static int neighbors(lua_State *L) {
    return push_rings(L, 1, 1);
}

static int ring_at(lua_State *L) {
    int32_t radius = bind_check_range(L, 3, 0, INT32_MAX);
    return push_rings(L, radius, radius);
}

static int disk(lua_State *L) {
    return push_rings(L, 0, bind_check_range(L, 3, 0, INT32_MAX));
}

void bind_open_grid(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"cell", cell_at},        {"xy", xy},        {"neighbor", neighbor}, {"distance", distance}, {"rings", rings},
        {"neighbors", neighbors}, {"ring", ring_at}, {"disk", disk},         {NULL, NULL},
    };
    bind_type(L, BIND_GRID, methods);
    lua_newtable(L);
    luaL_setfuncs(L, methods, 0);
    lua_setfield(L, -2, "grid_methods");
    lua_pushcfunction(L, new_grid);
    lua_setfield(L, -2, "grid");
    lua_pushinteger(L, GRID_MAX_CELLS);
    lua_setfield(L, -2, "max_cells");
}
