// One line of text, shaped by Pango. It is set at one size and scaled, so widths are in proportion.
#ifndef WGSIM_LETTERING_H
#define WGSIM_LETTERING_H

#include <cairo.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *text; // bytes that are not UTF-8 are replaced
    size_t length;
    const char *family;
    bool italic, bold;
    double spacing; // between letters, in ems
} Lettering;

typedef struct {
    double x, y;   // on the baseline
    double anchor; // the share of the text that lies before that point
    double size;   // pixels to the em
    double angle;  // clockwise, in radians
    double bend;   // the angle that the baseline turns through from end to end; positive arches it
} Baseline;

typedef struct Typesetter Typesetter;

// Loads the system's fonts, which takes a while. It lasts as long as the process, and serves one thread.
Typesetter *typesetter_shared(void);

// Whether it is, and holds no NUL.
bool lettering_is_utf8(const char *text, size_t length);

void lettering_upper_case(const char *text, char *out, size_t size);

// In ems.
double lettering_width(Typesetter *typesetter, const Lettering *lettering);

// Whether some font has each of its letters.
bool lettering_is_drawable(Typesetter *typesetter, const Lettering *lettering);

// Makes the outlines the current path. Colour emoji have none, so it paints those at once.
void lettering_path(Typesetter *typesetter, const Lettering *lettering, const Baseline *baseline, cairo_t *cairo);

// Paints it straight and as glyphs, so that a PDF keeps it as text.
void lettering_show(Typesetter *typesetter, const Lettering *lettering, const Baseline *baseline, cairo_t *cairo);

#endif
