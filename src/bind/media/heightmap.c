// The module `wgsim.heightmap`. It stands alone, so that only a run with a heightmap loads the decoders' libraries.
#include <string.h>

#include "bind/bind.h"
#include "core/memory.h"
#include "media/heightmap_narrows.h"

__attribute__((visibility("default"))) int luaopen_wgsim_heightmap(lua_State *L);

static int failure(lua_State *L, const char *path, const HeightmapInfo *info) {
    if (info->remedy) {
        const char *quoted = lua_pushfstring(L, "'%s'", luaL_gsub(L, path, "'", "'\\''"));
        lua_pushfstring(L, "%s: %s. Try: %s", path, info->error, luaL_gsub(L, info->remedy, "FILE", quoted));
    } else {
        lua_pushfstring(L, "%s: %s", path, info->error);
    }
    lua_pushnil(L);
    lua_insert(L, -2);
    return 2;
}

static void set_integer(lua_State *L, const char *name, lua_Integer value) {
    lua_pushinteger(L, value);
    lua_setfield(L, -2, name);
}

static void set_number(lua_State *L, const char *name, double value) {
    lua_pushnumber(L, value);
    lua_setfield(L, -2, name);
}

static void set_greys(lua_State *L, const char *name, const HeightmapGreys *greys) {
    lua_newtable(L);
    set_number(L, "low", greys->low / (double)HEIGHTMAP_WHITE);
    set_number(L, "high", greys->high / (double)HEIGHTMAP_WHITE);
    set_number(L, "median", greys->median / (double)HEIGHTMAP_WHITE);
    set_number(L, "share", greys->share);
    set_integer(L, "levels", greys->levels);
    lua_setfield(L, -2, name);
}

// image_size(path) -> width, height, and a Ground if the file tells it; or nil, message
static int image_size(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    HeightmapInfo info;
    if (!heightmap_probe(path, &info)) return failure(L, path, &info);
    lua_pushinteger(L, info.width);
    lua_pushinteger(L, info.height);
    if (info.ground.km_down == 0) return 2;
    lua_newtable(L);
    set_number(L, "km", info.ground.km_down);
    set_number(L, "aspect", info.ground.km_down / info.ground.km_across);
    if (info.ground.has_latitude) set_number(L, "latitude", info.ground.latitude);
    return 3;
}

static int free_sketch(lua_State *L) {
    HeightmapSketch *sketch = lua_touserdata(L, 1);
    memory_free(sketch->greys);
    *sketch = (HeightmapSketch){0};
    return 0;
}

static HeightmapSketch *new_sketch(lua_State *L) {
    HeightmapSketch *sketch = lua_newuserdatauv(L, sizeof *sketch, 0);
    *sketch = (HeightmapSketch){0};
    lua_newtable(L);
    lua_pushcfunction(L, free_sketch);
    lua_setfield(L, -2, "__gc");
    lua_setmetatable(L, -2);
    return sketch;
}

// _narrows(cells, level) -> cells. Given the cells taken to lie at that grey or above, lists those that must change
// sides to keep the picture's narrow passages. The sketch and the grid are upvalues.
static int narrows(lua_State *L) {
    const Grid *grid = bind_check_grid(L, lua_upvalueindex(2));
    luaL_checktype(L, 1, LUA_TTABLE);
    double level = luaL_checknumber(L, 2) * HEIGHTMAP_WHITE;
    size_t count = (size_t)grid->count;
    uint8_t *before = memset(lua_newuserdatauv(L, 2 * count, 0), 0, 2 * count), *after = before + count;
    for (lua_Integer index = 1; lua_rawgeti(L, 1, index) != LUA_TNIL; index++) {
        lua_Integer cell = lua_tointeger(L, -1);
        luaL_argcheck(L, cell >= 0 && cell < grid->count, 1, "a cell is off the map");
        before[cell] = after[cell] = 1;
        lua_pop(L, 1);
    }
    if (!heightmap_keep_narrows(lua_touserdata(L, lua_upvalueindex(1)), grid, level, after)) {
        return luaL_error(L, "not enough memory");
    }
    lua_newtable(L);
    for (int32_t cell = 0, found = 0; cell < grid->count; cell++) {
        if (before[cell] == after[cell]) continue;
        lua_pushinteger(L, cell);
        lua_rawseti(L, -2, ++found);
    }
    return 1;
}

// read(path, grid) -> layer of greys, facts, details; or nil, message. A save keeps the first two.
static int read_heightmap(lua_State *L) {
    static const char *const NAMES[HEIGHTMAP_PLANES] = {"grey", "_blank", "_clear", "_clear_grey", "_floor"};
    const char *path = luaL_checkstring(L, 1);
    const Grid *grid = bind_check_grid(L, 2);
    HeightmapSketch *sketch = new_sketch(L);
    int first = lua_gettop(L) + 1;
    float *planes[HEIGHTMAP_PLANES];
    for (int plane = 0; plane < HEIGHTMAP_PLANES; plane++)
        planes[plane] = bind_new_layer(L, LAYER_F32, grid->count)->data;
    HeightmapInfo info;
    if (!heightmap_read(path, grid, planes, sketch, &info)) return failure(L, path, &info);
    lua_pushvalue(L, first);
    lua_newtable(L);
    set_integer(L, "low", info.all.low);
    set_integer(L, "high", info.all.high);
    set_integer(L, "full_scale", info.full_scale);
    set_integer(L, "levels", info.all.levels);
    lua_pushboolean(L, info.colored);
    lua_setfield(L, -2, "colored");
    lua_newtable(L);
    for (int plane = HEIGHTMAP_BLANK; plane < HEIGHTMAP_PLANES; plane++) {
        if (plane == HEIGHTMAP_FLOOR ? info.floor == 0 : plane != HEIGHTMAP_BLANK && info.clear.share == 0) continue;
        lua_pushvalue(L, first + plane);
        lua_setfield(L, -2, NAMES[plane]);
    }
    set_greys(L, "_clear_pixels", &info.clear);
    set_greys(L, "_opaque_pixels", &info.opaque);
    set_greys(L, "_raised_pixels", &info.raised);
    set_greys(L, "_above_floor_pixels", &info.above_floor);
    set_number(L, "_floor_grey", info.floor / (double)HEIGHTMAP_WHITE);
    set_integer(L, "_filled", info.filled);
    set_number(L, "_bottom", info.bottom);
    set_number(L, "_top", info.measured ? info.top : info.full_scale);
    lua_pushboolean(L, info.measured);
    lua_setfield(L, -2, "_measured");
    lua_pushvalue(L, first - 1);
    lua_pushvalue(L, 2);
    lua_pushcclosure(L, narrows, 2);
    lua_setfield(L, -2, "_narrows");
    return 3;
}

int luaopen_wgsim_heightmap(lua_State *L) {
    static const luaL_Reg functions[] = {{"image_size", image_size}, {"read", read_heightmap}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
