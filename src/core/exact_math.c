#include "core/exact_math.h"

#include <math.h>
#include <stdint.h>

// Split so that a small whole multiple of the first part is exact.
static const double LN2_HIGH = 0x1.62e42feep-1, LN2_LOW = 0x1.a39ef35793c76p-33;
static const double HALF_PI_HIGH = 0x1.921fb544p0, HALF_PI_LOW = 0x1.0b4611a626331p-34;

double exact_exp(double x) {
    if (isnan(x)) return x;
    if (x > 710) return INFINITY;
    if (x < -746) return 0;
    double twos = floor(x * M_LOG2E + 0.5), rest = x - twos * LN2_HIGH - twos * LN2_LOW, sum = 1;
    for (int term = 13; term > 0; term--) sum = 1 + sum * rest * (1.0 / term);
    return ldexp(sum, (int)twos);
}

double exact_log(double x) {
    if (x == 0) return -INFINITY;
    if (!(x > 0)) return NAN;
    if (isinf(x)) return x;
    int twos = 0;
    double mantissa = frexp(x, &twos);
    int is_low = mantissa < M_SQRT1_2; // a branch would be mispredicted for every other random number
    mantissa *= 1 + is_low;
    twos -= is_low;
    double ratio = (mantissa - 1) / (mantissa + 1), square = ratio * ratio, sum = 0;
    for (int term = 21; term > 0; term -= 2) sum = sum * square + 1.0 / term;
    return twos * LN2_HIGH + (twos * LN2_LOW + 2 * ratio * sum);
}

static double whole_power(double base, uint32_t exponent) {
    double result = 1;
    for (; exponent; exponent >>= 1) {
        if (exponent & 1) result *= base;
        base *= base;
    }
    return result;
}

double exact_pow(double base, double exponent) {
    enum { LAST_POWER_OF_TWO = 1074 };
    if (base == 1) return 1;
    if (exponent != floor(exponent)) {
        if (isinf(base)) base = INFINITY;
        return exponent == 0.5 ? sqrt(base) : exact_exp(exponent * exact_log(base));
    }
    if (fabs(exponent) <= LAST_POWER_OF_TWO) {
        double power = whole_power(base, (uint32_t)fabs(exponent));
        if (exponent >= 0) return power;
        return isinf(power) ? whole_power(1 / base, (uint32_t)-exponent) : 1 / power;
    }
    double size = base == -1 ? 1 : exact_exp(exponent * exact_log(fabs(base)));
    return signbit(base) && floor(exponent / 2) != exponent / 2 ? -size : size;
}

static double sine_after_quarters(double x, int quarters) {
    if (!isfinite(x)) return NAN;
    if (fabs(x) > 1e6) x = fmod(x, 2 * M_PI);
    double turns = floor(x * M_2_PI + 0.5), rest = x - turns * HALF_PI_HIGH - turns * HALF_PI_LOW, sum = 1;
    int quadrant = ((int)turns + quarters) & 3, cosine = quadrant & 1;
    for (int term = 17 - cosine; term > 1; term -= 2) sum = 1 - sum * rest * rest * (1.0 / (term * (term - 1)));
    if (!cosine) sum *= rest;
    return quadrant & 2 ? -sum : sum;
}

double exact_sin(double x) {
    return sine_after_quarters(x, 0);
}

double exact_cos(double x) {
    return sine_after_quarters(x, 1);
}

// For a slope from 0 to 1. Halving the angle twice makes the series short.
static double angle_of(double slope) {
    for (int i = 0; i < 2; i++) slope /= 1 + sqrt(1 + slope * slope);
    double sum = 0;
    for (int term = 23; term > 0; term -= 2) sum = 1.0 / term - sum * slope * slope;
    return 4 * slope * sum;
}

double exact_atan2(double y, double x) {
    double rise = fabs(y), run = fabs(x), angle = 0;
    if (rise == run) {
        angle = rise == 0 ? 0 : M_PI_4;
    } else {
        angle = rise < run ? angle_of(rise / run) : M_PI_2 - angle_of(run / rise);
    }
    return copysign(signbit(x) ? M_PI - angle : angle, y);
}
