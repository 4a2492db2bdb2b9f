#include "support.h"

enum { DRAWS = 100000, BINS = 100 };

// With 99 degrees of freedom, chi-squared leaves this range about once in a million tries.
static void assert_even(const int counts[BINS]) {
    double chi_squared = 0, expected = (double)DRAWS / BINS;
    for (int bin = 0; bin < BINS; bin++) chi_squared += pow(counts[bin] - expected, 2) / expected;
    assert_in_range((int)chi_squared, 45, 182);
}

TEST(streams_are_splitmix64) {
    Rng rng = {1234567};
    assert_int_equal(rng_next(&rng), 6457827717110365317U);
    assert_int_equal(rng_next(&rng), 3203168211198807973U);
    assert_int_equal(rng_next(&rng), 9817491932198370423U);
}

TEST(draws_are_even) {
    Rng rng = {1};
    int units[BINS] = {0}, wholes[BINS] = {0};
    for (int i = 0; i < DRAWS; i++) {
        units[(int)(rng_unit(&rng) * BINS)]++;
        wholes[rng_below(&rng, BINS)]++;
    }
    assert_even(units);
    assert_even(wholes);
}

static uint64_t tenth(uint64_t key, uint32_t cell) {
    return (uint64_t)hash_cell(key, cell) * 10 >> 32;
}

TEST(cells_are_independent_of_neighbors_and_of_other_keys) {
    for (uint64_t turn = 0; turn < 20; turn++) {
        uint64_t key = hash_pair(7, turn), next_key = hash_pair(7, turn + 1);
        int beside[BINS] = {0}, under[BINS] = {0}, later[BINS] = {0};
        for (uint32_t cell = 0; cell < DRAWS; cell++) {
            beside[tenth(key, 2 * cell) * 10 + tenth(key, 2 * cell + 1)]++;
            under[tenth(key, cell) * 10 + tenth(key, cell + 128 * 1024)]++;
            later[tenth(key, cell) * 10 + tenth(next_key, cell)]++;
        }
        assert_even(beside);
        assert_even(under);
        assert_even(later);
    }
}

TEST(hashes_tell_order_and_length_apart) {
    assert_int_not_equal(hash_pair(1, 2), hash_pair(2, 1));
    assert_int_not_equal(hash_pair(0, 0), 0);
    assert_int_not_equal(hash_text("ab", 2), hash_text("ba", 2));
    assert_int_not_equal(hash_text("\0", 1), hash_text("\0\0", 2));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(streams_are_splitmix64),
        cmocka_unit_test(draws_are_even),
        cmocka_unit_test(cells_are_independent_of_neighbors_and_of_other_keys),
        cmocka_unit_test(hashes_tell_order_and_length_apart),
    };
    return cmocka_run_group_tests_name("rng", tests, NULL, NULL);
}
