#include "core/pool.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>

#include "core/memory.h"

// Workers sleep on a condition variable: spinning made runs several times slower on a busy machine.
struct Pool {
    pthread_mutex_t lock;
    pthread_cond_t work_posted, work_done;
    pthread_t workers[POOL_MAX_THREADS];
    int wanted, started, busy;
    bool closing;
    uint64_t job;   // counts the jobs posted
    PoolTask *task; // NULL between jobs
    void *context;
    int32_t count;
    atomic_int next;
};

static void take_tasks(Pool *pool, PoolTask *task, void *context, int32_t count) {
    for (int32_t index; (index = atomic_fetch_add(&pool->next, 1)) < count;) task(context, index);
}

static void *work(void *argument) {
    Pool *pool = argument;
    uint64_t last_job = 0;
    pthread_mutex_lock(&pool->lock);
    while (!pool->closing) {
        if (!pool->task || pool->job == last_job) {
            pthread_cond_wait(&pool->work_posted, &pool->lock);
            continue;
        }
        PoolTask *task = pool->task;
        void *context = pool->context;
        int32_t count = pool->count;
        last_job = pool->job;
        pool->busy++;
        pthread_mutex_unlock(&pool->lock);
        take_tasks(pool, task, context, count);
        pthread_mutex_lock(&pool->lock);
        if (--pool->busy == 0) pthread_cond_signal(&pool->work_done);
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
    pthread_mutex_lock(&pool->lock);
    pool->task = task;
    pool->context = context;
    pool->count = count;
    pool->job++;
    atomic_store(&pool->next, 0);
    pthread_cond_broadcast(&pool->work_posted);
    pthread_mutex_unlock(&pool->lock);

    take_tasks(pool, task, context, count);

    pthread_mutex_lock(&pool->lock);
    pool->task = NULL; // a worker that wakes late finds nothing to join
    while (pool->busy > 0) pthread_cond_wait(&pool->work_done, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}
