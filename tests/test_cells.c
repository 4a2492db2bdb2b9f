#include "support.h"

#include "core/cells.h"

static void count_up(int32_t cells[MOST_CELLS], int32_t first) {
    for (int32_t i = 0; i < MOST_CELLS; i++) cells[i] = first + i;
}

TEST(sample_gives_every_place_its_chance) {
    enum { PLACES = 20, ROUNDS = 40000 };
    static const double chances[] = {-1, 0, 1e-300, 0.002, 0.05, 0.051, 0.5, 1, 7};
    Rng rng = {2};
    int32_t cells[MOST_CELLS], out[PLACES];
    count_up(cells, 100);
    for (int i = 0; i < COUNT(chances); i++) {
        int hits[PLACES] = {0};
        for (int round = 0; round < ROUNDS; round++) {
            int32_t count = cells_sample(round % 2 ? cells : NULL, PLACES, chances[i], &rng, out);
            for (int32_t j = 0; j < count; j++) {
                assert_true(j == 0 || out[j] > out[j - 1]);
                hits[out[j] - round % 2 * 100]++;
            }
        }
        double chance = fmin(fmax(chances[i], 0), 1), deviation = sqrt(ROUNDS * chance * (1 - chance));
        for (int place = 0; place < PLACES; place++) assert_near(hits[place], ROUNDS * chance, 5 * deviation + 0.1);
    }
}

TEST(shuffle_makes_every_order_equally_often) {
    Rng rng = {3};
    int orders[27] = {0};
    for (int round = 0; round < 60000; round++) {
        int32_t cells[] = {0, 1, 2};
        cells_shuffle(cells, 3, &rng);
        orders[cells[0] * 9 + cells[1] * 3 + cells[2]]++;
    }
    static const int permutations[] = {5, 7, 11, 15, 19, 21};
    for (int i = 0; i < COUNT(permutations); i++) assert_near(orders[permutations[i]], 10000, 450);
}

TEST(sort_is_stable_and_ranks_agree_with_it) {
    static const float common[] = {0, -0.0F, 1, -1, INFINITY, -INFINITY, 1e-42F, 1.0000001F};
    Rng rng = {4};
    for (int round = 0; round < 200; round++) {
        int32_t count = below(&rng, round % 2 ? MOST_CELLS : 5), cells[MOST_CELLS];
        float keys[MOST_CELLS] = {0};
        count_up(cells, 0);
        for (int32_t i = 0; i < count; i++) {
            keys[i] = below(&rng, 2) ? common[below(&rng, COUNT(common))] : (float)tan(rng_unit(&rng) * M_PI);
        }
        assert_true(cells_sort(cells, keys, count));
        for (int32_t i = 0; i < count; i++) {
            assert_in_range(cells[i], 0, count - 1);
            if (i % 37 == 0) assert_same(values_at_rank(keys, count, i), keys[cells[i]]);
            if (i == 0) continue;
            float before = keys[cells[i - 1]], key = keys[cells[i]];
            assert_true(before < key || (before == key && cells[i - 1] < cells[i]));
        }
    }
}

TEST(unique_keeps_the_first_of_each) {
    int32_t out[7];
    assert_int_equal(cells_unique((int32_t[]){8, 0, 8, 7, 0, 16, 7}, 7, 17, out), 4);
    assert_memory_equal(out, ((int32_t[]){8, 0, 7, 16}), 4 * sizeof *out);
    assert_int_equal(cells_unique(NULL, 3, 3, out), 3);
    assert_memory_equal(out, ((int32_t[]){0, 1, 2}), 3 * sizeof *out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sample_gives_every_place_its_chance),
        cmocka_unit_test(shuffle_makes_every_order_equally_often),
        cmocka_unit_test(sort_is_stable_and_ranks_agree_with_it),
        cmocka_unit_test(unique_keeps_the_first_of_each),
    };
    return cmocka_run_group_tests_name("cells", tests, NULL, NULL);
}
