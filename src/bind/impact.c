// Impact layers. Each function starts with (grid, layer of bytes, overlap), where overlap is a string of bytes.
#include "bind/module.h"

#include <string.h>

#include "core/impact.h"

enum { MAX_RADII = 64, MAX_OFFERED = 8 * GRID_MAX_CELLS };

static Impact check_impact(lua_State *L) {
    const Grid *grid = bind_check_grid(L, 1);
    uint8_t *values = bind_check_typed(L, 2, LAYER_U8, grid->count)->data;
    size_t length = 0;
    const char *overlap = luaL_checklstring(L, 3, &length);
    luaL_argcheck(L, length == IMPACT_MAX_RIPPLE + 1, 3, "wrong length");
    return (Impact){grid, values, (const uint8_t *)overlap};
}

static int32_t check_radius(lua_State *L, int arg, const Grid *grid) {
    int32_t radius = bind_check_range(L, arg, 0, INT32_MAX);
    return radius < grid_reach(grid) ? radius : grid_reach(grid);
}

// impact_stamp(grid, layer, overlap, cell, radius [, ripple])
static int stamp(lua_State *L) {
    Impact impact = check_impact(L);
    int32_t centre = bind_check_cell(L, 4, impact.grid), radius = check_radius(L, 5, impact.grid);
    size_t length = 0;
    const char *ripple = luaL_optlstring(L, 6, NULL, &length);
    luaL_argcheck(L, !ripple || length >= (size_t)radius, 6, "too short");
    impact_stamp(&impact, centre, radius, (const uint8_t *)ripple);
    return 0;
}

// impact_ban(grid, layer, overlap, cell, radius)
static int ban(lua_State *L) {
    Impact impact = check_impact(L);
    impact_ban(&impact, bind_check_cell(L, 4, impact.grid), check_radius(L, 5, impact.grid));
    return 0;
}

// Returns the length of the array of lists at `arg`, and copies their cells to `out` unless that is NULL.
static int32_t join_lists(lua_State *L, int arg, const Grid *grid, int32_t *out) {
    int32_t total = 0;
    for (lua_Integer i = 1, lists = (lua_Integer)lua_rawlen(L, arg); i <= lists; i++) {
        lua_rawgeti(L, arg, i);
        CellSpan list = bind_check_cells(L, lua_gettop(L), grid->count);
        luaL_argcheck(L, list.cells, arg, "a list is missing");
        if (list.count > MAX_OFFERED - total) luaL_error(L, "a list may hold at most %d cells", MAX_OFFERED);
        if (out) memcpy(out + total, list.cells, (size_t)list.count * sizeof *out);
        total += list.count;
        lua_pop(L, 1);
    }
    return total;
}

// impact_take(grid, layer, overlap, lists, wanted, radii, blocked or nil, rng or nil, shuffle, crowd) returns a list.
static int take(lua_State *L) {
    lua_settop(L, 10);
    Impact impact = check_impact(L);
    luaL_checktype(L, 4, LUA_TTABLE);
    luaL_checktype(L, 6, LUA_TTABLE);
    size_t radius_count = lua_rawlen(L, 6);
    if (radius_count < 1 || radius_count > MAX_RADII) return luaL_error(L, "give from 1 to %d radii", MAX_RADII);
    int32_t radii[MAX_RADII];
    for (size_t i = 0; i < radius_count; i++) {
        lua_rawgeti(L, 6, (lua_Integer)i + 1);
        radii[i] = check_radius(L, lua_gettop(L), impact.grid);
        lua_pop(L, 1);
    }
    ImpactTake request = {.wanted = bind_check_range(L, 5, 0, INT32_MAX),
                          .radii = radii,
                          .radius_count = (int32_t)radius_count,
                          .blocked = lua_isnil(L, 7) ? NULL : &bind_read_layer(L, 7)->layer,
                          .shuffle = lua_toboolean(L, 9),
                          .crowd = lua_toboolean(L, 10)};
    luaL_argcheck(L, !request.blocked || request.blocked->count >= impact.grid->count, 7, "too short");
    if (request.shuffle || radius_count > 1) request.rng = bind_check_rng(L, 8);

    int32_t offered = join_lists(L, 4, impact.grid, NULL);
    if (request.wanted > offered) request.wanted = offered;
    int32_t *scratch = bind_work_space(L, ((size_t)offered + (size_t)request.wanted) * sizeof *scratch);
    join_lists(L, 4, impact.grid, scratch);
    int32_t found = impact_take(&impact, &request, scratch, offered, scratch + offered);
    memcpy(bind_new_layer(L, LAYER_I32, found)->data, scratch + offered, (size_t)found * sizeof *scratch);
    return 1;
}

void bind_open_impact(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"impact_stamp", stamp},
        {"impact_ban", ban},
        {"impact_take", take},
        {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
}
