#include "bind/media/media.h"
#include "media/gif_write.h"

#define BIND_GIF "wgsim.gif"

enum { LONGEST_FRAME = 0xFFFF };

typedef struct {
    Gif *gif; // NULL once it is finished
    int32_t width, height;
} BoundGif;

static int close_gif(lua_State *L) {
    BoundGif *bound = luaL_checkudata(L, 1, BIND_GIF);
    gif_free(bound->gif);
    bound->gif = NULL;
    return 0;
}

static BoundGif *check_gif(lua_State *L) {
    BoundGif *bound = luaL_checkudata(L, 1, BIND_GIF);
    if (!bound->gif) luaL_error(L, "the animation is already finished");
    return bound;
}

static const uint32_t *check_pixels(lua_State *L, const BoundGif *bound) {
    const Surface *surface = bind_check_surface(L, 2);
    luaL_argcheck(L, surface->width == bound->width && surface->height == bound->height, 2, "not the animation's size");
    return bind_surface_pixels(L, surface);
}

// gif(width, height, comment)
static int new_gif(lua_State *L) {
    int32_t width = bind_check_range(L, 1, 1, SURFACE_MAX_SIDE), height = bind_check_range(L, 2, 1, SURFACE_MAX_SIDE);
    luaL_argcheck(L, width * height <= SURFACE_MAX_PIXELS, 2, "too many pixels");
    const char *comment = luaL_checkstring(L, 3);
    BoundGif *bound = lua_newuserdatauv(L, sizeof(BoundGif), 0);
    *bound = (BoundGif){NULL, width, height};
    luaL_setmetatable(L, BIND_GIF);
    bound->gif = gif_open(width, height, comment);
    return bound->gif ? 1 : bind_out_of_memory(L);
}

// gif:sample(surface)
static int sample(lua_State *L) {
    BoundGif *bound = check_gif(L);
    return gif_sample(bound->gif, check_pixels(L, bound)) ? 0 : bind_out_of_memory(L);
}

static int push_bytes(lua_State *L, Gif *gif, bool written) {
    if (!written) {
        close_gif(L);
        return bind_out_of_memory(L);
    }
    size_t size = 0;
    const uint8_t *bytes = gif_take(gif, &size);
    lua_pushlstring(L, (const char *)bytes, size);
    return 1;
}

// gif:frame(surface, hundredths of a second) returns the next bytes of the file.
static int frame(lua_State *L) {
    BoundGif *bound = check_gif(L);
    const uint32_t *pixels = check_pixels(L, bound);
    return push_bytes(L, bound->gif, gif_frame(bound->gif, pixels, bind_check_range(L, 3, 0, LONGEST_FRAME)));
}

// gif:finish() returns the last bytes.
static int finish(lua_State *L) {
    BoundGif *bound = check_gif(L);
    Gif *gif = bound->gif;
    push_bytes(L, gif, gif_finish(gif));
    close_gif(L);
    return 1;
}

void bind_gif(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"sample", sample}, {"frame", frame}, {"finish", finish}, {"__gc", close_gif}, {NULL, NULL}};
    static const luaL_Reg functions[] = {{"gif", new_gif}, {NULL, NULL}};
    bind_type(L, BIND_GIF, methods);
    luaL_setfuncs(L, functions, 0);
}
