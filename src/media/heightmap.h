// Reads a PNG as one grey value per hex.
#ifndef WGSIM_HEIGHTMAP_H
#define WGSIM_HEIGHTMAP_H

#include "core/grid.h"

enum { HEIGHTMAP_MAX_SIDE = 16384, HEIGHTMAP_MAX_LEVELS = 256 };

typedef struct {
    int32_t width, height;
    int32_t low, high;  // from 0 to 65535, whatever the file's depth
    int32_t full_scale; // the greatest value that the file could hold
    int32_t levels;     // distinct values, counted up to HEIGHTMAP_MAX_LEVELS
    bool colored;
    char error[200]; // the cause of a failure
} HeightmapInfo;

// Reads the header alone, for `width`, `height` and `full_scale`.
bool heightmap_probe(const char *path, HeightmapInfo *info);

// Averages the picture over each hex, in units of 0 to 65535. Only one row of it is ever in memory.
bool heightmap_read(const char *path, const Grid *grid, float *values, HeightmapInfo *info);

#endif
