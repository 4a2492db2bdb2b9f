// A team of threads that share out the tasks of one job at a time.
#ifndef WGSIM_PLATFORM_THREADS_H
#define WGSIM_PLATFORM_THREADS_H

#include <stdint.h>

enum { THREADS_MAX = 256 };

typedef struct Threads Threads;
typedef void ThreadTask(void *context, int32_t index);

// `count` includes the caller. The others start on first use. Returns NULL when out of memory.
Threads *threads_create(int count);
void threads_destroy(Threads *team);

// Calls task(context, i) for each i below count, in any order, and waits for all.
void threads_run(Threads *team, ThreadTask *task, void *context, int32_t count);

#endif
