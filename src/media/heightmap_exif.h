// The orientation in the EXIF data of a JPEG or PNG.
#ifndef WGSIM_HEIGHTMAP_EXIF_H
#define WGSIM_HEIGHTMAP_EXIF_H

#include "media/heightmap_reader.h"

// What comes before the data in a JPEG, with its last zero.
#define EXIF_PREFIX "Exif\0"

// `bytes` start after the prefix. Data that cannot be read means upright, since the pixels are none the worse for it.
bool exif_orientation(Reader *reader, const uint8_t *bytes, size_t count, Orientation *orientation);

#endif
