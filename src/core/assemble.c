#include "core/assemble.h"

enum { NO_REGISTER = -1, MAX_DEPTH = 8192 };

typedef struct {
    Term *terms;
    Instruction *code;
    int32_t length;
    int32_t free[EXPR_REGISTERS], free_count;
    bool exhausted;
} Assembler;

static bool is_constant(const Term *terms, int32_t term) {
    return term != EXPR_NO_OPERAND && terms[term].step.op == OP_CONSTANT;
}

static int32_t take_register(Assembler *assembler) {
    assembler->exhausted |= assembler->free_count == 0;
    return assembler->exhausted ? 0 : assembler->free[--assembler->free_count];
}

static void release(Assembler *assembler, int32_t term, int32_t held_in) {
    bool last_use = --assembler->terms[term].uses == 0 || is_constant(assembler->terms, term);
    if (last_use && !assembler->exhausted) assembler->free[assembler->free_count++] = held_in;
}

// Moves constant operands into the instruction, and leaves EXPR_NO_OPERAND in their place.
static void take_immediates(const Term *terms, Instruction *step) {
    int32_t *operands = step->operands;
    if (step->op == OP_SELECT && is_constant(terms, operands[2])) {
        step->last_value = terms[operands[2]].step.value;
        operands[2] = EXPR_NO_OPERAND;
    }
    for (int i = 1; i >= 0; i--) {
        if (!expr_allows_immediate(step->op, i) || !is_constant(terms, operands[i])) continue;
        step->value = terms[operands[i]].step.value;
        operands[i] = EXPR_NO_OPERAND;
        return;
    }
}

// The deepest operand goes first, so that a long chain holds few registers.
static int32_t emit(Assembler *assembler, int32_t place) { // NOLINT(misc-no-recursion): to MAX_DEPTH
    Term *term = &assembler->terms[place];
    if (term->held_in != NO_REGISTER) return term->held_in;
    Instruction step = term->step;
    take_immediates(assembler->terms, &step);
    int32_t inputs[3] = {step.operands[0], step.operands[1], step.operands[2]}, deepest = 0;
    for (int i = 0; i < 3; i++) {
        if (inputs[i] != EXPR_NO_OPERAND && assembler->terms[inputs[i]].depth == term->depth - 1) deepest = i;
    }
    for (int turn = 0; turn < 3; turn++) {
        int i = (deepest + turn) % 3;
        if (inputs[i] != EXPR_NO_OPERAND) step.operands[i] = emit(assembler, inputs[i]);
    }
    step.result = take_register(assembler);
    assembler->code[assembler->length++] = step;
    for (int i = 0; i < 3; i++) {
        if (inputs[i] != EXPR_NO_OPERAND) release(assembler, inputs[i], step.operands[i]);
    }
    if (step.op != OP_CONSTANT) term->held_in = step.result; // a constant is cheaper to make again than to keep
    return step.result;
}

int32_t assemble_bound(const Term *terms, int32_t term_count, int32_t result_count) {
    int32_t length = 2 * result_count;
    for (int32_t place = 0; place < term_count; place++) {
        Instruction step = terms[place].step;
        take_immediates(terms, &step);
        length += step.op != OP_CONSTANT;
        for (int i = 0; i < 3; i++) length += is_constant(terms, step.operands[i]);
    }
    return length;
}

int32_t assemble(Term *terms, int32_t term_count, const int32_t *results, int32_t result_count, int32_t first_output,
                 Instruction *code) {
    Assembler assembler = {.terms = terms, .code = code, .free_count = EXPR_REGISTERS};
    for (int32_t i = 0; i < EXPR_REGISTERS; i++) assembler.free[i] = EXPR_REGISTERS - 1 - i;
    for (Term *term = terms; term < terms + term_count; term++) {
        *term = (Term){.step = term->step, .held_in = NO_REGISTER};
        for (int i = 0; i < 3; i++) {
            if (term->step.operands[i] == EXPR_NO_OPERAND) continue;
            Term *operand = &terms[term->step.operands[i]];
            operand->uses++;
            if (operand->depth >= term->depth) term->depth = operand->depth + 1;
        }
        if (term->depth > MAX_DEPTH) return -1;
    }
    if (result_count > EXPR_REGISTERS) return -1;
    int32_t held[EXPR_REGISTERS];
    for (int32_t i = 0; i < result_count; i++) terms[results[i]].uses++;
    for (int32_t i = 0; i < result_count; i++) held[i] = emit(&assembler, results[i]);
    // Stores come last, so that every result is computed from the old values.
    for (int32_t i = 0; i < result_count; i++) {
        code[assembler.length++] = (Instruction){
            .op = OP_STORE, .operands = {held[i], EXPR_NO_OPERAND, EXPR_NO_OPERAND}, .layer = first_output + i};
    }
    return assembler.exhausted ? -1 : assembler.length;
}
