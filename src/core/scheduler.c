#include "core/scheduler.h"

uint32_t scheduler_add(Scheduler *scheduler, int32_t turn, int32_t phase, int32_t period) {
    uint32_t ticket = scheduler->last_ticket + 1;
    HeapKey task = {(uint64_t)turn << 32 | (uint32_t)phase, (uint64_t)ticket << 32 | (uint32_t)period};
    if (ticket == 0 || !heap_push(&scheduler->tasks, task)) return 0;
    scheduler->last_ticket = ticket;
    return ticket;
}

uint32_t scheduler_next(Scheduler *scheduler) {
    Heap *tasks = &scheduler->tasks;
    if (tasks->count == 0 || tasks->keys[0].major >> 32 > (uint64_t)scheduler->turn) return 0;
    HeapKey task = heap_pop(tasks);
    uint64_t period = task.minor & UINT32_MAX;
    // The pop has just made room, so this cannot fail.
    if (period) heap_push(tasks, (HeapKey){task.major + (period << 32), task.minor});
    return (uint32_t)(task.minor >> 32);
}

void scheduler_free(Scheduler *scheduler) {
    heap_free(&scheduler->tasks);
}
