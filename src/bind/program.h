// A compiled expression. Its user value is the array of layers that it reads.
#ifndef WGSIM_BIND_PROGRAM_H
#define WGSIM_BIND_PROGRAM_H

#include "core/expr.h"

#define BIND_PROGRAM "wgsim.program"
enum { PROGRAM_MAX_INPUTS = 512 };

typedef struct {
    int32_t length, input_count, output_count;
    bool validated;
    Instruction code[];
} Program;

#endif
