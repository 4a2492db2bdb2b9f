#include <math.h>

#include "core/exact_math.h"

// Lua's ^ operator calls pow, and the C library's differs between CPUs. The linker prefers this one.
double pow(double x, double y) {
    return exact_pow(x, y);
}
