// A wash needs each pixel's distance from the nearest edge. That is the least of ready-made cones of distance,
// stamped at close intervals along the edges.
#include "media/raster.h"

#include <math.h>
#include <stdatomic.h>
#include <string.h>

#include "core/memory.h"
#include "media/trace.h"
#include "media/vectorised.h"

// Cones are made for each quarter of a pixel, and their rows are padded to whole vectors.
enum { PHASES = 4, VECTOR = 16, FAR = WASH_LEVELS - 1 };
static const float CLOSEST_STAMPS = 0.7F, STAMPS_PER_REACH = 10;

typedef struct {
    int32_t x, y; // of the cone's corner, in quarter pixels from the corner of the padded rectangle
} Stamp;

typedef struct {
    const Raster *raster;
    const Wash *wash;
    int32_t radius, cone_rows, cone_stride;
    uint8_t *cones;
    Stamp *stamps;
    size_t count, capacity;
    Point pen;
    float spacing, ahead; // between stamps, and to the next
    atomic_bool failed;
} WashJob;

static void make_cones(const WashJob *job) {
    uint8_t *level = job->cones;
    for (int phase = 0; phase < PHASES * PHASES; phase++) {
        int down = phase / PHASES, across = phase % PHASES;
        float tip_x = (float)job->radius + ((float)across + 0.5F) / PHASES - 0.5F;
        float tip_y = (float)job->radius + ((float)down + 0.5F) / PHASES - 0.5F;
        for (int32_t y = 0; y < job->cone_rows; y++) {
            for (int32_t x = 0; x < job->cone_stride; x++) {
                float dx = (float)x - tip_x, dy = (float)y - tip_y;
                float distance = sqrtf(dx * dx + dy * dy) * (FAR / job->wash->reach);
                *level++ = (uint8_t)(distance < FAR ? distance : FAR);
            }
        }
    }
}

static void add_stamp(WashJob *job, float x, float y) {
    const Lattice *lattice = job->raster->lattice;
    float radius = (float)job->radius;
    x += radius - (float)lattice->left;
    y += radius - (float)lattice->top;
    if (x < 0 || y < 0 || x >= (float)lattice->width + 2 * radius || y >= (float)lattice->height + 2 * radius) return;
    if (job->count == job->capacity) {
        size_t capacity = job->capacity * 2 + 4096;
        Stamp *stamps = memory_resize(job->stamps, capacity * sizeof(Stamp));
        if (!stamps) {
            job->failed = true;
            return;
        }
        job->stamps = stamps;
        job->capacity = capacity;
    }
    job->stamps[job->count++] = (Stamp){(int32_t)(x * PHASES), (int32_t)(y * PHASES)};
}

static void follow_edge(void *context, int32_t key, PenStroke stroke, Point to) {
    (void)key;
    WashJob *job = context;
    Point from = job->pen;
    job->pen = to;
    if (stroke == PEN_MOVE) {
        job->ahead = 0;
        return;
    }
    float dx = to.x - from.x, dy = to.y - from.y, length = sqrtf(dx * dx + dy * dy);
    while (job->ahead < length) {
        add_stamp(job, from.x + dx * job->ahead / length, from.y + dy * job->ahead / length);
        job->ahead += job->spacing;
    }
    job->ahead -= length;
}

static inline void keep_least(uint8_t *restrict levels, const uint8_t *restrict cone, int32_t count) {
    for (; count > VECTOR; count -= 2 * VECTOR, levels += 2L * VECTOR, cone += 2L * VECTOR) {
#pragma GCC unroll 1
        for (int i = 0; i < 2 * VECTOR; i++) levels[i] = cone[i] < levels[i] ? cone[i] : levels[i];
    }
    if (count == 0) return;
#pragma GCC unroll 1
    for (int i = 0; i < VECTOR; i++) levels[i] = cone[i] < levels[i] ? cone[i] : levels[i];
}

VECTORISED static void stamp_band(const WashJob *job, int32_t first, int32_t end, uint8_t *levels, int64_t stride) {
    for (size_t i = 0; i < job->count; i++) {
        Stamp stamp = job->stamps[i];
        int32_t top = stamp.y / PHASES - 2 * job->radius, foot = top + job->cone_rows;
        if (top >= end || foot <= first) continue;
        int64_t cone = (int64_t)(stamp.y % PHASES * PHASES + stamp.x % PHASES) * job->cone_rows;
        int32_t row = top > first ? top : first, width = job->cone_stride;
        uint8_t *to = levels + (row - first) * stride + stamp.x / PHASES;
        const uint8_t *from = job->cones + (cone + row - top) * width;
        for (; row < foot && row < end; row++) {
            keep_least(to, from, width);
            to += stride, from += width;
        }
    }
}

static inline uint32_t cover(uint32_t under, uint32_t color, uint32_t opacity) {
    uint32_t over = opacity + (opacity >> 7), rest = 256 - over;
    uint32_t outer = (under & 0xFF00FF) * rest + (color & 0xFF00FF) * over + 0x800080;
    uint32_t green = (under & 0xFF00) * rest + (color & 0xFF00) * over + 0x8000;
    return 0xFF000000U | (outer >> 8 & 0xFF00FF) | (green >> 8 & 0xFF00);
}

typedef uint32_t Shares __attribute__((vector_size(32)));

// Goes by groups of pixels, since most groups lie far from any edge.
static inline void wash_stretch(uint32_t *restrict pixels, const uint8_t *levels, int32_t count, uint32_t color,
                                const uint8_t *opacity, const uint32_t *below) {
    enum { GROUP = sizeof(uint64_t) };
    int32_t x = 0;
    for (uint32_t beyond = opacity[FAR]; x + GROUP <= count; x += GROUP) {
        uint64_t group = 0;
        memcpy(&group, levels + x, sizeof group);
        if (group == UINT64_MAX && beyond == 0) continue;
        __builtin_prefetch(below + x); // edges run on downwards, which the CPU does not foresee
        Shares shares = (Shares){0} + beyond;
        if (group != UINT64_MAX) {
            const uint8_t *at = levels + x;
            shares = (Shares){opacity[at[0]], opacity[at[1]], opacity[at[2]], opacity[at[3]],
                              opacity[at[4]], opacity[at[5]], opacity[at[6]], opacity[at[7]]};
        }
#pragma GCC unroll 1
        for (int i = 0; i < GROUP; i++) pixels[x + i] = cover(pixels[x + i], color, shares[i]);
    }
    for (; x < count; x++) {
        if (levels[x] < FAR || opacity[FAR]) pixels[x] = cover(pixels[x], color, opacity[levels[x]]);
    }
}

// Returns the next row's runs.
VECTORISED static const Run *wash_row(const WashJob *job, int32_t row, const Run *run, const uint8_t *levels) {
    const int32_t width = job->raster->lattice->width, *colors = job->wash->colors;
    uint32_t *pixels = job->raster->pixels + (int64_t)row * job->raster->stride;
    const uint32_t *below = row + 1 < job->raster->lattice->height ? pixels + job->raster->stride : pixels;
    for (int32_t x = 0; x < width; x = (run++)->end) {
        int32_t color = colors[run->cell];
        while (run->end < width && colors[run[1].cell] == color) run++;
        if (color >= 0)
            wash_stretch(pixels + x, levels + x, run->end - x, (uint32_t)color, job->wash->opacity, below + x);
    }
    return run;
}

static void wash_band(void *context, int32_t band) {
    WashJob *job = context;
    const Lattice *lattice = job->raster->lattice;
    int32_t first = band * RASTER_BAND, end = raster_band_end(lattice, band), margin = 2 * job->radius;
    int64_t stride = lattice->width + margin + job->cone_stride + 1;
    uint8_t *levels = memory_allocate((size_t)stride * RASTER_BAND);
    if (!levels) {
        job->failed = true;
        return;
    }
    memset(levels, FAR, (size_t)stride * RASTER_BAND);
    stamp_band(job, first, end, levels, stride);
    const Run *run = job->raster->runs[band];
    for (int32_t row = first; row < end; row++) run = wash_row(job, row, run, levels + (row - first) * stride + margin);
    memory_free(levels);
}

bool raster_wash(const Raster *raster, const Wash *wash) {
    WashJob job = {.raster = raster, .wash = wash, .radius = (int32_t)wash->reach + 1};
    job.cone_rows = 2 * job.radius + 1;
    job.cone_stride = (job.cone_rows + VECTOR - 1) / VECTOR * VECTOR;
    job.spacing = fmaxf(CLOSEST_STAMPS, wash->reach / STAMPS_PER_REACH);
    job.cones = memory_allocate((size_t)job.cone_rows * (size_t)job.cone_stride * PHASES * PHASES);
    bool ready = job.cones && trace_areas(raster->lattice, wash->keys, TRACE_EDGES, (Pen){follow_edge, &job});
    if (ready && !job.failed) {
        make_cones(&job);
        pool_run(raster->pool, wash_band, &job, raster_bands(raster->lattice));
    }
    memory_free(job.cones);
    memory_free(job.stamps);
    return ready && !job.failed;
}
