#include "media/png_write.h"

#include <string.h>

#include "media/deflater.h"
#include "media/vectorised.h"

enum { GREY = 2, RGB = 3, RGBA = 4, COLOR_TYPE_GREY = 0, COLOR_TYPE_RGB = 2, COLOR_TYPE_RGBA = 6, FILTER_UP = 2 };
enum { TYPE_SIZE = 4, HEADER_SIZE = 13 };
static const uint8_t SIGNATURE[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};

// The deflater, the row above the first, and a filtered row.
size_t png_work_size(int32_t width) {
    return deflater_size() + 2 * (size_t)width * RGBA + 1;
}

static void put_number(uint8_t *out, uint32_t value) {
    for (int i = 0; i < 4; i++) out[i] = (uint8_t)(value >> (24 - 8 * i));
}

// The head is the chunk's type, and for text also its keyword.
static void write_chunk(PngSink sink, const char *head, size_t head_size, const void *data, size_t size) {
    uint8_t number[4];
    put_number(number, (uint32_t)(head_size - TYPE_SIZE + size));
    sink.write(sink.context, number, sizeof number);
    sink.write(sink.context, head, head_size);
    sink.write(sink.context, data, size);
    put_number(number, deflater_crc(deflater_crc(0, head, head_size), data, size));
    sink.write(sink.context, number, sizeof number);
}

VECTORISED static bool is_opaque(const uint32_t *pixels, size_t count) {
    uint32_t common = UINT32_MAX;
    for (size_t i = 0; i < count; i++) common &= pixels[i];
    return common >> 24 == UINT8_MAX;
}

static void unpremultiply(uint32_t *pixels, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t alpha = pixels[i] >> 24, straight = alpha << 24;
        for (int shift = 0; alpha && shift < 24; shift += 8) {
            straight |= ((pixels[i] >> shift & UINT8_MAX) * UINT8_MAX + alpha / 2) / alpha << shift;
        }
        pixels[i] = straight;
    }
}

static inline void subtract(const uint32_t *row, const uint32_t *above, size_t width, size_t channels,
                            uint8_t *restrict out) {
    static const int shifts[RGBA] = {16, 8, 0, 24};
    for (size_t x = 0; x < width; x++) {
        for (size_t i = 0; i < channels; i++) *out++ = (uint8_t)((row[x] >> shifts[i]) - (above[x] >> shifts[i]));
    }
}

// The loop vectorises only with a constant count of channels.
VECTORISED static void filter_row(const uint32_t *row, const uint32_t *above, size_t width, size_t channels,
                                  uint8_t *out) {
    *out++ = FILTER_UP;
    if (channels == RGB) {
        subtract(row, above, width, RGB, out);
    } else {
        subtract(row, above, width, RGBA, out);
    }
}

static void filter_greys(const uint16_t *row, const uint16_t *above, size_t width, uint8_t *out) {
    *out++ = FILTER_UP;
    for (size_t x = 0; x < width; x++) {
        uint16_t before = above ? above[x] : 0;
        *out++ = (uint8_t)((row[x] >> 8) - (before >> 8));
        *out++ = (uint8_t)(row[x] - before);
    }
}

static void write_data(void *sink, const void *bytes, size_t size) {
    write_chunk(*(PngSink *)sink, "IDAT", TYPE_SIZE, bytes, size);
}

static void write_rows(const PngPicture *picture, size_t channels, void *work, PngSink sink) {
    size_t width = (size_t)picture->width;
    memset(work, 0, png_work_size(picture->width));
    uint32_t *blank = (uint32_t *)((uint8_t *)work + deflater_size());
    uint8_t *filtered = (uint8_t *)(blank + width);
    deflater_start(work);
    for (int32_t y = 0; y < picture->height; y++) {
        if (picture->greys) {
            const uint16_t *row = picture->greys + (size_t)y * width;
            filter_greys(row, y ? row - width : NULL, width, filtered);
        } else {
            const uint32_t *row = picture->pixels + (size_t)y * width;
            filter_row(row, y ? row - width : blank, width, channels, filtered);
        }
        deflater_add(work, filtered, width * channels + 1, y + 1 == picture->height, (PngSink){write_data, &sink});
    }
}

void png_write(const PngPicture *picture, void *work, PngSink sink) {
    static const char comment_head[] = "tEXtComment";
    size_t count = (size_t)picture->width * (size_t)picture->height;
    bool opaque = picture->greys || is_opaque(picture->pixels, count);
    if (!opaque) unpremultiply(picture->pixels, count);
    uint8_t header[HEADER_SIZE] = {[8] = 8, [9] = opaque ? COLOR_TYPE_RGB : COLOR_TYPE_RGBA};
    if (picture->greys) header[8] = 16, header[9] = COLOR_TYPE_GREY;
    put_number(header, (uint32_t)picture->width);
    put_number(header + 4, (uint32_t)picture->height);
    sink.write(sink.context, SIGNATURE, sizeof SIGNATURE);
    write_chunk(sink, "IHDR", TYPE_SIZE, header, sizeof header);
    if (picture->comment) write_chunk(sink, comment_head, sizeof comment_head, picture->comment, picture->comment_size);
    write_rows(picture, picture->greys ? GREY : opaque ? RGB : RGBA, work, sink);
    write_chunk(sink, "IEND", TYPE_SIZE, "", 0);
}
