#include "media/heightmap.h"
#include "bind/media/media.h"

static int failure(lua_State *L, const char *path, const HeightmapInfo *info) {
    lua_pushnil(L);
    lua_pushfstring(L, "%s: %s", path, info->error);
    return 2;
}

static void set_integer(lua_State *L, const char *name, lua_Integer value) {
    lua_pushinteger(L, value);
    lua_setfield(L, -2, name);
}

// image_size(path) -> width, height; or nil, message
static int image_size(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    HeightmapInfo info;
    if (!heightmap_probe(path, &info)) return failure(L, path, &info);
    lua_pushinteger(L, info.width);
    lua_pushinteger(L, info.height);
    return 2;
}

// read_heightmap(path, grid) -> layer, info; or nil, message
static int read_heightmap(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    const Grid *grid = bind_check_grid(L, 2);
    Layer *layer = bind_new_layer(L, LAYER_F32, grid->count);
    HeightmapInfo info;
    if (!heightmap_read(path, grid, layer->data, &info)) return failure(L, path, &info);
    lua_newtable(L);
    set_integer(L, "low", info.low);
    set_integer(L, "high", info.high);
    set_integer(L, "full_scale", info.full_scale);
    set_integer(L, "levels", info.levels);
    lua_pushboolean(L, info.colored);
    lua_setfield(L, -2, "colored");
    return 2;
}

void bind_heightmap(lua_State *L) {
    static const luaL_Reg functions[] = {{"image_size", image_size}, {"read_heightmap", read_heightmap}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
