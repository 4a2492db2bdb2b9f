// ISA-L compresses three times as fast as libdeflate, and five times as fast as libpng.
#include "media/deflater.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

struct Deflater {
    struct isal_zstream stream;
    uint8_t tables[ISAL_DEF_LVL1_DEFAULT], piece[DEFLATER_PIECE];
};

size_t deflater_size(void) {
    return sizeof(Deflater);
}

void deflater_start(Deflater *deflater) {
    struct isal_zstream *stream = &deflater->stream;
    isal_deflate_init(stream);
    stream->gzip_flag = IGZIP_ZLIB;
    stream->level = 1;
    stream->level_buf = deflater->tables, stream->level_buf_size = sizeof deflater->tables;
}

void deflater_add(Deflater *deflater, uint8_t *bytes, size_t size, bool last, PngSink sink) {
    struct isal_zstream *stream = &deflater->stream;
    stream->next_in = bytes, stream->avail_in = (uint32_t)size, stream->end_of_stream = last;
    for (bool ended = false; last ? !ended : stream->avail_in > 0;) {
        if (stream->avail_out == 0) stream->next_out = deflater->piece, stream->avail_out = DEFLATER_PIECE;
        isal_deflate(stream); // fails only on bad settings
        ended = stream->internal_state.state == ZSTATE_END;
        if (ended || !stream->avail_out) sink.write(sink.context, deflater->piece, DEFLATER_PIECE - stream->avail_out);
    }
}

uint32_t deflater_crc(uint32_t crc, const void *bytes, size_t size) {
    return crc32_gzip_refl(crc, bytes, size);
}
