// Takes Pango's place, and hands the text to lettering.js.
#include "media/lettering.h"

double canvas_set_text(const char *text, size_t length, const char *family, bool italic, bool bold, double spacing);
void canvas_text_path(cairo_t *cairo, double x, double y, double anchor, double size, double angle, double bend);

Typesetter *typesetter_shared(void) {
    return NULL;
}

double lettering_width(Typesetter *typesetter, const Lettering *lettering) {
    (void)typesetter;
    return canvas_set_text(lettering->text, lettering->length, lettering->family, lettering->italic, lettering->bold,
                           lettering->spacing);
}

// A canvas does not tell which letters its fonts lack.
bool lettering_is_drawable(Typesetter *typesetter, const Lettering *lettering) {
    (void)typesetter, (void)lettering;
    return true;
}

void lettering_path(Typesetter *typesetter, const Lettering *lettering, const Baseline *baseline, cairo_t *cairo) {
    lettering_width(typesetter, lettering);
    canvas_text_path(cairo, baseline->x, baseline->y, baseline->anchor, baseline->size, baseline->angle,
                     baseline->bend);
}
