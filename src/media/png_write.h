// Writes PNG through libdeflate, which is several times faster than libpng with zlib.
#ifndef WGSIM_PNG_WRITE_H
#define WGSIM_PNG_WRITE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The most bytes that png_encode writes.
size_t png_encode_bound(int32_t width, int32_t height);

// Encodes packed rows of premultiplied 0xAARRGGBB, using them up as its work space. The file has alpha only if they do.
// Returns the size, or 0 when out of memory.
size_t png_encode(uint32_t *pixels, int32_t width, int32_t height, uint8_t *out);

enum { PNG_COMMENT_FRAMING = 20 };

// Puts a text chunk into an encoded file, which grows by PNG_COMMENT_FRAMING + length bytes. Returns its new size.
size_t png_add_comment(uint8_t *file, size_t size, const char *text, size_t length);

#endif
