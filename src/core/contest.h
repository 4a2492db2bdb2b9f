// Many bid for cells, and the best bid for each wins, whatever order they come in.
#ifndef WGSIM_CONTEST_H
#define WGSIM_CONTEST_H

#include "core/grid.h"

enum { CONTEST_MAX_KEYS = 8 };

typedef struct {
    int32_t bidder, prize;
    int32_t place;                // among all bids
    float keys[CONTEST_MAX_KEYS]; // the first that differs decides, and the greater wins
} Bid;

// Positive if the first keys win, and 0 on a tie.
int contest_compare(const float *first, const float *second);

// Writes the place of the best bid for each prize, in rising order of the prizes. A tie goes to the lower bidder.
// With `apart` above 0, a bid also loses to any better one within that many steps of its prize.
// Returns how many it wrote, or -1 when out of memory.
int32_t contest_settle(const Grid *grid, const Bid *bids, int32_t count, int32_t apart, int32_t *winners);

#endif
