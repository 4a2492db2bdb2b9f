#include "core/expr.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <string.h>

#include "core/kernel.h"

#define PORTABLE_KERNEL(NAME, name, operands) portable_##name,
static Kernel *const PORTABLE_KERNELS[OP_COUNT] = {FOR_EACH_EXPR_OP(PORTABLE_KERNEL)};
static Kernel *const *kernels = PORTABLE_KERNELS;
static Keep *keep = portable_keep;

const char *expr_choose_kernels(bool portable) {
#ifdef WGSIM_HAVE_AVX2
#define AVX2_KERNEL(NAME, name, operands) avx2_##name,
    static Kernel *const AVX2_KERNELS[OP_COUNT] = {FOR_EACH_EXPR_OP(AVX2_KERNEL)};
    if (!portable && __builtin_cpu_supports("avx2")) {
        kernels = AVX2_KERNELS;
        keep = avx2_keep;
        return "avx2";
    }
#endif
    (void)portable;
    kernels = PORTABLE_KERNELS;
    keep = portable_keep;
    return "portable";
}

// Waking a thread costs about as much as WORK_PER_TASK instructions on one cell.
enum { WORK_PER_TASK = 1 << 17, MAX_TASKS = 256 };

typedef struct {
    const ExprRun *run;
    int32_t cells_per_task;
    atomic_int first_nan_layer;
    int32_t *kept; // each task lists its cells from the place of its first
    int32_t kept_counts[MAX_TASKS];
} Job;

static void note_nan(Job *job, int32_t layer) {
    int seen = atomic_load(&job->first_nan_layer);
    while (layer < seen && !atomic_compare_exchange_weak(&job->first_nan_layer, &seen, layer)) continue;
}

static void run_task(void *context, int32_t task) {
    Job *job = context;
    const ExprRun *run = job->run;
    const Instruction *last = run->code + run->length - (job->kept != NULL);
    alignas(64) float memory[EXPR_REGISTERS + 1][EXPR_BLOCK];
    float(*registers)[EXPR_BLOCK] = memory + 1; // EXPR_NO_OPERAND names one that is never read
    int32_t first = task * job->cells_per_task, kept = 0;
    int32_t end = run->count - first < job->cells_per_task ? run->count : first + job->cells_per_task;
    for (int32_t start = first; start < end; start += EXPR_BLOCK) {
        int32_t count = end - start < EXPR_BLOCK ? end - start : EXPR_BLOCK;
        Block block = {run, start, count, run->cells ? run->cells + start : NULL, false};
        for (const Instruction *step = run->code; step < last; step++) {
            const int32_t *in = step->operands;
            kernels[step->op](&block, step, registers[step->result], registers[in[0]], registers[in[1]],
                              registers[in[2]]);
            if (block.stored_nan && step->op == OP_STORE) note_nan(job, step->layer);
        }
        if (job->kept) kept += keep(&block, registers[last->operands[0]], job->kept + first + kept);
    }
    job->kept_counts[task] = kept;
}

// Returns the number of tasks.
static int32_t run_job(Job *job, const ExprRun *run, Pool *pool, int32_t *kept) {
    int32_t blocks = WORK_PER_TASK / EXPR_BLOCK / (run->length + 1) + 1,
            least = run->count / EXPR_BLOCK / MAX_TASKS + 1;
    job->run = run;
    job->kept = kept;
    job->cells_per_task = (blocks > least ? blocks : least) * EXPR_BLOCK;
    atomic_init(&job->first_nan_layer, INT32_MAX);
    int32_t tasks = (run->count + job->cells_per_task - 1) / job->cells_per_task;
    pool_run(tasks > 2 ? pool : NULL, run_task, job, tasks);
    return tasks;
}

int32_t expr_run(const ExprRun *run, Pool *pool) {
    Job job;
    run_job(&job, run, pool, NULL);
    int32_t layer = atomic_load(&job.first_nan_layer);
    return layer == INT32_MAX ? -1 : layer;
}

int32_t expr_filter(const ExprRun *run, Pool *pool, int32_t *kept) {
    Job job;
    int32_t tasks = run_job(&job, run, pool, kept), total = 0;
    for (int32_t task = 0; task < tasks; total += job.kept_counts[task++]) {
        memmove(kept + total, kept + (size_t)task * job.cells_per_task, (size_t)job.kept_counts[task] * sizeof *kept);
    }
    return total;
}
