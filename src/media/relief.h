// Turns a value for each hex into a smooth field of 16-bit greys, in which the hexes do not show.
#ifndef WGSIM_RELIEF_H
#define WGSIM_RELIEF_H

#include "core/grid.h"

enum { RELIEF_MAX_SIDE = 4096 };

// Values are shares of white. The pixels lie over the hexes as the reader of heightmaps takes them to.
typedef struct {
    Grid grid;
    int32_t width, height;
    uint32_t key;              // of the noise
    const float *value;        // for each hex
    const float *least, *most; // smoothing keeps the hex's mean between these
    const int32_t *link;       // the neighbour that the hex's groove leads to, or NO_CELL
    const float *groove;       // its depth, as a share of the rise above `level`
    float level;               // neither grooves nor roughness move the line where the field crosses it
    float roughness;           // as a share of the rise, just above `level`
} Relief;

// Fills in width * height greys. Returns false when out of memory.
bool relief_draw(const Relief *relief, uint16_t *greys);

#endif
