// Colouring a picture from values per hex, pixel by pixel: what Cairo has no brush for. The work is split into
// bands of rows that share nothing, so the pixels are the same on any number of threads.
#ifndef WGSIM_RASTER_H
#define WGSIM_RASTER_H

#include "core/pool.h"
#include "media/lattice.h"

enum { RASTER_BAND = 128, GRAIN_SIZE = 256, WASH_LEVELS = 256, WASH_MAX_REACH = 160 };

typedef struct {
    const Lattice *lattice;
    Run *const *runs; // of each band, from raster_locate
    uint32_t *pixels; // the rectangle's first, as 0xAARRGGBB
    int32_t stride;   // in pixels
    Pool *pool;
} Raster;

static inline int32_t raster_bands(const Lattice *lattice) {
    return (lattice->height + RASTER_BAND - 1) / RASTER_BAND;
}

static inline int32_t raster_band_end(const Lattice *lattice, int32_t band) {
    return (band + 1) * RASTER_BAND < lattice->height ? (band + 1) * RASTER_BAND : lattice->height;
}

// Finds the hex under each pixel of the lattice's rectangle. Returns NULL when out of memory.
Run **raster_locate(const Lattice *lattice, Pool *pool);
void raster_free_runs(const Lattice *lattice, Run **runs);

// The light on crumpled ground, from -127 to 127: a square tile that repeats.
void raster_grain(uint32_t key, int8_t *tile);

typedef struct {
    const int32_t *colors; // hexes with a negative one are left alone, and do not bleed into others
    float blend;           // 0 is flat hexes, 1 a smooth gradient between their centres
    const float *grain;    // for each hex, the share of its colour that the tile adds or takes at most; or NULL
    const int8_t *tile;
} Fill;

// Both return false when out of memory.
bool raster_fill(const Raster *raster, const Fill *fill);

typedef struct {
    const int32_t *colors;        // for each hex; negative for none
    const int32_t *keys;          // the wash runs from the edges between different keys from 0 up
    float reach;                  // in pixels, from 1 to WASH_MAX_REACH
    uint8_t opacity[WASH_LEVELS]; // from the edge out to `reach`; the last holds beyond it
} Wash;

bool raster_wash(const Raster *raster, const Wash *wash);

#endif
