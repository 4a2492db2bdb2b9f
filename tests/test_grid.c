#include "support.h"

TEST(odd_rows_are_shifted_right) {
    Grid grid = {5, 4, 20, false};
    int32_t around[GRID_SIDES];
    grid_neighbors(&grid, 7, around);
    assert_memory_equal(around, ((int32_t[]){8, 13, 12, 6, 2, 3}), sizeof around);
    grid_neighbors(&grid, 12, around);
    assert_memory_equal(around, ((int32_t[]){13, 17, 16, 11, 6, 7}), sizeof around);
}

TEST(only_columns_wrap) {
    Grid cylinder = {5, 4, 20, true}, flat = {5, 4, 20, false};
    assert_int_equal(grid_cell(&cylinder, -1, 1), 9);
    assert_int_equal(grid_cell(&cylinder, 17, 0), 2);
    assert_int_equal(grid_cell(&cylinder, INT32_MIN, 0), 2);
    assert_int_equal(grid_cell(&cylinder, 0, -1), NO_CELL);
    assert_int_equal(grid_cell(&cylinder, 0, 4), NO_CELL);
    assert_int_equal(grid_cell(&flat, 5, 0), NO_CELL);
}

TEST(neighbors_follow_the_geometry) {
    Rng rng = {1};
    for (int round = 0; round < 200; round++) {
        Grid grid = random_grid(&rng);
        for (int32_t cell = 0, around[GRID_SIDES]; cell < grid.count; cell++) {
            grid_neighbors(&grid, cell, around);
            for (int side = 0; side < GRID_SIDES; side++) {
                assert_int_equal(around[side], model_neighbor(&grid, cell, side));
                assert_int_equal(grid_neighbor(&grid, cell, side), around[side]);
            }
        }
    }
}

TEST(distances_and_rings_match_a_search) {
    Rng rng = {2};
    for (int round = 0; round < 400; round++) {
        Grid grid = random_grid(&rng);
        int32_t centre = below(&rng, grid.count), steps[MOST_CELLS], ring[MOST_CELLS], total = 0;
        model_steps(&grid, NULL, centre, steps);
        for (int32_t cell = 0; cell < grid.count; cell++) {
            assert_int_equal(grid_distance(&grid, centre, cell), steps[cell]);
        }
        for (int32_t radius = 0; radius <= grid_reach(&grid); radius++) {
            int32_t count = grid_ring(&grid, centre, radius, ring);
            assert_in_range(count, 0, radius ? 6 * radius : 1);
            for (int32_t i = 0; i < count; i++) {
                assert_int_equal(steps[ring[i]], radius);
                steps[ring[i]] = -1; // a repeat now fails
            }
            total += count;
        }
        assert_int_equal(total, grid.count);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(odd_rows_are_shifted_right),
        cmocka_unit_test(only_columns_wrap),
        cmocka_unit_test(neighbors_follow_the_geometry),
        cmocka_unit_test(distances_and_rings_match_a_search),
    };
    return cmocka_run_group_tests_name("grid", tests, NULL, NULL);
}
