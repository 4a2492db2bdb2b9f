// One block with its own Huffman code, as in RFC 1951.
#include "media/deflate.h"

#include <libdeflate.h>
#include <stdbool.h>
#include <string.h>

enum { MAX_BITS = 12, END_OF_BLOCK = 256, FIRST_LENGTH = 257, LENGTH_CODES = 29, MOST_HEADER_BYTES = 200 };

static const uint16_t LENGTH_BASES[LENGTH_CODES] = {3,  4,  5,  6,  7,  8,  9,  10, 11,  13,  15,  17,  19,  23, 27,
                                                    31, 35, 43, 51, 59, 67, 83, 99, 115, 131, 163, 195, 227, 258};

size_t deflate_bound(size_t bytes) {
    return MOST_HEADER_BYTES + (bytes / 8 + 1) * MAX_BITS;
}

static int length_code(size_t length) {
    int code = LENGTH_CODES - 1;
    while (LENGTH_BASES[code] > length) code--;
    return code;
}

static inline bool repeats(const uint8_t *at) {
    return memcmp(at, at - DEFLATE_PIXEL, sizeof(uint64_t)) == 0;
}

// The bytes of whole pixels from `at` that repeat the pixel before, or 0 if they are too few to be worth a match.
static inline size_t match_at(const uint8_t *row, size_t at, size_t size) {
    if (at <= DEFLATE_PIXEL || !repeats(row + at)) return 0;
    size_t most = size - at < DEFLATE_LONGEST_MATCH ? size - at : DEFLATE_LONGEST_MATCH, length = sizeof(uint64_t);
    while (length < most && repeats(row + at + length)) length += sizeof(uint64_t);
    while (length < most && row[at + length] == row[at + length - DEFLATE_PIXEL]) length++;
    return length < most ? length - length % DEFLATE_PIXEL : most;
}

void deflate_sample(Deflater *deflater, const uint8_t *row, size_t size) {
    deflater->uses[row[0]]++;
    for (size_t at = 1; at < size;) {
        size_t length = match_at(row, at, size);
        if (length) deflater->uses[FIRST_LENGTH + length_code(length)]++;
        for (int i = 0; i < DEFLATE_PIXEL && !length; i++) deflater->uses[row[at + i]]++;
        at += length ? length : DEFLATE_PIXEL;
    }
}

// Huffman's method, where no symbol weighs less than `least`. Returns the longest code's bits.
static uint32_t choose_lengths(Deflater *deflater, uint64_t least) {
    enum { NODES = 2 * DEFLATE_SYMBOLS - 1 };
    uint64_t weights[NODES];
    int parents[NODES] = {0};
    for (int i = 0; i < DEFLATE_SYMBOLS; i++) weights[i] = deflater->uses[i] > least ? deflater->uses[i] : least;
    for (int node = DEFLATE_SYMBOLS; node < NODES; node++) {
        weights[node] = 0;
        for (int child = 0; child < 2; child++) {
            int lightest = 0;
            for (int i = 1; i < node; i++) lightest = weights[i] < weights[lightest] ? i : lightest;
            weights[node] += weights[lightest];
            weights[lightest] = UINT64_MAX;
            parents[lightest] = node;
        }
    }
    uint32_t longest = 0;
    for (int i = 0; i < DEFLATE_SYMBOLS; i++) {
        uint32_t depth = 0;
        for (int node = i; parents[node]; node = parents[node]) depth++;
        deflater->codes[i].count = depth;
        if (depth > longest) longest = depth;
    }
    return longest;
}

// Codes are written from their highest bit, and everything else from its lowest.
static DeflateCode reversed(uint32_t code, uint32_t count) {
    DeflateCode result = {0, count};
    for (uint32_t i = 0; i < count; i++) result.bits |= (code >> i & 1) << (count - 1 - i);
    return result;
}

// Every symbol gets a code, since a row outside the sample may need it.
static void choose_codes(Deflater *deflater) {
    uint64_t total = 0;
    for (int i = 0; i < DEFLATE_SYMBOLS; i++) total += deflater->uses[i];
    for (uint64_t least = (total >> MAX_BITS) + 1; choose_lengths(deflater, least) > MAX_BITS;) least += least / 2 + 1;
    for (uint32_t count = 1, next = 0; count <= MAX_BITS; count++, next *= 2) {
        for (int i = 0; i < DEFLATE_SYMBOLS; i++) {
            if (deflater->codes[i].count == count) deflater->codes[i] = reversed(next++, count);
        }
    }
    for (uint32_t length = DEFLATE_PIXEL; length <= DEFLATE_LONGEST_MATCH; length++) {
        int index = length_code(length);
        uint32_t extra_bits = index < 8 || index == LENGTH_CODES - 1 ? 0 : (uint32_t)index / 4 - 1;
        DeflateCode code = deflater->codes[FIRST_LENGTH + index];
        uint32_t rest = (length - LENGTH_BASES[index]) | 1U << extra_bits; // the last bit is the distance's code
        deflater->matches[length] = (DeflateCode){code.bits | rest << code.count, code.count + extra_bits + 1};
    }
}

typedef struct {
    uint8_t *out;
    uint64_t pending;
    uint32_t count;
} Writer;

static inline void put(Writer *writer, DeflateCode code) {
    writer->pending |= (uint64_t)code.bits << writer->count;
    writer->count += code.count;
}

// Call it before 64 bits are pending.
static inline void flush(Writer *writer) {
    for (int i = 0; i < 8; i++) writer->out[i] = (uint8_t)(writer->pending >> 8 * i);
    writer->out += writer->count / 8;
    writer->pending >>= writer->count & ~7U;
    writer->count %= 8;
}

static Writer writer_of(const Deflater *deflater) {
    return (Writer){deflater->out, deflater->pending, deflater->pending_count};
}

static void keep(Deflater *deflater, Writer writer) {
    deflater->out = writer.out;
    deflater->pending = writer.pending;
    deflater->pending_count = writer.count;
}

void deflate_begin(Deflater *deflater, uint8_t *out) {
    enum { ZLIB_HEADER = 0x0178, LAST_DYNAMIC_BLOCK = 5, LENGTH_SYMBOLS = 19, REPEAT_SYMBOLS = 3, LENGTH_BITS = 4 };
    choose_codes(deflater);
    deflater->checksum = 1;
    deflater->out = out;
    Writer writer = writer_of(deflater);
    put(&writer, (DeflateCode){ZLIB_HEADER, 16});
    put(&writer, (DeflateCode){LAST_DYNAMIC_BLOCK, 3});
    put(&writer, (DeflateCode){DEFLATE_SYMBOLS - FIRST_LENGTH, 5});
    put(&writer, (DeflateCode){DEFLATE_PIXEL - 1, 5});
    put(&writer, (DeflateCode){LENGTH_SYMBOLS - 4, 4});
    // Each code's length is written as four plain bits.
    for (int i = 0; i < LENGTH_SYMBOLS; i++) {
        put(&writer, (DeflateCode){i < REPEAT_SYMBOLS ? 0 : LENGTH_BITS, 3});
        flush(&writer);
    }
    for (int i = 0; i < DEFLATE_SYMBOLS; i++) {
        put(&writer, reversed(deflater->codes[i].count, LENGTH_BITS));
        flush(&writer);
    }
    // Some readers want two distances, so the unused one comes first and that of a pixel has the code 1.
    for (int distance = 1; distance <= DEFLATE_PIXEL; distance++) put(&writer, reversed(distance > 1, LENGTH_BITS));
    flush(&writer);
    keep(deflater, writer);
}

void deflate_add(Deflater *deflater, const uint8_t *row, size_t size) {
    Writer writer = writer_of(deflater);
    put(&writer, deflater->codes[row[0]]);
    for (size_t at = 1; at < size;) {
        size_t length = match_at(row, at, size);
        if (length) {
            put(&writer, deflater->matches[length]);
            at += length;
        } else {
            for (int i = 0; i < DEFLATE_PIXEL; i++) put(&writer, deflater->codes[row[at++]]);
        }
        flush(&writer);
    }
    keep(deflater, writer);
    deflater->checksum = libdeflate_adler32(deflater->checksum, row, size);
}

uint8_t *deflate_finish(Deflater *deflater) {
    Writer writer = writer_of(deflater);
    put(&writer, deflater->codes[END_OF_BLOCK]);
    put(&writer, (DeflateCode){0, 7});
    flush(&writer);
    for (int i = 0; i < 4; i++) *writer.out++ = (uint8_t)(deflater->checksum >> (24 - 8 * i));
    return writer.out;
}
