// A pool of threads behind one call. Tasks get plain data and never touch Lua.
#ifndef WGSIM_POOL_H
#define WGSIM_POOL_H

#include <stdint.h>

enum { POOL_MAX_THREADS = 256 };

typedef struct Pool Pool;
typedef void PoolTask(void *context, int32_t index);

// Threads start on first use. Returns NULL when out of memory.
Pool *pool_create(int threads);
void pool_destroy(Pool *pool);

// Calls task(context, i) for each i below count, in any order, and waits for all. A NULL pool runs them here.
void pool_run(Pool *pool, PoolTask *task, void *context, int32_t count);

#endif
