// Kernels for random numbers and noise.
#define KERNEL_FILE
#include "core/kernel.h"

#include "core/noise.h"
#include "core/rng.h"

KERNEL(random) {
    int32_t spare[EXPR_BLOCK];
    const int32_t *cells = block_cells(block, spare);
    uint64_t key = hash_pair(hash_pair(block->run->seed, step->key), block->run->turn);
    for (int32_t i = 0, count = block->count; i < count; i++) {
        out[i] = (float)(int32_t)(hash_cell(key, (uint32_t)cells[i]) >> 8) * 0x1p-24F;
    }
}

// Each octave is moved by its own offset, or all would be 0 at the same points.
static void sample_octave(float *restrict out, const float *restrict x, const float *restrict y, int32_t count,
                          uint64_t key, float scale, float period) {
    float shift_x = (float)(key >> 32 & 0xFFFF) * 0x1p-16F, shift_y = (float)(key >> 48) * 0x1p-16F;
    for (int32_t i = 0; i < count; i++) {
        out[i] = noise_at((uint32_t)key, x[i] * scale + shift_x, y[i] * scale + shift_y, period);
    }
}

static void sum_octaves(const Block *block, const Instruction *step, float *restrict out, const float *x,
                        const float *y, bool ridged) {
    float sample[EXPR_BLOCK], scale = 1, weight = 1, total = 0, total_square = 0;
    int32_t count = block->count;
    uint64_t key = hash_pair(block->run->seed, step->key);
    for (int32_t i = 0; i < count; i++) out[i] = 0;
    for (int32_t octave = 0; octave < step->last; octave++) {
        float period = (float)step->first * scale;
        if (period == 0 || period > NOISE_NO_PERIOD) period = NOISE_NO_PERIOD;
        sample_octave(sample, x, y, count, hash_pair(key, (uint64_t)octave), scale, period);
        if (ridged) {
            for (int32_t i = 0; i < count; i++) {
                float crest = bounded(1 - fabsf(sample[i]) * 1.5F, 0, 1);
                sample[i] = crest * crest;
            }
        }
        for (int32_t i = 0; i < count; i++) out[i] += sample[i] * weight;
        total += weight;
        total_square += weight * weight;
        weight *= step->value;
        scale *= 2;
    }
    // Dividing by the root keeps the spread of plain noise the same for any number of octaves.
    float norm = 1 / (ridged ? total : sqrtf(total_square));
    for (int32_t i = 0; i < count; i++) out[i] *= norm;
}

KERNEL(noise) {
    sum_octaves(block, step, out, a, b, false);
}

KERNEL(ridges) {
    sum_octaves(block, step, out, a, b, true);
}
