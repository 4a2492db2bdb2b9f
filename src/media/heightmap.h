// Reads a PNG, TIFF or JPEG as values for each hex. It measures the file, and leaves what it means to the rules.
#ifndef WGSIM_HEIGHTMAP_H
#define WGSIM_HEIGHTMAP_H

#include "core/grid.h"

enum { HEIGHTMAP_MAX_SIDE = 16384, HEIGHTMAP_MAX_LEVELS = 256, HEIGHTMAP_WHITE = 65535 };
enum { HEIGHTMAP_SKETCH_SIDE = 1024 };

// Each is an average over a hex, from 0 to HEIGHTMAP_WHITE. A pixel is clear if it is transparent or has no data.
typedef enum {
    HEIGHTMAP_GREY,
    HEIGHTMAP_BLANK,      // the share that is clear, or at or below zero
    HEIGHTMAP_CLEAR,      // the share that is clear
    HEIGHTMAP_CLEAR_GREY, // what the clear pixels add to the grey
    HEIGHTMAP_FLOOR,      // the share that is no lighter than the floor, where that is not black
    HEIGHTMAP_PLANES,
} HeightmapPlane;

// Of a set of pixels. Greys are from 0 to HEIGHTMAP_WHITE, whatever the file's depth.
typedef struct {
    int32_t low, high, median;
    int32_t levels; // distinct greys, counted up to HEIGHTMAP_MAX_LEVELS
    double share;   // of the whole picture
} HeightmapGreys;

// Where a GeoTIFF lies. All is 0 for a file that does not say.
typedef struct {
    double km_across, km_down; // through its middle
    bool has_latitude;
    double latitude; // of its middle
} HeightmapGround;

// The upright picture, with rows and columns skipped so that neither side is over HEIGHTMAP_SKETCH_SIDE.
typedef struct {
    int32_t width, height;
    int32_t *greys; // one more than the grey, or 0 for a clear pixel
} HeightmapSketch;

typedef struct {
    int32_t width, height; // once upright
    HeightmapGround ground;
    int32_t full_scale; // from black to white, in the file's units
    bool colored;
    bool may_be_clear;                         // the file has transparency, or a value for no data
    bool measured;                             // the file holds signed or wide numbers, and no shades of grey
    double bottom, top;                        // the numbers that black and white then stand for
    HeightmapGreys all, clear, opaque, raised; // `raised` is what is not blank
    int32_t floor;                             // the grey of a wide, flat area with nothing but noise below it, or 0
    HeightmapGreys above_floor;
    int32_t filled;     // pixels of no data that were filled from around them
    char error[200];    // the cause of a failure
    const char *remedy; // NULL, or a command that fixes it, with FILE for the path
} HeightmapInfo;

// Reads the header alone, for `width` and `height`.
bool heightmap_probe(const char *path, HeightmapInfo *info);

// Averages the picture over each hex, without holding it whole. A plane that is NULL is left out.
// So is the sketch; otherwise its greys are the caller's to free, even after a failure.
bool heightmap_read(const char *path, const Grid *grid, float *const planes[HEIGHTMAP_PLANES], HeightmapSketch *sketch,
                    HeightmapInfo *info);

#endif
