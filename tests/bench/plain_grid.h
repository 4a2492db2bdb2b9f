// What the two plain C baselines share: a wrapped hex grid and a clock.
#ifndef BENCH_PLAIN_GRID_H
#define BENCH_PLAIN_GRID_H

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static int columns, rows;

// Returns -1 beyond the poles.
static inline int next_to(int column, int row, int direction) {
    static const int steps[6][2] = {{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}};
    column += steps[direction][0] + (row & steps[direction][1] & 1);
    row += steps[direction][1];
    if (column < 0) column += columns;
    if (column == columns) column = 0;
    return row < 0 || row == rows ? -1 : row * columns + column;
}

static inline double cpu_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

static inline void *zeroed(size_t count, size_t size) {
    void *memory = calloc(count, size);
    if (!memory) abort();
    return memory;
}

#endif
