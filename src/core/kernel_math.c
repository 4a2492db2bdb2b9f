// Kernels that compute each cell from its own operands.
#define KERNEL_FILE
#include "core/kernel.h"

#include <math.h>

#include "core/exact_math.h"

#define POINTWISE(name, formula)                                                                                       \
    KERNEL(name) {                                                                                                     \
        for (int32_t i = 0, count = block->count; i < count; i++) out[i] = (float)(formula);                           \
    }

POINTWISE(constant, step->value)
POINTWISE(add, a[i] + b[i])
POINTWISE(subtract, a[i] - b[i])
POINTWISE(multiply, a[i] * b[i])
POINTWISE(divide, a[i] / b[i])
POINTWISE(power, exact_pow(a[i], b[i]))
POINTWISE(less, a[i] < b[i] ? 1.0F : 0.0F)
POINTWISE(at_most, a[i] <= b[i] ? 1.0F : 0.0F)
POINTWISE(equal, a[i] == b[i] ? 1.0F : 0.0F)
POINTWISE(unequal, a[i] != b[i] ? 1.0F : 0.0F)
POINTWISE(abs, fabsf(a[i]))
POINTWISE(floor, floorf(a[i]))
POINTWISE(sqrt, sqrtf(a[i]))
POINTWISE(exp, exact_exp(a[i]))
POINTWISE(log, exact_log(a[i]))
POINTWISE(sin, exact_sin(a[i]))
POINTWISE(cos, exact_cos(a[i]))

// NaN in the first operand comes through, so that clamping a mistake does not hide it.
POINTWISE(min, b[i] < a[i] ? b[i] : a[i])
POINTWISE(max, b[i] > a[i] ? b[i] : a[i])

KERNEL(select) {
    for (int32_t i = 0, count = block->count; i < count; i++) {
        float chosen = b[i], otherwise = c[i];
        out[i] = a[i] != 0 ? chosen : otherwise;
    }
}
