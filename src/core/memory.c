#include "core/memory.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdlib.h>

#include "platform/heap.h"

// Stands before each block.
typedef struct {
    alignas(max_align_t) size_t bytes;
} Header;

static const size_t NO_LIMIT = PTRDIFF_MAX;
static Budget process_budget = {.limit = PTRDIFF_MAX};
static _Thread_local Budget *current = &process_budget;

Budget *memory_budget(void) {
    return current;
}

void memory_use(Budget *budget) {
    current = budget;
}

void memory_set_limit(size_t bytes) {
    current->limit = bytes < NO_LIMIT ? bytes : NO_LIMIT;
}

bool memory_claim(size_t bytes) {
    Budget *budget = current;
    size_t before = budget->used, most = budget->limit;
    do {
        if (bytes > most || before > most - bytes) return false;
    } while (!atomic_compare_exchange_weak(&budget->used, &before, before + bytes));
    return true;
}

void memory_release(size_t bytes) {
    current->used -= bytes;
}

// Finishes an allocation for which `bytes` were claimed.
static void *hand_out(Header *header, size_t bytes) {
    if (!header) {
        memory_release(bytes);
        return NULL;
    }
    heap_advise(header, bytes);
    header->bytes = bytes;
    return header + 1;
}

void *memory_allocate(size_t bytes) {
    return memory_resize(NULL, bytes);
}

void *memory_zeroed(size_t count, size_t size) {
    if ((size && count > NO_LIMIT / size) || !memory_claim(count * size)) return NULL;
    return hand_out(calloc(1, sizeof(Header) + count * size), count * size);
}

// The old and the new block both count while one may be copied to the other.
void *memory_resize(void *block, size_t bytes) {
    Header *header = block ? (Header *)block - 1 : NULL;
    size_t before = header ? header->bytes : 0;
    if (!memory_claim(bytes)) return NULL;
    block = hand_out(realloc(header, sizeof *header + bytes), bytes);
    if (block) memory_release(before);
    return block;
}

void memory_free(void *block) {
    if (!block) return;
    Header *header = (Header *)block - 1;
    memory_release(header->bytes);
    free(header);
}
