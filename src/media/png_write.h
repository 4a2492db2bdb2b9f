// Writes PNG row by row.
#ifndef WGSIM_PNG_WRITE_H
#define WGSIM_PNG_WRITE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint32_t *pixels;      // packed rows of premultiplied 0xAARRGGBB
    const uint16_t *greys; // or else these, for a file of 16-bit grey
    int32_t width, height;
    const char *comment; // or NULL
    size_t comment_size;
} PngPicture;

// Takes the file piece by piece. It need not return, since the writer holds nothing that must be freed.
typedef struct {
    void (*write)(void *context, const void *bytes, size_t size);
    void *context;
} PngSink;

size_t png_work_size(int32_t width);

// The file has alpha only if the pixels do, and they are then changed.
void png_write(const PngPicture *picture, void *work, PngSink sink);

#endif
