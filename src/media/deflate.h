// A zlib stream of a PNG's filtered rows. It codes single bytes and repeats of the last pixel, and searches for nothing
// else: on a map that packs as well as a search does, in a fraction of the time.
#ifndef WGSIM_DEFLATE_H
#define WGSIM_DEFLATE_H

#include <stddef.h>
#include <stdint.h>

// DEFLATE_SLACK bytes after a row's end must be readable.
enum { DEFLATE_PIXEL = 3, DEFLATE_SYMBOLS = 286, DEFLATE_LONGEST_MATCH = 258, DEFLATE_SLACK = 8 };

typedef struct {
    uint32_t bits, count;
} DeflateCode;

// Start it zeroed. Then sample some rows, begin, add every row, and finish.
typedef struct {
    uint32_t uses[DEFLATE_SYMBOLS];
    DeflateCode codes[DEFLATE_SYMBOLS], matches[DEFLATE_LONGEST_MATCH + 1];
    uint8_t *out;
    uint64_t pending;
    uint32_t pending_count, checksum;
} Deflater;

// The most that is written for so many bytes of rows.
size_t deflate_bound(size_t bytes);

// A row is one byte for its filter, and then whole pixels.
void deflate_sample(Deflater *deflater, const uint8_t *row, size_t size);
void deflate_begin(Deflater *deflater, uint8_t *out);
void deflate_add(Deflater *deflater, const uint8_t *row, size_t size);

// Returns the end of the stream.
uint8_t *deflate_finish(Deflater *deflater);

#endif
