#include "media/lettering.h"

#include <math.h>
#include <pango/pangocairo.h>

#include "core/exact_math.h"
#include "media/shape.h"

enum { EM = 256 };

struct Typesetter {
    cairo_t *scratch;
    PangoLayout *layout;
};

Typesetter *typesetter_shared(void) {
    static Typesetter shared;
    if (shared.layout) return &shared;
    // Unbounded, because Cairo drops the glyphs that lie far outside a surface.
    cairo_surface_t *surface = cairo_recording_surface_create(CAIRO_CONTENT_ALPHA, NULL);
    shared.scratch = cairo_create(surface);
    cairo_surface_destroy(surface);
    PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    // The user's locale would otherwise choose among letter forms.
    pango_context_set_language(context, pango_language_from_string("en"));
    shared.layout = pango_layout_new(context);
    pango_layout_set_single_paragraph_mode(shared.layout, TRUE);
    g_object_unref(context);
    return &shared;
}

double lettering_width(Typesetter *typesetter, const Lettering *lettering) {
    PangoFontDescription *font = pango_font_description_new();
    pango_font_description_set_family(font, lettering->family);
    pango_font_description_set_style(font, lettering->italic ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL);
    pango_font_description_set_weight(font, lettering->bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_font_description_set_absolute_size(font, EM * PANGO_SCALE);
    pango_layout_set_font_description(typesetter->layout, font);
    pango_font_description_free(font);

    PangoAttrList *attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_letter_spacing_new((int)(lettering->spacing * EM * PANGO_SCALE)));
    pango_attr_list_insert(attributes, pango_attr_font_features_new("lnum")); // an old-style 1 reads as I
    pango_layout_set_attributes(typesetter->layout, attributes);
    pango_attr_list_unref(attributes);

    char *text = g_utf8_make_valid(lettering->text, (gssize)lettering->length);
    pango_layout_set_text(typesetter->layout, text, -1);
    g_free(text);
    int width = 0;
    pango_layout_get_size(typesetter->layout, &width, NULL);
    return (double)width / (EM * PANGO_SCALE);
}

// Moves the points from the straight line that they were set on to the baseline.
static void lay_along(cairo_path_t *path, const Baseline *baseline, double width) {
    double cosine = exact_cos(baseline->angle), sine = exact_sin(baseline->angle);
    double radius = fabs(baseline->bend) > 1e-3 && width > 0 ? width / baseline->bend : 0;
    for (int i = 0; i < path->num_data; i += path->data[i].header.length) {
        for (int j = 1; j < path->data[i].header.length; j++) {
            cairo_path_data_t *data = &path->data[i + j];
            double x = data->point.x / EM - width * baseline->anchor, y = data->point.y / EM;
            if (radius != 0) {
                double turn = x / radius, arm = radius - y;
                x = arm * exact_sin(turn);
                y = radius - arm * exact_cos(turn);
            }
            data->point.x = shape_bounded(baseline->x + (x * cosine - y * sine) * baseline->size);
            data->point.y = shape_bounded(baseline->y + (x * sine + y * cosine) * baseline->size);
        }
    }
}

void lettering_path(Typesetter *typesetter, const Lettering *lettering, const Baseline *baseline, cairo_t *cairo) {
    double width = lettering_width(typesetter, lettering);
    cairo_new_path(typesetter->scratch);
    cairo_move_to(typesetter->scratch, 0, 0);
    pango_cairo_layout_line_path(typesetter->scratch, pango_layout_get_line_readonly(typesetter->layout, 0));
    cairo_path_t *path = cairo_copy_path(typesetter->scratch);
    lay_along(path, baseline, width);
    cairo_append_path(cairo, path);
    cairo_path_destroy(path);
}
