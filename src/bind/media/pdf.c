// A document of vector pages, whose text stays text.
#include <cairo-pdf.h>
#include <glib.h>
#include <string.h>

#include "bind/media/media.h"
#include "core/memory.h"

// In points. PDF readers take no larger page.
enum { MAX_PAGE_SIDE = 14400 };

// The clock would make every run's bytes differ.
static const char CREATED[] = "2000-01-01T00:00:00Z";

// The file is gathered here, because an error in a Lua writer could not pass through Cairo.
typedef struct {
    cairo_t *cairo; // NULL once it is closed
    char *bytes;
    size_t size, capacity;
    int pages;
} Pdf;

cairo_t *bind_test_pdf(lua_State *L, int arg) {
    Pdf *pdf = luaL_testudata(L, arg, BIND_PDF);
    return pdf ? pdf->cairo : NULL;
}

static Pdf *check_pdf(lua_State *L) {
    Pdf *pdf = luaL_checkudata(L, 1, BIND_PDF);
    if (!pdf->cairo) luaL_error(L, "the document is already finished");
    return pdf;
}

static const char *check_utf8(lua_State *L, int arg) {
    const char *text = luaL_checkstring(L, arg);
    luaL_argcheck(L, g_utf8_validate(text, -1, NULL), arg, "not UTF-8");
    return text;
}

static cairo_status_t append(void *closure, const unsigned char *bytes, unsigned int size) {
    Pdf *pdf = closure;
    if (size == 0) return CAIRO_STATUS_SUCCESS;
    if (size > pdf->capacity - pdf->size) {
        size_t capacity = 2 * (pdf->size + size);
        char *larger = memory_zeroed(capacity, 1);
        if (!larger) return CAIRO_STATUS_NO_MEMORY;
        if (pdf->bytes) memcpy(larger, pdf->bytes, pdf->size);
        memory_free(pdf->bytes);
        pdf->bytes = larger;
        pdf->capacity = capacity;
    }
    memcpy(pdf->bytes + pdf->size, bytes, size);
    pdf->size += size;
    return CAIRO_STATUS_SUCCESS;
}

static int close_pdf(lua_State *L) {
    Pdf *pdf = luaL_checkudata(L, 1, BIND_PDF);
    cairo_destroy(pdf->cairo); // this may still append
    memory_free(pdf->bytes);
    *pdf = (Pdf){0};
    return 0;
}

// pdf(width, height, title), in points.
static int new_pdf(lua_State *L) {
    double width = bind_check_clamped(L, 1, 3, MAX_PAGE_SIDE), height = bind_check_clamped(L, 2, 3, MAX_PAGE_SIDE);
    const char *title = check_utf8(L, 3);
    Pdf *pdf = lua_newuserdatauv(L, sizeof(Pdf), 0);
    *pdf = (Pdf){0};
    luaL_setmetatable(L, BIND_PDF);
    cairo_surface_t *target = cairo_pdf_surface_create_for_stream(append, pdf, width, height);
    cairo_pdf_surface_set_metadata(target, CAIRO_PDF_METADATA_TITLE, title);
    cairo_pdf_surface_set_metadata(target, CAIRO_PDF_METADATA_CREATE_DATE, CREATED);
    pdf->cairo = cairo_create(target);
    cairo_surface_destroy(target);
    cairo_set_line_cap(pdf->cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(pdf->cairo, CAIRO_LINE_JOIN_ROUND);
    return 1;
}

// pdf:page(bookmark) begins a page, the first one too.
static int page(lua_State *L) {
    Pdf *pdf = check_pdf(L);
    const char *bookmark = check_utf8(L, 2);
    if (pdf->pages++ > 0) cairo_show_page(pdf->cairo);
    char link[32];
    g_snprintf(link, sizeof link, "page=%d", pdf->pages);
    cairo_pdf_surface_add_outline(cairo_get_target(pdf->cairo), CAIRO_PDF_OUTLINE_ROOT, bookmark, link, 0);
    return 0;
}

// pdf:text(color, opacity, x, y, anchor, size, angle, text, family, italic, bold, spacing).
static int text(lua_State *L) {
    check_pdf(L);
    cairo_t *cairo = bind_check_ink(L);
    Baseline baseline = bind_check_baseline(L, 4);
    Lettering lettering = bind_check_lettering(L, 9);
    lettering_show(typesetter_shared(), &lettering, &baseline, cairo);
    return 0;
}

// pdf:finish(keywords) returns the file, and closes the document.
static int finish(lua_State *L) {
    Pdf *pdf = check_pdf(L);
    cairo_surface_t *target = cairo_get_target(pdf->cairo);
    cairo_pdf_surface_set_metadata(target, CAIRO_PDF_METADATA_KEYWORDS, check_utf8(L, 2));
    cairo_show_page(pdf->cairo);
    cairo_surface_finish(target);
    cairo_status_t status = cairo_status(pdf->cairo) ? cairo_status(pdf->cairo) : cairo_surface_status(target);
    if (!status) lua_pushlstring(L, pdf->bytes, pdf->size);
    close_pdf(L);
    if (status == CAIRO_STATUS_NO_MEMORY) return bind_out_of_memory(L);
    return status ? luaL_error(L, "drawing failed: %s", cairo_status_to_string(status)) : 1;
}

void bind_pdf(lua_State *L) {
    static const luaL_Reg methods[] = {{"path", bind_draw_path}, {"text_path", bind_draw_text_path},
                                       {"fill", bind_draw_fill}, {"stroke", bind_draw_stroke},
                                       {"clip", bind_draw_clip}, {"page", page},
                                       {"text", text},           {"finish", finish},
                                       {"__gc", close_pdf},      {NULL, NULL}};
    static const luaL_Reg functions[] = {{"pdf", new_pdf}, {NULL, NULL}};
    bind_type(L, BIND_PDF, methods);
    luaL_setfuncs(L, functions, 0);
}
