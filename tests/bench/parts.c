// Times our PNG framing, rasteriser and queue against what a library, or a plain heap, would do in their place.
// usage: parts MAP.png. Prints a line for each: its name, our CPU seconds, and the other side's.
#include <cairo.h>
#include <png.h>
#include <string.h>

#include "core/queue.h"
#include "media/png_write.h"
#include "media/raster.h"
#include "plain_grid.h"

static uint32_t scrambled(uint32_t value) {
    value = (value ^ value >> 15) * 0x2C1B3C6Du;
    return (value ^ value >> 12) * 0x297A2D39u >> 8;
}

static void discard(png_structp png, png_bytep bytes, size_t count) {
    (void)png, (void)bytes, (void)count;
}

// libpng gets the same filter as ours, and its quickest level.
static double with_libpng(const uint32_t *pixels, int width, int height) {
    double began = cpu_seconds();
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, NULL, discard, NULL);
    png_set_IHDR(png, info, width, height, 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE, 0, 0);
    png_set_filter(png, 0, PNG_FILTER_UP);
    png_set_compression_level(png, 1);
    png_write_info(png, info);
    png_set_filler(png, 0, PNG_FILLER_AFTER);
    for (int y = 0; y < height; y++) png_write_row(png, (png_const_bytep)(pixels + (size_t)y * width));
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    return cpu_seconds() - began;
}

static void ignore(void *context, const void *bytes, size_t size) {
    (void)context, (void)bytes, (void)size;
}

static void time_png(uint32_t *pixels, int width, int height) {
    double theirs = with_libpng(pixels, width, height), began = cpu_seconds();
    void *work = zeroed(png_work_size(width), 1);
    png_write(&(PngPicture){.pixels = pixels, .width = width, .height = height}, work, (PngSink){ignore, NULL});
    printf("png %f %f\n", cpu_seconds() - began, theirs);
    free(work);
}

static void set_corner(cairo_pattern_t *mesh, int corner, int32_t color) {
    cairo_mesh_pattern_set_corner_color_rgb(mesh, corner, (color >> 16) / 255.0, (color >> 8 & 255) / 255.0,
                                            (color & 255) / 255.0);
}

// Cairo's only way to blend between the centres of hexes is a mesh. This one has neither grain nor deformed edges.
static double with_cairo(cairo_surface_t *surface, const Lattice *lattice, const int32_t *colors) {
    static const int corners[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    double began = cpu_seconds();
    cairo_pattern_t *mesh = cairo_pattern_create_mesh();
    for (int cell = 0; cell < columns * (rows - 1); cell++) {
        cairo_mesh_pattern_begin_patch(mesh);
        for (int corner = 0; corner < 4; corner++) {
            int x = cell % columns + corners[corner][0], y = cell / columns + corners[corner][1];
            Point center = lattice_center(lattice, x, y);
            cairo_mesh_pattern_line_to(mesh, center.x, center.y);
            set_corner(mesh, corner, colors[lattice_cell(lattice, x, y)]);
        }
        cairo_mesh_pattern_end_patch(mesh);
    }
    cairo_t *cairo = cairo_create(surface);
    cairo_set_source(cairo, mesh);
    cairo_paint(cairo);
    cairo_destroy(cairo);
    cairo_pattern_destroy(mesh);
    return cpu_seconds() - began;
}

static void time_raster(cairo_surface_t *surface, uint32_t *pixels, int width, int height) {
    columns = 128, rows = 80;
    Grid grid = {columns, rows, columns * rows, true};
    Lattice lattice = lattice_make(&grid, 1, 0, 0, width, height);
    int32_t *colors = zeroed(grid.count, sizeof *colors);
    for (int cell = 0; cell < grid.count; cell++) colors[cell] = (int32_t)scrambled(cell);
    double theirs = with_cairo(surface, &lattice, colors), began = cpu_seconds();
    Run **runs = raster_locate(&lattice, NULL);
    if (!runs) abort();
    if (!raster_fill(&(Raster){&lattice, runs, pixels, width, NULL}, &(Fill){.colors = colors, .blend = 1})) abort();
    printf("raster %f %f\n", cpu_seconds() - began, theirs);
    free(colors);
    raster_free_runs(&lattice, runs);
}

// Dijkstra's search over a million hexes of random cost, from 100 sources.
static double search(bool with_buckets) {
    columns = 1280, rows = 800;
    int count = columns * rows;
    bool *reached = zeroed(count, sizeof *reached);
    double began = cpu_seconds();
    Queue queue;
    if (!queue_open(&queue, count)) abort();
    for (uint32_t source = 0; source < 100; source++) heap_push(&queue.lowest, (HeapKey){0, scrambled(source) % count});
    while ((!with_buckets || queue_refill(&queue)) && queue.lowest.count > 0) {
        HeapKey key = heap_pop(&queue.lowest);
        double total = 0;
        memcpy(&total, &key.major, sizeof total);
        for (int side = 0; side < 6; side++) {
            int next = next_to((int)key.minor % columns, (int)key.minor / columns, side);
            if (next < 0 || reached[next]) continue;
            reached[next] = true;
            double further = total + 1 + scrambled(next) % 100;
            HeapKey found = {0, next};
            memcpy(&found.major, &further, sizeof further);
            if (!(with_buckets ? queue_push(&queue, found) : heap_push(&queue.lowest, found))) abort();
        }
    }
    queue_free(&queue);
    free(reached);
    return cpu_seconds() - began;
}

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    cairo_surface_t *surface = cairo_image_surface_create_from_png(argv[1]);
    if (cairo_surface_status(surface)) return 1;
    int width = cairo_image_surface_get_width(surface), height = cairo_image_surface_get_height(surface);
    uint32_t *pixels = (uint32_t *)cairo_image_surface_get_data(surface);
    time_png(pixels, width, height);
    time_raster(surface, pixels, width, height);
    double ours = search(true);
    printf("queue %f %f\n", ours, search(false));
    cairo_surface_destroy(surface);
    return 0;
}
