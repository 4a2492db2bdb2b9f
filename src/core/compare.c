#include "core/compare.h"

#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum { STRETCH = 64, BYTES_PER_TASK = 1 << 16 };

typedef struct {
    const Comparison *comparison;
    uint32_t constant[STRETCH / sizeof(uint32_t)];
} Job;

// One bit for each byte of a stretch, set where they differ.
static inline uint64_t differing_bytes(const uint8_t *a, const uint8_t *b) {
    uint64_t same = 0;
#ifdef __SSE2__
    for (int i = 0; i < STRETCH; i += (int)sizeof(__m128i)) {
        __m128i equal =
            _mm_cmpeq_epi8(_mm_loadu_si128((const __m128i *)(a + i)), _mm_loadu_si128((const __m128i *)(b + i)));
        same |= (uint64_t)_mm_movemask_epi8(equal) << i;
    }
#else
    if (!memcmp(a, b, STRETCH)) return 0;
    for (int i = 0; i < STRETCH; i++) same |= (uint64_t)(a[i] == b[i]) << i;
#endif
    return ~same;
}

// `shift` is the base 2 logarithm of a value's size.
static inline int32_t compare_values(const Job *job, int shift, int32_t first, int32_t end, int32_t *out) {
    static const uint64_t first_bytes[] = {UINT64_MAX, 0x5555555555555555U, 0x1111111111111111U};
    const Comparison *how = job->comparison;
    const uint8_t *here = (const uint8_t *)how->layer->data + ((size_t)first << shift);
    const uint8_t *there =
        how->other ? (const uint8_t *)how->other->data + ((size_t)first << shift) : (const uint8_t *)job->constant;
    size_t advance = how->other ? STRETCH : 0;
    uint64_t flip = how->equal ? UINT64_MAX : 0;
    int32_t written = 0, cell = first, values = STRETCH >> shift;
    for (; cell + values <= end; cell += values, here += STRETCH, there += advance) {
        uint64_t bits = differing_bytes(here, there);
        if (shift > 0) bits |= bits >> 1;
        if (shift > 1) bits |= bits >> 2;
        for (bits = (bits ^ flip) & first_bytes[shift]; bits; bits &= bits - 1) {
            out[written++] = cell + (__builtin_ctzll(bits) >> shift);
        }
    }
    for (size_t size = (size_t)1 << shift; cell < end; cell++, here += size, there += size) {
        if ((memcmp(here, there, size) == 0) == how->equal) out[written++] = cell;
    }
    return written;
}

static int32_t compare_part(void *context, int32_t first, int32_t end, int32_t *out) {
    const Job *job = context;
    switch (layer_type_size(job->comparison->layer->type)) {
    case 1: return compare_values(job, 0, first, end, out);
    case 2: return compare_values(job, 1, first, end, out);
    default: return compare_values(job, 2, first, end, out);
    }
}

int32_t compare_layers(const Comparison *comparison, Pool *pool, int32_t *out) {
    Job job = {.comparison = comparison};
    Layer constant = *comparison->layer;
    int32_t size = (int32_t)layer_type_size(constant.type);
    constant.count = STRETCH / size;
    constant.data = job.constant;
    layer_fill(&constant, comparison->value);
    return pool_split(pool, compare_part, &job, comparison->layer->count, BYTES_PER_TASK / size, out);
}
