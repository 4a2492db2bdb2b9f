// The parts of the module `wgsim.media`. Each adds its functions to the table on top of the stack.
#ifndef WGSIM_BIND_MEDIA_H
#define WGSIM_BIND_MEDIA_H

#include <cairo.h>

#include "bind/bind.h"

// Pixels with a Cairo context on them. Both are NULL once it is closed.
typedef struct {
    cairo_t *cairo;
    uint32_t *pixels;
    int32_t width, height;
} Surface;

enum { SURFACE_MAX_SIDE = 16384, SURFACE_MAX_PIXELS = 100 * 1000 * 1000 };

// An open one.
Surface *bind_check_surface(lua_State *L, int arg);

// A number, brought within the limits. NaN is an error.
double bind_check_clamped(lua_State *L, int arg, double low, double high);

void bind_gif(lua_State *L);
void bind_lattice(lua_State *L);
void bind_relief(lua_State *L);
void bind_surface(lua_State *L);

__attribute__((visibility("default"))) int luaopen_wgsim_media(lua_State *L);

#endif
