#include "core/field.h"

#include <string.h>

#include "core/cells.h"
#include "core/memory.h"

static int32_t find_root(int32_t *parents, int32_t cell) {
    while (parents[cell] != cell) {
        parents[cell] = parents[parents[cell]];
        cell = parents[cell];
    }
    return cell;
}

// The lower cell becomes the root, so a parent never comes after its child.
static void join(int32_t *parents, int32_t a, int32_t b) {
    a = find_root(parents, a);
    b = find_root(parents, b);
    parents[a < b ? b : a] = a < b ? a : b;
}

// Works on runs of equal keys, which start with their first cell as their parent.
static void join_row(const Grid *grid, const int32_t *keys, int32_t *parents, int32_t y) {
    int32_t width = grid->width, first = y * width, last = first + width - 1, odd = y & 1;
    for (int32_t start = first, end = 0; start <= last; start = end) {
        end = values_run_end(keys, start, last + 1);
        for (int32_t cell = start; cell < end; cell++) parents[cell] = start;
        if (y == 0 || !keys[start]) continue;
        int32_t above = start - width + odd - (odd || start > first), above_end = end - width + (odd && end <= last);
        for (; above < above_end; above = values_run_end(keys, above, above_end)) {
            if (keys[above] == keys[start]) join(parents, start, above);
        }
    }
    if (!grid->wrap) return;
    if (keys[first] && keys[first] == keys[last]) join(parents, first, last);
    int32_t cell = odd ? last : first, across = odd ? first - width : first - 1; // its neighbour above, over the seam
    if (y > 0 && keys[cell] && keys[cell] == keys[across]) join(parents, cell, across);
}

int32_t field_components(const Grid *grid, const int32_t *keys, int32_t *ids) {
    int32_t found = 0;
    for (int32_t y = 0; y < grid->height; y++) join_row(grid, keys, ids, y);
    for (int32_t start = 0, end = 0; start < grid->count; start = end) {
        end = values_run_end(keys, start, (start / grid->width + 1) * grid->width);
        int32_t id = !keys[start] ? 0 : ids[start] == start ? ++found : ids[ids[start]];
        for (int32_t cell = start; cell < end; cell++) ids[cell] = id;
    }
    return found;
}

static bool leads_on(const int32_t *links, int32_t count, int32_t cell) {
    return links[cell] >= 0 && links[cell] < count && links[cell] != cell;
}

AccumulateStatus field_accumulate(float *values, const int32_t *links, int32_t count) {
    enum { PASSED_ON = -1 };
    int32_t *waiting = memory_zeroed((size_t)count, sizeof *waiting), finished = 0;
    if (!waiting) return ACCUMULATE_NO_MEMORY;
    for (int32_t cell = 0; cell < count; cell++) {
        if (leads_on(links, count, cell)) waiting[links[cell]]++;
    }
    for (int32_t start = 0; start < count; start++) {
        for (int32_t cell = start; waiting[cell] == 0; cell = links[cell]) {
            waiting[cell] = PASSED_ON;
            finished++;
            if (!leads_on(links, count, cell)) break;
            values[links[cell]] += values[cell];
            waiting[links[cell]]--;
        }
    }
    memory_free(waiting);
    return finished == count ? ACCUMULATE_DONE : ACCUMULATE_LOOP;
}

// For a cell whose reach passes an end of the row.
static float mean_at_edge(const Grid *grid, const double *sums, int32_t x, int32_t reach) {
    int32_t width = grid->width, left = x - reach, right = x + reach + 1;
    int32_t first = left < 0 ? 0 : left, end = right > width ? width : right;
    double sum = sums[end] - sums[first]; // NOLINT(clang-analyzer-core.*): `reach` is not negative
    if (grid->wrap && left < 0) sum += sums[width] - sums[width + left];
    if (grid->wrap && right > width) sum += sums[right - width];
    return (float)(sum / (grid->wrap ? right - left : end - first));
}

// `sums` has room for width + 1 running totals.
static void blur_row(const Grid *grid, const float *in, float *out, double *sums, int32_t reach) {
    int32_t width = grid->width, x = 0;
    sums[0] = 0;
    for (int32_t i = 0; i < width; i++) sums[i + 1] = sums[i] + in[i];
    if (grid->wrap && reach > (width - 1) / 2) reach = (width - 1) / 2;
    for (; x < reach && x < width; x++) out[x] = mean_at_edge(grid, sums, x, reach);
    for (; x < width - reach; x++) out[x] = (float)((sums[x + reach + 1] - sums[x - reach]) / (2 * reach + 1));
    for (; x < width; x++) out[x] = mean_at_edge(grid, sums, x, reach);
}

static void blur_columns(const Grid *grid, const float *in, float *out, double *sums, int32_t reach) {
    size_t width = (size_t)grid->width;
    int32_t first = 0, end = 0;
    memset(sums, 0, width * sizeof *sums);
    for (int32_t y = 0; y < grid->height; y++) {
        for (; end <= y + reach && end < grid->height; end++) {
            for (size_t x = 0; x < width; x++) sums[x] += in[end * width + x];
        }
        for (; first < y - reach; first++) {
            for (size_t x = 0; x < width; x++) sums[x] -= in[first * width + x];
        }
        double share = 1.0 / (end - first);
        for (size_t x = 0; x < width; x++) out[y * width + x] = (float)(sums[x] * share);
    }
}

bool field_blur(const Grid *grid, float *values, int32_t columns, int32_t rows) {
    size_t width = (size_t)grid->width;
    float *across = memory_allocate((size_t)grid->count * sizeof *across);
    double *sums = memory_allocate((width + 1) * sizeof *sums);
    bool ready = across && sums;
    if (ready) {
        for (int32_t y = 0; y < grid->height; y++)
            blur_row(grid, values + y * width, across + y * width, sums, columns);
        blur_columns(grid, across, values, sums, rows);
    }
    memory_free(across);
    memory_free(sums);
    return ready;
}

static int32_t sample_place(int32_t index, int32_t spacing, int32_t length) {
    return index * spacing < length ? index * spacing : length - 1;
}

Grid field_sample_grid(const Grid *grid, int32_t spacing) {
    int32_t width = (grid->width + spacing - 2) / spacing + 1, height = (grid->height + spacing - 2) / spacing + 1;
    return (Grid){width, height, width * height, grid->wrap};
}

void field_sample_cells(const Grid *grid, int32_t spacing, int32_t *cells) {
    Grid coarse = field_sample_grid(grid, spacing);
    for (int32_t row = 0; row < coarse.height; row++) {
        int32_t first = sample_place(row, spacing, grid->height) * grid->width;
        for (int32_t i = 0; i < coarse.width; i++) *cells++ = first + sample_place(i, spacing, grid->width);
    }
}

// Blends along the samples of row `y`. `out` gets two rows: as an even row would lie, and as an odd one would.
static void blend_along(const Grid *grid, int32_t spacing, const float *samples, int32_t y, float *out) {
    int32_t width = grid->width, odd = y & 1;
    float *own = out + (odd ? width : 0), *other = out + (odd ? 0 : width);
    for (int32_t left = 0; left < width - 1; left += spacing, samples++) {
        int32_t length = width - 1 - left < spacing ? width - 1 - left : spacing;
        float slope = (samples[1] - samples[0]) / (float)length;
        for (int32_t step = 0; step < length; step++) own[left + step] = samples[0] + slope * (float)step;
    }
    own[width - 1] = *samples;
    for (int32_t x = 0; x < width - 1; x++) other[x + odd] = (own[x] + own[x + 1]) / 2;
    int32_t end = odd ? 0 : width - 1;
    other[end] = grid->wrap ? (own[0] + own[width - 1]) / 2 : own[end];
}

bool field_blend(const Grid *grid, int32_t spacing, const float *samples, float *values) {
    size_t width = (size_t)grid->width;
    float *rows = memory_allocate(4 * width * sizeof *rows);
    if (!rows) return false;
    Grid coarse = field_sample_grid(grid, spacing);
    float *upper = rows, *lower = rows + 2 * width;
    blend_along(grid, spacing, samples, 0, upper);
    memcpy(values, upper, width * sizeof *values);
    for (int32_t row = 1, top = 0; row < coarse.height; row++) {
        int32_t bottom = sample_place(row, spacing, grid->height);
        blend_along(grid, spacing, samples + (size_t)row * coarse.width, bottom, lower);
        for (int32_t y = top + 1; y <= bottom; y++) {
            const float *above = upper + (y & 1) * width, *below = lower + (y & 1) * width;
            float share = (float)(bottom - y) / (float)(bottom - top), *out = values + y * width;
            for (size_t x = 0; x < width; x++) out[x] = below[x] + (above[x] - below[x]) * share;
        }
        float *spare = upper;
        upper = lower;
        lower = spare;
        top = bottom;
    }
    memory_free(rows);
    return true;
}
