// PNG of any colour type and depth. The stored values are read: gamma is ignored.
#include <errno.h>
#include <png.h>
#include <string.h>

#include "core/memory.h"
#include "media/heightmap_exif.h"

typedef struct {
    Reader *reader;
    png_structp png;
    png_infop header;
    uint8_t *bytes; // one row as libpng gives it
} Png;

static void on_error(png_structp png, png_const_charp cause) {
    reader_refuse(png_get_error_ptr(png), NULL, "the PNG is damaged (%s)", cause);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp text) {
    (void)png;
    (void)text;
}

static void read_bytes(png_structp png, png_bytep bytes, size_t count) {
    Reader *reader = png_get_io_ptr(png);
    if (fread(bytes, 1, count, reader->file) == count) return;
    reader_refuse(reader, NULL, "%s", ferror(reader->file) ? strerror(errno) : "the PNG is cut short");
    png_error(png, "");
}

static bool read_header(Png *file) {
    png_set_read_fn(file->png, file->reader, read_bytes);
    png_set_sig_bytes(file->png, READER_SIGNATURE_BYTES);
    png_set_user_limits(file->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); // our own message is clearer
    png_read_info(file->png, file->header);
    bool palette = png_get_color_type(file->png, file->header) == PNG_COLOR_TYPE_PALETTE;
    file->reader->info->full_scale = palette ? UINT8_MAX : (1 << png_get_bit_depth(file->png, file->header)) - 1;
    png_bytep exif;
    png_uint_32 length;
    Orientation orientation = {0};
    if (png_get_eXIf_1(file->png, file->header, &length, &exif) &&
        !exif_orientation(file->reader, exif, length, &orientation)) {
        return false;
    }
    return reader_set_size(file->reader, png_get_image_width(file->png, file->header),
                           png_get_image_height(file->png, file->header), orientation);
}

static uint32_t sample(const uint8_t *pixel, size_t channel, bool wide) {
    return wide ? (uint32_t)pixel[2 * channel] << 8 | pixel[2 * channel + 1] : pixel[channel] * 257U;
}

static void decode_row(Png *file, int32_t first, int32_t step) {
    Reader *reader = file->reader;
    size_t channels = png_get_channels(file->png, file->header), colored = channels >= 3;
    bool wide = png_get_bit_depth(file->png, file->header) == 16, alpha = reader->info->may_be_clear;
    const uint8_t *pixel = file->bytes;
    png_read_row(file->png, file->bytes, NULL);
    if (step > 1) memset(reader->row, 0, (size_t)reader->columns * sizeof *reader->row);
    for (int32_t x = first; x < reader->columns; x += step, pixel += wide ? 2 * channels : channels) {
        bool clear = alpha && sample(pixel, channels - 1, wide) <= HEIGHTMAP_WHITE / 2;
        reader->row[x] = reader_pixel(reader, sample(pixel, 0, wide), sample(pixel, colored, wide),
                                      sample(pixel, 2 * colored, wide), clear);
    }
}

static bool read_pixels(Png *file) {
    HeightmapInfo *info = file->reader->info;
    png_set_expand(file->png);
    png_read_update_info(file->png, file->header);
    info->may_be_clear = png_get_color_type(file->png, file->header) & PNG_COLOR_MASK_ALPHA;
    file->bytes = memory_allocate(png_get_rowbytes(file->png, file->header));
    if (!file->bytes || !reader_begin(file->reader)) return reader_refuse(file->reader, NULL, "not enough memory");
    bool interlaced = png_get_interlace_type(file->png, file->header) != PNG_INTERLACE_NONE;
    for (int pass = 0; pass < (interlaced ? PNG_INTERLACE_ADAM7_PASSES : 1); pass++) {
        int32_t first = interlaced ? PNG_PASS_START_COL(pass) : 0, step = interlaced ? PNG_PASS_COL_OFFSET(pass) : 1;
        int32_t row = interlaced ? PNG_PASS_START_ROW(pass) : 0, down = interlaced ? PNG_PASS_ROW_OFFSET(pass) : 1;
        for (; first < file->reader->columns && row < file->reader->rows; row += down) {
            decode_row(file, first, step);
            reader_add_row(file->reader, row);
        }
    }
    png_read_end(file->png, NULL);
    return true;
}

static bool read_guarded(Png *file) {
    if (setjmp(png_jmpbuf(file->png))) return false;
    return read_header(file) && (!file->reader->grid || read_pixels(file));
}

bool heightmap_decode_png(Reader *reader) {
    Png file = {.reader = reader, .png = png_create_read_struct(PNG_LIBPNG_VER_STRING, reader, on_error, on_warning)};
    if (file.png) file.header = png_create_info_struct(file.png);
    bool done = file.header ? read_guarded(&file) : reader_refuse(reader, NULL, "not enough memory");
    png_destroy_read_struct(&file.png, &file.header, NULL);
    memory_free(file.bytes);
    return done;
}
