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

// Where a cell's centre lies, in columns.
static double across(const Grid *grid, int32_t cell) {
    return cell % grid->width + (cell / grid->width % 2 ? 0.5 : 0);
}

TEST(blend_keeps_its_samples_and_rebuilds_a_slope) {
    Rng rng = {4};
    for (int round = 0; round < 300; round++) {
        Grid grid = random_grid(&rng);
        int32_t spacing = 1 + below(&rng, round % 4 ? 4 : 40), cells[MOST_CELLS];
        Grid coarse = field_sample_grid(&grid, spacing);
        float samples[MOST_CELLS], values[MOST_CELLS];
        field_sample_cells(&grid, spacing, cells);
        assert_int_equal(cells[coarse.count - 1], grid.count - 1);
        for (int32_t i = 0; i < coarse.count; i++) samples[i] = (float)below(&rng, 100);
        assert_true(field_blend(&grid, spacing, samples, values));
        for (int32_t i = 0; i < coarse.count; i++) assert_near(values[cells[i]], samples[i], 1e-4);

        for (int32_t i = 0; i < coarse.count; i++) {
            int32_t row = cells[i] / grid.width;
            samples[i] = (float)(3 * across(&grid, cells[i]) - 2 * row);
        }
        assert_true(field_blend(&grid, spacing, samples, values));
        for (int32_t cell = 0; cell < grid.count; cell++) {
            int32_t x = cell % grid.width, row = cell / grid.width;
            if (x > 0 && x < grid.width - 1) assert_near(values[cell], 3 * across(&grid, cell) - 2 * row, 1e-3);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(components_match_a_search),
        cmocka_unit_test(accumulate_matches_walking_each_chain),
        cmocka_unit_test(accumulate_reports_a_loop),
        cmocka_unit_test(blur_is_the_mean_of_a_box),
        cmocka_unit_test(blend_keeps_its_samples_and_rebuilds_a_slope),
    };
    return cmocka_run_group_tests_name("field", tests, NULL, NULL);
}
