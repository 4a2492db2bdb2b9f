#include "core/pool.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <string.h>
#include <time.h>

#include "core/memory.h"

// Jobs come in quick runs, and waking a thread takes longer than many of them. So a thread stays awake this long
// before it sleeps. It yields meanwhile: plain spinning made runs several times slower on a busy machine.
enum { AWAKE_NANOSECONDS = 300000, LOOKS_PER_YIELD = 100, LOCK_TRIES = 200, CACHE_LINE = 64 };

// Each thread starts on the same part of every job, which its cache is likely to hold, and then helps the others.
typedef struct {
    atomic_int next;
    int32_t end;
    char apart[CACHE_LINE];
} Share;

struct Pool {
    pthread_mutex_t lock;
    pthread_cond_t work_posted, work_done;
    pthread_t workers[POOL_MAX_THREADS];
    int wanted, started, named;
    bool closing;
    atomic_uint busy, job; // `job` counts the jobs posted
    PoolTask *task;        // NULL between jobs
    void *context;
    Share shares[POOL_MAX_THREADS];
};

static int64_t nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static void wait_awake(const atomic_uint *counter, unsigned value) {
    if (atomic_load(counter) == value) return;
    int64_t until = nanoseconds() + AWAKE_NANOSECONDS;
    while (nanoseconds() < until) {
        for (int i = 0; i < LOOKS_PER_YIELD; i++) {
            if (atomic_load(counter) == value) return;
#ifdef __SSE2__
            __builtin_ia32_pause(); // leaves the core to a thread that shares it
#endif
        }
        sched_yield();
    }
}

static void lock(Pool *pool) {
    for (int i = 0; i < LOCK_TRIES; i++) {
        if (!pthread_mutex_trylock(&pool->lock)) return;
    }
    pthread_mutex_lock(&pool->lock);
}

static void take_tasks(Pool *pool, int thread, PoolTask *task, void *context) {
    for (int i = 0, threads = pool->started + 1; i < threads; i++) {
        Share *share = &pool->shares[(thread + i) % threads];
        for (int32_t index; (index = atomic_fetch_add(&share->next, 1)) < share->end;) task(context, index);
    }
}

static void *work(void *argument) {
    Pool *pool = argument;
    unsigned last_job = 0;
    lock(pool);
    int thread = ++pool->named;
    while (!pool->closing) {
        if (atomic_load(&pool->job) == last_job) {
            pthread_cond_wait(&pool->work_posted, &pool->lock);
            continue;
        }
        PoolTask *task = pool->task;
        void *context = pool->context;
        last_job = atomic_load(&pool->job);
        if (task) {
            atomic_fetch_add(&pool->busy, 1);
            pthread_mutex_unlock(&pool->lock);
            take_tasks(pool, thread, task, context);
            lock(pool);
            if (atomic_fetch_sub(&pool->busy, 1) == 1) pthread_cond_signal(&pool->work_done);
        }
        pthread_mutex_unlock(&pool->lock);
        wait_awake(&pool->job, last_job + 1);
        lock(pool);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

// Workers block all signals, so that handlers run on the thread that runs Lua.
static void start_workers(Pool *pool) {
    enum { STACK_BYTES = 2 << 20 };
    sigset_t all, before;
    pthread_attr_t attributes;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    while (pool->started < pool->wanted && !pthread_create(&pool->workers[pool->started], &attributes, work, pool)) {
        pool->started++;
    }
    pool->wanted = pool->started; // fewer threads give the same result
    pthread_attr_destroy(&attributes);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

Pool *pool_create(int threads) {
    Pool *pool = memory_zeroed(1, sizeof *pool);
    if (!pool) return NULL;
    pool->wanted = (threads < POOL_MAX_THREADS ? threads : POOL_MAX_THREADS) - 1;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->work_posted, NULL);
    pthread_cond_init(&pool->work_done, NULL);
    return pool;
}

void pool_destroy(Pool *pool) {
    if (!pool) return;
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_cond_broadcast(&pool->work_posted);
    pthread_mutex_unlock(&pool->lock);
    for (int i = 0; i < pool->started; i++) pthread_join(pool->workers[i], NULL);
    pthread_cond_destroy(&pool->work_done);
    pthread_cond_destroy(&pool->work_posted);
    pthread_mutex_destroy(&pool->lock);
    memory_free(pool);
}

void pool_run(Pool *pool, PoolTask *task, void *context, int32_t count) {
    if (!pool || pool->wanted < 1 || count < 2) {
        for (int32_t index = 0; index < count; index++) task(context, index);
        return;
    }
    if (pool->started < pool->wanted) start_workers(pool);
    lock(pool);
    pool->task = task;
    pool->context = context;
    for (int64_t i = 0, threads = pool->started + 1; i < threads; i++) {
        atomic_store(&pool->shares[i].next, (int32_t)(count * i / threads));
        pool->shares[i].end = (int32_t)(count * (i + 1) / threads);
    }
    atomic_fetch_add(&pool->job, 1);
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(&pool->work_posted);

    take_tasks(pool, 0, task, context);

    wait_awake(&pool->busy, 0);
    lock(pool);
    pool->task = NULL; // a worker that wakes late finds nothing to join
    while (atomic_load(&pool->busy) > 0) pthread_cond_wait(&pool->work_done, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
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
    if (!pool || pool->wanted < 1 || count / 2 < grain) return part(context, 0, count, out);
    Parts parts = {part, context, count, (count / grain / MAX_PARTS + 1) * grain, out, {0}};
    int32_t part_count = (count - 1) / parts.length + 1, total = 0;
    pool_run(pool, run_part, &parts, part_count);
    for (int32_t i = 0; i < part_count; total += parts.listed[i++]) {
        if (out) memmove(out + total, out + (size_t)i * parts.length, (size_t)parts.listed[i] * sizeof *out);
    }
    return total;
}
