// Filters the whole map by a program whose values are all bytes, which takes a quarter of the work of floats.
#include "core/kernel.h"

#include <stdalign.h>
#include <string.h>

#include "core/bits.h"

#ifdef KERNEL_AVX2
#include <immintrin.h>
#endif

enum { BLOCK = 1024, WORD = 64 };

#define BINARY(formula)                                                                                                \
    if (b) {                                                                                                           \
        UNROLLED for (int i = 0; i < BLOCK; i++) {                                                                     \
            uint8_t x = a[i], y = b[i];                                                                                \
            out[i] = formula;                                                                                          \
        }                                                                                                              \
    } else {                                                                                                           \
        UNROLLED for (int i = 0; i < BLOCK; i++) {                                                                     \
            uint8_t x = a[i], y = value;                                                                               \
            out[i] = formula;                                                                                          \
        }                                                                                                              \
    }                                                                                                                  \
    break

static void combine(const Instruction *step, uint8_t *restrict out, const uint8_t *a, const uint8_t *b) {
    uint8_t value = b ? 0 : (uint8_t)step->value;
    switch (step->op) {
    case OP_MIN: BINARY(y < x ? y : x);
    case OP_MAX: BINARY(y > x ? y : x);
    case OP_EQUAL: BINARY(x == y);
    case OP_UNEQUAL: BINARY(x != y);
    case OP_LESS: BINARY(x < y);
    default: BINARY(x <= y);
    }
}

static void look_up(const Layer *layer, uint8_t *restrict out, const uint8_t *places) {
    uint8_t table[BYTE_TABLE] = {0}, last = (uint8_t)(layer->count - 1);
    memcpy(table, layer->data, (size_t)layer->count);
#ifdef KERNEL_AVX2
    __m256i entries = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)table));
    UNROLLED for (int i = 0; i < BLOCK; i += (int)sizeof entries) {
        __m256i found = _mm256_min_epu8(_mm256_loadu_si256((const void *)(places + i)), _mm256_set1_epi8((char)last));
        _mm256_storeu_si256((void *)(out + i), _mm256_shuffle_epi8(entries, found));
    }
#else
    for (int i = 0; i < BLOCK; i++) out[i] = table[places[i] < last ? places[i] : last];
#endif
}

static uint64_t set_bits(const uint8_t *mask) {
    uint64_t zeros = 0;
#ifdef KERNEL_AVX2
    for (int i = 0; i < WORD; i += (int)sizeof(__m256i)) {
        __m256i unset = _mm256_cmpeq_epi8(_mm256_loadu_si256((const void *)(mask + i)), _mm256_setzero_si256());
        zeros |= (uint64_t)(uint32_t)_mm256_movemask_epi8(unset) << i;
    }
#else
    for (int i = 0; i < WORD; i++) zeros |= (uint64_t)!mask[i] << i;
#endif
    return ~zeros;
}

int32_t VARIANT(filter_bytes)(const ExprRun *run, int32_t first, int32_t end, int32_t *kept) {
    alignas(64) uint8_t memory[BYTE_REGISTERS][BLOCK];
    const uint8_t *registers[BYTE_REGISTERS] = {0};
    const Instruction *last = run->code + run->length - 1;
    int32_t *next = kept;
    for (int32_t start = first; start < end; start += BLOCK) {
        int32_t count = end - start < BLOCK ? end - start : BLOCK;
        for (const Instruction *step = run->code; step < last; step++) {
            const int32_t *in = step->operands;
            uint8_t *out = memory[step->result];
            const uint8_t *result = out;
            if (step->op == OP_LOAD) {
                result = (const uint8_t *)run->layers[step->layer]->data + start;
                if (count < BLOCK) result = memcpy(memset(out, 0, BLOCK), result, (size_t)count);
            } else if (step->op == OP_AT) {
                look_up(run->layers[step->layer], out, registers[in[0]]);
            } else {
                combine(step, out, registers[in[0]], in[1] == EXPR_NO_OPERAND ? NULL : registers[in[1]]);
            }
            registers[step->result] = result;
        }
        for (int32_t i = 0; i < count; i += WORD) {
            uint64_t bits = set_bits(registers[last->operands[0]] + i);
            if (count - i >= WORD) {
                if (bits) next = bits_list(bits, start + i, next);
                continue;
            }
            for (int32_t place = i; place < count; place++, bits >>= 1) { // bits_list might write past the end
                if (bits & 1) *next++ = start + place;
            }
        }
    }
    return (int32_t)(next - kept);
}
