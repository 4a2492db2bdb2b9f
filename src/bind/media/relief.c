#include "media/relief.h"
#include "bind/media/media.h"
#include "media/png_write.h"

enum { GRID = 1, KEY, WIDTH, HEIGHT, VALUE, LEAST, MOST, LINK, GROOVE, LEVEL, ROUGHNESS, WRITE, COMMENT };

static void call_write(void *context, const void *bytes, size_t size) {
    lua_State *L = context;
    lua_pushvalue(L, WRITE);
    lua_pushlstring(L, bytes, size);
    lua_call(L, 1, 0);
}

// relief_png(grid, key, width, height, value, least, most, link, groove, level, roughness, write, comment)
static int relief_png(lua_State *L) {
    const Grid *grid = bind_check_grid(L, GRID);
    Relief relief = {.grid = *grid, .key = (uint32_t)luaL_checkinteger(L, KEY)};
    relief.width = bind_check_range(L, WIDTH, 1, RELIEF_MAX_SIDE);
    relief.height = bind_check_range(L, HEIGHT, 1, RELIEF_MAX_SIDE);
    relief.value = bind_check_typed(L, VALUE, LAYER_F32, grid->count)->data;
    relief.least = bind_check_typed(L, LEAST, LAYER_F32, grid->count)->data;
    relief.most = bind_check_typed(L, MOST, LAYER_F32, grid->count)->data;
    relief.link = bind_check_typed(L, LINK, LAYER_I32, grid->count)->data;
    relief.groove = bind_check_typed(L, GROOVE, LAYER_F32, grid->count)->data;
    relief.level = (float)bind_check_clamped(L, LEVEL, 0, 1);
    relief.roughness = (float)bind_check_clamped(L, ROUGHNESS, 0, 1);
    luaL_checktype(L, WRITE, LUA_TFUNCTION);
    PngPicture picture = {.width = relief.width, .height = relief.height};
    picture.comment = luaL_optlstring(L, COMMENT, NULL, &picture.comment_size);
    uint16_t *greys = lua_newuserdatauv(L, (size_t)relief.width * (size_t)relief.height * sizeof *greys, 0);
    if (!relief_draw(&relief, greys)) return bind_out_of_memory(L);
    picture.greys = greys;
    png_write(&picture, lua_newuserdatauv(L, png_work_size(picture.width), 0), (PngSink){call_write, L});
    return 0;
}

void bind_relief(lua_State *L) {
    static const luaL_Reg functions[] = {{"relief_png", relief_png}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
