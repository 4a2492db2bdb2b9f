// Each hex is taken as a brick of the same area. All sums are whole numbers, so that neither the order of the rows
// nor the bit depth changes a result.
#include "media/heightmap.h"

#include <errno.h>
#include <png.h>
#include <stdio.h>
#include <string.h>

#include "core/memory.h"

enum { GREYS = 65536, SIGNATURE_BYTES = 8 };

typedef struct {
    FILE *file;
    png_structp png;
    png_infop header;
    HeightmapInfo *info;
    const Grid *grid;
    uint8_t *bytes;  // one row as libpng gives it
    uint32_t *greys; // one row at full width, 0 where this pass has no pixel
    uint64_t *left;  // the sum of the greys before each pixel
    uint64_t *sums;  // per hex
    bool *seen;      // per grey
} Reader;

static void on_error(png_structp png, png_const_charp cause) {
    HeightmapInfo *info = png_get_error_ptr(png);
    if (!info->error[0]) snprintf(info->error, sizeof info->error, "the PNG is damaged (%s)", cause);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp text) {
    (void)png;
    (void)text;
}

static bool refuse(HeightmapInfo *info, const char *cause) {
    snprintf(info->error, sizeof info->error, "%s", cause);
    return false;
}

static void read_bytes(png_structp png, png_bytep bytes, size_t count) {
    Reader *reader = png_get_io_ptr(png);
    if (fread(bytes, 1, count, reader->file) == count) return;
    refuse(reader->info, ferror(reader->file) ? strerror(errno) : "the PNG is cut short");
    png_error(png, "");
}

static bool open_file(Reader *reader, const char *path) {
    uint8_t signature[SIGNATURE_BYTES];
    reader->file = fopen(path, "rb");
    if (!reader->file) return refuse(reader->info, errno == ENOENT ? "there is no such file" : strerror(errno));
    size_t got = fread(signature, 1, sizeof signature, reader->file);
    if (ferror(reader->file)) return refuse(reader->info, strerror(errno));
    if (got == 0) return refuse(reader->info, "the file is empty, not a PNG");
    if (png_sig_cmp(signature, 0, got)) return refuse(reader->info, "the file is not a PNG");
    reader->png = png_create_read_struct(PNG_LIBPNG_VER_STRING, reader->info, on_error, on_warning);
    if (reader->png) reader->header = png_create_info_struct(reader->png);
    return reader->header || refuse(reader->info, "not enough memory");
}

static bool read_header(Reader *reader) {
    HeightmapInfo *info = reader->info;
    png_set_read_fn(reader->png, reader, read_bytes);
    png_set_sig_bytes(reader->png, SIGNATURE_BYTES);
    png_set_user_limits(reader->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); // our own message is clearer
    png_read_info(reader->png, reader->header);
    info->width = (int32_t)png_get_image_width(reader->png, reader->header);
    info->height = (int32_t)png_get_image_height(reader->png, reader->header);
    bool palette = png_get_color_type(reader->png, reader->header) == PNG_COLOR_TYPE_PALETTE;
    info->full_scale = palette ? UINT8_MAX : (1 << png_get_bit_depth(reader->png, reader->header)) - 1;
    if (info->width <= HEIGHTMAP_MAX_SIDE && info->height <= HEIGHTMAP_MAX_SIDE) return true;
    snprintf(info->error, sizeof info->error, "the picture is %dx%d, over the limit of 16,384 pixels a side",
             info->width, info->height);
    return false;
}

static uint32_t sample(const uint8_t *pixel, int channel, bool wide) {
    return wide ? (uint32_t)pixel[2 * channel] << 8 | pixel[2 * channel + 1] : pixel[channel] * 257U;
}

static void decode_row(Reader *reader, int32_t first, int32_t step) {
    int32_t width = reader->info->width, channels = png_get_channels(reader->png, reader->header);
    bool wide = png_get_bit_depth(reader->png, reader->header) == 16;
    const uint8_t *pixel = reader->bytes;
    png_read_row(reader->png, reader->bytes, NULL);
    if (step > 1) memset(reader->greys, 0, (size_t)width * sizeof *reader->greys);
    for (int32_t x = first; x < width; x += step, pixel += wide ? 2 * channels : channels) {
        uint32_t grey = sample(pixel, 0, wide);
        if (channels >= 3) {
            uint32_t green = sample(pixel, 1, wide), blue = sample(pixel, 2, wide);
            reader->info->colored |= grey != green || green != blue;
            grey = (77 * grey + 150 * green + 29 * blue + 128) >> 8;
        }
        reader->greys[x] = grey;
        reader->seen[grey] = true;
    }
    for (int32_t x = 0; x < width; x++) reader->left[x + 1] = reader->left[x] + reader->greys[x];
}

// The row's sum up to the given one of `halves` equal steps, counting each pixel `halves` times.
static uint64_t sum_to(const Reader *reader, int64_t half, int64_t halves) {
    if (half > halves) return sum_to(reader, halves, halves) + sum_to(reader, half - halves, halves);
    int64_t place = half * reader->info->width, pixel = place / halves;
    return reader->left[pixel] * (uint64_t)halves + reader->greys[pixel] * (uint64_t)(place % halves);
}

static void add_row(Reader *reader, int64_t row) {
    const Grid *grid = reader->grid;
    int64_t halves = 2 * grid->width + (!grid->wrap && grid->height > 1), rows = reader->info->height;
    int64_t top = row * grid->height, bottom = top + grid->height;
    for (int64_t y = top / rows; y * rows < bottom; y++) {
        int64_t from = y * rows > top ? y * rows : top, to = (y + 1) * rows < bottom ? (y + 1) * rows : bottom;
        uint64_t before = sum_to(reader, y & 1, halves);
        for (int64_t x = 0; x < grid->width; x++) {
            uint64_t after = sum_to(reader, 2 * x + 2 + (y & 1), halves);
            reader->sums[y * grid->width + x] += (after - before) * (uint64_t)(to - from);
            before = after;
        }
    }
}

static void summarise(Reader *reader, float *values) {
    HeightmapInfo *info = reader->info;
    double weight = 2.0 * info->width * info->height;
    for (int32_t cell = 0; cell < reader->grid->count; cell++) {
        values[cell] = (float)((double)reader->sums[cell] / weight);
    }
    for (int32_t grey = 0; grey < GREYS; grey++) {
        if (!reader->seen[grey]) continue;
        if (info->levels == 0) info->low = grey;
        if (info->levels < HEIGHTMAP_MAX_LEVELS) info->levels++;
        info->high = grey;
    }
}

static bool read_pixels(Reader *reader, float *values) {
    HeightmapInfo *info = reader->info;
    png_set_expand(reader->png);
    png_read_update_info(reader->png, reader->header);
    reader->bytes = memory_allocate(png_get_rowbytes(reader->png, reader->header));
    reader->greys = memory_zeroed((size_t)info->width + 1, sizeof *reader->greys);
    reader->left = memory_zeroed((size_t)info->width + 1, sizeof *reader->left);
    reader->sums = memory_zeroed((size_t)reader->grid->count, sizeof *reader->sums);
    reader->seen = memory_zeroed(GREYS, sizeof *reader->seen);
    if (!reader->bytes || !reader->greys || !reader->left || !reader->sums || !reader->seen) {
        return refuse(info, "not enough memory");
    }
    bool interlaced = png_get_interlace_type(reader->png, reader->header) != PNG_INTERLACE_NONE;
    for (int pass = 0; pass < (interlaced ? PNG_INTERLACE_ADAM7_PASSES : 1); pass++) {
        int32_t first = interlaced ? PNG_PASS_START_COL(pass) : 0, step = interlaced ? PNG_PASS_COL_OFFSET(pass) : 1;
        int32_t row = interlaced ? PNG_PASS_START_ROW(pass) : 0, down = interlaced ? PNG_PASS_ROW_OFFSET(pass) : 1;
        for (; first < info->width && row < info->height; row += down) {
            decode_row(reader, first, step);
            add_row(reader, row);
        }
    }
    png_read_end(reader->png, NULL);
    summarise(reader, values);
    return true;
}

static bool read_guarded(Reader *reader, float *values) {
    if (setjmp(png_jmpbuf(reader->png))) return false;
    return read_header(reader) && (!values || read_pixels(reader, values));
}

bool heightmap_read(const char *path, const Grid *grid, float *values, HeightmapInfo *info) {
    Reader reader = {.info = info, .grid = grid};
    *info = (HeightmapInfo){0};
    bool done = open_file(&reader, path) && read_guarded(&reader, values);
    png_destroy_read_struct(&reader.png, &reader.header, NULL);
    if (reader.file) fclose(reader.file);
    memory_free(reader.bytes);
    memory_free(reader.greys);
    memory_free(reader.left);
    memory_free(reader.sums);
    memory_free(reader.seen);
    return done;
}

bool heightmap_probe(const char *path, HeightmapInfo *info) {
    return heightmap_read(path, NULL, NULL, info);
}
