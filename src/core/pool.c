#include "core/pool.h"

#include <string.h>

#include "core/memory.h"
#include "platform/threads.h"

struct Pool {
    Threads *team; // NULL for one thread
};

Pool *pool_create(int threads) {
    Pool *pool = memory_zeroed(1, sizeof *pool);
    if (pool && threads > 1) pool->team = threads_create(threads); // without it the results are the same
    return pool;
}

void pool_destroy(Pool *pool) {
    if (pool) threads_destroy(pool->team);
    memory_free(pool);
}

typedef struct {
    PoolTask *task;
    void *context;
    Budget *budget;
} Job;

static void run_on_budget(void *context, int32_t index) {
    const Job *job = context;
    memory_use(job->budget);
    job->task(job->context, index);
}

void pool_run(Pool *pool, PoolTask *task, void *context, int32_t count) {
    if (pool && pool->team && count > 1) {
        threads_run(pool->team, run_on_budget, &(Job){task, context, memory_budget()}, count);
    } else {
        for (int32_t index = 0; index < count; index++) task(context, index);
    }
}

enum { MAX_PARTS = 256 };

typedef struct {
    PoolPart *part;
    void *context;
    int32_t count, length, *out;
    int32_t listed[MAX_PARTS];
} Parts;

static void run_part(void *context, int32_t index) {
    Parts *parts = context;
    int32_t first = index * parts->length,
            end = parts->count - first < parts->length ? parts->count : first + parts->length;
    parts->listed[index] = parts->part(parts->context, first, end, parts->out ? parts->out + first : NULL);
}

int32_t pool_split(Pool *pool, PoolPart *part, void *context, int32_t count, int32_t grain, int32_t *out) {
    if (!pool || !pool->team || count / 2 < grain) return part(context, 0, count, out);
    Parts parts = {part, context, count, (count / grain / MAX_PARTS + 1) * grain, out, {0}};
    int32_t part_count = (count - 1) / parts.length + 1, total = 0;
    pool_run(pool, run_part, &parts, part_count);
    for (int32_t i = 0; i < part_count; total += parts.listed[i++]) {
        if (out) memmove(out + total, out + (size_t)i * parts.length, (size_t)parts.listed[i] * sizeof *out);
    }
    return total;
}
