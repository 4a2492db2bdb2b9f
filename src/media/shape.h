// SVG path data, limited to the absolute commands M, L, Q, C and Z: reading it into Cairo, and writing it.
#ifndef WGSIM_SHAPE_H
#define WGSIM_SHAPE_H

#include <cairo.h>
#include <stddef.h>

#include "media/trace.h"

// Coordinates stop here, well inside Cairo's fixed-point range.
enum { SHAPE_LIMIT = 30000 };
double shape_bounded(double value);

typedef struct {
    double x, y, scale;
} Placement;

// Adds the path to `cairo`, or only checks it if that is NULL. Returns NULL, or where the text stops making sense.
const char *shape_read(cairo_t *cairo, const char *text, Placement placement);

enum { SHAPE_POINT_SIZE = 32 };

// Writes one point to a tenth of a pixel, and returns its length.
size_t shape_write(char out[SHAPE_POINT_SIZE], PenStroke stroke, Point point);

#endif
