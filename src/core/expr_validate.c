// Programs come from Lua, so nothing about them is trusted.
#include "core/expr.h"

#define OPERAND_COUNT(NAME, name, operands) operands,
static const int OPERAND_COUNTS[OP_COUNT] = {FOR_EACH_EXPR_OP(OPERAND_COUNT)};

int expr_operand_count(int32_t op) {
    return OPERAND_COUNTS[op];
}

static bool within(int32_t value, int32_t low, int32_t high) {
    return value >= low && value <= high;
}

static const char *check_registers(const Instruction *step, bool written[EXPR_REGISTERS]) {
    if (!within(step->result, 0, EXPR_REGISTERS - 1)) return "no such register";
    for (int i = 0; i < 3; i++) {
        int32_t operand = step->operands[i];
        if (!within(operand, EXPR_NO_OPERAND, EXPR_REGISTERS - 1)) return "no such register";
        if (i >= OPERAND_COUNTS[step->op]) continue;
        if (operand == EXPR_NO_OPERAND) {
            if (!expr_allows_immediate(step->op, i) || (i == 1 && step->operands[0] < 0)) return "no such register";
            continue;
        }
        if (!written[operand]) return "a register is read before it is written";
        if (step->op != OP_STORE && operand == step->result) return "a result overwrites its operand";
    }
    if (step->op != OP_STORE) written[step->result] = true;
    return NULL;
}

static const char *check_layer(const ExprRun *run, const Instruction *step, int32_t least, int32_t most) {
    if (!within(step->layer, 0, run->layer_count - 1)) return "no such layer";
    return within(run->layers[step->layer]->count, least, most) ? NULL : "a layer has the wrong length";
}

static const char *check_fields(const ExprRun *run, const Instruction *step) {
    switch (step->op) {
    case OP_LOAD: return check_layer(run, step, run->grid->count, INT32_MAX);
    case OP_AT: return check_layer(run, step, 1, GRID_MAX_CELLS);
    case OP_STORE:
        if (check_layer(run, step, run->count, INT32_MAX)) return "no room for the result";
        return run->cells && run->layers[step->layer]->data == run->cells ? "the result overwrites the cells" : NULL;
    case OP_AROUND_SUM:
    case OP_AROUND_MIN:
    case OP_AROUND_MAX:
        if (!within(step->last, 0, EXPR_MAX_RADIUS) || !within(step->first, 0, step->last)) return "bad radius";
        return check_layer(run, step, run->grid->count, INT32_MAX);
    case OP_NOISE:
    case OP_RIDGES: return step->first >= 0 && within(step->last, 1, EXPR_MAX_OCTAVES) ? NULL : "bad noise options";
    default: return NULL;
    }
}

const char *expr_revalidate(const ExprRun *run) {
    if (run->count < 0 || (!run->cells && run->count > run->grid->count)) return "more cells than the grid has";
    for (const Instruction *step = run->code; step < run->code + run->length; step++) {
        const char *problem = step->op < OP_ADD ? check_fields(run, step) : NULL;
        if (problem) return problem;
    }
    return NULL;
}

const char *expr_validate(const ExprRun *run) {
    bool written[EXPR_REGISTERS] = {false};
    for (const Instruction *step = run->code; step < run->code + run->length; step++) {
        if (!within(step->op, 0, OP_COUNT - 1)) return "no such instruction";
        const char *problem = check_registers(step, written);
        if (problem) return problem;
    }
    return expr_revalidate(run);
}
