#include "media/ink.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "core/memory.h"
#include "media/vectorised.h"

// Bands of rows keep the work in the cache, and close around slanted text.
enum { BAND = 32, LANES = 8, WHOLE = 255 << 8 };

typedef struct {
    float x0, y0, x1, y1;
} Segment;

typedef struct {
    int32_t left, top, right, bottom;
} Box;

// A band's values for each pixel, with room for a vector after each row.
typedef struct {
    int32_t width, height, stride;
    void *work;
    uint8_t *mask;
} Band;

static inline float least(float a, float b) {
    return a < b ? a : b;
}

static inline float most(float a, float b) {
    return a > b ? a : b;
}

static inline float within(float value, float low, float high) {
    return least(most(value, low), high);
}

// Closes every contour. `segments` has room for one more than the path has items.
static size_t list_segments(const cairo_path_t *path, Segment *segments) {
    size_t count = 0;
    float start_x = 0, start_y = 0, x = 0, y = 0;
    for (int i = 0; i < path->num_data; i += path->data[i].header.length) {
        cairo_path_data_type_t type = path->data[i].header.type;
        if (type != CAIRO_PATH_LINE_TO && (x != start_x || y != start_y)) {
            segments[count++] = (Segment){x, y, start_x, start_y};
        }
        float to_x = type == CAIRO_PATH_CLOSE_PATH ? start_x : (float)path->data[i + 1].point.x;
        float to_y = type == CAIRO_PATH_CLOSE_PATH ? start_y : (float)path->data[i + 1].point.y;
        if (type == CAIRO_PATH_LINE_TO) {
            segments[count++] = (Segment){x, y, to_x, to_y};
        } else {
            start_x = to_x, start_y = to_y;
        }
        x = to_x, y = to_y;
    }
    if (x != start_x || y != start_y) segments[count++] = (Segment){x, y, start_x, start_y};
    return count;
}

static inline bool reaches_rows(Segment segment, float reach, float top, float bottom) {
    return most(segment.y0, segment.y1) + reach > top && least(segment.y0, segment.y1) - reach < bottom;
}

// The part of `limit` that the segments reach. It is empty if right <= left or bottom <= top.
static Box box_around(const Segment *segments, size_t count, float reach, Box limit) {
    float left = INFINITY, top = INFINITY, right = -INFINITY, bottom = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        Segment segment = segments[i];
        if (!reaches_rows(segment, reach, (float)limit.top, (float)limit.bottom)) continue;
        left = least(left, least(segment.x0, segment.x1));
        right = most(right, most(segment.x0, segment.x1));
        top = least(top, least(segment.y0, segment.y1));
        bottom = most(bottom, most(segment.y0, segment.y1));
    }
    return (Box){(int32_t)within(left - reach, (float)limit.left, (float)limit.right),
                 (int32_t)within(top - reach, (float)limit.top, (float)limit.bottom),
                 (int32_t)within(right + reach + 1, (float)limit.left, (float)limit.right),
                 (int32_t)within(bottom + reach + 1, (float)limit.top, (float)limit.bottom)};
}

// Notes how the coverage steps from pixel to pixel of a row, for an edge of that height from `left` to `right`.
static inline void add_steps(int32_t *steps, float left, float right, float height) {
    int32_t done = 0, x = (int32_t)left;
    float span = right - left;
    for (; (float)x + 1 < right; x++) {
        float from = most((float)x, left), passed = from - left, part = (float)x + 1 - from;
        int32_t covered = (int32_t)(height * (passed + part * part / 2) / span);
        steps[x] += covered - done;
        done = covered;
    }
    float from = most((float)x, left), share = span > 0 ? (right - from) / span : 1;
    int32_t covered = (int32_t)(height * (1 - share * ((from + right) / 2 - (float)x)));
    steps[x] += covered - done;
    steps[x + 1] += (int32_t)height - covered;
}

// What lies beyond either end of the row counts as standing at that end.
static inline void add_clipped_steps(int32_t *steps, int32_t width, float left, float right, int32_t height) {
    if ((left < 0 || right > (float)width) && right > left) {
        int32_t before = (int32_t)((float)height * within(-left / (right - left), 0, 1));
        int32_t after = (int32_t)((float)height * within((right - (float)width) / (right - left), 0, 1));
        steps[0] += before;
        steps[width] += after;
        height -= before + after;
    }
    add_steps(steps, within(left, 0, (float)width), within(right, 0, (float)width), (float)height);
}

static void add_edge(const Band *band, Segment edge) {
    int32_t sign = edge.y0 < edge.y1 ? 1 : -1;
    if (edge.y0 == edge.y1) return;
    if (sign < 0) edge = (Segment){edge.x1, edge.y1, edge.x0, edge.y0};
    float slope = (edge.x1 - edge.x0) / (edge.y1 - edge.y0), end = least(edge.y1, (float)band->height);
    for (int32_t row = (int32_t)most(edge.y0, 0); (float)row < end; row++) {
        float top = most((float)row, edge.y0), bottom = least((float)row + 1, end);
        float a = edge.x0 + (top - edge.y0) * slope, b = edge.x0 + (bottom - edge.y0) * slope;
        // In whole numbers, so that a contour's rises and falls cancel exactly.
        int32_t height = (int32_t)((bottom - (float)row) * WHOLE) - (int32_t)((top - (float)row) * WHOLE);
        int32_t *steps = (int32_t *)band->work + (ptrdiff_t)row * band->stride;
        add_clipped_steps(steps, band->width, least(a, b), most(a, b), sign * height);
    }
}

VECTORISED static void mask_from_steps(const Band *band) {
    int32_t *restrict steps = band->work, count = band->height * band->stride;
    uint8_t *restrict mask = band->mask;
    // Each row's steps add up to nothing, so the sum can run on through all of them.
    for (int32_t i = 0, sum = 0; i < count; i++) steps[i] = sum += steps[i];
    for (int32_t i = 0; i < count; i++)
        mask[i] = (uint8_t)(((abs(steps[i]) < WHOLE ? abs(steps[i]) : WHOLE) + 128) >> 8);
}

// Keeps, for each pixel, by how much its squared distance from the nearest segment is under the squared reach.
VECTORISED static void add_nearness(const Band *band, Segment segment, float reach) {
    float dx = segment.x1 - segment.x0, dy = segment.y1 - segment.y0, inverse = 1 / most(dx * dx + dy * dy, 1e-6F);
    float width = (float)band->width, height = (float)band->height;
    int32_t left = (int32_t)within(least(segment.x0, segment.x1) - reach + 0.5F, 0, width);
    int32_t right = (int32_t)within(most(segment.x0, segment.x1) + reach + 0.5F, 0, width);
    int32_t top = (int32_t)within(least(segment.y0, segment.y1) - reach + 0.5F, 0, height);
    int32_t bottom = (int32_t)within(most(segment.y0, segment.y1) + reach + 0.5F, 0, height);
    for (int32_t first = left - left % LANES; first < right; first += LANES) {
        for (int32_t row = top; row < bottom; row++) {
            float *near = (float *)band->work + (ptrdiff_t)row * band->stride + first;
            float y = (float)row + 0.5F - segment.y0, start = (float)first + 0.5F - segment.x0;
#pragma GCC unroll 1
            for (int i = 0; i < LANES; i++) {
                float x = start + (float)i, along = within((x * dx + y * dy) * inverse, 0, 1);
                float off_x = x - along * dx, off_y = y - along * dy;
                near[i] = most(near[i], reach * reach - (off_x * off_x + off_y * off_y));
            }
        }
    }
}

VECTORISED static void mask_from_nearness(const Band *band, float reach) {
    const float *restrict near = band->work;
    uint8_t *restrict mask = band->mask;
    float fullest = least(2 * reach - 1, 1);
    for (int32_t i = 0, count = band->height * band->stride; i < count; i++) {
        mask[i] = (uint8_t)(int32_t)(within(reach - sqrtf(reach * reach - near[i]), 0, fullest) * 255 + 0.5F);
    }
}

static int32_t stride_for(Box box) {
    return (box.right - box.left + 1) / LANES * LANES + LANES;
}

// A reach of 0 fills.
static void paint_band(cairo_t *cairo, const Segment *segments, size_t count, float reach, Box box, void *room) {
    Band band = {box.right - box.left, box.bottom - box.top, stride_for(box), room, NULL};
    size_t bytes = (size_t)band.height * (size_t)band.stride * sizeof(float);
    band.mask = (uint8_t *)memset(room, 0, bytes) + bytes;
    float left = (float)box.left, top = (float)box.top;
    for (size_t i = 0; i < count; i++) {
        Segment at = segments[i];
        if (!reaches_rows(at, reach, top, (float)box.bottom)) continue;
        at = (Segment){at.x0 - left, at.y0 - top, at.x1 - left, at.y1 - top};
        if (reach > 0) {
            add_nearness(&band, at, reach);
        } else {
            add_edge(&band, at);
        }
    }
    if (reach > 0) {
        mask_from_nearness(&band, reach);
    } else {
        mask_from_steps(&band);
    }
    cairo_surface_t *mask =
        cairo_image_surface_create_for_data(band.mask, CAIRO_FORMAT_A8, band.width, band.height, band.stride);
    cairo_mask_surface(cairo, mask, box.left, box.top);
    cairo_surface_destroy(mask);
}

static bool paint_segments(cairo_t *cairo, const Segment *segments, size_t count, float reach) {
    double left = 0, top = 0, right = 0, bottom = 0;
    cairo_clip_extents(cairo, &left, &top, &right, &bottom);
    Box all = box_around(segments, count, reach,
                         (Box){(int32_t)left, (int32_t)top, (int32_t)ceil(right), (int32_t)ceil(bottom)});
    if (all.right <= all.left || all.bottom <= all.top) return true;
    void *room = memory_allocate((size_t)stride_for(all) * BAND * (sizeof(float) + 1));
    if (!room) return false;
    for (int32_t row = all.top; row < all.bottom; row += BAND) {
        Box rows = {all.left, row, all.right, row + BAND < all.bottom ? row + BAND : all.bottom};
        Box box = box_around(segments, count, reach, rows);
        if (box.right > box.left && box.bottom > box.top) paint_band(cairo, segments, count, reach, box, room);
    }
    memory_free(room);
    return true;
}

static bool paint(cairo_t *cairo, float reach) {
    cairo_path_t *path = cairo_copy_path_flat(cairo);
    Segment *segments = memory_allocate(((size_t)path->num_data + 1) * sizeof *segments);
    bool painted = segments && paint_segments(cairo, segments, list_segments(path, segments), reach);
    memory_free(segments);
    cairo_path_destroy(path);
    return painted;
}

bool ink_fill(cairo_t *cairo) {
    return paint(cairo, 0);
}

bool ink_outline(cairo_t *cairo, float width) {
    return paint(cairo, width / 2 + 0.5F);
}
