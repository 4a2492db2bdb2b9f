// What the tags of GeoTIFF and GDAL say about a TIFF's samples.
#ifndef WGSIM_HEIGHTMAP_GEOTIFF_H
#define WGSIM_HEIGHTMAP_GEOTIFF_H

#include <tiffio.h>

#include "media/heightmap_reader.h"

typedef struct {
    bool has_no_data;
    double no_data;          // the sample that stands for none, or NaN
    double scale, offset;    // a height is sample * scale + offset
    Orientation orientation; // from the coordinates, or else from TIFF's own tag
} GeoTags;

// Refuses tags that are damaged or disagree.
bool geotiff_read_tags(Reader *reader, TIFF *tiff, GeoTags *tags);

#endif
