// The order of a simulation: tasks run by turn, then phase, then the order in which they were added.
#ifndef WGSIM_SCHEDULER_H
#define WGSIM_SCHEDULER_H

#include "core/heap.h"

enum { SCHEDULER_MAX_TURN = 1000000000 };

typedef struct {
    Heap tasks;
    uint32_t last_ticket;
    int32_t turn;
} Scheduler;

// Adds a task for that turn and, unless `period` is 0, every `period` turns after. Returns its ticket, or 0 when full.
uint32_t scheduler_add(Scheduler *scheduler, int32_t turn, int32_t phase, int32_t period);

// Returns the ticket of the next task that is due by the current turn, or 0.
uint32_t scheduler_next(Scheduler *scheduler);

void scheduler_free(Scheduler *scheduler);

#endif
