#include <math.h>
#include <string.h>

#include "bind/media/media.h"
#include "core/memory.h"
#include "media/png_write.h"
#include "media/shape.h"

#define BIND_SURFACE "wgsim.surface"

enum { MAX_TEXT_BYTES = 1000, MAX_STROKE = 2000 };

// From this many pixels a side, 16 samples a pixel look the same in half the time. Smaller maps' letters need more.
enum { QUICK_FROM = 2000 };

// In pixels. Cairo's default of 0.1 takes longer and looks the same.
static const double CURVE_TOLERANCE = 0.2;

Surface *bind_check_surface(lua_State *L, int arg) {
    Surface *surface = luaL_checkudata(L, arg, BIND_SURFACE);
    if (!surface->cairo) luaL_error(L, "the picture is already finished");
    return surface;
}

uint32_t *bind_surface_pixels(lua_State *L, const Surface *surface) {
    cairo_surface_flush(cairo_get_target(surface->cairo));
    cairo_status_t status = cairo_status(surface->cairo);
    if (status) luaL_error(L, "drawing failed: %s", cairo_status_to_string(status));
    return surface->pixels;
}

double bind_check_clamped(lua_State *L, int arg, double low, double high) {
    return fmin(fmax(bind_check_number(L, arg), low), high);
}

static double check_coordinate(lua_State *L, int arg) {
    return shape_bounded(bind_check_number(L, arg));
}

// Of a surface or a PDF.
static cairo_t *check_cairo(lua_State *L) {
    cairo_t *cairo = bind_test_pdf(L, 1);
    return cairo ? cairo : bind_check_surface(L, 1)->cairo;
}

Baseline bind_check_baseline(lua_State *L, int arg) {
    return (Baseline){check_coordinate(L, arg),     check_coordinate(L, arg + 1), bind_check_clamped(L, arg + 2, 0, 1),
                      check_coordinate(L, arg + 3), check_coordinate(L, arg + 4), 0};
}

static int close_surface(lua_State *L) {
    Surface *surface = luaL_checkudata(L, 1, BIND_SURFACE);
    cairo_destroy(surface->cairo);
    memory_free(surface->pixels);
    *surface = (Surface){0};
    return 0;
}

// surface(width, height) starts transparent.
static int new_surface(lua_State *L) {
    int32_t width = bind_check_range(L, 1, 1, SURFACE_MAX_SIDE), height = bind_check_range(L, 2, 1, SURFACE_MAX_SIDE);
    luaL_argcheck(L, width * height <= SURFACE_MAX_PIXELS, 2, "too many pixels");
    Surface *surface = lua_newuserdatauv(L, sizeof(Surface), 0);
    *surface = (Surface){NULL, memory_zeroed((size_t)width * (size_t)height, sizeof(uint32_t)), width, height};
    luaL_setmetatable(L, BIND_SURFACE);
    if (!surface->pixels) return bind_out_of_memory(L);
    cairo_surface_t *target = cairo_image_surface_create_for_data((uint8_t *)surface->pixels, CAIRO_FORMAT_ARGB32,
                                                                  width, height, width * (int)sizeof(uint32_t));
    surface->cairo = cairo_create(target);
    cairo_surface_destroy(target);
    cairo_set_line_cap(surface->cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(surface->cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_set_tolerance(surface->cairo, CURVE_TOLERANCE);
    if (width >= QUICK_FROM || height >= QUICK_FROM) cairo_set_antialias(surface->cairo, CAIRO_ANTIALIAS_FAST);
    return 1;
}

// surface:path(data, x, y, scale) starts a new path.
int bind_draw_path(lua_State *L) {
    cairo_t *cairo = check_cairo(L);
    Placement placement = {check_coordinate(L, 3), check_coordinate(L, 4), check_coordinate(L, 5)};
    cairo_new_path(cairo);
    luaL_argcheck(L, !shape_read(cairo, luaL_checkstring(L, 2), placement), 2, "bad path data");
    return 0;
}

// path_fault(data) returns the place of the first thing that is not understood, or nil.
static int path_fault(lua_State *L) {
    size_t length = 0;
    const char *text = luaL_checklstring(L, 1, &length), *fault = shape_read(NULL, text, (Placement){0, 0, 1});
    if (!fault && strlen(text) == length) return 0;
    lua_pushinteger(L, (fault ? fault - text : (lua_Integer)strlen(text)) + 1);
    return 1;
}

Lettering bind_check_lettering(lua_State *L, int arg) {
    Lettering lettering = {.family = luaL_checkstring(L, arg + 1),
                           .italic = lua_toboolean(L, arg + 2),
                           .bold = lua_toboolean(L, arg + 3),
                           .spacing = bind_check_clamped(L, arg + 4, 0, 2)};
    lettering.text = luaL_checklstring(L, arg, &lettering.length);
    luaL_argcheck(L, lettering.length <= MAX_TEXT_BYTES, arg, "text too long");
    luaL_argcheck(L, lettering_is_utf8(lettering.family, strlen(lettering.family)), arg + 1, "not UTF-8");
    return lettering;
}

// text_width(text, family, italic, bold, spacing), in ems.
static int text_width(lua_State *L) {
    Lettering lettering = bind_check_lettering(L, 1);
    lua_pushnumber(L, lettering_width(typesetter_shared(), &lettering));
    return 1;
}

// text_is_drawable(text, family, italic, bold, spacing): whether some font has each of its letters.
static int text_is_drawable(lua_State *L) {
    Lettering lettering = bind_check_lettering(L, 1);
    lua_pushboolean(L, lettering_is_drawable(typesetter_shared(), &lettering));
    return 1;
}

// upper_case(text).
static int upper_case(lua_State *L) {
    size_t length = 0;
    const char *text = luaL_checklstring(L, 1, &length);
    luaL_argcheck(L, length <= MAX_TEXT_BYTES && lettering_is_utf8(text, length), 1, "not short UTF-8");
    luaL_Buffer buffer;
    char *out = luaL_buffinitsize(L, &buffer, 3 * length + 1); // no letter grows more than that
    lettering_upper_case(text, out, 3 * length + 1);
    luaL_pushresultsize(&buffer, strlen(out));
    return 1;
}

// surface:text_path(x, y, anchor, size, angle, bend, text, family, italic, bold, spacing) starts a new path.
int bind_draw_text_path(lua_State *L) {
    cairo_t *cairo = check_cairo(L);
    Baseline baseline = bind_check_baseline(L, 2);
    baseline.bend = bind_check_clamped(L, 7, -M_PI, M_PI);
    Lettering lettering = bind_check_lettering(L, 8);
    cairo_new_path(cairo);
    lettering_path(typesetter_shared(), &lettering, &baseline, cairo);
    return 0;
}

cairo_t *bind_check_ink(lua_State *L) {
    cairo_t *cairo = check_cairo(L);
    int32_t color = bind_check_range(L, 2, 0, 0xFFFFFF);
    cairo_set_source_rgba(cairo, (color >> 16) / 255.0, (color >> 8 & 255) / 255.0, (color & 255) / 255.0,
                          bind_check_clamped(L, 3, 0, 1));
    return cairo;
}

// surface:fill(color, opacity) keeps the path.
int bind_draw_fill(lua_State *L) {
    cairo_fill_preserve(bind_check_ink(L));
    return 0;
}

// surface:stroke(color, opacity, width [, dash, gap]) keeps the path.
int bind_draw_stroke(lua_State *L) {
    cairo_t *cairo = bind_check_ink(L);
    cairo_set_line_width(cairo, bind_check_clamped(L, 4, 0, MAX_STROKE));
    double dashes[2] = {0};
    int count = lua_isnoneornil(L, 5) ? 0 : 2;
    for (int i = 0; i < count; i++) dashes[i] = bind_check_clamped(L, 5 + i, i, SHAPE_LIMIT); // no gap under a pixel
    cairo_set_dash(cairo, dashes, count, 0);
    cairo_stroke_preserve(cairo);
    return 0;
}

// surface:clip(x, y, width, height) replaces the last clip.
int bind_draw_clip(lua_State *L) {
    cairo_t *cairo = check_cairo(L);
    cairo_reset_clip(cairo);
    cairo_new_path(cairo);
    cairo_rectangle(cairo, check_coordinate(L, 2), check_coordinate(L, 3), check_coordinate(L, 4),
                    check_coordinate(L, 5));
    cairo_clip(cairo);
    return 0;
}

// surface:stamp(other, x, y) at whole pixels.
static int stamp(lua_State *L) {
    cairo_t *cairo = bind_check_surface(L, 1)->cairo, *other = bind_check_surface(L, 2)->cairo;
    luaL_argcheck(L, other != cairo, 2, "the same surface");
    cairo_set_source_surface(cairo, cairo_get_target(other), round(check_coordinate(L, 3)),
                             round(check_coordinate(L, 4)));
    cairo_paint(cairo);
    cairo_set_source_rgb(cairo, 0, 0, 0); // lets go of the other's pixels
    return 0;
}

static void call_write(void *L, const void *bytes, size_t size) {
    lua_pushvalue(L, 2);
    lua_pushlstring(L, bytes, size);
    lua_call(L, 1, 0);
    bind_check_surface(L, 1); // the call could have closed it
}

// surface:png(write [, comment]) calls `write` with each piece of the file, and closes the surface.
static int png(lua_State *L) {
    Surface *surface = bind_check_surface(L, 1);
    luaL_checktype(L, 2, LUA_TFUNCTION);
    PngPicture picture = {
        .pixels = bind_surface_pixels(L, surface), .width = surface->width, .height = surface->height};
    picture.comment = luaL_optlstring(L, 3, NULL, &picture.comment_size);
    png_write(&picture, lua_newuserdatauv(L, png_work_size(picture.width), 0), (PngSink){call_write, L});
    return close_surface(L);
}

void bind_surface(lua_State *L) {
    static const luaL_Reg methods[] = {{"path", bind_draw_path},
                                       {"text_path", bind_draw_text_path},
                                       {"fill", bind_draw_fill},
                                       {"stroke", bind_draw_stroke},
                                       {"clip", bind_draw_clip},
                                       {"stamp", stamp},
                                       {"png", png},
                                       {"close", close_surface},
                                       {"__gc", close_surface},
                                       {NULL, NULL}};
    static const luaL_Reg functions[] = {{"surface", new_surface},   {"path_fault", path_fault},
                                         {"text_width", text_width}, {"text_is_drawable", text_is_drawable},
                                         {"upper_case", upper_case}, {NULL, NULL}};
    bind_type(L, BIND_SURFACE, methods);
    luaL_setfuncs(L, functions, 0);
}
