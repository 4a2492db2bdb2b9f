// Averages rows of pixels onto hexes, each taken as a brick of the same area. All sums are whole numbers, so that
// neither the order of the rows nor the bit depth changes a result.
#include "media/heightmap_reader.h"

#include <stdarg.h>

#include "core/memory.h"

enum { GREYS = HEIGHTMAP_WHITE + 1 };

bool reader_refuse(Reader *reader, const char *remedy, const char *format, ...) {
    if (reader->info->error[0]) return false;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reader->info->error, sizeof reader->info->error, format, arguments);
    va_end(arguments);
    reader->info->remedy = remedy;
    return false;
}

bool reader_set_size(Reader *reader, uint32_t width, uint32_t height) {
    if (width > HEIGHTMAP_MAX_SIDE || height > HEIGHTMAP_MAX_SIDE) {
        return reader_refuse(reader, "gdal_translate -r average -outsize 25% 25% FILE smaller.tif",
                             "the picture is %ux%u, over the limit of 16,384 pixels a side", width, height);
    }
    reader->info->width = (int32_t)width;
    reader->info->height = (int32_t)height;
    return (width > 0 && height > 0) || reader_refuse(reader, NULL, "the picture has no pixels");
}

bool reader_begin(Reader *reader) {
    size_t width = (size_t)reader->info->width;
    reader->row = memory_zeroed(width, sizeof *reader->row);
    reader->left = memory_zeroed(width + 2, sizeof *reader->left);
    reader->counts = memory_zeroed((size_t)PIXEL_SORTS * GREYS, sizeof *reader->counts);
    bool enough = reader->row && reader->left && reader->counts;
    for (int plane = 0; plane < (reader->info->may_be_clear ? HEIGHTMAP_PLANES : HEIGHTMAP_CLEAR); plane++) {
        if (!reader->planes[plane]) continue;
        reader->sums[plane] = memory_zeroed((size_t)reader->grid->count, sizeof(uint64_t));
        enough = enough && reader->sums[plane];
    }
    return enough || reader_refuse(reader, NULL, "not enough memory");
}

void reader_free(Reader *reader) {
    memory_free(reader->row);
    memory_free(reader->left);
    memory_free(reader->counts);
    for (int plane = 0; plane < HEIGHTMAP_PLANES; plane++) memory_free(reader->sums[plane]);
}

static uint32_t value_in(HeightmapPlane plane, Pixel pixel) {
    switch (plane) {
    case HEIGHTMAP_BLANK: return pixel.sort >= PIXEL_BLACK ? HEIGHTMAP_WHITE : 0;
    case HEIGHTMAP_CLEAR: return pixel.sort == PIXEL_CLEAR ? HEIGHTMAP_WHITE : 0;
    case HEIGHTMAP_CLEAR_GREY: return pixel.sort == PIXEL_CLEAR ? pixel.grey : 0;
    default: return pixel.grey;
    }
}

// The row's sum up to the given one of `halves` equal steps, counting each pixel `halves` times.
static uint64_t sum_to(const Reader *reader, int64_t half, int64_t halves) {
    if (half > halves) return sum_to(reader, halves, halves) + sum_to(reader, half - halves, halves);
    int64_t place = half * reader->info->width;
    const uint64_t *left = reader->left + place / halves;
    return left[0] * (uint64_t)halves + (left[1] - left[0]) * (uint64_t)(place % halves);
}

static void add_to_plane(Reader *reader, HeightmapPlane plane, int64_t row) {
    const Grid *grid = reader->grid;
    uint64_t sum = 0;
    for (int32_t x = 0; x < reader->info->width; x++) reader->left[x + 1] = sum += value_in(plane, reader->row[x]);
    if (sum == 0) return;
    int64_t halves = 2 * grid->width + (!grid->wrap && grid->height > 1), rows = reader->info->height;
    int64_t top = row * grid->height, bottom = top + grid->height;
    for (int64_t y = top / rows; y * rows < bottom; y++) {
        int64_t from = y * rows > top ? y * rows : top, to = (y + 1) * rows < bottom ? (y + 1) * rows : bottom;
        uint64_t before = sum_to(reader, y & 1, halves);
        for (int64_t x = 0; x < grid->width; x++) {
            uint64_t after = sum_to(reader, 2 * x + 2 + (y & 1), halves);
            reader->sums[plane][y * grid->width + x] += (after - before) * (uint64_t)(to - from);
            before = after;
        }
    }
}

void reader_add_row(Reader *reader, int64_t y) {
    for (int32_t x = 0; x < reader->info->width; x++) {
        reader->counts[reader->row[x].sort * GREYS + reader->row[x].grey]++;
    }
    for (HeightmapPlane plane = 0; plane < HEIGHTMAP_PLANES; plane++) {
        if (reader->sums[plane]) add_to_plane(reader, plane, y);
    }
}

static uint64_t count_of(const Reader *reader, PixelSort first, PixelSort last, int32_t grey) {
    uint64_t count = 0;
    for (size_t sort = first; sort <= last; sort++) count += reader->counts[sort * GREYS + (size_t)grey];
    return count;
}

static HeightmapGreys greys_of(const Reader *reader, PixelSort first, PixelSort last) {
    HeightmapGreys greys = {0};
    uint64_t total = 0, darker = 0;
    for (int32_t grey = 0; grey < GREYS; grey++) total += count_of(reader, first, last, grey);
    for (int32_t grey = 0; darker < total; grey++) {
        uint64_t count = count_of(reader, first, last, grey);
        if (count == 0) continue;
        if (darker == 0) greys.low = grey;
        if (2 * darker <= total) greys.median = grey;
        if (greys.levels < HEIGHTMAP_MAX_LEVELS) greys.levels++;
        greys.high = grey;
        darker += count;
    }
    greys.share = (double)total / reader->info->width / reader->info->height;
    return greys;
}

void reader_finish(Reader *reader) {
    HeightmapInfo *info = reader->info;
    double weight = 2.0 * info->width * info->height;
    for (int plane = 0; plane < HEIGHTMAP_PLANES; plane++) {
        const uint64_t *sums = reader->sums[plane];
        for (int32_t cell = 0; reader->planes[plane] && cell < reader->grid->count; cell++) {
            reader->planes[plane][cell] = sums ? (float)((double)sums[cell] / weight) : 0;
        }
    }
    info->all = greys_of(reader, PIXEL_RAISED, PIXEL_CLEAR);
    info->clear = greys_of(reader, PIXEL_CLEAR, PIXEL_CLEAR);
    info->opaque = greys_of(reader, PIXEL_RAISED, PIXEL_BLACK);
    info->raised = greys_of(reader, PIXEL_RAISED, PIXEL_RAISED);
}
