#include "core/expr.h"

#include <stdalign.h>
#include <stdatomic.h>

#include "core/kernel.h"

#define PORTABLE_KERNEL(NAME, name, operands) portable_##name,
static Kernel *const PORTABLE_KERNELS[OP_COUNT] = {FOR_EACH_EXPR_OP(PORTABLE_KERNEL)};
static Kernel *const *kernels = PORTABLE_KERNELS;

const char *expr_choose_kernels(bool portable) {
#ifdef WGSIM_HAVE_AVX2
#define AVX2_KERNEL(NAME, name, operands) avx2_##name,
    static Kernel *const AVX2_KERNELS[OP_COUNT] = {FOR_EACH_EXPR_OP(AVX2_KERNEL)};
    if (!portable && __builtin_cpu_supports("avx2")) {
        kernels = AVX2_KERNELS;
        return "avx2";
    }
#endif
    (void)portable;
    kernels = PORTABLE_KERNELS;
    return "portable";
}

typedef struct {
    const ExprRun *run;
    int32_t cells_per_task;
    atomic_int first_nan_layer;
} Job;

static void note_nan(Job *job, int32_t layer) {
    int seen = atomic_load(&job->first_nan_layer);
    while (layer < seen && !atomic_compare_exchange_weak(&job->first_nan_layer, &seen, layer)) continue;
}

static void run_task(void *context, int32_t task) {
    Job *job = context;
    const ExprRun *run = job->run;
    alignas(64) float registers[EXPR_REGISTERS][EXPR_BLOCK];
    int32_t start = task * job->cells_per_task;
    int32_t end = run->count - start < job->cells_per_task ? run->count : start + job->cells_per_task;
    for (; start < end; start += EXPR_BLOCK) {
        int32_t count = end - start < EXPR_BLOCK ? end - start : EXPR_BLOCK;
        Block block = {run, start, count, run->cells ? run->cells + start : NULL, false};
        for (const Instruction *step = run->code; step < run->code + run->length; step++) {
            const int32_t *in = step->operands;
            kernels[step->op](&block, step, registers[step->result], registers[in[0]], registers[in[1]],
                              registers[in[2]]);
            if (step->op == OP_STORE && block.stored_nan) note_nan(job, step->layer);
        }
    }
}

int32_t expr_run(const ExprRun *run, Pool *pool) {
    // Waking a thread costs about as much as this many instructions on one cell.
    enum { WORK_PER_TASK = 1 << 18 };
    int32_t blocks = WORK_PER_TASK / EXPR_BLOCK / (run->length + 1) + 1;
    Job job = {run, blocks * EXPR_BLOCK, INT32_MAX};
    int32_t tasks = (run->count + job.cells_per_task - 1) / job.cells_per_task;
    pool_run(tasks > 2 ? pool : NULL, run_task, &job, tasks);
    int32_t layer = atomic_load(&job.first_nan_layer);
    return layer == INT32_MAX ? -1 : layer;
}
