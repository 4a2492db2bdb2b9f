// TIFF and GeoTIFF, in strips or tiles. Unscaled, unsigned samples of up to 16 bits are a picture. Others are
// measurements, which become greys across their range. A first reading finds that range, and any gaps.
#include <float.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "core/memory.h"
#include "media/heightmap_gaps.h"
#include "media/heightmap_geotiff.h"

#define AS_PNG "convert FILE -auto-orient -colorspace sRGB heightmap.png"
#define AS_STRIPS "gdal_translate -b 1 -ot Float32 FILE heightmap.tif"

// Tools mark missing data with the least or greatest value of a type, often without the tag.
static const double MAX_MEASUREMENT = 1e9, INT16_VOID = -32768;

typedef struct {
    Reader *reader;
    TIFF *tiff;
    uint16_t bits, format, photometric;
    uint16_t samples;    // of a pixel, in the plane that is read
    uint16_t alpha;      // which of them, or 0
    uint16_t *colors[3]; // a palette
    GeoTags tags;
    uint32_t tile_width, tile_height; // a file in strips is read as tiles of one whole row
    size_t row_bytes, tile_bytes;
    uint8_t *band;  // one row of tiles
    bool *left_out; // for each of them, whether a sparse file omits it
    double *values; // one row of the first band, as heightmap_gaps.h has them
    Gaps gaps;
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

static bool read_sample_type(Tiff *file) {
    HeightmapInfo *info = file->reader->info;
    TIFFGetFieldDefaulted(file->tiff, TIFFTAG_BITSPERSAMPLE, &file->bits);
    TIFFGetFieldDefaulted(file->tiff, TIFFTAG_SAMPLEFORMAT, &file->format);
    int bits = file->bits;
    bool known = file->format == SAMPLEFORMAT_IEEEFP ? bits == 32 || bits == 64
                 : file->format == SAMPLEFORMAT_INT  ? bits == 8 || bits == 16 || bits == 32
                                                     : file->format == SAMPLEFORMAT_UINT && bits && 32 % bits == 0;
    if (!known) return reader_refuse(file->reader, AS_STRIPS, "wgsim does not read this TIFF's %d-bit samples", bits);
    bool scaled = file->tags.scale != 1 || file->tags.offset != 0;
    info->measured = file->format != SAMPLEFORMAT_UINT || bits > 16 || scaled;
    info->full_scale = info->measured ? 1 : (1 << bits) - 1;
    if (file->format == SAMPLEFORMAT_IEEEFP && bits == 32 && fabs(file->tags.no_data) < MAX_MEASUREMENT) {
        file->tags.no_data = (float)file->tags.no_data;
    }
    return true;
}

static bool read_colors(Tiff *file) {
    uint16_t planar, compression, extras, *extra_types;
    TIFFGetFieldDefaulted(file->tiff, TIFFTAG_SAMPLESPERPIXEL, &file->samples);
    TIFFGetFieldDefaulted(file->tiff, TIFFTAG_PLANARCONFIG, &planar);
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
    info->may_be_clear = file->alpha || info->measured || file->tags.has_no_data;
    bool palette = file->photometric == PHOTOMETRIC_PALETTE && !info->measured &&
                   TIFFGetField(file->tiff, TIFFTAG_COLORMAP, &file->colors[0], &file->colors[1], &file->colors[2]);
    if (palette) info->full_scale = UINT8_MAX;
    bool known = palette || file->photometric <= PHOTOMETRIC_MINISBLACK ||
                 (file->photometric == PHOTOMETRIC_RGB && file->samples >= 3);
    return known || reader_refuse(file->reader, AS_PNG, "the TIFF is not grey, a palette or interleaved RGB");
}

static bool allocate_band(Tiff *file) {
    uint64_t width = (uint64_t)file->reader->columns;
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
    file->left_out = memory_zeroed((size_t)across, sizeof *file->left_out);
    file->values = memory_zeroed((size_t)width, sizeof *file->values);
    return (file->band && file->left_out && file->values) || reader_refuse(file->reader, NULL, "not enough memory");
}

static bool read_tile(Tiff *file, uint32_t tile, uint32_t y) {
    TIFF *tiff = file->tiff;
    bool tiled = TIFFIsTiled(tiff);
    uint32_t number = tiled ? TIFFComputeTile(tiff, tile * file->tile_width, y, 0, 0) : TIFFComputeStrip(tiff, y, 0);
    int no_place, no_size;
    uint64_t place = TIFFGetStrileOffsetWithErr(tiff, number, &no_place);
    uint64_t size = TIFFGetStrileByteCountWithErr(tiff, number, &no_size);
    if (no_place || no_size || (place == 0) != (size == 0)) {
        return reader_refuse(file->reader, NULL, "the TIFF is damaged or cut short (%s %u has no place or no size)",
                             tiled ? "tile" : "strip", number);
    }
    void *room = file->band + tile * file->tile_bytes;
    file->left_out[tile] = size == 0;
    if (size == 0) {
        memset(room, 0, file->tile_bytes);
        return true;
    }
    return (tiled ? TIFFReadEncodedTile(tiff, number, room, (tmsize_t)file->tile_bytes)
                  : TIFFReadScanline(tiff, room, y, 0)) >= 0;
}

static bool read_band(Tiff *file, uint32_t y) {
    for (uint32_t tile = 0; (uint64_t)tile * file->tile_width < (uint64_t)file->reader->columns; tile++) {
        if (!read_tile(file, tile, y)) return false;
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

static double sample_at(const Tiff *file, uint32_t x, uint32_t y, size_t channel) {
    const uint8_t *row = file->band + x / file->tile_width * file->tile_bytes + y % file->tile_height * file->row_bytes;
    return sample(file, row, (size_t)(x % file->tile_width) * file->samples + channel);
}

static double measurement(const Tiff *file, double stored) {
    const GeoTags *tags = &file->tags;
    double height = stored * tags->scale + tags->offset;
    if (stored == INT16_VOID || !(fabs(stored) < MAX_MEASUREMENT && fabs(height) < MAX_MEASUREMENT)) return NAN;
    // The sample nearest to 0 m means 0 m, or rounding would raise a whole sea.
    double error = file->format == SAMPLEFORMAT_IEEEFP ? fabs(tags->offset) * FLT_EPSILON : fabs(tags->scale) / 2;
    return fabs(height) < error ? 0 : height;
}

static double value_at(const Tiff *file, uint32_t x, uint32_t y) {
    bool measured = file->reader->info->measured;
    if (measured && file->alpha && sample_at(file, x, y, file->alpha) == 0) return -INFINITY;
    double stored = sample_at(file, x, y, 0);
    if (stored == file->tags.no_data || (file->tags.has_no_data && file->left_out[x / file->tile_width])) return NAN;
    return measured ? measurement(file, stored) : stored;
}

static bool read_values(Tiff *file, uint32_t y) {
    if (y % file->tile_height == 0 && !read_band(file, y)) return false;
    for (uint32_t x = 0; x < (uint32_t)file->reader->columns; x++) file->values[x] = value_at(file, x, y);
    return true;
}

static Pixel pixel_at(const Tiff *file, uint32_t x, uint32_t y) {
    const HeightmapInfo *info = file->reader->info;
    double value = file->values[x];
    if (!isfinite(value)) return (Pixel){0, PIXEL_CLEAR};
    if (info->measured) {
        double share = fmin(fmax((value - info->bottom) / (info->top - info->bottom), 0), 1);
        return (Pixel){(uint16_t)(share * HEIGHTMAP_WHITE + 0.5), value > 0 ? PIXEL_RAISED : PIXEL_BLACK};
    }
    uint32_t scale = HEIGHTMAP_WHITE / ((1U << file->bits) - 1), rgb[3];
    for (size_t channel = 0; channel < 3; channel++) {
        uint32_t shade =
            (uint32_t)(file->photometric == PHOTOMETRIC_RGB ? sample_at(file, x, y, channel) : value + 0.5);
        rgb[channel] = file->colors[channel] ? file->colors[channel][shade] : shade * scale;
        if (file->photometric == PHOTOMETRIC_MINISWHITE) rgb[channel] = HEIGHTMAP_WHITE - rgb[channel];
    }
    bool clear = file->alpha && 2 * sample_at(file, x, y, file->alpha) * scale < HEIGHTMAP_WHITE;
    return reader_pixel(file->reader, rgb[0], rgb[1], rgb[2], clear);
}

static bool survey(Tiff *file) {
    Reader *reader = file->reader;
    HeightmapInfo *info = reader->info;
    if (!gaps_begin(&file->gaps, reader)) return false;
    double bottom = 0, top = 1; // the range always holds 0 to 1, which is all that some terrain editors use
    for (int32_t y = 0; y < reader->rows; y++) {
        if (!read_values(file, (uint32_t)y) || !gaps_survey_row(&file->gaps, file->values, y)) return false;
        for (int32_t x = 0; x < reader->columns; x++) {
            if (file->values[x] < bottom && isfinite(file->values[x])) bottom = file->values[x];
            if (file->values[x] > top) top = file->values[x];
        }
    }
    if (!info->measured) return true;
    info->bottom = bottom;
    info->top = top;
    info->full_scale = (int32_t)ceil(top - bottom);
    return true;
}

static bool read_rows(Tiff *file) {
    Reader *reader = file->reader;
    for (uint32_t y = 0; y < (uint32_t)reader->rows; y++) {
        if (!read_values(file, y)) return false;
        reader->info->filled += gaps_fill_row(&file->gaps, file->values, (int32_t)y);
        for (uint32_t x = 0; x < (uint32_t)reader->columns; x++) reader->row[x] = pixel_at(file, x, y);
        reader_add_row(reader, y);
    }
    return true;
}

static bool read_file(Tiff *file) {
    Reader *reader = file->reader;
    uint32_t width = 0, height = 0;
    TIFFGetField(file->tiff, TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(file->tiff, TIFFTAG_IMAGELENGTH, &height);
    if (!geotiff_read_tags(reader, file->tiff, &file->tags) ||
        !reader_set_size(reader, width, height, file->tags.orientation) || !read_sample_type(file) ||
        !read_colors(file)) {
        return false;
    }
    if (!reader->grid) return true;
    if (!allocate_band(file) || !reader_begin(reader)) return false;
    bool grey_with_gaps = file->tags.has_no_data && file->photometric == PHOTOMETRIC_MINISBLACK;
    if ((reader->info->measured || grey_with_gaps) && !survey(file)) return false;
    return read_rows(file);
}

bool heightmap_decode_tiff(Reader *reader) {
    off_t place = lseek(fileno(reader->file), 0, SEEK_CUR);
    if (lseek(fileno(reader->file), 0, SEEK_SET))
        return reader_refuse(reader, NULL, "a TIFF cannot be read from a pipe");
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options) return reader_refuse(reader, NULL, "not enough memory");
    TIFFOpenOptionsSetMaxSingleMemAlloc(options, READER_MAX_BYTES);
    TIFFOpenOptionsSetErrorHandlerExtR(options, on_error, reader);
    TIFFOpenOptionsSetWarningHandlerExtR(options, on_error, NULL);
    Tiff file = {.reader = reader, .photometric = PHOTOMETRIC_MINISBLACK};
    // m: not mapped into memory. O: a short list of tiles is an error, and is not padded to look like a sparse file's.
    file.tiff = TIFFFdOpenExt(fileno(reader->file), "", "rmO", options);
    TIFFOpenOptionsFree(options);
    if (file.tiff) reader->info->error[0] = '\0'; // it got past any faults in the tags
    bool done = file.tiff && read_file(&file);
    if (file.tiff) TIFFCleanup(file.tiff);        // leaves the file open
    lseek(fileno(reader->file), place, SEEK_SET); // where stdio believes it to be
    memory_free(file.band);
    memory_free(file.left_out);
    memory_free(file.values);
    gaps_free(&file.gaps);
    return done || reader_refuse(reader, NULL, "the TIFF is damaged or cut short");
}
