// Remembers in which blocks a layer may differ from the layers that it has been compared with, its partners. Each block
// has a byte, with a bit for each partner. A write sets them all, and a comparison clears its own where it finds none.
#ifndef WGSIM_MARKS_H
#define WGSIM_MARKS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MARK_CELLS = 64, MARK_PARTNERS = 8 };

// Only `partner_count` needs a first value, which is 0.
typedef struct Marks {
    const struct Marks *partners[MARK_PARTNERS]; // never followed, since they may be gone; NULL is a layer of zeros
    int partner_count;
    uint8_t blocks[];
} Marks;

static inline int32_t marks_block_count(int32_t cell_count) {
    return (cell_count + MARK_CELLS - 1) / MARK_CELLS;
}

static inline size_t marks_size(int32_t cell_count) {
    return sizeof(Marks) + (size_t)marks_block_count(cell_count);
}

// Whether writes need marking.
static inline bool marks_wanted(const Marks *marks) {
    return marks && marks->partner_count;
}

// For when any cell may have been written.
static inline void marks_forget(Marks *marks) {
    if (marks) marks->partner_count = 0;
}

static inline void marks_note(Marks *marks, int32_t cell) {
    if (marks_wanted(marks)) marks->blocks[(uint32_t)cell / MARK_CELLS] = UINT8_MAX;
}

// Two layers are equal in each block where neither has its bit.
typedef struct {
    uint8_t *blocks[2];
    uint8_t bits[2];
} MarkPair;

// `second` is NULL for a layer of zeros. Layers that were not partners start with every block marked.
MarkPair marks_pair(Marks *first, Marks *second, int32_t cell_count);

// For when the two layers have been made equal. Either may be NULL.
void marks_clear(Marks *first, Marks *second, int32_t cell_count);

#endif
