// Kernels that move values between layers and registers.
#define KERNEL_FILE
#include "core/kernel.h"

#include <math.h>
#include <string.h>

#ifdef KERNEL_AVX2
#include <immintrin.h>
#endif

// Whole numbers are converted in a second loop, which vectorises as the first cannot.
void VARIANT(gather)(float *restrict out, const Layer *layer, const int32_t *restrict indexes, int32_t count) {
    int32_t wholes[EXPR_BLOCK];
    switch (layer->type) {
#define GATHER(tag, T)                                                                                                 \
    case tag: {                                                                                                        \
        const T *values = layer->data;                                                                                 \
        if ((tag) == LAYER_F32) {                                                                                      \
            UNROLLED for (int32_t i = 0; i < count; i++) out[i] = (float)values[indexes[i]];                           \
            return;                                                                                                    \
        }                                                                                                              \
        UNROLLED for (int32_t i = 0; i < count; i++) wholes[i] = (int32_t)values[indexes[i]];                          \
        break;                                                                                                         \
    }
        FOR_EACH_LAYER_TYPE(GATHER)
    default: return;
    }
    UNROLLED for (int32_t i = 0; i < count; i++) out[i] = (float)wholes[i];
}

#ifdef KERNEL_AVX2
enum { KEPT_AT_ONCE = 64 };

// Lists those of 64 cells where `mask` is not 0, and returns how many. All of the mask is read before the first write,
// since a read would wait to learn where each earlier write went.
static inline int32_t keep_many(const Block *block, int32_t first, const float *restrict mask, int32_t *restrict out) {
#ifdef KERNEL_AVX512
    enum { LANES = 16 };
    __mmask16 set[KEPT_AT_ONCE / LANES];
    for (int i = 0; i < KEPT_AT_ONCE; i += LANES) {
        set[i / LANES] = _mm512_cmp_ps_mask(_mm512_loadu_ps(mask + first + i), _mm512_setzero_ps(), _CMP_NEQ_UQ);
    }
    __m512i lanes = _mm512_set_epi32(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
    int32_t kept = 0;
    for (int i = 0; i < KEPT_AT_ONCE; i += LANES) {
        __m512i cells = block->cells ? _mm512_loadu_si512(block->cells + first + i)
                                     : _mm512_add_epi32(_mm512_set1_epi32(block->start + first + i), lanes);
        _mm512_storeu_si512(out + kept, _mm512_maskz_compress_epi32(set[i / LANES], cells));
        kept += __builtin_popcount(set[i / LANES]);
    }
#else
    // For each four bits, the places of those that are set, a byte each.
    static const uint32_t places[16] = {0,   0,     0x1,   0x100,   0x2,   0x200,   0x201,   0x20100,
                                        0x3, 0x300, 0x301, 0x30100, 0x302, 0x30200, 0x30201, 0x3020100};
    uint64_t bits = 0;
    for (int i = 0; i < KEPT_AT_ONCE; i += 8) {
        __m256 set = _mm256_cmp_ps(_mm256_loadu_ps(mask + first + i), _mm256_setzero_ps(), _CMP_NEQ_UQ);
        bits |= (uint64_t)_mm256_movemask_ps(set) << i;
    }
    if (!bits) return 0;
    int32_t kept = 0;
    for (int32_t i = first; i < first + KEPT_AT_ONCE; i += 4, bits >>= 4) {
        __m128i order = _mm_cvtepu8_epi32(_mm_cvtsi32_si128((int)places[bits & 15]));
        __m128i four = block->cells
                           ? _mm_castps_si128(_mm_permutevar_ps(_mm_loadu_ps((const float *)block->cells + i), order))
                           : _mm_add_epi32(_mm_set1_epi32(block->start + i), order);
        _mm_storeu_si128((__m128i *)(out + kept), four);
        kept += __builtin_popcount(bits & 15);
    }
#endif
    return kept;
}
#endif

int32_t VARIANT(keep)(const Block *block, const float *restrict mask, int32_t *restrict out) {
    const Block own = *block; // which no write can touch
    int32_t kept = 0, i = 0;
#ifdef KERNEL_AVX2
    for (; i + KEPT_AT_ONCE <= own.count; i += KEPT_AT_ONCE) kept += keep_many(&own, i, mask, out + kept);
#endif
    for (; i < own.count; i++) {
        out[kept] = own.cells ? own.cells[i] : own.start + i;
        kept += mask[i] != 0;
    }
    return kept;
}

static inline bool are_consecutive(const int32_t *cells, int32_t count) {
    if (cells[count - 1] - cells[0] != count - 1) return false;
    int32_t gaps = 0;
    for (int32_t i = 0; i < count; i++) gaps |= cells[i] - cells[0] - i;
    return !gaps;
}

KERNEL(load) {
    const Layer *layer = block->run->layers[step->layer];
    int32_t count = block->count, first = block->cells ? block->cells[0] : block->start;
    if (block->cells && !are_consecutive(block->cells, count)) {
        VARIANT(gather)(out, layer, block->cells, count);
        return;
    }
    switch (layer->type) {
#define LOAD(tag, T)                                                                                                   \
    case tag: {                                                                                                        \
        const T *values = (const T *)layer->data + first;                                                              \
        UNROLLED for (int32_t i = 0; i < count; i++) out[i] = (float)values[i];                                        \
        break;                                                                                                         \
    }
        FOR_EACH_LAYER_TYPE(LOAD)
    default: break;
    }
}

#ifdef KERNEL_AVX2
enum { SHUFFLED = 32, SHUFFLE_TABLE = 16, SHORT_TABLE = 256 };

// Looks up 32 cells at once in a short table of bytes, by shuffling each 16 of its entries. Returns how many it did.
static int32_t shuffle_bytes(float *restrict out, const Layer *layer, const float *restrict places, int32_t count) {
    if (count < SHUFFLED || layer->count > SHORT_TABLE || layer_type_size(layer->type) > 1) return 0;
    int32_t parts = (layer->count + SHUFFLE_TABLE - 1) / SHUFFLE_TABLE, done = 0;
    __m128i table[SHORT_TABLE / SHUFFLE_TABLE];
    table[parts - 1] = _mm_setzero_si128();
    memcpy(table, layer->data, (size_t)layer->count);
    __m256 last = _mm256_set1_ps((float)(layer->count - 1));
    __m256i kept_bits = _mm256_set1_epi32(layer->type == LAYER_I8 ? -1 : UINT8_MAX);
    for (; done + SHUFFLED <= count; done += SHUFFLED) {
        __m256i wholes[4], found = _mm256_setzero_si256();
        for (ptrdiff_t i = 0; i < 4; i++) {
            __m256 place = _mm256_max_ps(_mm256_loadu_ps(places + done + 8 * i), _mm256_setzero_ps()); // NaN gives 0
            wholes[i] = _mm256_cvttps_epi32(_mm256_min_ps(place, last));
        }
        __m256i indexes =
            _mm256_packus_epi16(_mm256_packs_epi32(wholes[0], wholes[1]), _mm256_packs_epi32(wholes[2], wholes[3]));
        for (int32_t part = 0; part < parts; part++) {
            // An index outside this part gets its top bit set, for which a shuffle gives 0.
            __m256i within = _mm256_adds_epu8(indexes, _mm256_set1_epi8(0x70));
            found = _mm256_or_si256(found, _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table[part]), within));
            indexes = _mm256_sub_epi8(indexes, _mm256_set1_epi8(SHUFFLE_TABLE));
        }
        __m256i halves[] = {_mm256_unpacklo_epi8(found, found), _mm256_unpackhi_epi8(found, found)};
        for (ptrdiff_t i = 0; i < 4; i++) {
            __m256i half = halves[i / 2];
            __m256i repeated = i % 2 ? _mm256_unpackhi_epi16(half, half) : _mm256_unpacklo_epi16(half, half);
            __m256i values = _mm256_and_si256(_mm256_srai_epi32(repeated, 24), kept_bits);
            _mm256_storeu_ps(out + done + 8 * i, _mm256_cvtepi32_ps(values));
        }
    }
    return done;
}
#endif

KERNEL(at) {
    const Layer *layer = block->run->layers[step->layer];
    int32_t indexes[EXPR_BLOCK], count = block->count;
    float last = (float)(layer->count - 1);
    if (step->operands[0] == EXPR_NO_OPERAND) {
        float value = (float)layer_get(layer, (int32_t)bounded(step->value, 0, last));
        for (int32_t i = 0; i < count; i++) out[i] = value;
        return;
    }
#ifdef KERNEL_AVX2
    int32_t done = shuffle_bytes(out, layer, a, count);
    out += done, a += done, count -= done;
#endif
    for (int32_t i = 0; i < count; i++) indexes[i] = (int32_t)bounded(a[i], 0, last);
    VARIANT(gather)(out, layer, indexes, count);
}

// Rounds halves upwards. Adding 0.5 first would be wrong from 2^23 on.
static inline int32_t nearest(float value) {
    float below = floorf(value);
    return (int32_t)(below + (value - below >= 0.5F ? 1.0F : 0.0F));
}

// Copies a block's values to their places, and marks where that changes anything.
static inline void write_run(const Block *block, Layer *layer, const char *values, size_t size) {
    char *to = (char *)layer->data + (size_t)block->start * size;
    for (int32_t i = 0; i < block->count; i += MARK_CELLS) {
        size_t bytes = (size_t)(block->count - i < MARK_CELLS ? block->count - i : MARK_CELLS) * size;
        if (memcmp(to + i * size, values + i * size, bytes) != 0) marks_note(layer->marks, block->start + i);
    }
    memcpy(to, values, (size_t)block->count * size);
}

// The same, to the block's cells. Two threads may set one mark.
static inline void write_cells(const Block *block, Layer *layer, const char *values, size_t size) {
    const int32_t *cells = block->cells;
    int32_t count = block->count;
    char *all = layer->data;
    if (!marks_wanted(layer->marks)) {
        UNROLLED for (int32_t i = 0; i < count; i++) memcpy(all + cells[i] * size, values + i * size, size);
        return;
    }
    char old[EXPR_BLOCK * sizeof(float)]; // read first, so that no read from memory waits for another
    UNROLLED for (int32_t i = 0; i < count; i++) memcpy(old + i * size, all + cells[i] * size, size);
    uint8_t *marks = layer->marks->blocks;
    for (int32_t first = 0; first < count; first += 64) {
        int32_t last = first + 63 < count ? first + 63 : count - 1;
        uint64_t changed = 0;
        UNROLLED for (int32_t i = last; i >= first; i--) {
            changed = 2 * changed + (memcmp(old + i * size, values + i * size, size) != 0);
        }
        for (; changed; changed &= changed - 1) {
            int32_t i = first + __builtin_ctzll(changed), cell = cells[i];
            memcpy(all + cell * size, values + i * size, size);
            __atomic_store_n(&marks[(uint32_t)cell / MARK_CELLS], UINT8_MAX, __ATOMIC_RELAXED);
        }
    }
}

KERNEL(store) {
    Layer *layer = block->run->layers[step->layer];
    int32_t count = block->count, nan = 0;
    float low = layer->low, high = layer->high;
    bool direct = !block->scatters && !marks_wanted(layer->marks);
    switch (layer->type) {
#define STORE(tag, T)                                                                                                  \
    case tag: {                                                                                                        \
        T spare[EXPR_BLOCK], *all = layer->data;                  /* NOLINT(bugprone-macro-parentheses) */             \
        T *restrict values = direct ? all + block->start : spare; /* NOLINT(bugprone-macro-parentheses) */             \
        for (int32_t i = 0; i < count; i++) {                                                                          \
            float value = bounded(a[i], low, high);                                                                    \
            nan |= -(a[i] != a[i]);                                                                                    \
            values[i] = (tag) == LAYER_F32 ? (T)value : (T)nearest(value);                                             \
        }                                                                                                              \
        if (block->scatters)                                                                                           \
            write_cells(block, layer, (const char *)values, sizeof(T));                                                \
        else if (!direct)                                                                                              \
            write_run(block, layer, (const char *)values, sizeof(T));                                                  \
        break;                                                                                                         \
    }
        FOR_EACH_LAYER_TYPE(STORE)
    default: break;
    }
    block->stored_nan = nan;
}
