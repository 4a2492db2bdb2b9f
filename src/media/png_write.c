#include "media/png_write.h"

#include <libdeflate.h>
#include <png.h>
#include <string.h>

#include "core/memory.h"
#include "media/deflate.h"
#include "media/vectorised.h"

enum { CHANNELS = 3, FILTER_PAETH = 4, COLOR_TYPE_RGB = 2, HEADER_SIZE = 13, CHUNK_HEAD = 8, CHUNK_TAIL = 4 };
static const uint8_t SIGNATURE[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};

static size_t filtered_size(int32_t width, int32_t height) {
    return ((size_t)width * CHANNELS + 1) * (size_t)height;
}

size_t png_encode_bound(int32_t width, int32_t height) {
    size_t framing = sizeof SIGNATURE + HEADER_SIZE + (size_t)3 * (CHUNK_HEAD + CHUNK_TAIL);
    size_t with_alpha = filtered_size(width, height) + (size_t)width * (size_t)height;
    size_t by_libpng = with_alpha / 64 + libdeflate_zlib_compress_bound(NULL, with_alpha);
    size_t opaque = deflate_bound(filtered_size(width, height));
    return 2 * framing + (opaque > by_libpng ? opaque : by_libpng);
}

static void put_number(uint8_t *out, uint32_t value) {
    for (int i = 0; i < 4; i++) out[i] = (uint8_t)(value >> (24 - 8 * i));
}

// Frames data that is already in place, and returns where the next chunk starts.
static uint8_t *seal_chunk(uint8_t *chunk, const char type[4], size_t size) {
    put_number(chunk, (uint32_t)size);
    memcpy(chunk + 4, type, 4);
    put_number(chunk + CHUNK_HEAD + size, libdeflate_crc32(0, chunk + 4, size + 4));
    return chunk + CHUNK_HEAD + size + CHUNK_TAIL;
}

VECTORISED static void pack_row(const uint32_t *restrict pixels, size_t width, uint8_t *restrict row) {
    for (size_t x = 0; x < width; x++) {
        row[x * CHANNELS] = (uint8_t)(pixels[x] >> 16);
        row[x * CHANNELS + 1] = (uint8_t)(pixels[x] >> 8);
        row[x * CHANNELS + 2] = (uint8_t)pixels[x];
    }
}

static inline uint8_t apart(uint8_t a, uint8_t b) {
    return (uint8_t)((a > b ? a : b) - (a < b ? a : b));
}

// Paeth's predictor, kept within bytes so that it vectorises well. A pixel of zeros stands before both rows.
VECTORISED static void filter_row(const uint8_t *row, const uint8_t *above, size_t size, uint8_t *restrict out) {
    *out++ = FILTER_PAETH;
    for (size_t i = 0; i < size; i++) {
        uint8_t left = row[i], up = above[i + CHANNELS], corner = above[i];
        uint8_t from_left = apart(up, corner), from_up = apart(left, corner);
        uint8_t from_corner = (up >= corner) == (left >= corner) ? UINT8_MAX : apart(from_left, from_up);
        uint8_t nearer = from_left <= from_up ? left : up, from_nearer = from_left < from_up ? from_left : from_up;
        out[i] = (uint8_t)(row[i + CHANNELS] - (from_nearer <= from_corner ? nearer : corner));
    }
}

// Returns the end of the stream, or NULL when out of memory.
static uint8_t *compress_rows(const uint32_t *pixels, size_t width, size_t height, uint8_t *out) {
    enum { SAMPLED_ROWS = 64 };
    size_t size = width * CHANNELS, room = size + CHANNELS + DEFLATE_SLACK;
    uint8_t *rows = memory_zeroed(3, room);
    if (!rows) return NULL;
    uint8_t *row = rows, *above = rows + room, *filtered = rows + 2 * room;
    Deflater deflater = {0};
    for (size_t step = height / SAMPLED_ROWS | 1, y = step / 2; y < height; y += step) {
        if (y > 0) pack_row(pixels + (y - 1) * width, width, above + CHANNELS);
        pack_row(pixels + y * width, width, row + CHANNELS);
        filter_row(row, above, size, filtered);
        deflate_sample(&deflater, filtered, size + 1);
    }
    deflate_begin(&deflater, out);
    memset(rows, 0, 2 * room);
    for (size_t y = 0; y < height; y++) {
        row = rows + (y & 1) * room;
        pack_row(pixels + y * width, width, row + CHANNELS);
        filter_row(row, rows + (~y & 1) * room, size, filtered);
        deflate_add(&deflater, filtered, size + 1);
    }
    memory_free(rows);
    return deflate_finish(&deflater);
}

VECTORISED static bool is_opaque(const uint32_t *pixels, size_t count) {
    uint32_t common = UINT32_MAX;
    for (size_t i = 0; i < count; i++) common &= pixels[i];
    return common >> 24 == UINT8_MAX;
}

// Pictures with holes are small, such as a sheet of tiles, so libpng's slower deflate does for them.
static size_t encode_with_alpha(uint32_t *pixels, int32_t width, int32_t height, uint8_t *out) {
    for (size_t i = 0; i < (size_t)width * (size_t)height; i++) {
        uint32_t pixel = pixels[i], alpha = pixel >> 24;
        uint8_t straight[4] = {0, 0, 0, (uint8_t)alpha};
        for (int channel = 0; alpha && channel < CHANNELS; channel++) {
            straight[channel] = (uint8_t)(((pixel >> (16 - 8 * channel) & UINT8_MAX) * UINT8_MAX + alpha / 2) / alpha);
        }
        memcpy(&pixels[i], straight, sizeof straight);
    }
    png_image image = {.version = PNG_IMAGE_VERSION, .width = width, .height = height, .format = PNG_FORMAT_RGBA};
    png_alloc_size_t size = png_encode_bound(width, height);
    return png_image_write_to_memory(&image, out, &size, 0, pixels, 0, NULL) ? size : 0;
}

size_t png_encode(uint32_t *pixels, int32_t width, int32_t height, uint8_t *out) {
    if (!is_opaque(pixels, (size_t)width * (size_t)height)) return encode_with_alpha(pixels, width, height, out);
    memcpy(out, SIGNATURE, sizeof SIGNATURE);
    uint8_t *chunk = out + sizeof SIGNATURE, *header = chunk + CHUNK_HEAD;
    memset(header, 0, HEADER_SIZE);
    put_number(header, (uint32_t)width);
    put_number(header + 4, (uint32_t)height);
    header[8] = 8;
    header[9] = COLOR_TYPE_RGB;
    chunk = seal_chunk(chunk, "IHDR", HEADER_SIZE);
    const uint8_t *end = compress_rows(pixels, (size_t)width, (size_t)height, chunk + CHUNK_HEAD);
    if (!end) return 0;
    chunk = seal_chunk(chunk, "IDAT", (size_t)(end - chunk - CHUNK_HEAD));
    return (size_t)(seal_chunk(chunk, "IEND", 0) - out);
}

size_t png_add_comment(uint8_t *file, size_t size, const char *text, size_t length) {
    static const char keyword[] = "Comment";
    _Static_assert(CHUNK_HEAD + sizeof keyword + CHUNK_TAIL == PNG_COMMENT_FRAMING, "the framing of a comment");
    size_t head = sizeof SIGNATURE + CHUNK_HEAD + HEADER_SIZE + CHUNK_TAIL;
    uint8_t *chunk = file + head;
    memmove(chunk + PNG_COMMENT_FRAMING + length, chunk, size - head);
    memcpy(chunk + CHUNK_HEAD, keyword, sizeof keyword);
    memcpy(chunk + CHUNK_HEAD + sizeof keyword, text, length);
    seal_chunk(chunk, "tEXt", sizeof keyword + length);
    return size + PNG_COMMENT_FRAMING + length;
}
