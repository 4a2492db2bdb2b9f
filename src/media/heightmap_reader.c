// Averages rows of pixels onto hexes, each taken as a brick of the same area. All sums are whole numbers, so that
// neither the order of the rows nor the bit depth changes a result.
#include "media/heightmap_reader.h"

#include <stdarg.h>

#include "core/memory.h"

enum { GREYS = HEIGHTMAP_WHITE + 1 };
// A floor covers at least one part of the picture in FLOOR_PARTS. JPEG leaves ripples below it, so one part in
// STRAY_PARTS may be darker by over FLOOR_NOISE of the file's steps, which count as 255 at least.
enum { FLOOR_PARTS = 10, FLOOR_NOISE = 4, STRAY_PARTS = 50 };

bool reader_refuse(Reader *reader, const char *remedy, const char *format, ...) {
    if (reader->info->error[0]) return false;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reader->info->error, sizeof reader->info->error, format, arguments);
    va_end(arguments);
    reader->info->remedy = remedy;
    return false;
}

Orientation reader_orientation(uint32_t number) {
    if (number < 1 || number > 8) return (Orientation){0};
    uint32_t corner = (number - 1) % 4; // where the first pixel lies, clockwise from the north-west
    return (Orientation){number > 4, corner == 1 || corner == 2, corner >= 2};
}

bool reader_set_size(Reader *reader, uint32_t width, uint32_t height, Orientation orientation) {
    if (width > HEIGHTMAP_MAX_SIDE || height > HEIGHTMAP_MAX_SIDE) {
        return reader_refuse(reader, "gdal_translate -r average -outsize 25% 25% FILE smaller.tif",
                             "the picture is %ux%u, over the limit of 16,384 pixels a side", width, height);
    }
    reader->columns = (int32_t)width;
    reader->rows = (int32_t)height;
    reader->orientation = orientation;
    reader->info->width = orientation.transposed ? reader->rows : reader->columns;
    reader->info->height = orientation.transposed ? reader->columns : reader->rows;
    return (width > 0 && height > 0) || reader_refuse(reader, NULL, "the picture has no pixels");
}

static bool may_have_plane(const Reader *reader, HeightmapPlane plane) {
    if (plane == HEIGHTMAP_FLOOR) return reader->floor > 0;
    return plane < HEIGHTMAP_CLEAR || reader->info->may_be_clear;
}

static int32_t sketch_side(int32_t pixels) {
    return pixels < HEIGHTMAP_SKETCH_SIDE ? pixels : HEIGHTMAP_SKETCH_SIDE;
}

static bool begin_sketch(HeightmapSketch *sketch, const HeightmapInfo *info) {
    memory_free(sketch->greys);
    sketch->width = sketch_side(info->width);
    sketch->height = sketch_side(info->height);
    sketch->greys = memory_zeroed((size_t)sketch->width * (size_t)sketch->height, sizeof *sketch->greys);
    return sketch->greys != NULL;
}

bool reader_begin(Reader *reader) {
    size_t width = (size_t)reader->columns;
    reader->row = memory_zeroed(width, sizeof *reader->row);
    reader->left = memory_zeroed(width + 2, sizeof *reader->left);
    reader->counts = memory_zeroed((size_t)PIXEL_SORTS * GREYS, sizeof *reader->counts);
    bool enough = reader->row && reader->left && reader->counts;
    if (reader->sketch) enough = enough && begin_sketch(reader->sketch, reader->info);
    for (HeightmapPlane plane = 0; plane < HEIGHTMAP_PLANES; plane++) {
        if (!reader->planes[plane] || !may_have_plane(reader, plane)) continue;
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

static uint32_t value_in(HeightmapPlane plane, Pixel pixel, int32_t floor) {
    switch (plane) {
    case HEIGHTMAP_BLANK: return pixel.sort >= PIXEL_BLACK ? HEIGHTMAP_WHITE : 0;
    case HEIGHTMAP_CLEAR: return pixel.sort == PIXEL_CLEAR ? HEIGHTMAP_WHITE : 0;
    case HEIGHTMAP_CLEAR_GREY: return pixel.sort == PIXEL_CLEAR ? pixel.grey : 0;
    case HEIGHTMAP_FLOOR: return pixel.sort != PIXEL_ABSENT && pixel.grey <= floor ? HEIGHTMAP_WHITE : 0;
    default: return pixel.grey;
    }
}

// The stored row's sum up to the given one of `steps` equal steps, counting each pixel `steps` times.
static uint64_t sum_to(const Reader *reader, int64_t step, int64_t steps) {
    if (step > steps) return sum_to(reader, steps, steps) + sum_to(reader, step - steps, steps);
    int64_t place = step * reader->columns;
    const uint64_t *left = reader->left + place / steps;
    return left[0] * (uint64_t)steps + (left[1] - left[0]) * (uint64_t)(place % steps);
}

// The map's width in halves of a hex.
static int64_t halves_of(const Grid *grid) {
    return 2 * grid->width + (!grid->wrap && grid->height > 1);
}

// How much the stored row `line` shares with one of `steps` equal steps across the rows, of `steps` for all of it.
static uint64_t overlap(const Reader *reader, int64_t line, int64_t step, int64_t steps) {
    int64_t from = step * reader->rows, to = from + reader->rows, first = line * steps, last = first + steps;
    return (uint64_t)((to < last ? to : last) - (from > first ? from : first));
}

static void add_across(const Reader *reader, uint64_t *sums, int64_t line) {
    const Grid *grid = reader->grid;
    int64_t halves = halves_of(grid);
    for (int64_t y = line * grid->height / reader->rows; y * reader->rows < (line + 1) * grid->height; y++) {
        uint64_t weight = overlap(reader, line, y, grid->height), before = sum_to(reader, y & 1, halves);
        for (int64_t x = 0; x < grid->width; x++) {
            uint64_t after = sum_to(reader, 2 * x + 2 + (y & 1), halves);
            sums[y * grid->width + x] += (after - before) * weight;
            before = after;
        }
    }
}

static void add_down(const Reader *reader, uint64_t *sums, int64_t line) {
    const Grid *grid = reader->grid;
    int64_t halves = halves_of(grid);
    for (int64_t half = line * halves / reader->rows; half * reader->rows < (line + 1) * halves; half++) {
        uint64_t weight = overlap(reader, line, half, halves), before = 0;
        for (int64_t y = 0; y < grid->height; y++) {
            uint64_t after = sum_to(reader, y + 1, grid->height);
            int64_t x = (half - (y & 1) + halves) % halves / 2; // past the last hex in the margin of an unwrapped map
            if (x < grid->width) sums[y * grid->width + x] += (after - before) * weight;
            before = after;
        }
    }
}

static void add_to_sketch(const Reader *reader, int64_t line, const Pixel *first, ptrdiff_t step) {
    HeightmapSketch *sketch = reader->sketch;
    int64_t lines = sketch_side(reader->rows), length = sketch_side(reader->columns), at = line * lines / reader->rows;
    if (line > 0 && (line - 1) * lines / reader->rows == at) return;
    for (int64_t along = 0; along < length; along++) {
        Pixel pixel = first[(along * reader->columns + length - 1) / length * step];
        if (pixel.sort == PIXEL_ABSENT || pixel.sort == PIXEL_CLEAR) continue;
        sketch->greys[reader->orientation.transposed ? along * lines + at : at * length + along] = pixel.grey + 1;
    }
}

void reader_add_row(Reader *reader, int64_t y) {
    Orientation turn = reader->orientation;
    bool backwards = turn.transposed ? turn.south_first : turn.east_first;
    int64_t line = (turn.transposed ? turn.east_first : turn.south_first) ? reader->rows - 1 - y : y;
    const Pixel *first = backwards ? reader->row + reader->columns - 1 : reader->row;
    int32_t floor = reader->floor;
    ptrdiff_t step = backwards ? -1 : 1;
    if (reader->sketch) add_to_sketch(reader, line, first, step);
    for (int32_t x = 0; x < reader->columns; x++) reader->counts[reader->row[x].sort * GREYS + reader->row[x].grey]++;
    for (HeightmapPlane plane = 0; plane < HEIGHTMAP_PLANES; plane++) {
        if (!reader->sums[plane]) continue;
        uint64_t sum = 0;
        for (int32_t x = 0; x < reader->columns; x++)
            reader->left[x + 1] = sum += value_in(plane, first[x * step], floor);
        if (sum > 0) (turn.transposed ? add_down : add_across)(reader, reader->sums[plane], line);
    }
}

static uint64_t count_of(const Reader *reader, PixelSort first, PixelSort last, int32_t grey) {
    uint64_t count = 0;
    for (size_t sort = first; sort <= last; sort++) count += reader->counts[sort * GREYS + (size_t)grey];
    return count;
}

static HeightmapGreys greys_of(const Reader *reader, PixelSort first, PixelSort last, int32_t darkest) {
    HeightmapGreys greys = {0};
    uint64_t total = 0, darker = 0;
    for (int32_t grey = darkest; grey < GREYS; grey++) total += count_of(reader, first, last, grey);
    for (int32_t grey = darkest; darker < total; grey++) {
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

static int32_t find_floor(const Reader *reader) {
    uint64_t all = (uint64_t)reader->columns * (uint64_t)reader->rows, darker = 0, far = 0;
    int32_t noise =
        FLOOR_NOISE * HEIGHTMAP_WHITE / (reader->info->full_scale > UINT8_MAX ? reader->info->full_scale : UINT8_MAX);
    for (int32_t grey = 0; grey < GREYS; grey++) {
        uint64_t count = count_of(reader, PIXEL_RAISED, PIXEL_BLACK, grey);
        if (grey > noise) far += count_of(reader, PIXEL_RAISED, PIXEL_BLACK, grey - noise - 1);
        if (count * FLOOR_PARTS >= all) return darker < count && far * STRAY_PARTS < all ? grey : 0;
        darker += count;
    }
    return 0;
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
    info->all = greys_of(reader, PIXEL_RAISED, PIXEL_CLEAR, 0);
    info->clear = greys_of(reader, PIXEL_CLEAR, PIXEL_CLEAR, 0);
    info->opaque = greys_of(reader, PIXEL_RAISED, PIXEL_BLACK, 0);
    info->raised = greys_of(reader, PIXEL_RAISED, PIXEL_RAISED, 0);
    info->floor = find_floor(reader);
    info->above_floor = greys_of(reader, PIXEL_RAISED, PIXEL_BLACK, info->floor + 1);
}
