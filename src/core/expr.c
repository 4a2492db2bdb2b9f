#include "core/expr.h"

#include <stdalign.h>
#include <stdatomic.h>

#include "core/kernel.h"

typedef struct {
    Kernel *steps[OP_COUNT];
    Keep *keep;
    FilterBytes *filter_bytes;
} Kernels;

#define PORTABLE_KERNEL(NAME, name, operands) portable_##name,
#define AVX2_KERNEL(NAME, name, operands) avx2_##name,
#define AVX512_KERNEL(NAME, name, operands) avx512_##name,
static const Kernels KERNELS[] = {
    {{FOR_EACH_EXPR_OP(PORTABLE_KERNEL)}, portable_keep, portable_filter_bytes},
#ifdef WGSIM_HAVE_AVX2
    {{FOR_EACH_EXPR_OP(AVX2_KERNEL)}, avx2_keep, avx2_filter_bytes},
    {{FOR_EACH_EXPR_OP(AVX512_KERNEL)}, avx512_keep, avx512_filter_bytes},
#endif
};
// Atomic, since a world that opens chooses again while others run. All sets give the same results.
static const Kernels *_Atomic chosen_kernels = KERNELS;

static KernelSet widest_on_this_cpu(void) {
#ifdef WGSIM_HAVE_AVX2
    // The CPUs that have AVX-512 without VBMI2 lower their clock to run it. All with VBMI2 have the parts that we use.
    if (__builtin_cpu_supports("avx512vbmi2")) return KERNELS_AVX512;
    if (__builtin_cpu_supports("avx2")) return KERNELS_AVX2;
#endif
    return KERNELS_PORTABLE;
}

const char *expr_choose_kernels(KernelSet widest) {
    static const char *const NAMES[KERNEL_SETS] = {"portable", "avx2", "avx512"};
    KernelSet supported = widest_on_this_cpu(), set = widest < supported ? widest : supported;
    chosen_kernels = &KERNELS[set];
    return NAMES[set];
}

// Handing work to a thread costs about as much as WORK_PER_TASK instructions on one cell. The cells of a list lie
// apart, so reading them mostly waits for memory. A small map is in one core's cache, and is seldom worth sharing.
enum { WORK_PER_TASK = 1 << 16, LIST_WORK = 64, SMALL_MAP = 1 << 15, SMALL_MAP_WORK = 1 << 19 };

typedef struct {
    const ExprRun *run;
    bool scatters;
    atomic_int first_nan_layer;
} Job;

static void note_nan(Job *job, int32_t layer) {
    int seen = atomic_load(&job->first_nan_layer);
    while (layer < seen && !atomic_compare_exchange_weak(&job->first_nan_layer, &seen, layer)) continue;
}

static int32_t run_part(void *context, int32_t first, int32_t end, int32_t *kept) {
    Job *job = context;
    const ExprRun *run = job->run;
    const Instruction *last = run->code + run->length - (kept != NULL);
    alignas(64) float memory[EXPR_REGISTERS + 1][EXPR_BLOCK];
    float(*registers)[EXPR_BLOCK] = memory + 1; // EXPR_NO_OPERAND names one that is never read
    const Kernels *kernels = chosen_kernels;
    int32_t kept_count = 0;
    for (int32_t start = first; start < end; start += EXPR_BLOCK) {
        int32_t count = end - start < EXPR_BLOCK ? end - start : EXPR_BLOCK;
        Block block = {run, start, count, run->cells ? run->cells + start : NULL, job->scatters, false};
        for (const Instruction *step = run->code; step < last; step++) {
            const int32_t *in = step->operands;
            kernels->steps[step->op](&block, step, registers[step->result], registers[in[0]], registers[in[1]],
                                     registers[in[2]]);
            if (block.stored_nan && step->op == OP_STORE) note_nan(job, step->layer);
        }
        if (kept) kept_count += kernels->keep(&block, registers[last->operands[0]], kept + kept_count);
    }
    return kept_count;
}

static int32_t run_parts(Job *job, Pool *pool, int32_t *kept) {
    const ExprRun *run = job->run;
    if (run->count <= EXPR_BLOCK) return run_part(job, 0, run->count, kept);
    int32_t work = run->grid->count < SMALL_MAP ? SMALL_MAP_WORK : WORK_PER_TASK / (run->cells ? LIST_WORK : 1);
    return pool_split(pool, run_part, job, run->count, (work / EXPR_BLOCK / (run->length + 1) + 1) * EXPR_BLOCK, kept);
}

static int32_t run_and_store(const ExprRun *run, Pool *pool, bool scatters) {
    Job job = {run, scatters, INT32_MAX};
    run_parts(&job, pool, NULL);
    int32_t layer = atomic_load(&job.first_nan_layer);
    return layer == INT32_MAX ? -1 : layer;
}

int32_t expr_run(const ExprRun *run, Pool *pool) {
    return run_and_store(run, pool, false);
}

int32_t expr_scatter(const ExprRun *run, Pool *pool) {
    return run_and_store(run, pool, run->cells != NULL);
}

bool expr_reads_afar(const ExprRun *run, const Layer *layer) {
    for (const Instruction *step = run->code; step < run->code + run->length; step++) {
        bool afar = step->op == OP_AT || expr_reads_around(step->op);
        if (afar && run->layers[step->layer] == layer) return true;
    }
    return false;
}

static bool fits_bytes(const ExprRun *run, const Instruction *step) {
    const int32_t *in = step->operands;
    if (step->result >= BYTE_REGISTERS) return false;
    if (step->op == OP_LOAD || step->op == OP_AT) {
        const Layer *layer = run->layers[step->layer];
        return layer->type == LAYER_U8 && (step->op == OP_LOAD || (layer->count <= BYTE_TABLE && in[0] >= 0));
    }
    if (step->op < OP_MIN || step->op > OP_UNEQUAL || in[0] == EXPR_NO_OPERAND) return false;
    return in[1] != EXPR_NO_OPERAND || step->value == (float)(uint8_t)bounded(step->value, 0, UINT8_MAX);
}

static int32_t filter_bytes(void *context, int32_t first, int32_t end, int32_t *kept) {
    return chosen_kernels->filter_bytes(((const Job *)context)->run, first, end, kept);
}

int32_t expr_filter(const ExprRun *run, Pool *pool, int32_t *kept) {
    Job job = {run, false, INT32_MAX};
    bool in_bytes = !run->cells;
    for (int32_t i = 0; in_bytes && i < run->length - 1; i++) in_bytes = fits_bytes(run, &run->code[i]);
    if (in_bytes) return pool_split(pool, filter_bytes, &job, run->count, WORK_PER_TASK, kept);
    return run_parts(&job, pool, kept);
}
