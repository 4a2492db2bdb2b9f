// Finds the straits and isthmuses of a picture that were lost when it was averaged onto hexes.
#ifndef WGSIM_HEIGHTMAP_NARROWS_H
#define WGSIM_HEIGHTMAP_NARROWS_H

#include "media/heightmap.h"

// `high` holds 1 for each hex that is taken to lie at `level` or above, and else 0. It is changed where the sketch
// joins what the hexes part. Returns false if memory runs out.
bool heightmap_keep_narrows(const HeightmapSketch *sketch, const Grid *grid, double level, uint8_t *high);

#endif
