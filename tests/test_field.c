#include "support.h"

#include "core/field.h"

TEST(components_match_a_search) {
    Rng rng = {1};
    for (int round = 0; round < 300; round++) {
        Grid grid = random_grid(&rng);
        int32_t keys[MOST_CELLS] = {0}, ids[MOST_CELLS], expected[MOST_CELLS] = {0}, steps[MOST_CELLS], found = 0;
        for (int32_t cell = 0; cell < grid.count; cell++) keys[cell] = below(&rng, 2 + round % 3) - 1;
        for (int32_t start = 0; start < grid.count; start++) {
            if (!keys[start] || expected[start]) continue;
            model_steps(&grid, keys, start, steps);
            found++;
            for (int32_t cell = 0; cell < grid.count; cell++) expected[cell] += steps[cell] >= 0 ? found : 0;
        }
        assert_int_equal(field_components(&grid, keys, ids), found);
        assert_memory_equal(ids, expected, grid.count * sizeof *ids);
    }
}

TEST(accumulate_matches_walking_each_chain) {
    enum { CELLS = 200, STRIDE = 77 };
    Rng rng = {2};
    for (int round = 0; round < 100; round++) {
        int32_t links[CELLS];
        float values[CELLS], expected[CELLS] = {0};
        // In this scattered order each cell links to an earlier one, or ends its chain.
        for (int32_t i = 0; i < CELLS; i++) {
            int32_t cell = i * STRIDE % CELLS, ends[] = {-1, cell, CELLS};
            links[cell] = i && below(&rng, 20) ? below(&rng, i) * STRIDE % CELLS : ends[below(&rng, 3)];
            values[cell] = (float)below(&rng, 9);
            for (int32_t at = cell; at >= 0 && at < CELLS; at = links[at] == at ? -1 : links[at]) {
                expected[at] += values[cell];
            }
        }
        assert_int_equal(field_accumulate(values, links, CELLS), ACCUMULATE_DONE);
        assert_memory_equal(values, expected, sizeof values);
    }
}

TEST(accumulate_reports_a_loop) {
    assert_int_equal(field_accumulate((float[]){1, 1, 1, 1}, (int32_t[]){1, 2, 3, 1}, 4), ACCUMULATE_LOOP);
}

static double box_mean(const Grid *grid, const float *values, int32_t centre, int32_t columns, int32_t rows) {
    double sum = 0, count = 0;
    if (grid->wrap && 2 * columns >= grid->width) columns = (grid->width - 1) / 2; // no column counts twice
    for (int32_t cell = 0; cell < grid->count; cell++) {
        int32_t across = abs(cell % grid->width - centre % grid->width);
        if (grid->wrap && grid->width - across < across) across = grid->width - across;
        if (across > columns || abs(cell / grid->width - centre / grid->width) > rows) continue;
        sum += values[cell];
        count++;
    }
    return sum / count;
}

TEST(blur_is_the_mean_of_a_box) {
    Rng rng = {3};
    for (int round = 0; round < 100; round++) {
        Grid grid = random_grid(&rng);
        int32_t columns = below(&rng, round % 4 ? 4 : 40), rows = below(&rng, round % 5 ? 4 : 40);
        float before[MOST_CELLS], values[MOST_CELLS];
        for (int32_t cell = 0; cell < MOST_CELLS; cell++) before[cell] = values[cell] = (float)below(&rng, 100) - 30;
        assert_true(field_blur(&grid, values, columns, rows));
        for (int32_t cell = 0; cell < grid.count; cell++) {
            assert_near(values[cell], box_mean(&grid, before, cell, columns, rows), 1e-4);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(components_match_a_search),
        cmocka_unit_test(accumulate_matches_walking_each_chain),
        cmocka_unit_test(accumulate_reports_a_loop),
        cmocka_unit_test(blur_is_the_mean_of_a_box),
    };
    return cmocka_run_group_tests_name("field", tests, NULL, NULL);
}
