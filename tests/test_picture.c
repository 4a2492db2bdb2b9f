#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

#include "core/rng.h"
#include "media/png_write.h"
#include "media/raster.h"
#include "media/shape.h"

enum { HEX_POINTS = GRID_SIDES * SIDE_POINTS };

static void lattice_outline(const Lattice *lattice, int32_t x, int32_t y, Point out[HEX_POINTS]) {
    for (int side = 0; side < GRID_SIDES; side++) {
        Point points[SIDE_POINTS + 1];
        lattice_side(lattice, x, y, side, points);
        for (int i = 0; i < SIDE_POINTS; i++) *out++ = points[i];
    }
}

static Lattice lattice_of(int32_t columns, int32_t rows, bool wrap, uint64_t seed, float hex_width) {
    Grid grid = {columns, rows, columns * rows, wrap};
    return lattice_make(&grid, hash64(seed), 0, 0, (int32_t)(((float)columns + 0.5F) * hex_width),
                        (int32_t)ceilf((float)rows * hex_width * 0.866F));
}

static double cross(Point a, Point b, Point c) {
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}

static void neighbours_share_their_edge_exactly(void **state) {
    (void)state;
    Lattice lattice = lattice_of(9, 7, true, 1, 20);
    for (int32_t cell = 0; cell < 63; cell++) {
        int32_t x = cell % 9, y = cell / 9;
        Point own[HEX_POINTS], other[HEX_POINTS];
        lattice_outline(&lattice, x, y, own);
        for (int side = 0; side < GRID_SIDES; side++) {
            lattice_outline(&lattice, x + GRID_DX[y & 1][side], y + GRID_DY[side], other);
            for (int i = 0; i <= SIDE_POINTS; i++) {
                assert_memory_equal(&own[(side * SIDE_POINTS + i) % HEX_POINTS],
                                    &other[((side + 4) * SIDE_POINTS - i) % HEX_POINTS], sizeof(Point));
            }
        }
    }
}

static void outlines_repeat_across_the_seam(void **state) {
    (void)state;
    Lattice lattice = lattice_of(11, 6, true, 2, 20);
    for (int32_t y = 0; y < 6; y++) {
        Point west[HEX_POINTS], east[HEX_POINTS];
        lattice_outline(&lattice, -1, y, west);
        lattice_outline(&lattice, 10, y, east);
        for (int i = 0; i < HEX_POINTS; i++) {
            assert_float_equal(west[i].x + 11 * lattice.hex_width, east[i].x, 1e-3);
            assert_float_equal(west[i].y, east[i].y, 1e-3);
        }
    }
}

static void outlines_are_deformed_but_never_cross_themselves(void **state) {
    (void)state;
    Lattice lattice = lattice_of(100, 100, true, 3, 20);
    int bent = 0;
    for (int32_t cell = 0; cell < 10000; cell++) {
        Point at[HEX_POINTS + 1];
        lattice_outline(&lattice, cell % 100, cell / 100, at);
        at[HEX_POINTS] = at[0];
        bent += fabs(cross(at[0], at[1], at[2])) > 0.1;
        for (int i = 0; i < HEX_POINTS; i++) {
            for (int j = i + 2; j < HEX_POINTS - (i == 0); j++) {
                assert_false(cross(at[i], at[i + 1], at[j]) * cross(at[i], at[i + 1], at[j + 1]) < 0 &&
                             cross(at[j], at[j + 1], at[i]) * cross(at[j], at[j + 1], at[i + 1]) < 0);
            }
        }
    }
    assert_true(bent > 9000);
}

// The cell under each pixel.
static int32_t *locate(const Lattice *lattice, Pool *pool) {
    int32_t *cells = malloc((size_t)lattice->width * (size_t)lattice->height * sizeof(int32_t));
    Run **bands = raster_locate(lattice, pool);
    for (int32_t band = 0; band < raster_bands(lattice); band++) {
        const Run *run = bands[band];
        for (int32_t row = band * RASTER_BAND; row < raster_band_end(lattice, band); row++) {
            for (int32_t x = 0; x < lattice->width; run++) {
                assert_in_range(run->end, x + 1, lattice->width);
                while (x < run->end) cells[row * lattice->width + x++] = run->cell;
            }
        }
    }
    raster_free_runs(lattice, bands);
    return cells;
}

static bool encloses(const Point *outline, double x, double y) {
    bool inside = false;
    for (int i = 0; i < HEX_POINTS; i++) {
        Point a = outline[i], b = outline[(i + 1) % HEX_POINTS];
        inside ^= (a.y > y) != (b.y > y) && a.x + ((double)b.x - a.x) * (y - a.y) / ((double)b.y - a.y) > x;
    }
    return inside;
}

static void a_hex_has_the_pixels_inside_its_outline(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 6; seed++) {
        Lattice lattice = lattice_of(60, 50, seed % 2, seed, 5.5F + 3 * (float)seed);
        if (seed > 3) lattice_zoom(&lattice, (Window){7, 9, 40, 33});
        int32_t *cells = locate(&lattice, NULL), reach = (int32_t)lattice.hex_width + 2;
        for (int32_t hex = 0; hex < 64 * 54; hex++) {
            int32_t column = hex % 64 - 2, row = hex / 64 - 2;
            Point outline[HEX_POINTS], center = lattice_center(&lattice, column, row);
            lattice_outline(&lattice, column, row, outline);
            for (int32_t i = 0; i < 4 * reach * reach; i++) {
                int32_t x = (int32_t)center.x - reach + i % (2 * reach),
                        y = (int32_t)center.y - reach + i / (2 * reach);
                if (x < 0 || y < 0 || x >= lattice.width || y >= lattice.height) continue;
                if (!encloses(outline, x + 0.5, y + 0.5 + 1e-7)) continue;
                assert_int_equal(cells[y * lattice.width + x], lattice_cell(&lattice, column, row));
            }
        }
        free(cells);
    }
}

static void every_pixel_lies_in_a_hex_and_centres_in_their_own(void **state) {
    (void)state;
    static const float widths[] = {3, 5.5F, 19, 170};
    for (uint64_t seed = 0; seed < 48; seed++) {
        int32_t columns = 1 + (int32_t)(seed % 7), rows = 1 + (int32_t)(seed % 5);
        Lattice lattice = lattice_of(columns, rows, seed % 3 == 0, seed, widths[seed % 4]);
        int32_t *cells = locate(&lattice, NULL);
        for (int32_t i = 0; i < lattice.width * lattice.height; i++) assert_in_range(cells[i], 0, columns * rows - 1);
        for (int32_t cell = 0; cell < columns * rows; cell++) {
            Point center = lattice_center(&lattice, cell % columns, cell / columns);
            assert_int_equal(cells[(int32_t)center.y * lattice.width + (int32_t)center.x], cell);
        }
        free(cells);
    }
}

typedef struct {
    Point points[4096];
    int count, lines;
    double area;
} Record;

static void record(void *context, int32_t key, PenStroke stroke, Point point) {
    (void)key;
    Record *seen = context;
    if (stroke == PEN_MOVE) seen->lines++;
    if (stroke == PEN_LINE) seen->area += cross((Point){0, 0}, seen->points[seen->count - 1], point) / 2;
    seen->points[seen->count++] = point;
}

static void a_ring_has_an_outline_and_a_hole(void **state) {
    (void)state;
    Lattice lattice = lattice_of(7, 7, false, 4, 20);
    int32_t keys[49], ring[GRID_SIDES];
    memset(keys, 0xFF, sizeof keys);
    grid_neighbors(&lattice.grid, 24, ring);
    double area = 0;
    for (int side = 0; side < GRID_SIDES; side++) {
        Point at[HEX_POINTS];
        keys[ring[side]] = 5;
        lattice_outline(&lattice, ring[side] % 7, ring[side] / 7, at);
        for (int i = 0; i < HEX_POINTS; i++) area += cross((Point){0, 0}, at[i], at[(i + 1) % HEX_POINTS]) / 2;
    }
    Record outlines = {0}, edges = {0};
    assert_true(trace_areas(&lattice, keys, TRACE_OUTLINES, (Pen){record, &outlines}));
    assert_int_equal(outlines.lines, 2);
    assert_int_equal(outlines.count, (18 + 6) * SIDE_POINTS + 2);
    assert_float_equal(outlines.area, area, 0.01);
    keys[24] = 0;
    assert_true(trace_areas(&lattice, keys, TRACE_EDGES, (Pen){record, &edges}));
    assert_int_equal(edges.count, HEX_POINTS + 1);
}

static void links_join_up_and_stop_at_the_last_edge(void **state) {
    (void)state;
    Lattice lattice = lattice_of(5, 1, false, 5, 20);
    const int32_t keys[] = {0, 1, 2, 0, 0}, links[] = {1, 2, 3, -1, 99};
    Record seen = {0};
    trace_links(&lattice, keys, links, (Pen){record, &seen});
    Point side[SIDE_POINTS + 1];
    lattice_side(&lattice, 2, 0, 0, side);
    assert_int_equal(seen.count, 5);
    assert_memory_equal(&seen.points[1], &seen.points[2], sizeof(Point));
    assert_memory_equal(&seen.points[4], &side[2], sizeof(Point));
}

static void a_blend_takes_nothing_from_unfilled_hexes(void **state) {
    (void)state;
    Lattice lattice = lattice_of(8, 8, true, 6, 20);
    int32_t colors[64], *cells = locate(&lattice, NULL), count = lattice.width * lattice.height;
    for (int i = 0; i < 64; i++) colors[i] = i % 3 ? -1 : 0x4080FF;
    uint32_t *pixels = calloc((size_t)count, sizeof(uint32_t));
    Run **runs = raster_locate(&lattice, NULL);
    assert_true(raster_fill(&(Raster){&lattice, runs, pixels, lattice.width, NULL}, &(Fill){colors, 1, NULL, NULL}));
    for (int32_t i = 0; i < count; i++) assert_int_equal(pixels[i], colors[cells[i]] < 0 ? 0 : 0xFF4080FF);
    raster_free_runs(&lattice, runs);
    free(cells);
    free(pixels);
}

static double distance_to(const Point *outline, double x, double y) {
    double least = INFINITY;
    for (int i = 0; i < HEX_POINTS; i++) {
        Point a = outline[i], b = outline[(i + 1) % HEX_POINTS];
        double dx = b.x - a.x, dy = b.y - a.y;
        double along = fmin(fmax(((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy), 0), 1);
        least = fmin(least, hypot(x - a.x - along * dx, y - a.y - along * dy));
    }
    return least;
}

static void a_wash_follows_the_distance_on_any_threads(void **state) {
    (void)state;
    Lattice lattice = lattice_of(5, 5, false, 7, 60);
    int32_t colors[25], keys[25] = {[12] = 1}, count = lattice.width * lattice.height;
    for (int i = 0; i < 25; i++) colors[i] = 0xFFFFFF;
    Wash wash = {colors, keys, 10, {0}};
    for (int level = 0; level < WASH_LEVELS; level++) wash.opacity[level] = (uint8_t)level;
    Pool *pool = pool_create(3);
    uint32_t *pixels = calloc(2 * (size_t)count, sizeof(uint32_t));
    Run **runs = raster_locate(&lattice, pool);
    assert_true(raster_wash(&(Raster){&lattice, runs, pixels, lattice.width, NULL}, &wash));
    assert_true(raster_wash(&(Raster){&lattice, runs, pixels + count, lattice.width, pool}, &wash));
    assert_memory_equal(pixels, pixels + count, (size_t)count * sizeof(uint32_t));
    Point outline[HEX_POINTS];
    lattice_outline(&lattice, 2, 2, outline);
    for (int32_t i = 0; i < count; i++) {
        int32_t row = i / lattice.width;
        double expected = fmin(distance_to(outline, i % lattice.width + 0.5, row + 0.5), 10);
        assert_float_equal((pixels[i] & 255) / 25.5, expected, 0.75);
    }
    pool_destroy(pool);
    raster_free_runs(&lattice, runs);
    free(pixels);
}

static void write_to_file(void *file, const void *bytes, size_t size) {
    assert_int_equal(fwrite(bytes, 1, size, file), size);
}

// Returns the encoded pixels, to be freed after reading.
static void *begin_reading(png_image *image, uint32_t *pixels, int32_t width, int32_t height) {
    char *bytes = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&bytes, &size);
    void *work = malloc(png_work_size(width));
    png_write(&(PngPicture){.pixels = pixels, .width = width, .height = height}, work, (PngSink){write_to_file, file});
    free(work);
    assert_int_equal(fclose(file), 0);
    assert_true(png_image_begin_read_from_memory(image, bytes, size));
    return bytes;
}

// Stretches of every length, flat or sloping, and noise in the rows that the encoder does not sample.
static uint32_t stretches(int32_t x, int32_t y) {
    if (y % 5 == 0) return hash_cell((uint64_t)y, (uint32_t)x) & 0xFFFFFF;
    return (hash_cell((uint64_t)y, (uint32_t)(x / (y + 1))) + (uint32_t)(y % 3 * x)) & 0xFFFFFF;
}

static void repeats_and_rare_bytes_are_read_back(void **state) {
    (void)state;
    for (int32_t width = 1; width < 700; width += 1 + width / 3) {
        int32_t height = 300, count = width * height;
        uint32_t *pixels = malloc((size_t)count * sizeof *pixels);
        uint8_t *read = malloc((size_t)count * 3);
        for (int32_t i = 0; i < count; i++) pixels[i] = stretches(i % width, i / width) | 0xFF000000U;
        png_image image = {.version = PNG_IMAGE_VERSION};
        uint8_t *bytes = begin_reading(&image, pixels, width, height);
        assert_true(png_image_finish_read(&image, NULL, read, 0, NULL));
        assert_int_equal(image.warning_or_error, 0);
        for (int32_t i = 0; i < count; i++) {
            const uint8_t *pixel = read + (size_t)i * 3;
            assert_int_equal(pixel[0] << 16 | pixel[1] << 8 | pixel[2], stretches(i % width, i / width));
        }
        free(pixels);
        free(read);
        free(bytes);
    }
}

static void libpng_reads_back_what_is_encoded(void **state) {
    (void)state;
    static const int32_t sizes[][2] = {{1, 1}, {1, 9}, {2, 1}, {33, 17}};
    for (size_t size = 0; size < sizeof sizes / sizeof *sizes; size++) {
        int32_t width = sizes[size][0], height = sizes[size][1];
        uint32_t pixels[33 * 17];
        uint8_t read[33 * 17 * 3];
        for (int32_t i = 0; i < width * height; i++) pixels[i] = hash_cell(size, (uint32_t)i) | 0xFF000000U;
        png_image image = {.version = PNG_IMAGE_VERSION};
        uint8_t *bytes = begin_reading(&image, pixels, width, height);
        assert_true(image.width == (uint32_t)width && image.height == (uint32_t)height);
        assert_true(png_image_finish_read(&image, NULL, read, 0, NULL));
        for (size_t i = 0; i < (size_t)width * (size_t)height; i++) {
            assert_int_equal(read[3 * i] << 16 | read[3 * i + 1] << 8 | read[3 * i + 2],
                             hash_cell(size, (uint32_t)i) & 0xFFFFFF);
        }
        free(bytes);
    }
}

static void noise_with_holes_is_read_back(void **state) {
    (void)state;
    enum { SIDE = 300, COUNT = SIDE * SIDE };
    static uint32_t pixels[COUNT], read[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) pixels[i] = i % 7 ? hash_cell(1, i) | 0xFF000000U : 0;
    png_image image = {.version = PNG_IMAGE_VERSION};
    uint8_t *bytes = begin_reading(&image, pixels, SIDE, SIDE);
    image.format = PNG_FORMAT_BGRA;
    assert_true(png_image_finish_read(&image, NULL, read, 0, NULL));
    assert_memory_equal(read, pixels, sizeof read);
    free(bytes);
}

static void transparency_is_kept(void **state) {
    (void)state;
    uint32_t pixels[] = {0, 0x33330000, 0xFF010203};
    const uint8_t expected[] = {0, 0, 0, 0, 255, 0, 0, 0x33, 1, 2, 3, 255};
    uint8_t read[sizeof expected];
    png_image image = {.version = PNG_IMAGE_VERSION};
    uint8_t *bytes = begin_reading(&image, pixels, 3, 1);
    assert_int_equal(image.format, PNG_FORMAT_RGBA);
    assert_true(png_image_finish_read(&image, NULL, read, 0, NULL));
    assert_memory_equal(read, expected, sizeof expected);
    free(bytes);
}

static void path_data_is_checked_and_written(void **state) {
    (void)state;
    static const char *const good[] = {"", "M1 2", "M 1,2 3 4L-5-6Q1 2 3 4C1 2 3 4 5 6ZM.5 1e2Z", "M1e999 0"};
    static const char *const bad[] = {"L1 2", "M1", "M1 2Z3", "M1 2 l3 4", "Mnan 1", "M0x10 1", "M1 2\"/>", "5"};
    for (size_t i = 0; i < sizeof good / sizeof *good; i++) assert_null(shape_read(NULL, good[i], (Placement){0}));
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) assert_non_null(shape_read(NULL, bad[i], (Placement){0}));
    char text[SHAPE_POINT_SIZE] = {0};
    shape_write(text, PEN_LINE, (Point){-0.26F, 1200.04F});
    assert_string_equal(text, "L-0.3 1200");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(neighbours_share_their_edge_exactly),
        cmocka_unit_test(outlines_repeat_across_the_seam),
        cmocka_unit_test(outlines_are_deformed_but_never_cross_themselves),
        cmocka_unit_test(every_pixel_lies_in_a_hex_and_centres_in_their_own),
        cmocka_unit_test(a_ring_has_an_outline_and_a_hole),
        cmocka_unit_test(links_join_up_and_stop_at_the_last_edge),
        cmocka_unit_test(a_blend_takes_nothing_from_unfilled_hexes),
        cmocka_unit_test(a_wash_follows_the_distance_on_any_threads),
        cmocka_unit_test(a_hex_has_the_pixels_inside_its_outline),
        cmocka_unit_test(repeats_and_rare_bytes_are_read_back),
        cmocka_unit_test(libpng_reads_back_what_is_encoded),
        cmocka_unit_test(noise_with_holes_is_read_back),
        cmocka_unit_test(transparency_is_kept),
        cmocka_unit_test(path_data_is_checked_and_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
