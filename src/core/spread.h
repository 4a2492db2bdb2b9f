// Growth from many sources in order of total cost. The first to arrive holds a cell; the lower source wins a tie.
#ifndef WGSIM_SPREAD_H
#define WGSIM_SPREAD_H

#include "core/grid.h"

enum { SPREAD_MAX_TERMS = 32 };

// Adds table[source_offsets[source] + from_keys[from] * from_stride + to_keys[to]]. NULL keys count as 0.
typedef struct {
    const double *table;
    const int32_t *source_offsets;
    const uint16_t *from_keys, *to_keys;
    int32_t from_stride;
} SpreadTerm;

typedef struct {
    const Grid *grid;
    const int32_t *sources;
    int32_t source_count;
    const uint8_t *open;      // cells that may be entered, or NULL for all
    double step_cost;         // of entering any cell
    const float *entry_costs; // of entering each cell, or NULL
    SpreadTerm terms[SPREAD_MAX_TERMS];
    int32_t term_count;
    const double *divisors; // per source, or NULL
    const float *floors;    // the least total in each cell, or NULL
    double budget;

    int32_t *owners; // the source's index plus 1, or 0
    int32_t *parents;
    float *totals; // infinite where nothing arrived
} Spread;

typedef enum { SPREAD_DONE, SPREAD_NO_MEMORY, SPREAD_NEGATIVE_COST } SpreadStatus;

SpreadStatus spread_run(const Spread *spread);

#endif
