// Paints the outlines of letters. Cairo's fill and stroke sort and clip every edge, and letters have very many.
#ifndef WGSIM_INK_H
#define WGSIM_INK_H

#include <cairo.h>
#include <stdbool.h>

// Both paint the current path with the current source, keep the path, and return false when out of memory.
// Where contours overlap they must turn the same way, as a font's do.
bool ink_fill(cairo_t *cairo);

// As a stroke with round joins.
bool ink_outline(cairo_t *cairo, float width);

#endif
