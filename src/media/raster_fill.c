#include "media/raster.h"

#include <stdatomic.h>

#include "core/memory.h"
#include "core/noise.h"

typedef struct {
    const Lattice *lattice;
    int32_t *cells;
} LocateJob;

static void locate_band(void *context, int32_t band) {
    const LocateJob *job = context;
    lattice_locate(job->lattice, band * RASTER_BAND, raster_band_end(job->lattice, band), job->cells);
}

void raster_locate(const Lattice *lattice, int32_t *cells, Pool *pool) {
    LocateJob job = {lattice, NULL};
    job.cells = cells;
    pool_run(pool, locate_band, &job, raster_bands(lattice));
}

enum { GRAIN_OCTAVES = 4, GRAIN_FEATURES = 7 };
static const float GRAIN_GAIN = 0.46F, GRAIN_CONTRAST = 620;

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
            for (int x = 0; x < GRAIN_SIZE; x++) {
                heights[x] -= fabsf(noise_at(key + octave * 0x632BE5ABU, (float)x * scale, y, period)) * weight;
            }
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

// Blue, green, red and grain.
typedef float Tone __attribute__((vector_size(16)));
typedef int32_t WholeTone __attribute__((vector_size(16)));

// A tone times its weight, which is 0 for a hex that is not filled.
typedef struct {
    Tone tone;
    float weight;
} Sample;

typedef struct {
    const Raster *raster;
    const Fill *fill;
    atomic_bool failed;
} FillJob;

// Keeps a pixel that no filled centre reaches at its own hex's colour.
static const float OWN_WEIGHT = 0.02F;

static Tone tone_of(const Fill *fill, int32_t cell) {
    int32_t color = fill->colors[cell];
    float grain = fill->grain ? fill->grain[cell] : 0;
    grain = grain > 0 ? (grain < 1 ? grain : 1) : 0;
    return (Tone){(float)(color & 255), (float)(color >> 8 & 255), (float)(color >> 16 & 255), grain / 127};
}

static Sample sample_between(Sample a, Sample b, float share) {
    return (Sample){a.tone + (b.tone - a.tone) * share, a.weight + (b.weight - a.weight) * share};
}

// A row of hexes at every half hex across the map: their centres, and the means between.
static void sample_row(const FillJob *job, int32_t y, Sample *samples, int32_t count) {
    const Lattice *lattice = job->raster->lattice;
    Sample previous = {{0}, 0};
    for (int32_t x = lattice->window.x - 2, at = (y & 1) - 3; at <= count; x++, at += 2) {
        int32_t cell = lattice_cell(lattice, x, y);
        Sample sample = job->fill->colors[cell] < 0 ? (Sample){{0}, 0} : (Sample){tone_of(job->fill, cell), 1};
        if (at >= 1) samples[at - 1] = sample_between(previous, sample, 0.5F);
        if (at >= 0 && at < count) samples[at] = sample;
        previous = sample;
    }
}

static uint32_t lit_pixel(Tone tone, float light) {
    WholeTone whole = __builtin_convertvector(tone * (1 + tone[3] * light) + 0.5F, WholeTone);
    whole = (whole | (whole > 255)) & 255;
    return 0xFF000000U | (uint32_t)(whole[2] << 16 | whole[1] << 8 | whole[0]);
}

RASTER_VECTORISED static void fill_row(const FillJob *job, int32_t row, const Sample *samples) {
    static const int8_t no_grain[GRAIN_SIZE];
    const Lattice *lattice = job->raster->lattice;
    const Fill *fill = job->fill;
    const int32_t *cells = job->raster->cells + (int64_t)row * lattice->width, width = lattice->width;
    const int8_t *grain = fill->grain ? fill->tile + (int64_t)(row % GRAIN_SIZE) * GRAIN_SIZE : no_grain;
    uint32_t *pixels = job->raster->pixels + (int64_t)row * job->raster->stride;
    float halves_per_pixel = 2 / lattice->hex_width, blend = fill->blend;
    for (int32_t x = 0, end = 0; x < width; x = end) {
        int32_t cell = cells[x];
        while (end < width && cells[end] == cell) end++;
        if (fill->colors[cell] < 0) continue;
        Tone own = tone_of(fill, cell), flat = own * (1 - blend), faint = own * OWN_WEIGHT;
        for (uint32_t plain = lit_pixel(own, 0); x < end && !samples && !fill->grain; x++) pixels[x] = plain;
        for (; x < end && !samples; x++) pixels[x] = lit_pixel(own, grain[x & (GRAIN_SIZE - 1)]);
        for (; x < end; x++) {
            float across = ((float)x + 0.5F) * halves_per_pixel;
            int32_t at = (int32_t)across;
            Sample near = sample_between(samples[at], samples[at + 1], across - (float)at);
            Tone tone = flat + (near.tone + faint) * (blend / (near.weight + OWN_WEIGHT));
            pixels[x] = lit_pixel(tone, grain[x & (GRAIN_SIZE - 1)]);
        }
    }
}

static void fill_band(void *context, int32_t band) {
    FillJob *job = context;
    const Lattice *lattice = job->raster->lattice;
    int32_t end = raster_band_end(lattice, band), count = 2 * lattice->window.columns + 3;
    if (!lattice->deformed || job->fill->blend == 0) {
        for (int32_t row = band * RASTER_BAND; row < end; row++) fill_row(job, row, NULL);
        return;
    }
    Sample *above = memory_zeroed(3 * (size_t)count, sizeof(Sample));
    if (!above) {
        job->failed = true;
        return;
    }
    Sample *below = above + count, *mixed = below + count;
    for (int32_t row = band * RASTER_BAND, sampled = INT32_MIN; row < end; row++) {
        float down = ((float)row + 0.5F) / lattice->row_height - 0.5F;
        int32_t y = (int32_t)floorf(down);
        if (y != sampled) {
            sample_row(job, lattice->window.y + y, above, count);
            sample_row(job, lattice->window.y + y + 1, below, count);
            sampled = y;
        }
        for (int32_t i = 0; i < count; i++) mixed[i] = sample_between(above[i], below[i], down - (float)y);
        fill_row(job, row, mixed);
    }
    memory_free(above);
}

bool raster_fill(const Raster *raster, const Fill *fill) {
    FillJob job = {raster, fill, false};
    pool_run(raster->pool, fill_band, &job, raster_bands(raster->lattice));
    return !job.failed;
}
