// Random numbers as hashes of a key and a counter, so that no draw depends on threads or on other draws.
#ifndef WGSIM_RNG_H
#define WGSIM_RNG_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} Rng;

// The SplitMix64 finaliser.
static inline uint64_t hash64(uint64_t value) {
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9U;
    value = (value ^ value >> 27) * 0x94D049BB133111EBU;
    return value ^ value >> 31;
}

static inline uint64_t hash_pair(uint64_t key, uint64_t value) {
    return hash64(hash64(key + 0x9E3779B97F4A7C15U) ^ value);
}

static inline uint64_t hash_byte(uint64_t hash, char byte) {
    return (hash ^ (uint8_t)byte) * 0x100000001B3U + 1;
}

static inline uint64_t hash_text(const char *text, size_t length) {
    uint64_t hash = length;
    for (size_t i = 0; i < length; i++) hash = hash_byte(hash, text[i]);
    return hash64(hash);
}

// In 32-bit steps, which vectorise.
static inline uint32_t hash_cell(uint64_t key, uint32_t cell) {
    uint32_t hash = (cell + (uint32_t)key) * 0x9E3779B1U;
    hash = (hash ^ hash >> 16 ^ (uint32_t)(key >> 32)) * 0x21F0AAADU;
    hash = (hash ^ hash >> 15) * 0x735A2D97U;
    return hash ^ hash >> 15;
}

static inline uint64_t rng_next(Rng *rng) {
    rng->state += 0x9E3779B97F4A7C15U;
    return hash64(rng->state);
}

// From 0 up to, but not including, 1.
static inline double rng_unit(Rng *rng) {
    return (double)(rng_next(rng) >> 11) * 0x1p-53;
}

// From 0 to bound - 1. The bias is below 2^-32 for any bound that fits 32 bits.
static inline uint64_t rng_below(Rng *rng, uint64_t bound) {
    return rng_next(rng) % bound;
}

#endif
