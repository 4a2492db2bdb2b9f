#include "media/heightmap_geotiff.h"

#include <expat.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define AS_NORTH_UP "gdalwarp FILE heightmap.tif"

enum {
    PIXEL_SCALE = 33550,
    TIE_POINTS = 33922,
    TRANSFORMATION = 34264,
    KEYS = 34735,
    METADATA = 42112,
    NO_DATA = 42113
};
enum { VERTICAL_SYSTEM_KEY = 4096, KEY_SIZE = 4, MATRIX_SIZE = 16, NUMBER_BYTES = 64 };
enum { MODEL_KEY = 1024, ANGLE_UNIT_KEY = 2054, PROJECTION_KEY = 3072, LENGTH_UNIT_KEY = 3076 };
// EPSG's codes.
enum { PROJECTED = 1, GEOGRAPHIC = 2, METRE = 9001, FOOT = 9002, SURVEY_FOOT = 9003, DEGREE = 9102 };
enum { WEB_MERCATOR = 3857, UTM_NORTH = 32600, UTM_SOUTH = 32700, UTM_ZONES = 60 };
static const double KM_PER_DEGREE = 111.2, EQUATOR_RADIUS_KM = 6378.137, UTM_SOUTH_EQUATOR_KM = 10000;
static const double UTM_KM_PER_DEGREE = 110.8; // the mean from the equator, good to a fifth of a degree up to 70
enum { COLUMN, ROW, SAMPLE, EAST, NORTH, UP, TIE_POINT_SIZE };

// How far east and north one column, and one row, lead.
typedef struct {
    double column_east, row_east, column_north, row_north;
} Steps;

typedef struct {
    GeoTags *tags;
    double *number; // what the open element gives, or NULL
    char text[NUMBER_BYTES];
} Metadata;

// Returns how many values a tag has. libtiff passes that in one of three ways, by what it knows of the tag.
static uint32_t read_tag(TIFF *tiff, uint32_t tag, TIFFDataType type, void *values) {
    const TIFFField *field = TIFFFindField(tiff, tag, type);
    if (!field) return 0;
    if (!TIFFFieldPassCount(field)) {
        return type == TIFF_ASCII && TIFFGetField(tiff, tag, values) ? (uint32_t)strlen(*(char **)values) : 0;
    }
    uint32_t wide = 0;
    uint16_t narrow = 0;
    TIFFGetField(tiff, tag, TIFFFieldReadCount(field) == TIFF_VARIABLE2 ? (void *)&wide : (void *)&narrow, values);
    return wide + narrow;
}

static void read_no_data(TIFF *tiff, GeoTags *tags) {
    char *text = NULL, copy[NUMBER_BYTES];
    uint32_t length = read_tag(tiff, NO_DATA, TIFF_ASCII, &text);
    if (length == 0) return;
    snprintf(copy, sizeof copy, "%.*s", (int)length, text);
    tags->no_data = strtod(copy, NULL);
    tags->has_no_data = true;
}

static const char *attribute(const char **attributes, const char *name) {
    while (*attributes && strcmp(*attributes, name) != 0) attributes += 2;
    return *attributes ? attributes[1] : "";
}

static void on_start(void *data, const char *name, const char **attributes) {
    Metadata *metadata = data;
    const char *role = attribute(attributes, "role");
    metadata->text[0] = '\0';
    if (strcmp(name, "Item") != 0 || strcmp(attribute(attributes, "sample"), "0") != 0) return;
    if (strcmp(role, "scale") == 0) metadata->number = &metadata->tags->scale;
    if (strcmp(role, "offset") == 0) metadata->number = &metadata->tags->offset;
}

static void on_text(void *data, const char *text, int length) {
    Metadata *metadata = data;
    size_t used = strlen(metadata->text);
    snprintf(metadata->text + used, sizeof metadata->text - used, "%.*s", length, text);
}

static void on_end(void *data, const char *name) {
    (void)name;
    Metadata *metadata = data;
    if (!metadata->number) return;
    char *end;
    double number = strtod(metadata->text, &end);
    *metadata->number = end > metadata->text && end[strspn(end, " \t\n")] == '\0' ? number : NAN;
    metadata->number = NULL;
}

static bool read_metadata(Reader *reader, TIFF *tiff, GeoTags *tags) {
    char *text = NULL;
    uint32_t length = read_tag(tiff, METADATA, TIFF_ASCII, &text);
    if (length == 0 || text[0] == '\0') return true;
    XML_Parser parser = XML_ParserCreate("ISO-8859-1"); // other items may be in any encoding, and this has every byte
    if (!parser) return reader_refuse(reader, NULL, "not enough memory");
    Metadata metadata = {.tags = tags};
    XML_SetUserData(parser, &metadata);
    XML_SetElementHandler(parser, on_start, on_end);
    XML_SetCharacterDataHandler(parser, on_text);
    bool whole = XML_Parse(parser, text, (int)strnlen(text, length), true) == XML_STATUS_OK;
    if (!whole) {
        reader_refuse(reader, NULL, "the TIFF's GDAL metadata, which may scale its heights, is damaged (%s)",
                      XML_ErrorString(XML_GetErrorCode(parser)));
    }
    XML_ParserFree(parser);
    return whole;
}

// Without a vertical system the third scale is often arbitrary, and GDAL ignores it too.
static void read_vertical_scale(TIFF *tiff, GeoTags *tags) {
    const uint16_t *keys = NULL;
    const double *scale = NULL, *point = NULL;
    bool vertical = false;
    uint32_t count = read_tag(tiff, KEYS, TIFF_SHORT, &keys);
    for (uint32_t at = KEY_SIZE; at < count; at += KEY_SIZE) vertical |= keys[at] == VERTICAL_SYSTEM_KEY;
    if (!vertical || read_tag(tiff, PIXEL_SCALE, TIFF_DOUBLE, &scale) < 3 || scale[2] == 0) return;
    if (read_tag(tiff, TIE_POINTS, TIFF_DOUBLE, &point) < TIE_POINT_SIZE) return;
    tags->scale = scale[2];
    tags->offset = point[UP] - point[SAMPLE] * scale[2];
}

// Least squares, about the first point. Returns false for points in a line, which say nothing of the other way.
static bool fit_steps(const double *points, uint32_t count, Steps *steps) {
    double column[TIE_POINT_SIZE] = {0}, row[TIE_POINT_SIZE] = {0};
    for (size_t at = 0; at + TIE_POINT_SIZE <= count; at += TIE_POINT_SIZE) {
        const double *point = points + at;
        for (int part = 0; part < TIE_POINT_SIZE; part++) {
            column[part] += (point[COLUMN] - points[COLUMN]) * (point[part] - points[part]);
            row[part] += (point[ROW] - points[ROW]) * (point[part] - points[part]);
        }
    }
    if (!(column[ROW] * column[ROW] < 0.999 * column[COLUMN] * row[ROW])) return false;
    double spread = column[COLUMN] * row[ROW] - column[ROW] * column[ROW];
    *steps = (Steps){
        .column_east = (column[EAST] * row[ROW] - row[EAST] * column[ROW]) / spread,
        .row_east = (row[EAST] * column[COLUMN] - column[EAST] * column[ROW]) / spread,
        .column_north = (column[NORTH] * row[ROW] - row[NORTH] * column[ROW]) / spread,
        .row_north = (row[NORTH] * column[COLUMN] - column[NORTH] * column[ROW]) / spread,
    };
    return true;
}

// Returns false for a file without coordinates.
static bool read_steps(TIFF *tiff, Steps *steps) {
    const double *values = NULL;
    if (read_tag(tiff, PIXEL_SCALE, TIFF_DOUBLE, &values) >= 2 && values[0] != 0 && values[1] != 0) {
        *steps = (Steps){values[0], 0, 0, -values[1]};
        return true;
    }
    if (read_tag(tiff, TRANSFORMATION, TIFF_DOUBLE, &values) == MATRIX_SIZE) {
        *steps = (Steps){values[0], values[1], values[4], values[5]};
        return true;
    }
    uint32_t count = read_tag(tiff, TIE_POINTS, TIFF_DOUBLE, &values);
    return fit_steps(values, count, steps);
}

// A grid that lies at a slant takes the nearest quarter turn.
static bool read_orientation(Reader *reader, TIFF *tiff, GeoTags *tags) {
    uint16_t number;
    TIFFGetFieldDefaulted(tiff, TIFFTAG_ORIENTATION, &number);
    Orientation tagged = tags->orientation = reader_orientation(number);
    Steps steps;
    if (!read_steps(tiff, &steps)) return true;
    double straight = steps.column_east * steps.row_north, crossed = steps.row_east * steps.column_north;
    if (!isfinite(straight - crossed) || straight == crossed) {
        return reader_refuse(reader, NULL, "the TIFF is damaged (its coordinates span no area)");
    }
    tags->orientation = fabs(crossed) > fabs(straight) ? (Orientation){true, steps.row_east<0, steps.column_north> 0}
                                                       : (Orientation){false, steps.column_east<0, steps.row_north> 0};
    return number == ORIENTATION_TOPLEFT || memcmp(&tagged, &tags->orientation, sizeof tagged) == 0 ||
           reader_refuse(reader, AS_NORTH_UP,
                         "the TIFF's Orientation tag and its coordinates disagree on where north is");
}

static int key_value(TIFF *tiff, int key, int otherwise) {
    const uint16_t *keys = NULL;
    uint32_t count = read_tag(tiff, KEYS, TIFF_SHORT, &keys);
    for (uint32_t at = KEY_SIZE; at + KEY_SIZE <= count; at += KEY_SIZE) {
        if (keys[at] == key && keys[at + 1] == 0) return keys[at + 3];
    }
    return otherwise;
}

// The northern coordinate of a pixel, or NaN.
static double north_at(TIFF *tiff, const Steps *steps, double column, double row) {
    const double *values = NULL;
    if (read_tag(tiff, TIE_POINTS, TIFF_DOUBLE, &values) >= TIE_POINT_SIZE) {
        return values[NORTH] + (column - values[COLUMN]) * steps->column_north + (row - values[ROW]) * steps->row_north;
    }
    if (read_tag(tiff, TRANSFORMATION, TIFF_DOUBLE, &values) != MATRIX_SIZE) return NAN;
    return values[7] + column * steps->column_north + row * steps->row_north;
}

// NaN for a projection that would take a library of them to undo.
static double latitude_in(int projection, double north_km) {
    if (projection == WEB_MERCATOR) return atan(sinh(north_km / EQUATOR_RADIUS_KM)) * 180 / M_PI;
    if (projection > UTM_NORTH && projection <= UTM_NORTH + UTM_ZONES) return north_km / UTM_KM_PER_DEGREE;
    bool south = projection > UTM_SOUTH && projection <= UTM_SOUTH + UTM_ZONES;
    return south ? (north_km - UTM_SOUTH_EQUATOR_KM) / UTM_KM_PER_DEGREE : NAN;
}

static HeightmapGround read_ground(TIFF *tiff, bool transposed) {
    uint32_t columns = 0, rows = 0;
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &columns);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &rows);
    Steps steps;
    if (!read_steps(tiff, &steps)) return (HeightmapGround){0};
    double along_row = hypot(steps.column_east, steps.column_north) * columns;
    double along_column = hypot(steps.row_east, steps.row_north) * rows;
    double across = transposed ? along_column : along_row, down = transposed ? along_row : along_column;
    double middle = north_at(tiff, &steps, columns / 2.0, rows / 2.0), latitude = NAN, km = 0;
    int model = key_value(tiff, MODEL_KEY, 0), projection = key_value(tiff, PROJECTION_KEY, 0);
    if (model == GEOGRAPHIC && key_value(tiff, ANGLE_UNIT_KEY, DEGREE) == DEGREE && fabs(middle) < 90) {
        latitude = middle, km = KM_PER_DEGREE;
        across *= cos(latitude * M_PI / 180);
    } else if (model == PROJECTED) {
        int unit = key_value(tiff, LENGTH_UNIT_KEY, METRE);
        km = unit == METRE ? 0.001 : unit == FOOT || unit == SURVEY_FOOT ? 0.0003048 : 0;
        latitude = latitude_in(projection, middle * km);
        if (projection == WEB_MERCATOR) km *= cos(latitude * M_PI / 180);
    }
    across *= km, down *= km;
    // A world's grid of points overhangs each pole by half a step. Anything larger is not on Earth.
    bool plausible = down > 0.001 && down < 200 * KM_PER_DEGREE && across > 0.001 && across < 400 * KM_PER_DEGREE;
    return plausible ? (HeightmapGround){across, down, fabs(latitude) <= 90, latitude} : (HeightmapGround){0};
}

bool geotiff_read_tags(Reader *reader, TIFF *tiff, GeoTags *tags) {
    *tags = (GeoTags){.no_data = NAN, .scale = 1};
    read_no_data(tiff, tags);
    read_vertical_scale(tiff, tags);
    if (!read_metadata(reader, tiff, tags)) return false;
    if (!isfinite(tags->scale) || !isfinite(tags->offset) || tags->scale == 0) {
        return reader_refuse(reader, NULL, "the TIFF is damaged (its heights have a scale of %g and an offset of %g)",
                             tags->scale, tags->offset);
    }
    if (!read_orientation(reader, tiff, tags)) return false;
    reader->info->ground = read_ground(tiff, tags->orientation.transposed);
    return true;
}
