#include "media/raster.h"

#include <stdatomic.h>
#include <string.h>

#include "core/memory.h"
#include "core/noise.h"
#include "media/vectorised.h"

typedef struct {
    const Lattice *lattice;
    Run **runs;
} LocateJob;

static void locate_band(void *context, int32_t band) {
    const LocateJob *job = context;
    job->runs[band] = lattice_locate(job->lattice, band * RASTER_BAND, raster_band_end(job->lattice, band));
}

Run **raster_locate(const Lattice *lattice, Pool *pool) {
    LocateJob job = {lattice, memory_zeroed((size_t)raster_bands(lattice), sizeof(Run *))};
    if (!job.runs) return NULL;
    pool_run(pool, locate_band, &job, raster_bands(lattice));
    for (int32_t band = 0; band < raster_bands(lattice); band++) {
        if (job.runs[band]) continue;
        raster_free_runs(lattice, job.runs);
        return NULL;
    }
    return job.runs;
}

void raster_free_runs(const Lattice *lattice, Run **runs) {
    for (int32_t band = 0; runs && band < raster_bands(lattice); band++) memory_free(runs[band]);
    memory_free(runs);
}

enum { GRAIN_OCTAVES = 4, GRAIN_FEATURES = 7 };
static const float GRAIN_GAIN = 0.46F, GRAIN_CONTRAST = 620;

VECTORISED static void carve(float *restrict heights, const float *restrict xs, const float *restrict ys, uint32_t key,
                             float period, float weight) {
    for (int x = 0; x < GRAIN_SIZE; x++) heights[x] -= fabsf(noise_at(key, xs[x], ys[x], period)) * weight;
}

// Creased noise. Rows repeat by fading the tile's foot into what lies above its head.
static void grain_heights(uint32_t key, int row, float *heights) {
    enum { FADE = 32 };
    row %= GRAIN_SIZE;
    float fade = row < GRAIN_SIZE - FADE ? 0 : (float)(row - (GRAIN_SIZE - FADE)) / FADE;
    for (int x = 0; x < GRAIN_SIZE; x++) heights[x] = 0;
    for (int copy = 0; copy <= (fade > 0); copy++) {
        float period = GRAIN_FEATURES, weight = copy ? fade : 1 - fade;
        for (uint32_t octave = 0; octave < GRAIN_OCTAVES; octave++) {
            float scale = period / GRAIN_SIZE, y = (float)(row - copy * GRAIN_SIZE) * scale + 0.37F * (float)octave;
            float xs[GRAIN_SIZE], ys[GRAIN_SIZE]; // with one y for all, the noise does not vectorise
            for (int x = 0; x < GRAIN_SIZE; x++) xs[x] = (float)x * scale, ys[x] = y;
            carve(heights, xs, ys, key + octave * 0x632BE5ABU, period, weight);
            period *= 2;
            weight *= GRAIN_GAIN;
        }
    }
}

void raster_grain(uint32_t key, int8_t *tile) {
    float heights[2][GRAIN_SIZE];
    grain_heights(key, 0, heights[0]);
    for (int y = 0; y < GRAIN_SIZE; y++) {
        const float *here = heights[y & 1];
        float *below = heights[~y & 1];
        grain_heights(key, y + 1, below);
        for (int x = 0; x < GRAIN_SIZE; x++) {
            float light = (below[(x + 1) % GRAIN_SIZE] - here[x]) * GRAIN_CONTRAST;
            *tile++ = (int8_t)(light < -127 ? -127 : light > 127 ? 127 : light);
        }
    }
}

// Blue, green, red, grain and a weight, which is 0 for a hex that is not filled.
enum { BLUE, GREEN, RED, GRAIN, WEIGHT, PLANES, LANES = 8 };

typedef struct {
    float of[PLANES];
} Tone;

typedef struct {
    const Raster *raster;
    const Fill *fill;
    atomic_bool failed;
} FillJob;

// One band's work space. Each array has a value for every pixel of a row, and room for a vector after it.
typedef struct {
    size_t stride;
    float *above, *below; // the planes of two rows of hexes, blended along the row
    float down;           // how far the row of pixels lies from the one to the other
    float *light;
    uint32_t *colors;
} Line;

// Keeps a pixel that no filled centre reaches at its own hex's colour.
static const float OWN_WEIGHT = 0.02F;

static inline Tone tone_of(const Fill *fill, int32_t cell) {
    int32_t color = fill->colors[cell];
    if (color < 0) return (Tone){{0}};
    float grain = fill->grain ? fill->grain[cell] : 0;
    grain = grain > 0 ? (grain < 1 ? grain : 1) : 0;
    return (Tone){{(float)(color & 255), (float)(color >> 8 & 255), (float)(color >> 16 & 255), grain / 127, 1}};
}

// Runs from the centre of each hex of a row to that of the next.
VECTORISED static void blend_along(const FillJob *job, int32_t y, float *planes, size_t stride) {
    const Lattice *lattice = job->raster->lattice;
    float hexes_per_pixel = 1 / lattice->hex_width;
    Tone to = tone_of(job->fill, lattice_cell(lattice, lattice->window.x - 1, y));
    for (int32_t column = 0, x = 0; x < lattice->width; column++) {
        Tone from = to;
        to = tone_of(job->fill, lattice_cell(lattice, lattice->window.x + column, y));
        float start = (float)column - 0.5F + (float)(y & 1) / 2;
        int32_t end = (int32_t)((start + 1) * lattice->hex_width + 0.5F);
        if (end > lattice->width) end = lattice->width;
        for (int plane = 0; plane < PLANES; plane++) {
            float first = from.of[plane], rise = to.of[plane] - first, *values = planes + (size_t)plane * stride;
            for (int32_t at = x; at < end; at += LANES) {
#pragma GCC unroll 1
                for (int i = 0; i < LANES; i++) {
                    values[at + i] = first + rise * (((float)(at + i) + 0.5F) * hexes_per_pixel - start);
                }
            }
        }
        x = end;
    }
}

static inline uint32_t channel(float value, float light) {
    int32_t whole = (int32_t)(value * light + 0.5F);
    return (uint32_t)(whole < 0 ? 0 : whole > 255 ? 255 : whole);
}

static inline uint32_t lit_pixel(float blue, float green, float red, float grain) {
    return 0xFF000000U | channel(red, 1 + grain) << 16 | channel(green, 1 + grain) << 8 | channel(blue, 1 + grain);
}

static inline float blended(const Line *line, int plane, size_t x) {
    float above = line->above[(size_t)plane * line->stride + x];
    return above + (line->below[(size_t)plane * line->stride + x] - above) * line->down;
}

static inline void blend_vector(Line line, Tone own, float blend, size_t first, uint32_t *restrict colors) {
#pragma GCC unroll 1
    for (size_t x = first; x < first + LANES; x++) {
        float share = blend / (blended(&line, WEIGHT, x) + OWN_WEIGHT), kept = 1 - blend + OWN_WEIGHT * share;
        colors[x] = lit_pixel(own.of[BLUE] * kept + blended(&line, BLUE, x) * share,
                              own.of[GREEN] * kept + blended(&line, GREEN, x) * share,
                              own.of[RED] * kept + blended(&line, RED, x) * share,
                              (own.of[GRAIN] * kept + blended(&line, GRAIN, x) * share) * line.light[x]);
    }
}

// Colours whole vectors of the line, each run over what the last one spilt, and copies out the stretches that are
// filled. Returns the next row's runs.
VECTORISED static const Run *fill_row(const FillJob *job, int32_t row, const Run *run, Line line) {
    const Fill *fill = job->fill;
    const int32_t width = job->raster->lattice->width;
    uint32_t *pixels = job->raster->pixels + (int64_t)row * job->raster->stride, *restrict colors = line.colors;
    for (int32_t x = 0; fill->grain && x < width; x += GRAIN_SIZE) {
        const int8_t *tile = fill->tile + (int64_t)(row % GRAIN_SIZE) * GRAIN_SIZE;
        for (int32_t i = 0; i < GRAIN_SIZE; i++) line.light[x + i] = tile[i];
    }
    int32_t from = 0;
    for (int32_t x = 0; x < width; x = (run++)->end) {
        int32_t color = fill->colors[run->cell];
        if (color < 0) {
            if (x > from) memcpy(pixels + from, colors + from, (size_t)(x - from) * sizeof *colors);
            from = run->end;
        } else if (line.above) {
            Tone own = tone_of(fill, run->cell);
            for (; x < run->end; x += LANES) blend_vector(line, own, fill->blend, (size_t)x, colors);
        } else if (fill->grain) {
            Tone own = tone_of(fill, run->cell);
            for (; x < run->end; x++) {
                colors[x] = lit_pixel(own.of[BLUE], own.of[GREEN], own.of[RED], own.of[GRAIN] * line.light[x]);
            }
        } else {
            for (int32_t end = run->end; x < end; x += LANES) {
                for (int i = 0; i < LANES; i++) colors[x + i] = 0xFF000000U | (uint32_t)color;
            }
        }
    }
    memcpy(pixels + from, colors + from, (size_t)(width - from) * sizeof *colors);
    return run;
}

static void fill_band(void *context, int32_t band) {
    FillJob *job = context;
    const Lattice *lattice = job->raster->lattice;
    bool blends = lattice->deformed && job->fill->blend > 0;
    Line line = {.stride = (size_t)lattice->width + GRAIN_SIZE};
    line.colors = memory_zeroed((blends ? 2 + 2 * PLANES : 2) * line.stride, sizeof(float));
    if (!line.colors) {
        job->failed = true;
        return;
    }
    line.light = (float *)(line.colors + line.stride);
    if (blends) line.above = line.light + line.stride, line.below = line.above + PLANES * line.stride;
    const Run *run = job->raster->runs[band];
    for (int32_t row = band * RASTER_BAND, last = INT32_MIN; row < raster_band_end(lattice, band); row++) {
        float down = ((float)row + 0.5F) / lattice->row_height - 0.5F;
        int32_t y = (int32_t)floorf(down);
        if (blends && y != last) {
            float *spare = line.above;
            line.above = line.below, line.below = spare;
            if (y != last + 1) blend_along(job, lattice->window.y + y, line.above, line.stride);
            blend_along(job, lattice->window.y + y + 1, line.below, line.stride);
        }
        last = y;
        line.down = down - (float)y;
        run = fill_row(job, row, run, line);
    }
    memory_free(line.colors);
}

bool raster_fill(const Raster *raster, const Fill *fill) {
    FillJob job = {raster, fill, false};
    pool_run(raster->pool, fill_band, &job, raster_bands(raster->lattice));
    return !job.failed;
}
