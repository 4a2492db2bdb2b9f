// The range of values that each pointwise operation can give.
#include "bind/world.h"

#include <math.h>

static Range numbers(double low, double high, bool whole) {
    return (Range){isnan(low) ? -INFINITY : low, isnan(high) ? INFINITY : high, whole, SORT_NUMBER, NULL};
}

static Range spanning(double w, double x, double y, double z, bool whole) {
    return numbers(fmin(fmin(w, x), fmin(y, z)), fmax(fmax(w, x), fmax(y, z)), whole);
}

// Infinity times 0 counts as 0 in a range.
static double product(double x, double y) {
    return x == 0 || y == 0 ? 0 : x * y;
}

static Range times(Range a, double low, double high, bool whole) {
    return spanning(product(a.low, low), product(a.low, high), product(a.high, low), product(a.high, high), whole);
}

static Range divided(Range a, Range b) {
    if (b.low <= 0 && b.high >= 0) return numbers(-INFINITY, INFINITY, false);
    double w = a.low / b.low, x = a.low / b.high, y = a.high / b.low, z = a.high / b.high;
    return isnan(w + x + y + z) ? times(a, 1 / b.high, 1 / b.low, false) : spanning(w, x, y, z, false);
}

static Range one_of(Range a, Range b, double low, double high) {
    bool same = a.domain == b.domain;
    return (Range){low, high, a.whole && b.whole, same ? a.sort : SORT_NUMBER, same ? a.domain : NULL};
}

static Range selected(Range a, Range b, const Shared *shared) {
    Range range = one_of(a, b, fmin(a.low, b.low), fmax(a.high, b.high));
    if (a.sort == SORT_CELL || b.sort == SORT_CELL) range.sort = SORT_CELL, range.domain = shared->cell_domain;
    return range;
}

Range range_of(int32_t op, const Node *const operands[3], const Shared *shared) {
    Range a = operands[0]->range, b = operands[1] ? operands[1]->range : a;
    switch (op) {
    case OP_LESS:
    case OP_AT_MOST:
    case OP_EQUAL:
    case OP_UNEQUAL: return (Range){0, 1, true, SORT_MASK, shared->mask_domain};
    case OP_SIN:
    case OP_COS: return numbers(-1, 1, false);
    case OP_ADD: return numbers(a.low + b.low, a.high + b.high, a.whole && b.whole);
    case OP_SUBTRACT: return numbers(a.low - b.high, a.high - b.low, a.whole && b.whole);
    case OP_MULTIPLY: return times(a, b.low, b.high, a.whole && b.whole);
    case OP_DIVIDE: return divided(a, b);
    case OP_MIN: return one_of(a, b, fmin(a.low, b.low), fmin(a.high, b.high));
    case OP_MAX: return one_of(a, b, fmax(a.low, b.low), fmax(a.high, b.high));
    case OP_SELECT: return selected(b, operands[2]->range, shared);
    case OP_ABS: return numbers(fmax(fmax(a.low, -a.high), 0), fmax(-a.low, a.high), a.whole);
    case OP_FLOOR: return numbers(floor(a.low), floor(a.high), true);
    case OP_SQRT: return numbers(sqrt(fmax(a.low, 0)), sqrt(fmax(a.high, 0)), false);
    case OP_EXP: return numbers(0, INFINITY, false);
    default: return numbers(-INFINITY, INFINITY, false);
    }
}

LayerType node_storage(const Node *node) {
    Range range = node->range;
    bool narrow = range.whole && range.low >= -MAX_WHOLE && range.high <= MAX_WHOLE;
    return narrow ? layer_type_for(range.low, range.high) : LAYER_F32;
}
