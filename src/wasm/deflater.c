// zlib takes ISA-L's place, since libpng and libzip bring it anyway.
#include "media/deflater.h"

#include <stdalign.h>
#include <zlib.h>

// zlib asks for 256 KB of tables and about 6 KB of state.
enum { ROOM = 320 << 10, ALIGNMENT = 8 };

struct Deflater {
    z_stream stream;
    size_t used;
    alignas(ALIGNMENT) uint8_t room[ROOM];
    uint8_t piece[DEFLATER_PIECE];
};

size_t deflater_size(void) {
    return sizeof(Deflater);
}

static void *allocate(void *context, unsigned count, unsigned size) {
    Deflater *deflater = context;
    uint8_t *start = deflater->room + deflater->used;
    deflater->used += ((size_t)count * size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (deflater->used > ROOM) __builtin_trap();
    return start;
}

void deflater_start(Deflater *deflater) {
    deflater->stream = (z_stream){.zalloc = allocate, .opaque = deflater};
    deflateInit(&deflater->stream, Z_BEST_SPEED);
}

void deflater_add(Deflater *deflater, uint8_t *bytes, size_t size, bool last, PngSink sink) {
    z_stream *stream = &deflater->stream;
    stream->next_in = bytes, stream->avail_in = (unsigned)size;
    for (bool ended = false; last ? !ended : stream->avail_in > 0;) {
        if (stream->avail_out == 0) stream->next_out = deflater->piece, stream->avail_out = DEFLATER_PIECE;
        ended = deflate(stream, last ? Z_FINISH : Z_NO_FLUSH) == Z_STREAM_END;
        if (ended || !stream->avail_out) sink.write(sink.context, deflater->piece, DEFLATER_PIECE - stream->avail_out);
    }
}

uint32_t deflater_crc(uint32_t crc, const void *bytes, size_t size) {
    return (uint32_t)crc32(crc, bytes, (unsigned)size);
}
