#include "media/png_write.h"

#include <libdeflate.h>
#include <png.h>
#include <string.h>

#include "core/memory.h"

enum { LEVEL = 1, CHANNELS = 3, FILTER_UP = 2, COLOR_TYPE_RGB = 2, HEADER_SIZE = 13, CHUNK_HEAD = 8, CHUNK_TAIL = 4 };
static const uint8_t SIGNATURE[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};

static size_t filtered_size(int32_t width, int32_t height) {
    return ((size_t)width * CHANNELS + 1) * (size_t)height;
}

size_t png_encode_bound(int32_t width, int32_t height) {
    size_t framing = sizeof SIGNATURE + HEADER_SIZE + (size_t)3 * (CHUNK_HEAD + CHUNK_TAIL);
    size_t with_alpha = filtered_size(width, height) + (size_t)width * (size_t)height;
    return 2 * framing + with_alpha / 64 + libdeflate_zlib_compress_bound(NULL, with_alpha);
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

// A filtered row is never longer than its pixels, so it overwrites only rows that have been read.
static bool filter_in_place(uint32_t *pixels, size_t width, size_t height) {
    size_t size = width * CHANNELS;
    uint8_t *rows = memory_zeroed(2, size), *out = (uint8_t *)pixels;
    if (!rows) return false;
    for (size_t y = 0; y < height; y++) {
        uint8_t *row = rows + (y & 1) * size;
        const uint8_t *above = rows + (~y & 1) * size;
        for (size_t x = 0; x < width; x++) {
            uint32_t pixel = pixels[y * width + x];
            row[x * CHANNELS] = (uint8_t)(pixel >> 16);
            row[x * CHANNELS + 1] = (uint8_t)(pixel >> 8);
            row[x * CHANNELS + 2] = (uint8_t)pixel;
        }
        *out++ = FILTER_UP;
        for (size_t i = 0; i < size; i++) out[i] = (uint8_t)(row[i] - above[i]);
        out += size;
    }
    memory_free(rows);
    return true;
}

static bool is_opaque(const uint32_t *pixels, size_t count) {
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
    if (!filter_in_place(pixels, (size_t)width, (size_t)height)) return 0;
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(LEVEL);
    if (!compressor) return 0;
    memcpy(out, SIGNATURE, sizeof SIGNATURE);
    uint8_t *chunk = out + sizeof SIGNATURE, *header = chunk + CHUNK_HEAD;
    memset(header, 0, HEADER_SIZE);
    put_number(header, (uint32_t)width);
    put_number(header + 4, (uint32_t)height);
    header[8] = 8;
    header[9] = COLOR_TYPE_RGB;
    chunk = seal_chunk(chunk, "IHDR", HEADER_SIZE);
    size_t size = filtered_size(width, height), room = libdeflate_zlib_compress_bound(NULL, size);
    size = libdeflate_zlib_compress(compressor, pixels, size, chunk + CHUNK_HEAD, room);
    libdeflate_free_compressor(compressor);
    chunk = seal_chunk(chunk, "IDAT", size);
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
