// Whole-map operations in which a cell's result depends on cells far away.
#ifndef WGSIM_FIELD_H
#define WGSIM_FIELD_H

#include "core/grid.h"

// Numbers the connected groups of equal keys other than 0, from 1 in order of their first cell. Returns how many.
int32_t field_components(const Grid *grid, const int32_t *keys, int32_t *ids);

typedef enum { ACCUMULATE_DONE, ACCUMULATE_NO_MEMORY, ACCUMULATE_LOOP } AccumulateStatus;

// Adds each value to every cell down its chain of links. A link to itself or off the map ends a chain.
AccumulateStatus field_accumulate(float *values, const int32_t *links, int32_t count);

// Replaces each value by the mean of a box that reaches that many columns and rows each way. False when out of memory.
bool field_blur(const Grid *grid, float *values, int32_t columns, int32_t rows);

// Samples lie in every `spacing`th column and row, and in the last ones. This is the grid that they form.
Grid field_sample_grid(const Grid *grid, int32_t spacing);

// Writes the cell of each sample.
void field_sample_cells(const Grid *grid, int32_t spacing, int32_t *cells);

// Fills every cell with a linear blend of the samples around it. False when out of memory.
bool field_blend(const Grid *grid, int32_t spacing, const float *samples, float *values);

#endif
