// What a decoder of one format works with. It fills in the header's facts, calls reader_begin, and hands over rows.
#ifndef WGSIM_HEIGHTMAP_READER_H
#define WGSIM_HEIGHTMAP_READER_H

#include <stdio.h>

#include "media/heightmap.h"

// The most that a decoder may hold of a file at once.
enum { READER_MAX_BYTES = 512 << 20, READER_SIGNATURE_BYTES = 8 };

typedef enum { PIXEL_ABSENT, PIXEL_RAISED, PIXEL_BLACK, PIXEL_CLEAR, PIXEL_SORTS } PixelSort;

typedef struct {
    uint16_t grey;
    uint8_t sort; // a PixelSort. Absent pixels come in another pass of an interlaced file
} Pixel;

// How a stored picture is set upright: its rows become columns if it is transposed, and then it is mirrored.
typedef struct {
    bool transposed, east_first, south_first;
} Orientation;

typedef struct {
    FILE *file; // just past the signature
    HeightmapInfo *info;
    const Grid *grid; // NULL when only the header is wanted
    float *const *planes;
    HeightmapSketch *sketch; // or NULL
    int32_t columns, rows;   // as stored
    Orientation orientation;
    int32_t floor;                    // from an earlier reading, or 0
    Pixel *row;                       // for the decoder to fill
    uint64_t *left;                   // the sum of one plane before each pixel of the row
    uint64_t *sums[HEIGHTMAP_PLANES]; // per hex
    uint32_t *counts;                 // per sort and grey
} Reader;

// Records the first cause of failure, and returns false.
bool reader_refuse(Reader *reader, const char *remedy, const char *format, ...) __attribute__((format(printf, 3, 4)));

// From the number that TIFF and EXIF give it. Any but 1 to 8 means upright, as it does to a browser.
Orientation reader_orientation(uint32_t number);

// Takes the size as stored, and refuses a picture that is too large.
bool reader_set_size(Reader *reader, uint32_t width, uint32_t height, Orientation orientation);

bool reader_begin(Reader *reader);
void reader_add_row(Reader *reader, int64_t y);
void reader_finish(Reader *reader);
void reader_free(Reader *reader);

static inline Pixel reader_pixel(Reader *reader, uint32_t red, uint32_t green, uint32_t blue, bool clear) {
    uint16_t grey = (uint16_t)((77 * red + 150 * green + 29 * blue + 128) >> 8);
    reader->info->colored |= !clear && (red != green || green != blue);
    return (Pixel){grey, clear ? PIXEL_CLEAR : grey ? PIXEL_RAISED : PIXEL_BLACK};
}

bool heightmap_decode_png(Reader *reader);
bool heightmap_decode_jpeg(Reader *reader);
bool heightmap_decode_tiff(Reader *reader);

#endif
