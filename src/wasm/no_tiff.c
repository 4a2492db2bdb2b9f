// Takes libtiff's place, which would bring in a codec for each way to compress.
#include "media/heightmap_reader.h"

bool heightmap_decode_tiff(Reader *reader) {
    return reader_refuse(reader, "convert FILE heightmap.png",
                         "the file is TIFF, which only wgsim for Linux reads. This one reads PNG and JPEG");
}
