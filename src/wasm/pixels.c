// Takes libpng's place. The page decodes a picture, and heightmap.js leaves its pixels behind a PNG's signature.
#include "media/heightmap_reader.h"

typedef struct {
    uint32_t width, height, full_scale, channels; // grey, grey and alpha, RGB or RGBA; 16 bits each
    uint32_t orientation;                         // as EXIF numbers it
} Header;

static bool read_row(Reader *reader, uint32_t channels) {
    static uint16_t samples[HEIGHTMAP_MAX_SIDE * 4];
    size_t width = (size_t)reader->columns, colored = channels >= 3;
    if (channels > 4 || fread(samples, sizeof *samples * channels, width, reader->file) != width) return false;
    for (size_t x = 0; x < width; x++) {
        const uint16_t *pixel = samples + x * channels;
        bool clear = reader->info->may_be_clear && pixel[channels - 1] <= HEIGHTMAP_WHITE / 2;
        reader->row[x] = reader_pixel(reader, pixel[0], pixel[colored], pixel[2 * colored], clear);
    }
    return true;
}

bool heightmap_decode_png(Reader *reader) {
    Header header;
    if (fread(&header, sizeof header, 1, reader->file) != 1) return reader_refuse(reader, NULL, "it is cut short");
    reader->info->full_scale = (int32_t)header.full_scale;
    reader->info->may_be_clear = header.channels % 2 == 0;
    if (!reader_set_size(reader, header.width, header.height, reader_orientation(header.orientation))) return false;
    if (!reader->grid) return true;
    if (!reader_begin(reader)) return reader_refuse(reader, NULL, "not enough memory");
    for (uint32_t y = 0; y < header.height; y++) {
        if (!read_row(reader, header.channels)) return reader_refuse(reader, NULL, "it is cut short");
        reader_add_row(reader, y);
    }
    return true;
}
