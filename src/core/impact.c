#include "core/impact.h"

#include <stdlib.h>

typedef struct {
    int32_t radius;
    const uint8_t *ripple;
    bool ban;
} Mark;

static inline int32_t larger(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline int32_t smaller(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline void mark_cell(const Impact *impact, Mark mark, int32_t cell, int32_t distance) {
    int32_t old = impact->values[cell];
    if (mark.ban || distance == 0) {
        impact->values[cell] = IMPACT_BANNED;
        return;
    }
    // The old values are too mixed for a branch on them to be predicted.
    int32_t value = smaller(mark.ripple ? mark.ripple[distance - 1] : mark.radius - distance + 1, IMPACT_MAX_RIPPLE);
    int32_t overlap = impact->overlap[smaller(larger(old, value), IMPACT_MAX_RIPPLE)];
    int32_t overlaps = -((old != 0) & (value != 0) & (old <= IMPACT_MAX_RIPPLE));
    impact->values[cell] = (uint8_t)larger(old, (overlap & overlaps) | (value & ~overlaps));
}

static inline void mark_disk(const Impact *impact, Mark mark, int32_t centre) {
    const Grid *grid = impact->grid;
    int32_t width = grid->width, radius = mark.radius, row = centre / width, column = centre - row * width;
    int32_t first_row = larger(row - radius, 0), last_row = smaller(row + radius, grid->height - 1);

    // On a narrow cylinder the disk meets itself, and no cell may be marked twice.
    if (grid->wrap && 2 * radius >= width) {
        for (int32_t cell = first_row * width; cell < (last_row + 1) * width; cell++) {
            int32_t distance = grid_distance(grid, centre, cell);
            if (distance <= radius) mark_cell(impact, mark, cell, distance);
        }
        return;
    }
    for (int32_t y = first_row; y <= last_row; y++) {
        // Columns near..near + rows are `rows` steps away, and each column beyond them is one step more.
        int32_t rows = abs(y - row), near = column - (rows + (y & 1) - (row & 1)) / 2;
        int32_t first = near - (radius - rows), last = near + radius;
        if (!grid->wrap) first = larger(first, 0), last = smaller(last, width - 1);
        for (int32_t x = first; x <= last; x++) {
            int32_t wrapped = x < 0 ? x + width : x >= width ? x - width : x;
            mark_cell(impact, mark, y * width + wrapped, larger(rows, larger(rows + near - x, x - near)));
        }
    }
}

void impact_stamp(const Impact *impact, int32_t centre, int32_t radius, const uint8_t *ripple) {
    mark_disk(impact, (Mark){radius, ripple, false}, centre);
}

void impact_ban(const Impact *impact, int32_t centre, int32_t radius) {
    mark_disk(impact, (Mark){radius, NULL, true}, centre);
}

static int32_t draw_radius(const ImpactTake *take) {
    return take->radii[take->radius_count > 1 ? rng_below(take->rng, (uint64_t)take->radius_count) : 0];
}

// One pass for each level of impact, lowest first. Values only rise, so a cell passed over cannot come back to the
// present level, and there are at most IMPACT_MAX_RIPPLE + 1 passes however many cells are wanted.
int32_t impact_take(const Impact *impact, const ImpactTake *take, int32_t *list, int32_t count, int32_t *taken) {
    int32_t found = 0;
    for (int32_t level = 0; level <= (take->crowd ? IMPACT_MAX_RIPPLE : 0) && found < take->wanted;) {
        int32_t kept = 0, next_level = IMPACT_BANNED;
        for (int32_t i = 0; i < count && found < take->wanted; i++) {
            int32_t cell = list[i];
            if (level == 0 && take->shuffle) { // dealt as it goes, so that a short take does not shuffle a long list
                int32_t other = i + (int32_t)((rng_next(take->rng) >> 32) * (uint64_t)(count - i) >> 32);
                int32_t dealt = list[other];
                list[other] = cell;
                cell = dealt;
            }
            int32_t value = impact->values[cell];
            if (value > level) {
                list[kept] = cell;
                kept += value <= IMPACT_MAX_RIPPLE;
                next_level = smaller(next_level, value);
            } else if (!take->blocked || layer_get(take->blocked, cell) == 0) {
                taken[found++] = cell;
                impact_stamp(impact, cell, draw_radius(take), NULL);
            }
        }
        count = kept;
        level = next_level;
    }
    return found;
}
