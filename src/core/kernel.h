// The loops behind expression instructions. Files named kernel_*.c are compiled once per instruction set.
#ifndef WGSIM_KERNEL_H
#define WGSIM_KERNEL_H

#include "core/expr.h"

typedef struct {
    const ExprRun *run;
    int32_t start, count; // the block's place in the run
    const int32_t *cells; // NULL when the cells are start, start + 1...
    bool scatters;        // stores go to the cells, not to their places in the run
    bool stored_nan;
} Block;

#define KERNEL_PARAMETERS                                                                                              \
    Block *block, const Instruction *step, float *restrict out, const float *restrict a, const float *restrict b,      \
        const float *restrict c
typedef void Kernel(KERNEL_PARAMETERS);

#define DECLARE_KERNELS(NAME, name, operands) Kernel portable_##name, avx2_##name, avx512_##name;
FOR_EACH_EXPR_OP(DECLARE_KERNELS)

// Lists the block's cells where `mask` is not 0, and returns how many. It may write one place for each of the block's.
typedef int32_t Keep(const Block *block, const float *restrict mask, int32_t *restrict out);
Keep portable_keep, avx2_keep, avx512_keep;

// Reads the layer's value at each index. There are at most EXPR_BLOCK.
typedef void Gather(float *restrict out, const Layer *layer, const int32_t *restrict indexes, int32_t count);
Gather portable_gather, avx2_gather, avx512_gather;

// As expr_filter, for the cells from `first` to before `end`. See fits_bytes in expr.c for the programs that it takes.
enum { BYTE_REGISTERS = 16, BYTE_TABLE = 16 };
typedef int32_t FilterBytes(const ExprRun *run, int32_t first, int32_t end, int32_t *kept);
FilterBytes portable_filter_bytes, avx2_filter_bytes, avx512_filter_bytes;

// Every kernel has the one signature, and uses what it needs of it.
#ifdef KERNEL_FILE
#pragma GCC diagnostic ignored "-Wunused-parameter"
#endif
#ifdef KERNEL_AVX512
#define VARIANT(name) avx512_##name
#elif defined KERNEL_AVX2
#define VARIANT(name) avx2_##name
#else
#define VARIANT(name) portable_##name
#endif
#define KERNEL(name) void VARIANT(name)(KERNEL_PARAMETERS)

#define UNROLLED _Pragma("GCC unroll 8")

// The block's cells, written into `spare` if it has no list.
static inline const int32_t *block_cells(const Block *block, int32_t spare[EXPR_BLOCK]) {
    if (block->cells) return block->cells;
    for (int32_t i = 0, start = block->start, count = block->count; i < count; i++) spare[i] = start + i;
    return spare;
}

// cell / width without a division, which would not vectorise.
static inline int32_t row_of(int32_t cell, double inverse_width) {
    return (int32_t)((cell + 0.5) * inverse_width);
}

// NaN becomes `low`.
static inline float bounded(float value, float low, float high) {
    value = value > low ? value : low;
    return value < high ? value : high;
}

#endif
