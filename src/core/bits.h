// Turns a word with a bit for each of 64 cells into a list.
#ifndef WGSIM_BITS_H
#define WGSIM_BITS_H

#include <stdint.h>

// Lists `first` plus the place of each set bit, and returns the list's end. Unless all 64 are set, it may write one
// place past that. It takes four bits at a time, since a loop that ends at the last one is mostly mispredicted.
static inline int32_t *bits_list(uint64_t bits, int32_t first, int32_t *out) {
    if (bits == UINT64_MAX) {
        for (int i = 0; i < 64; i++) out[i] = first + i;
        return out + 64;
    }
    do {
        for (int i = 0; i < 4; i++) {
            *out = first + __builtin_ctzll(bits | UINT64_C(1) << 63);
            out += bits != 0;
            bits &= bits - 1;
        }
    } while (bits);
    return out;
}

#endif
