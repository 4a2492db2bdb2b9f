// The baseline for the culture spread: Dijkstra's search with a binary heap, and the base rules' costs built in.
// Reads the file that dump_cultures.lua exports. Prints CPU seconds, and how many hexes differ from wgsim's.
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#include "plain_grid.h"

enum { NOMADIC, HIGHLAND, LAKE, NAVAL, RIVER, HUNTING, GENERIC };
enum { ON_LAND, ON_SEA, ON_LAKE };
enum { CELL_AREA = 200, BIOMES = 13, MOST_CULTURES = 1001 };

// In the order of rules/terrain/biomes.lua. The forests are the sixth to the tenth.
static const int BIOME_COSTS[BIOMES] = {10, 200, 150, 60, 50, 70, 70, 80, 90, 200, 1000, 5000, 150};

typedef struct {
    uint8_t biome, height, surface;
    int8_t coast;
    uint16_t river, expected;
} Hex;

typedef struct {
    int type, cell, native;
    double expansionism;
} Culture;

typedef struct {
    double total;
    int owner, cell;
} Offer;

static Hex *hexes;
static Culture cultures[MOST_CULTURES];
static Offer *heap;
static int heap_size, *owners;
static double *totals;

static bool cheaper(Offer a, Offer b) {
    return a.total < b.total || (a.total == b.total && a.owner < b.owner);
}

static void push(Offer offer) {
    int place = heap_size++;
    for (; place > 0 && cheaper(offer, heap[(place - 1) / 2]); place = (place - 1) / 2)
        heap[place] = heap[(place - 1) / 2];
    heap[place] = offer;
}

static Offer pop(void) {
    Offer top = heap[0], last = heap[--heap_size];
    int place = 0;
    for (int child = 1; child < heap_size; place = child, child = 2 * child + 1) {
        if (child + 1 < heap_size && cheaper(heap[child + 1], heap[child])) child++;
        if (!cheaper(heap[child], last)) break;
        heap[place] = heap[child];
    }
    heap[place] = last;
    return top;
}

static int ground_cost(int type, Hex to) {
    if (to.surface == ON_LAKE && type == LAKE) return 10;
    if (to.surface != ON_LAND) return CELL_AREA * (type == NAVAL ? 2 : type == NOMADIC ? 50 : 6);
    if (type == HIGHLAND) return to.height < 44 ? 3000 : to.height < 62 ? 200 : 0;
    return to.height >= 67 ? 200 : to.height >= 44 ? 30 : 0;
}

static int coast_cost(int type, Hex to) {
    bool seafaring = type == NAVAL || type == LAKE;
    if (to.coast == 1) return seafaring ? 0 : type == NOMADIC ? 60 : 20;
    if (to.coast == 2) return type == NAVAL || type == NOMADIC ? 30 : 0;
    return to.coast != -1 && seafaring ? 100 : 0;
}

static double entry_cost(const Culture *culture, Hex from, Hex to) {
    int type = culture->type;
    int factor = type == HUNTING ? 5 : type == NOMADIC && to.biome >= 5 && to.biome <= 9 ? 10 : 2;
    double cost = (to.biome == culture->native ? 10 : BIOME_COSTS[to.biome] * factor) + (to.biome != from.biome) * 20;
    cost += ground_cost(type, to);
    if (type == RIVER) {
        cost += to.river ? 0 : 100;
    } else if (to.river) {
        cost += to.river < 200 ? 20 : to.river > 1000 ? 100 : to.river / 10.0;
    }
    return (cost + coast_cost(type, to)) / culture->expansionism;
}

static void spread(int culture_count, double budget) {
    size_t count = (size_t)columns * rows;
    heap = zeroed(6 * count + MOST_CULTURES, sizeof *heap);
    owners = zeroed(count, sizeof *owners);
    totals = zeroed(count, sizeof *totals);
    for (size_t cell = 0; cell < count; cell++) totals[cell] = INFINITY;
    for (int id = 1; id <= culture_count; id++) push((Offer){0, id, cultures[id].cell});
    while (heap_size > 0) {
        Offer here = pop();
        if (owners[here.cell]) continue;
        owners[here.cell] = here.owner;
        for (int direction = 0; direction < 6; direction++) {
            int other = next_to(here.cell % columns, here.cell / columns, direction);
            if (other < 0 || owners[other]) continue;
            double total = here.total + entry_cost(&cultures[here.owner], hexes[here.cell], hexes[other]);
            if (total > budget || total > totals[other]) continue;
            totals[other] = total;
            push((Offer){total, here.owner, other});
        }
    }
}

static double number(void) {
    char word[32];
    if (scanf("%31s", word) != 1) abort();
    return strtod(word, NULL);
}

int main(void) {
    columns = (int)number();
    rows = (int)number();
    int count = columns * rows, culture_count = (int)number(), differing = 0;
    double budget = number();
    hexes = zeroed(count, sizeof *hexes);
    for (int cell = 0; cell < count; cell++) hexes[cell].biome = (uint8_t)number();
    for (int cell = 0; cell < count; cell++) hexes[cell].height = (uint8_t)number();
    for (int cell = 0; cell < count; cell++) hexes[cell].surface = (uint8_t)number();
    for (int cell = 0; cell < count; cell++) hexes[cell].coast = (int8_t)number();
    for (int cell = 0; cell < count; cell++) hexes[cell].river = (uint16_t)number();
    for (int cell = 0; cell < count; cell++) hexes[cell].expected = (uint16_t)number();
    for (Culture *culture = cultures + 1; culture <= cultures + culture_count; culture++) {
        culture->type = (int)number();
        culture->cell = (int)number();
        culture->expansionism = number();
        culture->native = hexes[culture->cell].biome;
    }
    double start = cpu_seconds();
    spread(culture_count, budget);
    double seconds = cpu_seconds() - start;
    for (int cell = 0; cell < count; cell++) differing += hexes[cell].expected && hexes[cell].expected != owners[cell];
    printf("%.4f %d\n", seconds, differing);
    return 0;
}
