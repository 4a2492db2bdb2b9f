// The parts of the module `wgsim.media`. Each adds its functions to the table on top of the stack.
#ifndef WGSIM_BIND_MEDIA_H
#define WGSIM_BIND_MEDIA_H

#include <cairo.h>

#include "bind/bind.h"
#include "media/lettering.h"

#define BIND_PDF "wgsim.pdf"

// Pixels with a Cairo context on them. Both are NULL once it is closed.
typedef struct {
    cairo_t *cairo;
    uint32_t *pixels;
    int32_t width, height;
} Surface;

enum { SURFACE_MAX_SIDE = 16384, SURFACE_MAX_PIXELS = 100 * 1000 * 1000 };

// An open one.
Surface *bind_check_surface(lua_State *L, int arg);

// With all that Cairo has drawn.
uint32_t *bind_surface_pixels(lua_State *L, const Surface *surface);

// A number, brought within the limits. NaN is an error.
double bind_check_clamped(lua_State *L, int arg, double low, double high);

// NULL unless it is an open PDF.
cairo_t *bind_test_pdf(lua_State *L, int arg);

// Reads x, y, anchor, size, angle.
Baseline bind_check_baseline(lua_State *L, int arg);

// Reads text, family, italic, bold, spacing.
Lettering bind_check_lettering(lua_State *L, int arg);

// Reads a surface or a PDF, a colour and an opacity, and makes that the source.
cairo_t *bind_check_ink(lua_State *L);

// The methods that a surface and a PDF share.
int bind_draw_path(lua_State *L);
int bind_draw_text_path(lua_State *L);
int bind_draw_fill(lua_State *L);
int bind_draw_stroke(lua_State *L);
int bind_draw_clip(lua_State *L);

void bind_gif(lua_State *L);
void bind_lattice(lua_State *L);
void bind_pdf(lua_State *L);
void bind_relief(lua_State *L);
void bind_surface(lua_State *L);

__attribute__((visibility("default"))) int luaopen_wgsim_media(lua_State *L);

#endif
