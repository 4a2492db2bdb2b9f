// The calls that the surface makes of Cairo. Here cairo.js answers them with a Canvas 2D context.
#ifndef WGSIM_WASM_CAIRO_H
#define WGSIM_WASM_CAIRO_H

// A surface has one context, and both pointers are the address of its pixels.
typedef struct Sheet cairo_t, cairo_surface_t;
typedef int cairo_status_t;

enum { CAIRO_FORMAT_ARGB32 };

cairo_surface_t *cairo_image_surface_create_for_data(unsigned char *pixels, int format, int width, int height, int row);
void cairo_surface_flush(cairo_surface_t *surface);
void cairo_surface_mark_dirty(cairo_surface_t *surface);
void cairo_destroy(cairo_t *cairo);
cairo_status_t cairo_status(cairo_t *cairo);

#define cairo_create(surface) (surface)
#define cairo_get_target(cairo) (cairo)
#define cairo_surface_destroy(surface) (void)0
#define cairo_status_to_string(status) "there is no canvas of this size here. Try a smaller picture"

// Lines are always round, and the canvas chooses its own quality.
#define cairo_set_line_cap(cairo, cap) (void)0
#define cairo_set_line_join(cairo, join) (void)0
#define cairo_set_tolerance(cairo, tolerance) (void)(tolerance)
#define cairo_set_antialias(cairo, antialias) (void)0

void cairo_new_path(cairo_t *cairo);
void cairo_move_to(cairo_t *cairo, double x, double y);
void cairo_line_to(cairo_t *cairo, double x, double y);
void cairo_curve_to(cairo_t *cairo, double x1, double y1, double x2, double y2, double x, double y);
void cairo_close_path(cairo_t *cairo);
void cairo_rectangle(cairo_t *cairo, double x, double y, double width, double height);
void cairo_get_current_point(cairo_t *cairo, double *x, double *y);

void cairo_set_source_rgba(cairo_t *cairo, double red, double green, double blue, double alpha);
#define cairo_set_source_rgb(cairo, red, green, blue) (void)0 // only used to let go of a stamp
void cairo_set_source_surface(cairo_t *cairo, cairo_surface_t *surface, double x, double y);
void cairo_set_line_width(cairo_t *cairo, double width);
void cairo_set_dash(cairo_t *cairo, const double *dashes, int count, double offset);

void cairo_fill_preserve(cairo_t *cairo);
void cairo_stroke_preserve(cairo_t *cairo);
void cairo_paint(cairo_t *cairo);
void cairo_reset_clip(cairo_t *cairo);
void cairo_clip(cairo_t *cairo);

#endif
