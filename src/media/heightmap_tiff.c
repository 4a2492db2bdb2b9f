// TIFF and GeoTIFF, in strips or tiles. Unsigned samples of up to 16 bits are a picture. Others are measurements,
// which are read twice: for their range, and then as greys across that range.
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <tiffio.h>
#include <unistd.h>

#include "core/memory.h"
#include "media/heightmap_reader.h"

#define AS_PNG "convert FILE -auto-orient -colorspace sRGB heightmap.png"
#define AS_STRIPS "gdal_translate -b 1 -ot Float32 FILE heightmap.tif"

enum { NO_DATA_TAG = 42113 }; // GDAL's, as text
// Tools mark missing data with the least or greatest value of a type, often without the tag.
static const double MAX_MEASUREMENT = 1e9, INT16_VOID = -32768;

typedef struct {
    Reader *reader;
    TIFF *tiff;
    uint16_t bits, format, photometric;
    uint16_t samples;    // of a pixel, in the plane that is read
    uint16_t alpha;      // which of them, or 0
    uint16_t *colors[3]; // a palette
    double no_data;
    uint32_t tile_width, tile_height; // a file in strips is read as tiles of one whole row
    size_t row_bytes, tile_bytes;
    uint8_t *band; // one row of tiles
} Tiff;

__attribute__((format(printf, 4, 0))) static int on_error(TIFF *tiff, void *reader, const char *module,
                                                          const char *format, va_list arguments) {
    (void)tiff;
    (void)module;
    char cause[120];
    vsnprintf(cause, sizeof cause, format, arguments);
    if (reader) reader_refuse(reader, NULL, "the TIFF is damaged or cut short (%s)", cause);
    return 1;
}

static double read_no_data(TIFF *tiff) {
    const TIFFField *field = TIFFFindField(tiff, NO_DATA_TAG, TIFF_ASCII);
    char *text = NULL, copy[64];
    uint32_t length = sizeof copy;
    if (field && TIFFFieldPassCount(field)) TIFFGetField(tiff, NO_DATA_TAG, &length, &text);
    if (field && !TIFFFieldPassCount(field)) TIFFGetField(tiff, NO_DATA_TAG, &text);
    if (!text) return NAN;
    snprintf(copy, sizeof copy, "%.*s", (int)length, text);
    return strtod(copy, NULL);
}

static bool read_sample_type(Tiff *file) {
    HeightmapInfo *info = file->reader->info;
    TIFFGetFieldDefaulted(file->tiff, TIFFTAG_BITSPERSAMPLE, &file->bits);
    TIFFGetFieldDefaulted(file->tiff, TIFFTAG_SAMPLEFORMAT, &file->format);
    int bits = file->bits;
    bool known = file->format == SAMPLEFORMAT_IEEEFP ? bits == 32 || bits == 64
                 : file->format == SAMPLEFORMAT_INT  ? bits == 8 || bits == 16 || bits == 32
                                                     : file->format == SAMPLEFORMAT_UINT && bits && 32 % bits == 0;
    if (!known) return reader_refuse(file->reader, AS_STRIPS, "wgsim does not read this TIFF's %d-bit samples", bits);
    info->measured = file->format != SAMPLEFORMAT_UINT || bits > 16;
    info->full_scale = info->measured ? 1 : (1 << bits) - 1;
    file->no_data = read_no_data(file->tiff);
    if (file->format == SAMPLEFORMAT_IEEEFP && bits == 32 && fabs(file->no_data) < MAX_MEASUREMENT) {
        file->no_data = (float)file->no_data;
    }
    return true;
}

static bool read_colors(Tiff *file) {
    uint16_t planar, orientation, compression, extras, *extra_types;
    TIFFGetFieldDefaulted(file->tiff, TIFFTAG_SAMPLESPERPIXEL, &file->samples);
    TIFFGetFieldDefaulted(file->tiff, TIFFTAG_PLANARCONFIG, &planar);
    TIFFGetFieldDefaulted(file->tiff, TIFFTAG_ORIENTATION, &orientation);
    TIFFGetFieldDefaulted(file->tiff, TIFFTAG_COMPRESSION, &compression);
    TIFFGetFieldDefaulted(file->tiff, TIFFTAG_EXTRASAMPLES, &extras, &extra_types);
    TIFFGetField(file->tiff, TIFFTAG_PHOTOMETRIC, &file->photometric);
    if (file->photometric == PHOTOMETRIC_YCBCR && compression == COMPRESSION_JPEG) {
        TIFFSetField(file->tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
        file->photometric = PHOTOMETRIC_RGB;
    }
    if (planar == PLANARCONFIG_SEPARATE) file->samples = 1;
    if (extras > 0 && extras < file->samples && extra_types[0] != EXTRASAMPLE_UNSPECIFIED) {
        file->alpha = (uint16_t)(file->samples - extras);
    }
    HeightmapInfo *info = file->reader->info;
    info->may_be_clear = file->alpha || info->measured || !isnan(file->no_data);
    bool palette = file->photometric == PHOTOMETRIC_PALETTE && !info->measured &&
                   TIFFGetField(file->tiff, TIFFTAG_COLORMAP, &file->colors[0], &file->colors[1], &file->colors[2]);
    if (palette) info->full_scale = UINT8_MAX;
    bool known = palette || file->photometric <= PHOTOMETRIC_MINISBLACK ||
                 (file->photometric == PHOTOMETRIC_RGB && file->samples >= 3);
    if (!known) return reader_refuse(file->reader, AS_PNG, "the TIFF is not grey, a palette or interleaved RGB");
    return orientation == ORIENTATION_TOPLEFT || reader_refuse(file->reader, AS_PNG, "the TIFF is stored turned");
}

static bool allocate_band(Tiff *file) {
    uint64_t width = (uint64_t)file->reader->info->width;
    bool tiled = TIFFIsTiled(file->tiff);
    file->tile_width = (uint32_t)width;
    file->tile_height = 1;
    if (tiled) {
        TIFFGetField(file->tiff, TIFFTAG_TILEWIDTH, &file->tile_width);
        TIFFGetField(file->tiff, TIFFTAG_TILELENGTH, &file->tile_height);
    }
    uint64_t row = tiled ? TIFFTileRowSize64(file->tiff) : TIFFScanlineSize64(file->tiff);
    if (!file->tile_width || !file->tile_height ||
        row < ((uint64_t)file->tile_width * file->samples * file->bits + 7) / 8) {
        return reader_refuse(file->reader, NULL, "the TIFF is damaged (its sizes disagree)");
    }
    uint64_t across = (width + file->tile_width - 1) / file->tile_width;
    if (row > READER_MAX_BYTES / across / file->tile_height) {
        return reader_refuse(file->reader, AS_STRIPS, "one row of the TIFF's tiles needs over 512 MB");
    }
    file->row_bytes = (size_t)row;
    file->tile_bytes = file->row_bytes * file->tile_height;
    file->band = memory_zeroed((size_t)across, file->tile_bytes);
    return file->band || reader_refuse(file->reader, NULL, "not enough memory");
}

static bool read_band(Tiff *file, uint32_t y) {
    if (!TIFFIsTiled(file->tiff)) return TIFFReadScanline(file->tiff, file->band, y, 0) >= 0;
    for (uint64_t x = 0, tile = 0; x < (uint64_t)file->reader->info->width; x += file->tile_width, tile++) {
        uint32_t number = TIFFComputeTile(file->tiff, (uint32_t)x, y, 0, 0);
        void *room = file->band + tile * file->tile_bytes;
        if (TIFFReadEncodedTile(file->tiff, number, room, (tmsize_t)file->tile_bytes) < 0) return false;
    }
    return true;
}

static double sample(const Tiff *file, const void *row, size_t index) {
    bool negatives = file->format == SAMPLEFORMAT_INT;
    switch (file->bits) {
    case 64: return ((const double *)row)[index];
    case 32:
        if (file->format == SAMPLEFORMAT_IEEEFP) return ((const float *)row)[index];
        return negatives ? (double)((const int32_t *)row)[index] : (double)((const uint32_t *)row)[index];
    case 16: return negatives ? ((const int16_t *)row)[index] : ((const uint16_t *)row)[index];
    case 8: return negatives ? ((const int8_t *)row)[index] : ((const uint8_t *)row)[index];
    default: {
        size_t bit = index * file->bits;
        return ((const uint8_t *)row)[bit / 8] >> (8 - file->bits - bit % 8) & ((1 << file->bits) - 1);
    }
    }
}

static Pixel measurement(const Tiff *file, const void *row, size_t index, bool surveying) {
    HeightmapInfo *info = file->reader->info;
    double value = sample(file, row, index);
    if (value == file->no_data || value == INT16_VOID || !(fabs(value) < MAX_MEASUREMENT) ||
        (file->alpha && sample(file, row, index + file->alpha) == 0)) {
        return (Pixel){0, PIXEL_CLEAR};
    }
    if (surveying && value < info->bottom) info->bottom = value;
    if (surveying && value > info->top) info->top = value;
    double share = fmin(fmax((value - info->bottom) / (info->top - info->bottom), 0), 1);
    return (Pixel){(uint16_t)(share * HEIGHTMAP_WHITE + 0.5), value > 0 ? PIXEL_RAISED : PIXEL_BLACK};
}

static Pixel shade(const Tiff *file, const void *row, size_t index) {
    uint32_t scale = HEIGHTMAP_WHITE / ((1U << file->bits) - 1), rgb[3];
    for (size_t channel = 0; channel < 3; channel++) {
        uint32_t value = (uint32_t)sample(file, row, index + (file->photometric == PHOTOMETRIC_RGB ? channel : 0));
        rgb[channel] = file->colors[channel] ? file->colors[channel][value] : value * scale;
        if (file->photometric == PHOTOMETRIC_MINISWHITE) rgb[channel] = HEIGHTMAP_WHITE - rgb[channel];
    }
    if (sample(file, row, index) == file->no_data) return (Pixel){0, PIXEL_CLEAR};
    bool clear = file->alpha && 2 * sample(file, row, index + file->alpha) * scale < HEIGHTMAP_WHITE;
    return reader_pixel(file->reader, rgb[0], rgb[1], rgb[2], clear);
}

static bool read_rows(Tiff *file, bool surveying) {
    Reader *reader = file->reader;
    for (uint32_t y = 0; y < (uint32_t)reader->info->height; y++) {
        if (y % file->tile_height == 0 && !read_band(file, y)) return false;
        for (uint32_t x = 0; x < (uint32_t)reader->info->width; x++) {
            const uint8_t *tile = file->band + x / file->tile_width * file->tile_bytes;
            const uint8_t *row = tile + y % file->tile_height * file->row_bytes;
            size_t index = (size_t)(x % file->tile_width) * file->samples;
            reader->row[x] =
                reader->info->measured ? measurement(file, row, index, surveying) : shade(file, row, index);
        }
        if (!surveying) reader_add_row(reader, y);
    }
    return true;
}

static bool read_file(Tiff *file) {
    HeightmapInfo *info = file->reader->info;
    uint32_t width = 0, height = 0;
    TIFFGetField(file->tiff, TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(file->tiff, TIFFTAG_IMAGELENGTH, &height);
    if (!reader_set_size(file->reader, width, height) || !read_sample_type(file) || !read_colors(file)) return false;
    if (!file->reader->grid) return true;
    if (!allocate_band(file) || !reader_begin(file->reader)) return false;
    if (info->measured) {
        info->top = 1; // the range always holds 0 to 1, which is all that some terrain editors use
        if (!read_rows(file, true)) return false;
        info->full_scale = (int32_t)ceil(info->top - info->bottom);
    }
    return read_rows(file, false);
}

bool heightmap_decode_tiff(Reader *reader) {
    if (lseek(fileno(reader->file), 0, SEEK_SET))
        return reader_refuse(reader, NULL, "a TIFF cannot be read from a pipe");
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options) return reader_refuse(reader, NULL, "not enough memory");
    TIFFOpenOptionsSetMaxSingleMemAlloc(options, READER_MAX_BYTES);
    TIFFOpenOptionsSetErrorHandlerExtR(options, on_error, reader);
    TIFFOpenOptionsSetWarningHandlerExtR(options, on_error, NULL);
    Tiff file = {.reader = reader, .photometric = PHOTOMETRIC_MINISBLACK};
    file.tiff = TIFFFdOpenExt(fileno(reader->file), "", "rm", options); // m: without mapping it into memory
    TIFFOpenOptionsFree(options);
    if (file.tiff) reader->info->error[0] = '\0'; // it got past any faults in the tags
    bool done = file.tiff && read_file(&file);
    if (file.tiff) TIFFCleanup(file.tiff); // leaves the file open
    memory_free(file.band);
    return done || reader_refuse(reader, NULL, "the TIFF is damaged or cut short");
}
