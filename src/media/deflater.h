// A zlib stream that lives in its caller's memory, so that there is nothing to free.
#ifndef WGSIM_DEFLATER_H
#define WGSIM_DEFLATER_H

#include "media/png_write.h"

enum { DEFLATER_PIECE = 1 << 16 };

typedef struct Deflater Deflater;

size_t deflater_size(void);

// The memory must be zeroed.
void deflater_start(Deflater *deflater);

// The sink gets each piece as it fills, and the rest after the last bytes.
void deflater_add(Deflater *deflater, uint8_t *bytes, size_t size, bool last, PngSink sink);

uint32_t deflater_crc(uint32_t crc, const void *bytes, size_t size);

#endif
