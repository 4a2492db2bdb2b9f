// Perlin gradient noise. Inline, so that loops over it vectorise.
#ifndef WGSIM_NOISE_H
#define WGSIM_NOISE_H

#include <math.h>
#include <stdint.h>

static inline float noise_corner(uint32_t column_hash, uint32_t row_hash, float dx, float dy) {
    uint32_t hash = column_hash ^ row_hash;
    hash = (hash ^ hash >> 15) * 0x2C1B3C6DU;
    hash = (hash ^ hash >> 13) * 0x297A2D39U;
    float slope_x = (float)((int32_t)(hash >> 20) - 2048), slope_y = (float)((int32_t)(hash >> 8 & 0xFFF) - 2048);
    return slope_x * dx + slope_y * dy;
}

static inline float noise_fade(float t) {
    return t * t * t * (t * (t * 6 - 15) + 10);
}

// Keeps a coordinate, even NaN, where it converts to an integer safely.
static inline float noise_bound(float value) {
    value = value > -1e9F ? value : -1e9F;
    return value < 1e9F ? value : 1e9F;
}

// A period this long never shows.
#define NOISE_NO_PERIOD 1048576.0F

// Between about -1 and 1, and 0 on the lattice. It repeats along x every `period`, a whole number.
static inline float noise_at(uint32_t key, float x, float y, float period) {
    x = noise_bound(x);
    y = noise_bound(y);
    float left = floorf(x), top = floorf(y), dx = x - left, dy = y - top;
    left -= floorf((left + 0.5F) / period) * period;
    float right = left + 1 < period ? left + 1 : 0;
    uint32_t west = (uint32_t)(int32_t)left * 0x9E3779B1U + key, east = (uint32_t)(int32_t)right * 0x9E3779B1U + key;
    uint32_t north = (uint32_t)(int32_t)top * 0x85EBCA6BU, south = north + 0x85EBCA6BU;
    float north_west = noise_corner(west, north, dx, dy), north_east = noise_corner(east, north, dx - 1, dy);
    float south_west = noise_corner(west, south, dx, dy - 1), south_east = noise_corner(east, south, dx - 1, dy - 1);
    float across = noise_fade(dx);
    float upper = north_west + (north_east - north_west) * across;
    float lower = south_west + (south_east - south_west) * across;
    return (upper + (lower - upper) * noise_fade(dy)) * (1.6F / 2048);
}

#endif
