#include "support.h"

#include "core/exact_math.h"

static double between(Rng *rng, double low, double high) {
    return low + rng_unit(rng) * (high - low);
}

TEST(functions_agree_with_the_c_library) {
    Rng rng = {1};
    for (int i = 0; i < 50000; i++) {
        double x = between(&rng, -1, 1) * (i % 2 ? 700 : 3), y = between(&rng, -9, 9), size = exp(x);
        assert_near(exact_exp(x), size, 1e-15 * size);
        assert_near(exact_log(size), log(size), 1e-15 * fabs(x));
        assert_near(exact_sin(x), sin(x), 1e-15);
        assert_near(exact_cos(x), cos(x), 1e-15);
        assert_near(exact_atan2(y, x), atan2(y, x), 2e-15);
        assert_near(exact_pow(fabs(x), y), pow(fabs(x), y), 1e-13 * pow(fabs(x), y));
        assert_near(exact_pow(x, floor(y)), pow(x, floor(y)), 1e-14 * pow(fabs(x), floor(y)));
    }
    assert_near(exact_sin(1e9), sin(1e9), 1e-7);
}

TEST(whole_powers_are_exact) {
    for (int exponent = -1074; exponent <= 1023; exponent++) assert_same(exact_pow(2, exponent), ldexp(1, exponent));
    assert_same(exact_pow(10, 22), 1e22);
    assert_same(exact_pow(10, -3), 0.001);
    assert_same(exact_pow(-3, 5), -243);
    assert_same(exact_pow(49, 0.5), 7);
}

static void assert_like(double actual, double expected, const char *name, double x, double y) {
    bool like = isnan(expected) ? isnan(actual) : actual == expected || fabs(actual / expected - 1) < 1e-12;
    if (!like) fail_msg("%s(%g, %g) is %g, not %g", name, x, y, actual, expected);
}

TEST(special_values_are_as_in_the_c_library) {
    static const double values[] = {0, -0.0, 1,     -1,    0.5,    -0.5,     2,         -2,
                                    3, 2001, -2001, 1e300, 5e-324, INFINITY, -INFINITY, NAN};
    for (int i = 0; i < COUNT(values); i++) {
        double x = values[i];
        assert_like(exact_exp(x), exp(x), "exp", x, 0);
        assert_like(exact_log(x), log(x), "log", x, 0);
        assert_int_equal(!isnan(exact_sin(x)), !isnan(sin(x)));
        for (int j = 0; j < COUNT(values); j++) {
            double y = values[j];
            assert_like(exact_pow(x, y), pow(x, y), "pow", x, y);
            if (fabs(x) != 5e-324) assert_like(exact_atan2(x, y), atan2(x, y), "atan2", x, y);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(functions_agree_with_the_c_library),
        cmocka_unit_test(whole_powers_are_exact),
        cmocka_unit_test(special_values_are_as_in_the_c_library),
    };
    return cmocka_run_group_tests_name("exact_math", tests, NULL, NULL);
}
