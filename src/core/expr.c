#include "core/expr.h"

#include <stdalign.h>
#include <stdatomic.h>

#include "core/kernel.h"

#define PORTABLE_KERNEL(NAME, name, operands) portable_##name,
static Kernel *const PORTABLE_KERNELS[OP_COUNT] = {FOR_EACH_EXPR_OP(PORTABLE_KERNEL)};
// Atomic, since a world that opens chooses again while others run. Both sets give the same results.
static Kernel *const *_Atomic chosen_kernels = PORTABLE_KERNELS;
static Keep *_Atomic keep = portable_keep;

const char *expr_choose_kernels(bool portable) {
#ifdef WGSIM_HAVE_AVX2
#define AVX2_KERNEL(NAME, name, operands) avx2_##name,
    static Kernel *const AVX2_KERNELS[OP_COUNT] = {FOR_EACH_EXPR_OP(AVX2_KERNEL)};
    if (!portable && __builtin_cpu_supports("avx2")) {
        chosen_kernels = AVX2_KERNELS;
        keep = avx2_keep;
        return "avx2";
    }
#endif
    (void)portable;
    chosen_kernels = PORTABLE_KERNELS;
    keep = portable_keep;
    return "portable";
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
    Kernel *const *kernels = chosen_kernels;
    int32_t kept_count = 0;
    for (int32_t start = first; start < end; start += EXPR_BLOCK) {
        int32_t count = end - start < EXPR_BLOCK ? end - start : EXPR_BLOCK;
        Block block = {run, start, count, run->cells ? run->cells + start : NULL, job->scatters, false};
        for (const Instruction *step = run->code; step < last; step++) {
            const int32_t *in = step->operands;
            kernels[step->op](&block, step, registers[step->result], registers[in[0]], registers[in[1]],
                              registers[in[2]]);
            if (block.stored_nan && step->op == OP_STORE) note_nan(job, step->layer);
        }
        if (kept) kept_count += keep(&block, registers[last->operands[0]], kept + kept_count);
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

int32_t expr_filter(const ExprRun *run, Pool *pool, int32_t *kept) {
    Job job = {run, false, INT32_MAX};
    return run_parts(&job, pool, kept);
}
