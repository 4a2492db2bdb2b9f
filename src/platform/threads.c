#include "platform/threads.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>

#include "platform/clock.h"

// Jobs come in quick runs, and waking a thread takes longer than many of them. So a thread stays awake this long
// before it sleeps. It yields meanwhile: plain spinning made runs several times slower on a busy machine.
static const double AWAKE_SECONDS = 0.0003;
enum { LOOKS_PER_YIELD = 100, LOCK_TRIES = 200, CACHE_LINE = 64 };

// Each thread starts on the same part of every job, which its cache is likely to hold, and then helps the others.
typedef struct {
    atomic_int next;
    int32_t end;
    char apart[CACHE_LINE];
} Share;

struct Threads {
    pthread_mutex_t lock;
    pthread_cond_t work_posted, work_done;
    pthread_t workers[THREADS_MAX];
    int wanted, started, named;
    bool closing;
    atomic_uint busy, job; // `job` counts the jobs posted
    ThreadTask *task;      // NULL between jobs
    void *context;
    Share shares[THREADS_MAX];
};

static void wait_awake(const atomic_uint *counter, unsigned value) {
    if (atomic_load(counter) == value) return;
    double until = clock_now() + AWAKE_SECONDS;
    while (clock_now() < until) {
        for (int i = 0; i < LOOKS_PER_YIELD; i++) {
            if (atomic_load(counter) == value) return;
#ifdef __SSE2__
            __builtin_ia32_pause(); // leaves the core to a thread that shares it
#endif
        }
        sched_yield();
    }
}

static void lock(Threads *team) {
    for (int i = 0; i < LOCK_TRIES; i++) {
        if (!pthread_mutex_trylock(&team->lock)) return;
    }
    pthread_mutex_lock(&team->lock);
}

static void take_tasks(Threads *team, int thread, ThreadTask *task, void *context) {
    for (int i = 0, threads = team->started + 1; i < threads; i++) {
        Share *share = &team->shares[(thread + i) % threads];
        for (int32_t index; (index = atomic_fetch_add(&share->next, 1)) < share->end;) task(context, index);
    }
}

static void *work(void *argument) {
    Threads *team = argument;
    unsigned last_job = 0;
    lock(team);
    int thread = ++team->named;
    while (!team->closing) {
        if (atomic_load(&team->job) == last_job) {
            pthread_cond_wait(&team->work_posted, &team->lock);
            continue;
        }
        ThreadTask *task = team->task;
        void *context = team->context;
        last_job = atomic_load(&team->job);
        if (task) {
            atomic_fetch_add(&team->busy, 1);
            pthread_mutex_unlock(&team->lock);
            take_tasks(team, thread, task, context);
            lock(team);
            if (atomic_fetch_sub(&team->busy, 1) == 1) pthread_cond_signal(&team->work_done);
        }
        pthread_mutex_unlock(&team->lock);
        wait_awake(&team->job, last_job + 1);
        lock(team);
    }
    pthread_mutex_unlock(&team->lock);
    return NULL;
}

// Workers block all signals, so that handlers run on the thread that runs Lua.
static void start_workers(Threads *team) {
    enum { STACK_BYTES = 2 << 20 };
    sigset_t all, before;
    pthread_attr_t attributes;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    while (team->started < team->wanted && !pthread_create(&team->workers[team->started], &attributes, work, team)) {
        team->started++;
    }
    team->wanted = team->started; // fewer threads give the same result
    pthread_attr_destroy(&attributes);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

Threads *threads_create(int count) {
    Threads *team = calloc(1, sizeof *team);
    if (!team) return NULL;
    team->wanted = (count < THREADS_MAX ? count : THREADS_MAX) - 1;
    pthread_mutex_init(&team->lock, NULL);
    pthread_cond_init(&team->work_posted, NULL);
    pthread_cond_init(&team->work_done, NULL);
    return team;
}

void threads_destroy(Threads *team) {
    if (!team) return;
    pthread_mutex_lock(&team->lock);
    team->closing = true;
    pthread_cond_broadcast(&team->work_posted);
    pthread_mutex_unlock(&team->lock);
    for (int i = 0; i < team->started; i++) pthread_join(team->workers[i], NULL);
    pthread_cond_destroy(&team->work_done);
    pthread_cond_destroy(&team->work_posted);
    pthread_mutex_destroy(&team->lock);
    free(team);
}

void threads_run(Threads *team, ThreadTask *task, void *context, int32_t count) {
    if (team->started < team->wanted) start_workers(team);
    lock(team);
    team->task = task;
    team->context = context;
    for (int64_t i = 0, threads = team->started + 1; i < threads; i++) {
        atomic_store(&team->shares[i].next, (int32_t)(count * i / threads));
        team->shares[i].end = (int32_t)(count * (i + 1) / threads);
    }
    atomic_fetch_add(&team->job, 1);
    pthread_mutex_unlock(&team->lock);
    pthread_cond_broadcast(&team->work_posted);

    take_tasks(team, 0, task, context);

    wait_awake(&team->busy, 0);
    lock(team);
    team->task = NULL; // a worker that wakes late finds nothing to join
    while (atomic_load(&team->busy) > 0) pthread_cond_wait(&team->work_done, &team->lock);
    pthread_mutex_unlock(&team->lock);
}
