// Whatever the validator accepts must run safely, and give the same bits on both sets of kernels.
#include "fuzz.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/expr.h"
#include "core/rng.h"

enum { LAYERS = 4, MOST_STEPS = 24, MOST_WORK = 300000 };

typedef struct {
    const uint8_t *next, *end;
} Input;

static int32_t take_byte(Input *input) {
    return input->next < input->end ? *input->next++ : 0;
}

static uint32_t take_bits(Input *input) {
    uint32_t bits = 0;
    for (int i = 0; i < 4; i++) bits = bits << 8 | (uint32_t)take_byte(input);
    return bits;
}

// One byte for a small number, or 255 and then any number.
static int32_t take_number(Input *input) {
    int32_t small = take_byte(input);
    return small < UINT8_MAX ? small : (int32_t)take_bits(input);
}

static Instruction take_instruction(Input *input) {
    Instruction step = {0};
    int32_t *fields[] = {&step.op,          &step.result, &step.operands[0], &step.operands[1],
                         &step.operands[2], &step.layer,  &step.first,       &step.last};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) *fields[i] = take_number(input);
    uint32_t bits = take_bits(input);
    memcpy(&step.value, &bits, sizeof bits);
    step.key = bits;
    return step;
}

// Its length is the grid's unless the input says otherwise. Floats include NaN and infinities.
static Layer take_layer(Input *input, const Grid *grid) {
    static const float limits[LAYER_TYPE_COUNT][2] = {
        {0, UINT8_MAX},         {INT8_MIN, INT8_MAX}, {0, UINT16_MAX},
        {INT16_MIN, INT16_MAX}, {-0x1p30F, 0x1p30F},  {-INFINITY, INFINITY},
    };
    LayerType type = take_byte(input) % LAYER_TYPE_COUNT;
    int32_t length = take_byte(input), count = length ? 2 * (length - 1) : grid->count;
    size_t bytes = (size_t)count * layer_type_size(type);
    uint8_t *data = malloc(bytes);
    Rng rng = {(uint64_t)take_byte(input)};
    for (size_t i = 0; i < bytes; i++) data[i] = (uint8_t)rng_next(&rng);
    return (Layer){type, count, limits[type][0], limits[type][1], data, NULL};
}

// Wide disks are slow and show nothing new on a large grid.
static bool is_quick(const ExprRun *run) {
    int64_t work = 0;
    for (const Instruction *step = run->code; step < run->code + run->length; step++) {
        if (step->op >= OP_AROUND_SUM && step->op <= OP_AROUND_MAX) work += 3 * step->last * step->last;
    }
    return work * (run->count + 10) < MOST_WORK;
}

// Returns a hash of all that the run wrote, or 0 if it is refused.
static uint64_t outcome(Input input, KernelSet kernels) {
    Grid grid = {.width = 1 + take_byte(&input) % 40};
    grid.height = 1 + take_byte(&input) % 16;
    grid.count = grid.width * grid.height;
    grid.wrap = take_byte(&input) % 2;
    int32_t listed = take_byte(&input), count = listed ? 2 * listed - 1 : grid.count, length = 0;
    int32_t *cells = listed ? malloc((size_t)count * sizeof *cells) : NULL;
    Rng rng = {(uint64_t)listed};
    for (int32_t i = 0; cells && i < count; i++) cells[i] = (int32_t)rng_below(&rng, (uint64_t)grid.count);

    Layer layers[LAYERS], *pointers[LAYERS];
    for (int i = 0; i < LAYERS; i++) {
        layers[i] = take_layer(&input, &grid);
        pointers[i] = &layers[i];
    }
    Instruction code[MOST_STEPS];
    while (length < MOST_STEPS && input.next < input.end) code[length++] = take_instruction(&input);

    ExprRun run = {code, length, &grid, pointers, LAYERS, cells, count, 1, 2};
    bool runs = !expr_validate(&run) && is_quick(&run);
    expr_choose_kernels(kernels);
    uint64_t hash = runs ? hash_pair(0, (uint64_t)expr_run(&run, NULL)) : 0;
    for (int i = 0; i < LAYERS; i++) {
        size_t bytes = (size_t)layers[i].count * layer_type_size(layers[i].type);
        if (runs) hash = hash_pair(hash, hash_text(layers[i].data, bytes));
        free(layers[i].data);
    }
    free(cells);
    return hash;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Input input = {data, data + size};
    uint64_t portable = outcome(input, KERNELS_PORTABLE);
    for (KernelSet set = KERNELS_AVX2; portable && set < KERNEL_SETS; set++) {
        if (portable != outcome(input, set)) abort();
    }
    return 0;
}
