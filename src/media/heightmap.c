// Tells a file's format, and hands it to that decoder.
#include <errno.h>
#include <string.h>
#include <strings.h>

#include "media/heightmap_reader.h"

#define AS_PICTURE "convert FILE heightmap.png"
#define AS_HEIGHTS "gdal_translate FILE heightmap.tif"
#define AS_RAW "convert -size WIDTHxHEIGHT -depth 16 -endian LSB gray:FILE heightmap.png"

typedef struct {
    const char *name;
    const char *signature, *extension; // it is known by one of these
    bool (*decode)(Reader *);
    const char *remedy; // where there is no decoder
} Format;

static const Format FORMATS[] = {
    {"PNG", "\x89PNG", NULL, heightmap_decode_png, NULL},
    {"JPEG", "\xFF\xD8\xFF", NULL, heightmap_decode_jpeg, NULL},
    {"TIFF", "II*", NULL, heightmap_decode_tiff, NULL},
    {"TIFF", "II+", NULL, heightmap_decode_tiff, NULL},
    // Raw samples may start with any bytes, so their names come before the short signatures.
    {"raw samples", NULL, ".raw", NULL, AS_RAW},
    {"raw samples", NULL, ".r16", NULL, AS_RAW},
    {"an SRTM tile", NULL, ".hgt", NULL, AS_HEIGHTS},
    {"an ESRI BIL grid", NULL, ".bil", NULL, AS_HEIGHTS},
    {"an ESRI ASCII grid (ASC)", NULL, ".asc", NULL, AS_HEIGHTS},
    {"an ESRI ASCII grid (ASC)", "ncols", NULL, NULL, AS_HEIGHTS},
    {"an XYZ grid", NULL, ".xyz", NULL, AS_HEIGHTS},
    {"NetCDF", NULL, ".nc", NULL, AS_HEIGHTS},
    {"TIFF", "MM", NULL, heightmap_decode_tiff, NULL},
    {"BMP", "BM", NULL, NULL, AS_PICTURE},
    {"GIF", "GIF8", NULL, NULL, AS_PICTURE},
    {"WebP", "RIFF", NULL, NULL, AS_PICTURE},
    {"OpenEXR", "v/1\x01", NULL, NULL, AS_PICTURE},
    {"PGM", "P5", NULL, NULL, AS_PICTURE},
    {"PGM", "P2", NULL, NULL, AS_PICTURE},
    {"TGA", NULL, ".tga", NULL, AS_PICTURE},
    {"a ZIP archive", "PK\x03\x04", NULL, NULL, "unzip FILE"},
    {"compressed with gzip", "\x1F\x8B", NULL, NULL, "gunzip --keep FILE"},
};

static bool fits(const Format *format, const char *path, const char *start) {
    if (format->signature) return strncmp(start, format->signature, strlen(format->signature)) == 0;
    const char *extension = strrchr(path, '.');
    return extension && strcasecmp(extension, format->extension) == 0;
}

static bool decode(Reader *reader, const char *path) {
    char start[READER_SIGNATURE_BYTES + 1] = {0};
    size_t got = fread(start, 1, READER_SIGNATURE_BYTES, reader->file);
    if (ferror(reader->file)) return reader_refuse(reader, NULL, "%s", strerror(errno));
    if (got == 0) return reader_refuse(reader, NULL, "the file is empty, not a PNG, TIFF or JPEG");
    for (const Format *format = FORMATS; format < FORMATS + sizeof FORMATS / sizeof *FORMATS; format++) {
        if (!fits(format, path, start)) continue;
        if (format->decode) return format->decode(reader);
        return reader_refuse(reader, format->remedy, "the file is %s, which wgsim does not read", format->name);
    }
    return reader_refuse(reader, NULL, "the file is not a PNG, TIFF or JPEG");
}

static bool read_once(Reader reader, const char *path) {
    bool done = decode(&reader, path);
    if (done && reader.grid) reader_finish(&reader);
    reader_free(&reader);
    return done;
}

// The floor is known only after the last pixel, so its plane takes a second reading. A pipe has none to give, and there
// a hex's average stands for all its pixels.
static bool read_floor(const Reader *first, const char *path) {
    float *shares = first->planes[HEIGHTMAP_FLOOR], *greys = first->planes[HEIGHTMAP_GREY];
    int32_t floor = first->info->floor;
    if (fseek(first->file, 0, SEEK_SET)) {
        for (int32_t cell = 0; greys && cell < first->grid->count; cell++) {
            shares[cell] = greys[cell] <= (float)floor ? HEIGHTMAP_WHITE : 0;
        }
        return true;
    }
    *first->info = (HeightmapInfo){0};
    Reader second = *first;
    second.floor = floor;
    second.sketch = NULL;
    return read_once(second, path);
}

bool heightmap_read(const char *path, const Grid *grid, float *const planes[HEIGHTMAP_PLANES], HeightmapSketch *sketch,
                    HeightmapInfo *info) {
    *info = (HeightmapInfo){0};
    Reader reader = {.file = fopen(path, "rb"), .info = info, .grid = grid, .planes = planes, .sketch = sketch};
    if (!reader.file) {
        return reader_refuse(&reader, NULL, "%s", errno == ENOENT ? "there is no such file" : strerror(errno));
    }
    bool done = read_once(reader, path);
    if (done && grid && info->floor > 0 && planes[HEIGHTMAP_FLOOR]) done = read_floor(&reader, path);
    fclose(reader.file);
    return done;
}

bool heightmap_probe(const char *path, HeightmapInfo *info) {
    return heightmap_read(path, NULL, NULL, NULL, info);
}
