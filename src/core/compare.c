#include "core/compare.h"

#include <string.h>

#include "core/bits.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

// Blocks are taken in batches, one step at a time, so that no step branches on what it reads.
enum { BATCH = 1024, AHEAD = 16, CACHE_LINE = 64, CELLS_PER_TASK = 1 << 16 };

typedef struct {
    const Comparison *comparison;
    MarkPair marks; // without blocks if all must be read
    uint32_t constant[MARK_CELLS];
} Job;

#ifdef __SSE2__
// A byte for each of 16 values, with all bits set where they are equal.
static inline __m128i equal_values(const __m128i *a, const __m128i *b, size_t size) {
#define EQUAL(bits, i) _mm_cmpeq_epi##bits(_mm_loadu_si128(a + (i)), _mm_loadu_si128(b + (i)))
    if (size == 1) return EQUAL(8, 0);
    if (size == 2) return _mm_packs_epi16(EQUAL(16, 0), EQUAL(16, 1));
    return _mm_packs_epi16(_mm_packs_epi32(EQUAL(32, 0), EQUAL(32, 1)), _mm_packs_epi32(EQUAL(32, 2), EQUAL(32, 3)));
}
#endif

// A bit for each value of a block, set where they differ.
static inline uint64_t differing(const uint8_t *a, const uint8_t *b, size_t size) {
    uint64_t same = 0;
#ifdef __SSE2__
    for (size_t i = 0; i < MARK_CELLS; i += sizeof(__m128i)) {
        __m128i equal = equal_values((const __m128i *)(a + i * size), (const __m128i *)(b + i * size), size);
        same |= (uint64_t)_mm_movemask_epi8(equal) << i;
    }
#else
    if (!memcmp(a, b, MARK_CELLS * size)) return 0;
    for (size_t i = 0; i < MARK_CELLS; i++) same |= (uint64_t)!memcmp(a + i * size, b + i * size, size) << i;
#endif
    return ~same;
}

// Lists those of a batch's blocks that must be read, and clears their marks. Returns how many.
static int32_t take_marked(MarkPair marks, int32_t first, int32_t count, int32_t *blocks) {
    if (!marks.blocks[0]) {
        for (int32_t i = 0; i < count; i++) blocks[i] = first + i;
        return count;
    }
    uint8_t marked[BATCH] = {0};
    for (int side = 0; side < 2; side++) {
        uint8_t *bytes = marks.blocks[side] + first, bit = marks.bits[side];
        for (int32_t i = 0; i < count; i++) marked[i] |= bytes[i] & bit, bytes[i] &= (uint8_t)~bit;
    }
    static const uint8_t none[MARK_CELLS] = {0};
    int32_t *end = blocks;
    for (int32_t i = 0; i < count; i += MARK_CELLS) end = bits_list(differing(marked + i, none, 1), first + i, end);
    return (int32_t)(end - blocks);
}

static inline __attribute__((always_inline)) int32_t compare_values(const Job *job, size_t size, int32_t first,
                                                                    int32_t end, int32_t *out) {
    const Comparison *how = job->comparison;
    const uint8_t *here = how->layer->data, *there = how->other ? how->other->data : (const void *)job->constant;
    size_t step = MARK_CELLS * size, other_step = how->other ? step : 0;
    uint64_t flip = how->equal ? UINT64_MAX : 0, found[BATCH];
    int32_t *next = out, blocks[BATCH], end_block = end / MARK_CELLS;
    for (int32_t start = first / MARK_CELLS; start < end_block; start += BATCH) {
        int32_t count = take_marked(job->marks, start, end_block - start < BATCH ? end_block - start : BATCH, blocks);
        for (int32_t i = 0; i < count; i++) {
            int32_t ahead = blocks[i + AHEAD < count ? i + AHEAD : i];
            for (size_t line = 0; line < step; line += CACHE_LINE) {
                __builtin_prefetch(here + ahead * step + line);
                __builtin_prefetch(there + ahead * other_step + line);
            }
            found[i] = differing(here + blocks[i] * step, there + blocks[i] * other_step, size) ^ flip;
        }
        int32_t kept = 0;
        for (int32_t i = 0; i < count; i++) {
            uint64_t bits = found[i];
            found[kept] = bits, blocks[kept] = blocks[i];
            kept += bits != 0;
        }
        for (int32_t i = 0; i < kept; i++) {
            if (job->marks.blocks[0]) job->marks.blocks[0][blocks[i]] |= job->marks.bits[0];
            next = bits_list(found[i], blocks[i] * MARK_CELLS, next);
        }
    }
    here += end_block * step, there += end_block * other_step;
    for (int32_t cell = end_block * MARK_CELLS; cell < end; cell++, here += size, there += size) {
        if ((memcmp(here, there, size) == 0) == how->equal) *next++ = cell;
    }
    return (int32_t)(next - out);
}

static int32_t compare_part(void *context, int32_t first, int32_t end, int32_t *out) {
    const Job *job = context;
    switch (layer_type_size(job->comparison->layer->type)) {
    case 1: return compare_values(job, 1, first, end, out);
    case 2: return compare_values(job, 2, first, end, out);
    default: return compare_values(job, 4, first, end, out);
    }
}

int32_t compare_layers(const Comparison *comparison, Pool *pool, int32_t *out) {
    const Layer *layer = comparison->layer, *other = comparison->other;
    Job job = {.comparison = comparison};
    if (!other) {
        layer_fill(&(Layer){layer->type, MARK_CELLS, layer->low, layer->high, job.constant, NULL}, comparison->value);
    }
    bool pairs = other ? other->marks && other->count == layer->count : job.constant[0] == 0;
    if (pairs && layer->marks && !comparison->equal) {
        job.marks = marks_pair(layer->marks, other ? other->marks : NULL, layer->count);
    }
    return pool_split(pool, compare_part, &job, layer->count, CELLS_PER_TASK, out);
}

int32_t compare_and_copy(Layer *copy, const Layer *layer, Pool *pool, int32_t *out) {
    int32_t count = compare_layers(&(Comparison){.layer = copy, .other = layer}, pool, out);
    layer_copy(copy, layer, out, count);
    if (count && copy->count == layer->count) marks_clear(copy->marks, layer->marks, copy->count);
    return count;
}
