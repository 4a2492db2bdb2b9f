// Budgets of memory. The program has one, and each of the library's worlds has its own. Safe on any thread.
#ifndef WGSIM_MEMORY_H
#define WGSIM_MEMORY_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct {
    atomic_size_t used, limit;
} Budget;

// The program and each module hold a copy of these. Visible symbols make the modules use the program's.
#pragma GCC visibility push(default)

// The budget that the calling thread draws on: the process's own, until memory_use. A block is freed on the budget
// that it came from.
Budget *memory_budget(void);
void memory_use(Budget *budget);

// There is no limit until this is called.
void memory_set_limit(size_t bytes);

// For memory that is allocated elsewhere. A claim that would pass the limit fails and takes nothing.
bool memory_claim(size_t bytes);
void memory_release(size_t bytes);

// As malloc, calloc, realloc and free, within the budget.
void *memory_allocate(size_t bytes);
void *memory_zeroed(size_t count, size_t size);
void *memory_resize(void *block, size_t bytes);
void memory_free(void *block);

#pragma GCC visibility pop

#endif
