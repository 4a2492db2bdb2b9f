// The baseline for a turn: only the green-level rule and the empires' advance, written straight in C.
// usage: plain_turn COLUMNS ROWS TURNS. Prints CPU nanoseconds per hex and turn.
#include <stdint.h>
#include <string.h>

#include "plain_grid.h"

enum { EMPIRES = 200, LAND_PERCENT = 40, ADVANCE_PERCENT = 15 };

typedef struct {
    int8_t *green;
    uint8_t *owners;
} State;

static uint32_t scramble(uint32_t first, uint32_t second) {
    uint32_t bits = first * 0xCC9E2D51U + second * 0x1B873593U;
    bits = (bits ^ bits >> 16) * 0x85EBCA6BU;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35U;
    return bits ^ bits >> 16;
}

static int band_of(float level) {
    if (level > 0.5F) return level > 1.5F ? 2 : 1;
    if (level > -0.5F) return 0;
    return level > -1.5F ? -1 : -2;
}

static void step(State old, State next, const int8_t *climate, int turn) {
    uint32_t might[EMPIRES + 1] = {0};
    for (int id = 1; id <= EMPIRES; id++) might[id] = scramble(id, turn / 20) | 1;
    memcpy(next.green, old.green, (size_t)columns * rows);
    memcpy(next.owners, old.owners, (size_t)columns * rows);
    for (int row = 0; row < rows; row++) {
        for (int column = 0, cell = row * columns; column < columns; column++, cell++) {
            if (!old.owners[cell]) continue;
            int total = old.green[cell], count = 1;
            for (int direction = 0; direction < 6; direction++) {
                int other = next_to(column, row, direction);
                if (other < 0) continue;
                total += old.green[other];
                count++;
            }
            int band = band_of(((float)total / (float)count + (float)climate[cell]) / 2);
            next.green[cell] = (int8_t)(old.green[cell] + (band > old.green[cell]) - (band < old.green[cell]));
            uint32_t dice = scramble(cell, turn);
            int target = dice % 100 < ADVANCE_PERCENT ? next_to(column, row, (int)(dice / 100 % 6)) : -1;
            if (target >= 0 && old.owners[target] && might[old.owners[cell]] > might[next.owners[target]]) {
                next.owners[target] = old.owners[cell];
            }
        }
    }
}

int main(int argc, char **argv) {
    if (argc != 4) return 2;
    columns = (int)strtol(argv[1], NULL, 10);
    rows = (int)strtol(argv[2], NULL, 10);
    int turns = (int)strtol(argv[3], NULL, 10), count = columns * rows;
    static State states[2];
    static int8_t *climate;
    for (int i = 0; i < 2; i++) states[i] = (State){zeroed(count, 1), zeroed(count, 1)};
    climate = zeroed(count, 1);
    for (int cell = 0; cell < count; cell++) {
        uint32_t column = cell % columns, row = cell / columns;
        if (scramble(column / 64, row / 64) % 100 >= LAND_PERCENT) continue;
        states[0].green[cell] = climate[cell] = (int8_t)((int)(scramble(column / 8, row / 8) % 5) - 2);
        states[0].owners[cell] = (uint8_t)(1 + scramble(column / 32, row / 32) % EMPIRES);
    }
    double start = cpu_seconds();
    for (int turn = 0; turn < turns; turn++) step(states[turn & 1], states[~turn & 1], climate, turn);
    double nanoseconds = (cpu_seconds() - start) * 1e9 / count / turns;
    printf("%.3f (middle hex: %d, %d)\n", nanoseconds, states[0].green[count / 2], states[0].owners[count / 2]);
    return 0;
}
