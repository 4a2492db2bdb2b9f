// Whole-map expressions: a straight list of instructions, run over blocks of cells that stay in the cache.
#ifndef WGSIM_EXPR_H
#define WGSIM_EXPR_H

#include "core/grid.h"
#include "core/layer.h"
#include "core/pool.h"

enum { EXPR_BLOCK = 256, EXPR_REGISTERS = 128, EXPR_MAX_RADIUS = 64, EXPR_MAX_OCTAVES = 16 };

// OP(NAME, name, operands). The comments give the instruction's other fields.
#define FOR_EACH_EXPR_OP(OP)                                                                                           \
    OP(CONSTANT, constant, 0) /* value */                                                                              \
    OP(LOAD, load, 0)         /* layer */                                                                              \
    OP(AT, at, 1)             /* layer, read at an index that stops at its ends */                                     \
    OP(STORE, store, 1)       /* layer, written at the cell's place in the run */                                      \
    OP(HERE, here, 0)                                                                                                  \
    OP(ROW, row, 0)                                                                                                    \
    OP(NEIGHBOR, neighbor, 1)     /* the cell on that side, or this one off the map */                                 \
    OP(AROUND_SUM, around_sum, 0) /* layer, over the rings from `first` to `last` */                                   \
    OP(AROUND_MIN, around_min, 0)                                                                                      \
    OP(AROUND_MAX, around_max, 0)                                                                                      \
    OP(RANDOM, random, 0) /* key */                                                                                    \
    OP(NOISE, noise, 2)   /* key; `first` is the period or 0, `last` the octaves, value the gain */                    \
    OP(RIDGES, ridges, 2)                                                                                              \
    OP(ADD, add, 2)                                                                                                    \
    OP(SUBTRACT, subtract, 2)                                                                                          \
    OP(MULTIPLY, multiply, 2)                                                                                          \
    OP(DIVIDE, divide, 2)                                                                                              \
    OP(POWER, power, 2)                                                                                                \
    OP(MIN, min, 2)                                                                                                    \
    OP(MAX, max, 2)                                                                                                    \
    OP(LESS, less, 2)                                                                                                  \
    OP(AT_MOST, at_most, 2)                                                                                            \
    OP(EQUAL, equal, 2)                                                                                                \
    OP(UNEQUAL, unequal, 2)                                                                                            \
    OP(SELECT, select, 3)                                                                                              \
    OP(ABS, abs, 1)                                                                                                    \
    OP(FLOOR, floor, 1)                                                                                                \
    OP(SQRT, sqrt, 1)                                                                                                  \
    OP(EXP, exp, 1)                                                                                                    \
    OP(LOG, log, 1)                                                                                                    \
    OP(SIN, sin, 1)                                                                                                    \
    OP(COS, cos, 1)                                                                                                    \
    OP(DISTANCE, distance, 2)                                                                                          \
    OP(SPIRAL, spiral, 2)             /* see grid_spiral */                                                            \
    OP(NTH_NEIGHBOR, nth_neighbor, 3) /* key; of a cell's neighbours, in an order drawn from the third operand */

#define EXPR_OP_TAG(NAME, name, operands) OP_##NAME,
typedef enum { FOR_EACH_EXPR_OP(EXPR_OP_TAG) OP_COUNT } ExprOp;

// In place of a register: where an operand is needed, the instruction's `value`, or `last_value` for the third.
enum { EXPR_NO_OPERAND = -1 };

int expr_operand_count(int32_t op);

static inline bool expr_reads_around(int32_t op) {
    return op >= OP_AROUND_SUM && op <= OP_AROUND_MAX;
}

static inline bool expr_allows_immediate(int32_t op, int operand) {
    if (op == OP_AT) return operand == 0;
    return op == OP_SELECT ? operand > 0 : op >= OP_ADD && op <= OP_UNEQUAL && operand < 2;
}

typedef struct {
    int32_t op, result, operands[3];
    int32_t layer, first, last;
    float value, last_value;
    uint64_t key;
} Instruction;

typedef struct {
    const Instruction *code;
    int32_t length;
    const Grid *grid;
    Layer *const *layers;
    int32_t layer_count;
    const int32_t *cells; // NULL for the whole grid
    int32_t count;
    uint64_t seed, turn;
} ExprRun;

// Returns NULL if the run is safe, and otherwise what is wrong. The caller vouches for `cells`.
const char *expr_validate(const ExprRun *run);

// The same, for code that has passed before, with other layers or cells.
const char *expr_revalidate(const ExprRun *run);

// Returns -1, or the first layer into which NaN would have been stored.
int32_t expr_run(const ExprRun *run, Pool *pool);

// As expr_run, but stores at each cell, in layers as long as the grid. One block is read before any of it is stored.
// In a longer run no cell may come twice, and no layer that is stored may be read afar.
int32_t expr_scatter(const ExprRun *run, Pool *pool);

// Whether the program reads the layer in other cells than the one that it is working on.
bool expr_reads_afar(const ExprRun *run, const Layer *layer);

// Runs a program that ends in its only store. In place of storing, it lists the cells where the value is not 0 in
// `kept`, which has room for all of the run's. Returns how many those are.
int32_t expr_filter(const ExprRun *run, Pool *pool, int32_t *kept);

typedef enum { KERNELS_PORTABLE, KERNELS_AVX2, KERNELS_AVX512, KERNEL_SETS } KernelSet;

// Chooses the kernels for later runs, as wide as the CPU allows, and returns their name. All give the same bits.
const char *expr_choose_kernels(KernelSet widest);

#endif
