// A gap is a connected patch of no data. The survey joins its runs down each column, and notes where each one ends, so
// that a pixel can be filled from the nearest heights in all four directions.
#include "media/heightmap_gaps.h"

#include <math.h>

#include "core/memory.h"

// Where no data may mean the sea, a gap is water if its rim comes within both of these of the lowest land: a height,
// and a share of the relief.
static const double SHORE_HEIGHT = 10, SHORE_SHARE = 0.01;
// A larger gap at the picture's edge is what lies outside the mapped area.
static const double MAX_EDGE_SHARE = 0.01;

struct GapRun {
    uint32_t parent;
    uint32_t pixels; // this, `rim` and `at_edge` are of the whole gap, in the run that is its own parent
    float rim;       // the lowest height beside it
    float below;     // the height in the row `end`, or NaN off the picture
    uint16_t end;
    bool at_edge;
};

struct GapColumn {
    uint32_t run; // that holds the last row's pixel, or 0
    float above;  // the last height, or NaN
    int32_t above_row;
};

bool gaps_begin(Gaps *gaps, Reader *reader) {
    *gaps = (Gaps){.reader = reader, .lowest = INFINITY, .highest = -INFINITY};
    gaps->columns = memory_zeroed((size_t)reader->columns, sizeof *gaps->columns);
    return gaps->columns || reader_refuse(reader, NULL, "not enough memory");
}

void gaps_free(Gaps *gaps) {
    memory_free(gaps->columns);
    memory_free(gaps->runs);
}

static GapRun *gap_of(const Gaps *gaps, uint32_t run) {
    GapRun *runs = gaps->runs;
    while (runs[run].parent != run) run = runs[run].parent = runs[runs[run].parent].parent;
    return runs + run;
}

static void touch(GapRun *gap, double height) {
    if (height < gap->rim) gap->rim = (float)height;
}

static void join(GapRun *gap, GapRun *other) {
    if (gap == other) return;
    other->parent = gap->parent;
    gap->pixels += other->pixels;
    gap->at_edge |= other->at_edge;
    touch(gap, other->rim);
}

static bool start_run(Gaps *gaps, GapColumn *column) {
    if (gaps->count + 1 >= gaps->capacity) {
        size_t capacity = gaps->capacity ? 2 * (size_t)gaps->capacity : 1024;
        if (capacity * sizeof(GapRun) > READER_MAX_BYTES) {
            return reader_refuse(gaps->reader, "gdal_fillnodata.py -md 2 FILE heightmap.tif",
                                 "the TIFF has too many gaps to fill");
        }
        GapRun *runs = memory_resize(gaps->runs, capacity * sizeof *runs);
        if (!runs) return reader_refuse(gaps->reader, NULL, "not enough memory");
        gaps->runs = runs;
        gaps->capacity = (uint32_t)capacity;
    }
    column->run = ++gaps->count;
    gaps->runs[column->run] = (GapRun){.parent = column->run, .rim = INFINITY, .below = NAN};
    touch(gaps->runs + column->run, column->above);
    return true;
}

static void forget_rows(Gaps *gaps) {
    for (int32_t x = 0; x < gaps->reader->columns; x++) gaps->columns[x] = (GapColumn){.above = NAN};
}

static void survey_height(Gaps *gaps, GapColumn *column, double height, int32_t y) {
    if (column->run) {
        gaps->runs[column->run].below = (float)height;
        gaps->runs[column->run].end = (uint16_t)y;
        touch(gap_of(gaps, column->run), height);
    }
    *column = (GapColumn){0, (float)height, y};
    gaps->sunken += height <= 0;
    if (height < gaps->lowest) gaps->lowest = column->above;
    if (height > gaps->highest) gaps->highest = column->above;
}

bool gaps_survey_row(Gaps *gaps, const double *heights, int32_t y) {
    int32_t last = gaps->reader->columns - 1;
    if (y == 0) forget_rows(gaps);
    for (int32_t x = 0; x <= last; x++) {
        GapColumn *column = gaps->columns + x;
        if (!isnan(heights[x])) {
            survey_height(gaps, column, heights[x], y);
            continue;
        }
        if (!column->run && !start_run(gaps, column)) return false;
        GapRun *gap = gap_of(gaps, column->run);
        gap->pixels++;
        gaps->missing++;
        gap->at_edge |= x == 0 || x == last || y == 0 || y == gaps->reader->rows - 1;
        if (x < last) touch(gap, heights[x + 1]);
        if (x > 0) touch(gap, heights[x - 1]);
        if (x > 0 && column[-1].run) join(gap_of(gaps, column[-1].run), gap);
    }
    return true;
}

static bool is_fillable(const Gaps *gaps, const GapRun *gap) {
    double lowest_land = fmax(gaps->lowest, 0), all = (double)gaps->reader->columns * gaps->reader->rows;
    double shore = lowest_land + fmin(SHORE_HEIGHT, SHORE_SHARE * fmax(gaps->highest - lowest_land, 0));
    bool sea_has_heights = gaps->sunken > gaps->missing;
    return (sea_has_heights || gap->rim > shore) && !(gap->at_edge && gap->pixels > MAX_EDGE_SHARE * all);
}

// Opposite sides are added first, so that a turned file gives the same bits.
static double sum_of(const double sides[4]) {
    return (sides[0] + sides[1]) + (sides[2] + sides[3]);
}

// Weighs the heights by nearness, which restores an even slope. A coast runs halfway between land and sea, or else a
// cliff would fill the whole gap with land.
static double blend(const float heights[4], const int32_t distances[4]) {
    double parts[4] = {0}, weights[4] = {0}, seaward[4] = {0};
    for (int side = 0; side < 4; side++) {
        if (isnan(heights[side])) continue;
        weights[side] = 1.0 / distances[side];
        if (isfinite(heights[side])) parts[side] = heights[side] * weights[side];
        if (heights[side] <= 0) seaward[side] = weights[side];
    }
    double height = sum_of(parts) / sum_of(weights);
    return 2 * sum_of(seaward) > sum_of(weights) ? fmin(height, 0) : height;
}

// Of the pixels from `first` up to `end`, which have no data.
static int32_t fill_span(const Gaps *gaps, double *heights, int32_t first, int32_t end, int32_t y) {
    if (!is_fillable(gaps, gap_of(gaps, gaps->columns[first].run))) return 0;
    float left = first > 0 ? (float)heights[first - 1] : NAN;
    float right = end < gaps->reader->columns ? (float)heights[end] : NAN;
    for (int32_t x = first; x < end; x++) {
        const GapColumn *column = gaps->columns + x;
        const GapRun *run = gaps->runs + column->run;
        heights[x] = blend((float[]){left, right, column->above, run->below},
                           (int32_t[]){x - first + 1, end - x, y - column->above_row, run->end - y});
    }
    return end - first;
}

int32_t gaps_fill_row(Gaps *gaps, double *heights, int32_t y) {
    if (gaps->count == 0) return 0;
    if (y == 0) forget_rows(gaps);
    int32_t columns = gaps->reader->columns, filled = 0;
    for (int32_t x = 0; x < columns; x++) {
        GapColumn *column = gaps->columns + x;
        if (!isnan(heights[x])) *column = (GapColumn){0, (float)heights[x], y};
        // The bound holds even if the file has changed since the survey.
        else if (!column->run && gaps->replayed < gaps->count)
            column->run = ++gaps->replayed;
    }
    for (int32_t first = 0, end = 0; first < columns; first = ++end) {
        while (end < columns && gaps->columns[end].run) end++;
        if (end > first) filled += fill_span(gaps, heights, first, end, y);
    }
    return filled;
}
