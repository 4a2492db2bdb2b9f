// The differences between two states of a layer, as bytes that read the same on every machine.
//
// They are a series of runs, each of two or three LEB128 numbers: twice the cells skipped since the last run, plus 1 if
// a length follows; that length, for a run of several cells; and the value that they all take. A whole value is
// zigzag-coded, and a float gives its bits.
#ifndef WGSIM_CHANGES_H
#define WGSIM_CHANGES_H

#include <stdbool.h>

#include "core/layer.h"

enum { CHANGES_MAX_BYTES_PER_CELL = 10, CHANGES_MAX_RUN_BYTES = 15 };

typedef struct {
    int32_t start, length;
    uint32_t code;
} ChangeRun;

// Start it with only `next` and `end` set.
typedef struct {
    const uint8_t *next, *end;
    ChangeRun run;
    bool damaged;
} ChangeReader;

static inline uint32_t changes_code(int32_t value) {
    return (uint32_t)value << 1 ^ (value < 0 ? UINT32_MAX : 0);
}

double changes_value(uint32_t code, bool is_float);

// Writes a run that starts at or after `*written`, which it moves to the run's end. Returns the next free byte.
uint8_t *changes_write_run(uint8_t *out, ChangeRun run, int32_t *written);

// Writes the runs that give these cells, which rise, the values that they have in the layer.
uint8_t *changes_write(const Layer *layer, const int32_t *cells, int32_t count, int32_t *written, uint8_t *out);

// Steps to the next run. False at the end, or when the bytes are damaged or pass `count` cells.
bool changes_next(ChangeReader *reader, int32_t count);

// False if the bytes are damaged.
bool changes_apply(Layer *layer, const uint8_t *bytes, size_t size);

#endif
