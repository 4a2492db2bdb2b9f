// Impact layers: one byte a cell that says how crowded it is. 0 is free, and values only ever rise.
#ifndef WGSIM_IMPACT_H
#define WGSIM_IMPACT_H

#include "core/grid.h"
#include "core/layer.h"
#include "core/rng.h"

enum { IMPACT_MAX_RIPPLE = 97, IMPACT_BANNED = 99 };

typedef struct {
    const Grid *grid;
    uint8_t *values;
    // Where two ripples meet, the cell gets overlap[the larger]. It has IMPACT_MAX_RIPPLE + 1 entries.
    const uint8_t *overlap;
} Impact;

// Bans the centre and ripples outwards: ripple[d - 1] at distance d, or radius - d + 1 when `ripple` is NULL.
void impact_stamp(const Impact *impact, int32_t centre, int32_t radius, const uint8_t *ripple);

// Bans every cell within `radius`.
void impact_ban(const Impact *impact, int32_t centre, int32_t radius);

typedef struct {
    int32_t wanted;
    const int32_t *radii; // each cell taken is stamped with one of these, all equally likely
    int32_t radius_count;
    const Layer *blocked; // cells where this is not 0 are passed over; may be NULL
    bool shuffle;         // go through the list in random order
    bool crowd;           // when no free cell is left, go on with the least impacted, the earliest on a tie
    Rng *rng;             // may be NULL with one radius and no shuffle
} ImpactTake;

// Takes and stamps cells of `list`, which it uses as scratch. Writes them to `taken` and returns how many.
int32_t impact_take(const Impact *impact, const ImpactTake *take, int32_t *list, int32_t count, int32_t *taken);

#endif
