// Fills the inland gaps in a grid of heights, without holding it whole. Every row is surveyed in order, and then every
// row is filled in order. NaN is no data, and minus infinity is a pixel that is known to be sea.
#ifndef WGSIM_HEIGHTMAP_GAPS_H
#define WGSIM_HEIGHTMAP_GAPS_H

#include "media/heightmap_reader.h"

typedef struct GapRun GapRun;
typedef struct GapColumn GapColumn;

typedef struct {
    Reader *reader;
    GapColumn *columns;
    GapRun *runs; // from 1, in the order in which they start
    uint32_t count, capacity, replayed;
    double lowest, highest;   // of all heights
    uint32_t sunken, missing; // how many pixels are at or below zero, and how many have no data
} Gaps;

bool gaps_begin(Gaps *gaps, Reader *reader);
bool gaps_survey_row(Gaps *gaps, const double *heights, int32_t y);

// Returns how many pixels it filled: none without a survey. Those of the sea stay NaN.
int32_t gaps_fill_row(Gaps *gaps, double *heights, int32_t y);

void gaps_free(Gaps *gaps);

#endif
