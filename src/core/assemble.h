// Orders a graph of operations into instructions, and gives each result a register.
#ifndef WGSIM_ASSEMBLE_H
#define WGSIM_ASSEMBLE_H

#include "core/expr.h"

// `step.operands` are places in the list of terms, each before this term's own, or EXPR_NO_OPERAND.
typedef struct {
    Instruction step;
    int32_t depth, uses, held_in; // the assembler's own
} Term;

// The most instructions that `assemble` writes.
int32_t assemble_bound(const Term *terms, int32_t term_count, int32_t result_count);

// Computes each of `results`, then stores them in layers from `first_output` on. Returns the number of instructions,
// or -1 if the graph is too deep or needs too many registers.
int32_t assemble(Term *terms, int32_t term_count, const int32_t *results, int32_t result_count, int32_t first_output,
                 Instruction *code);

#endif
