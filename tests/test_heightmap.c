#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glob.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/rng.h"
#include "media/heightmap.h"

static char path[] = "/tmp/wgsim-heightmap-XXXXXX";

// An orientation of 0 writes no EXIF.
static void write_grey(const uint8_t *pixels, int width, int height, bool interlaced, uint8_t orientation) {
    FILE *file = fopen(path, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop header = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, header, (uint32_t)width, (uint32_t)height, 8, PNG_COLOR_TYPE_GRAY, interlaced, 0, 0);
    uint8_t exif[26] = {'M', 'M', 0, 42, 0, 0, 0, 8, 0, 1, 0x01, 0x12, 0, 3, 0, 0, 0, 1, 0, orientation};
    if (orientation) png_set_eXIf_1(png, header, sizeof exif, exif);
    png_write_info(png, header);
    for (int passes = png_set_interlace_handling(png); passes > 0; passes--) {
        for (int y = 0; y < height; y++) png_write_row(png, pixels + y * width);
    }
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &header);
    fclose(file);
}

// The model cuts every pixel into so many pieces that no piece straddles two hexes.
static double brick_mean(const uint8_t *pixels, int width, int height, const Grid *grid, int cell) {
    int x = cell % grid->width, y = cell / grid->width, halves = 2 * grid->width + (!grid->wrap && grid->height > 1);
    double sum = 0;
    for (int down = y * height; down < (y + 1) * height; down++) {
        for (int across = (2 * x + y % 2) * width; across < (2 * x + 2 + y % 2) * width; across++) {
            int pixel = pixels[down / grid->height * width + across / halves % width];
            sum += 257.0 * pixel;
        }
    }
    return sum / (2.0 * width * height);
}

// EXIF names the side of the picture where the first stored row lies, and then that of the first column.
static void store(const uint8_t *pixels, int width, int height, int orientation, bool interlaced) {
    static const char *const SIDES[] = {"tl", "tl", "tr", "br", "bl", "lt", "rt", "rb", "lb", "tl"};
    const char *sides = SIDES[orientation];
    bool turned = strchr("lr", sides[0]);
    int columns = turned ? height : width;
    uint8_t stored[400];
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const int from[] = {['t'] = y, ['b'] = height - 1 - y, ['l'] = x, ['r'] = width - 1 - x};
            stored[from[(int)sides[0]] * columns + from[(int)sides[1]]] = pixels[y * width + x];
        }
    }
    write_grey(stored, columns, turned ? width : height, interlaced, (uint8_t)orientation);
}

static void averages_by_area_at_any_ratio_and_orientation(void **state) {
    (void)state;
    Rng rng = {7};
    for (int round = 0; round < 800; round++) {
        int width = 1 + (int)rng_below(&rng, 20), height = 1 + (int)rng_below(&rng, 20);
        Grid grid = {1 + (int)rng_below(&rng, 12), 1 + (int)rng_below(&rng, 12), 0, round & 1};
        grid.count = grid.width * grid.height;
        uint8_t pixels[400];
        for (int i = 0; i < width * height; i++) pixels[i] = (uint8_t)rng_next(&rng);
        store(pixels, width, height, round / 4 % 10, round & 2);
        float values[144];
        HeightmapInfo info;
        assert_true(heightmap_read(path, &grid, (float *[HEIGHTMAP_PLANES]){values}, NULL, &info));
        assert_true(info.width == width && info.height == height);
        for (int cell = 0; cell < grid.count; cell++) {
            assert_true(values[cell] == (float)brick_mean(pixels, width, height, &grid, cell));
        }
    }
}

static void measures_a_floor_of_any_grey(void **state) {
    (void)state;
    enum { WIDTH = 19, HEIGHT = 17, CELLS = 7 * 5 };
    Grid grid = {7, 5, CELLS, false};
    Rng rng = {7};
    for (int floor = 1; floor < 250; floor += 31) {
        uint8_t pixels[WIDTH * HEIGHT], sea[WIDTH * HEIGHT];
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            int rise = i % 40 == 0 ? -1 : (int)rng_below(&rng, 2) * (1 + (int)rng_below(&rng, 5));
            pixels[i] = (uint8_t)(floor + rise);
            sea[i] = rise <= 0 ? 255 : 0;
        }
        store(pixels, WIDTH, HEIGHT, floor % 9, floor & 1);
        float shares[CELLS];
        HeightmapInfo info;
        assert_true(heightmap_read(path, &grid, (float *[HEIGHTMAP_PLANES]){[HEIGHTMAP_FLOOR] = shares}, NULL, &info));
        assert_int_equal(info.floor, floor * 257);
        for (int cell = 0; cell < CELLS; cell++) {
            assert_true(shares[cell] == (float)brick_mean(sea, WIDTH, HEIGHT, &grid, cell));
        }
    }
}

static void expect_refusal(const char *file, const char *cause) {
    Grid grid = {1, 1, 1, false};
    float value;
    HeightmapInfo info;
    assert_false(heightmap_read(file, &grid, (float *[HEIGHTMAP_PLANES]){&value}, NULL, &info));
    assert_non_null(strstr(info.error, cause));
}

static void overwrite(long place) {
    FILE *file = fopen(path, "r+b");
    fseek(file, place, SEEK_SET);
    fputs("oops", file);
    fclose(file);
}

static void names_the_cause_of_a_failure(void **state) {
    (void)state;
    static const uint8_t black[HEIGHTMAP_MAX_SIDE + 1];
    expect_refusal("no/such.png", "no such file");
    write_grey(black, HEIGHTMAP_MAX_SIDE + 1, 1, false, 0);
    expect_refusal(path, "16385x1");
    write_grey(black, 100, 100, false, 0);
    overwrite(45);
    expect_refusal(path, "damaged");
    write_grey(black, 100, 100, false, 0);
    assert_int_equal(truncate(path, 50), 0);
    expect_refusal(path, "cut short");
    overwrite(0);
    expect_refusal(path, "not a PNG");
}

static void expect_same(const char *a, const char *b) {
    enum { WIDTH = 37, HEIGHT = 29 };
    Grid grid = {WIDTH, HEIGHT, WIDTH * HEIGHT, false};
    float first[WIDTH * HEIGHT], second[WIDTH * HEIGHT];
    HeightmapInfo one, other;
    assert_true(heightmap_read(a, &grid, (float *[HEIGHTMAP_PLANES]){first}, NULL, &one));
    assert_true(heightmap_read(b, &grid, (float *[HEIGHTMAP_PLANES]){second}, NULL, &other));
    assert_memory_equal(first, second, sizeof first);
    assert_true(one.all.low == other.all.low && one.all.high == other.all.high && one.colored == other.colored);
}

static void reads_every_encoding_alike(void **state) {
    (void)state;
    glob_t suite;
    if (glob("../shared/data/pngsuite/basn*.png", 0, NULL, &suite)) {
        print_message("skipped: ../shared/data is absent\n");
        skip();
    }
    char other[200];
    for (size_t i = 0; i < suite.gl_pathc; i++) {
        snprintf(other, sizeof other, "%s", suite.gl_pathv[i]);
        strstr(other, "basn")[3] = 'i';
        expect_same(suite.gl_pathv[i], other);
    }
    globfree(&suite);
    const char *variants[] = {"grey16_gdal", "grey8_adam7", "palette_shuffled", "rgb8", "rgba8_clear_sea"};
    for (size_t i = 0; i < sizeof variants / sizeof *variants; i++) {
        snprintf(other, sizeof other, "../shared/data/heightmaps/britain_%s.png", variants[i]);
        expect_same("../shared/data/heightmaps/britain.png", other);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(averages_by_area_at_any_ratio_and_orientation),
        cmocka_unit_test(measures_a_floor_of_any_grey),
        cmocka_unit_test(names_the_cause_of_a_failure),
        cmocka_unit_test(reads_every_encoding_alike),
    };
    close(mkstemp(path));
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    unlink(path);
    return failures;
}
