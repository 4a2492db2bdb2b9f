#include "support.h"

#include "core/noise.h"

static float coordinate(Rng *rng) {
    return (float)(below(rng, 25600) - 12800) / 256; // few enough bits that adding a period is exact
}

TEST(noise_is_zero_on_the_lattice) {
    for (int x = -9; x < 9; x++) {
        for (int y = -9; y < 9; y++) assert_same(noise_at(5, x, y, NOISE_NO_PERIOD), 0);
    }
}

TEST(noise_repeats_with_its_period) {
    Rng rng = {1};
    for (int i = 0; i < 20000; i++) {
        float x = coordinate(&rng), y = coordinate(&rng), period = (float)(1 + below(&rng, 40));
        assert_same(noise_at(5, x + period, y, period), noise_at(5, x, y, period));
    }
}

TEST(noise_has_no_steps) {
    static const float periods[] = {1, 3, NOISE_NO_PERIOD}, step = 1.0F / 256;
    Rng rng = {2};
    for (int i = 0; i < 100000; i++) {
        float x = coordinate(&rng), y = coordinate(&rng), period = periods[i % 3];
        assert_near(noise_at(5, x + step, y, period), noise_at(5, x, y, period), 5 * step);
        assert_near(noise_at(5, x, y + step, period), noise_at(5, x, y, period), 5 * step);
    }
}

TEST(noise_is_centred_and_keys_are_unrelated) {
    enum { SAMPLES = 100000 };
    Rng rng = {3};
    double sum = 0, squares = 0, products = 0;
    int beyond_one = 0;
    for (int i = 0; i < SAMPLES; i++) {
        float x = coordinate(&rng), y = coordinate(&rng), value = noise_at(5, x, y, NOISE_NO_PERIOD);
        sum += value;
        squares += value * value;
        products += value * noise_at(6, x, y, NOISE_NO_PERIOD);
        beyond_one += fabsf(value) > 1;
    }
    assert_near(sum / SAMPLES, 0, 0.02);
    assert_near(sqrt(squares / SAMPLES), 0.35, 0.15);
    assert_near(products / squares, 0, 0.05);
    assert_in_range(beyond_one, 0, SAMPLES / 200);
}

TEST(any_coordinate_gives_a_number) {
    static const float odd[] = {NAN, INFINITY, -INFINITY, 3e38F, -3e9F, 0.5F};
    for (int x = 0; x < COUNT(odd); x++) {
        for (int y = 0; y < COUNT(odd); y++) assert_near(noise_at(5, odd[x], odd[y], 7), 0, 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noise_is_zero_on_the_lattice),
        cmocka_unit_test(noise_repeats_with_its_period),
        cmocka_unit_test(noise_has_no_steps),
        cmocka_unit_test(noise_is_centred_and_keys_are_unrelated),
        cmocka_unit_test(any_coordinate_gives_a_number),
    };
    return cmocka_run_group_tests_name("noise", tests, NULL, NULL);
}
