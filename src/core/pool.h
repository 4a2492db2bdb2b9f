// A pool of threads behind one call. Tasks get plain data and never touch Lua.
#ifndef WGSIM_POOL_H
#define WGSIM_POOL_H

#include <stdint.h>

typedef struct Pool Pool;
typedef void PoolTask(void *context, int32_t index);

// Threads start on first use. Returns NULL when out of memory.
Pool *pool_create(int threads);
void pool_destroy(Pool *pool);

// Calls task(context, i) for each i below count, in any order, and waits for all. A NULL pool runs them here.
void pool_run(Pool *pool, PoolTask *task, void *context, int32_t count);

// Works on the places from `first` up to `end`. It may list one number for each in `out`, and returns how many.
typedef int32_t PoolPart(void *context, int32_t first, int32_t end, int32_t *out);

// Splits the places below `count` at multiples of `grain`, and joins the parts' lists in order. `out` is NULL, or has
// room for `count`. Returns the length of the joined list.
int32_t pool_split(Pool *pool, PoolPart *part, void *context, int32_t count, int32_t grain, int32_t *out);

#endif
