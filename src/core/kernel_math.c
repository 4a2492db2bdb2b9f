// Kernels that compute each cell from its own operands.
#define KERNEL_FILE
#include "core/kernel.h"

#include <math.h>

#include "core/exact_math.h"

#define EACH(statement)                                                                                                \
    UNROLLED for (int32_t i = 0, count = block->count; i < count; i++) {                                               \
        statement                                                                                                      \
    }

#define UNARY(name, formula)                                                                                           \
    KERNEL(name) {                                                                                                     \
        EACH(out[i] = (float)(formula);)                                                                               \
    }

// A constant operand stays in the instruction, so that no block is filled with it.
#define BINARY(name, formula)                                                                                          \
    KERNEL(name) {                                                                                                     \
        const float value = step->value;                                                                               \
        if (step->operands[1] == EXPR_NO_OPERAND) {                                                                    \
            EACH(float x = a[i]; float y = value; out[i] = (float)(formula);)                                          \
        } else if (step->operands[0] == EXPR_NO_OPERAND) {                                                             \
            EACH(float x = value; float y = b[i]; out[i] = (float)(formula);)                                          \
        } else {                                                                                                       \
            EACH(float x = a[i]; float y = b[i]; out[i] = (float)(formula);)                                           \
        }                                                                                                              \
    }

UNARY(constant, step->value)
UNARY(abs, fabsf(a[i]))
UNARY(floor, floorf(a[i]))
UNARY(sqrt, sqrtf(a[i]))
UNARY(exp, exact_exp(a[i]))
UNARY(log, exact_log(a[i]))
UNARY(sin, exact_sin(a[i]))
UNARY(cos, exact_cos(a[i]))

BINARY(add, x + y)
BINARY(subtract, x - y)
BINARY(multiply, (x) * (y))
BINARY(divide, x / y)
BINARY(power, exact_pow(x, y))
BINARY(less, x < y ? 1.0F : 0.0F)
BINARY(at_most, x <= y ? 1.0F : 0.0F)
BINARY(equal, x == y ? 1.0F : 0.0F)
BINARY(unequal, x != y ? 1.0F : 0.0F)

// NaN in the first operand comes through, so that clamping a mistake does not hide it.
BINARY(min, y < x ? y : x)
BINARY(max, y > x ? y : x)

#define CHOOSE(first, second) EACH(float x = first; float y = second; out[i] = a[i] != 0 ? x : y;)

KERNEL(select) {
    const float value = step->value, last_value = step->last_value;
    bool fixed_first = step->operands[1] == EXPR_NO_OPERAND, fixed_second = step->operands[2] == EXPR_NO_OPERAND;
    if (fixed_first && fixed_second) {
        CHOOSE(value, last_value)
    } else if (fixed_first) {
        CHOOSE(value, c[i])
    } else if (fixed_second) {
        CHOOSE(b[i], last_value)
    } else {
        CHOOSE(b[i], c[i])
    }
}
