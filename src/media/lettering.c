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
    pango_context_set_base_dir(context, PANGO_DIRECTION_LTR); // for where the text does not decide it
    shared.layout = pango_layout_new(context);
    pango_layout_set_single_paragraph_mode(shared.layout, TRUE);
    g_object_unref(context);
    return &shared;
}

bool lettering_is_utf8(const char *text, size_t length) {
    return g_utf8_validate(text, (gssize)length, NULL);
}

void lettering_upper_case(const char *text, char *out, size_t size) {
    char *upper = g_utf8_strup(text, -1);
    g_strlcpy(out, upper, size);
    g_free(upper);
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

bool lettering_is_drawable(Typesetter *typesetter, const Lettering *lettering) {
    lettering_width(typesetter, lettering);
    return pango_layout_get_unknown_glyphs_count(typesetter->layout) == 0;
}

// Takes points from the straight line that the text was set on to the baseline.
typedef struct {
    const Baseline *baseline;
    double width, cosine, sine;
    double radius; // of the bend, or 0
} Track;

static void lay_point(const Track *track, double *point_x, double *point_y) {
    const Baseline *baseline = track->baseline;
    double x = *point_x / EM - track->width * baseline->anchor, y = *point_y / EM;
    if (track->radius != 0) {
        double turn = x / track->radius, arm = track->radius - y;
        x = arm * exact_sin(turn);
        y = track->radius - arm * exact_cos(turn);
    }
    *point_x = shape_bounded(baseline->x + (x * track->cosine - y * track->sine) * baseline->size);
    *point_y = shape_bounded(baseline->y + (x * track->sine + y * track->cosine) * baseline->size);
}

static bool is_colored(const PangoGlyphString *glyphs) {
    for (int i = 0; i < glyphs->num_glyphs; i++) {
        if (glyphs->glyphs[i].attr.is_color) return true;
    }
    return false;
}

// Cairo would outline each pixel of the font's bitmap, and take minutes to stroke them.
static void paint_run(const Track *track, const PangoGlyphItem *run, double x, cairo_t *cairo) {
    double y = 0, scale = track->baseline->size / EM;
    if (track->baseline->size < 1) return;
    lay_point(track, &x, &y);
    cairo_save(cairo);
    cairo_translate(cairo, x, y);
    cairo_rotate(cairo, track->baseline->angle);
    cairo_scale(cairo, scale, scale);
    cairo_move_to(cairo, 0, 0);
    cairo_set_source_rgb(cairo, 0, 0, 0);
    pango_cairo_show_glyph_string(cairo, run->item->analysis.font, run->glyphs);
    cairo_new_path(cairo);
    cairo_restore(cairo);
}

void lettering_path(Typesetter *typesetter, const Lettering *lettering, const Baseline *baseline, cairo_t *cairo) {
    double width = lettering_width(typesetter, lettering), x = 0;
    double radius = fabs(baseline->bend) > 1e-3 && width > 0 ? width / baseline->bend : 0;
    Track track = {baseline, width, exact_cos(baseline->angle), exact_sin(baseline->angle), radius};
    cairo_new_path(typesetter->scratch);
    for (GSList *runs = pango_layout_get_line_readonly(typesetter->layout, 0)->runs; runs; runs = runs->next) {
        const PangoGlyphItem *run = runs->data;
        if (is_colored(run->glyphs)) {
            paint_run(&track, run, x, cairo);
        } else {
            cairo_move_to(typesetter->scratch, x, 0);
            pango_cairo_glyph_string_path(typesetter->scratch, run->item->analysis.font, run->glyphs);
        }
        x += (double)pango_glyph_string_get_width(run->glyphs) / PANGO_SCALE;
    }
    cairo_path_t *path = cairo_copy_path(typesetter->scratch);
    for (int i = 0; i < path->num_data; i += path->data[i].header.length) {
        for (int j = 1; j < path->data[i].header.length; j++) {
            lay_point(&track, &path->data[i + j].point.x, &path->data[i + j].point.y);
        }
    }
    cairo_append_path(cairo, path);
    cairo_path_destroy(path);
}

void lettering_show(Typesetter *typesetter, const Lettering *lettering, const Baseline *baseline, cairo_t *cairo) {
    if (baseline->size < 1) return;
    // A line of prose runs from the left, even if it starts with a name that runs from the right.
    pango_layout_set_auto_dir(typesetter->layout, FALSE);
    double width = lettering_width(typesetter, lettering);
    cairo_save(cairo);
    cairo_translate(cairo, baseline->x, baseline->y);
    cairo_rotate(cairo, baseline->angle);
    cairo_scale(cairo, baseline->size / EM, baseline->size / EM);
    cairo_new_path(cairo);
    cairo_move_to(cairo, -width * baseline->anchor * EM, 0);
    pango_cairo_show_layout_line(cairo, pango_layout_get_line_readonly(typesetter->layout, 0));
    cairo_restore(cairo);
    pango_layout_set_auto_dir(typesetter->layout, TRUE);
}
