#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <string.h>

#include "core/impact.h"

enum { MOST_CELLS = 24 * 24 };

typedef struct {
    Grid grid;
    uint8_t values[MOST_CELLS], overlap[IMPACT_MAX_RIPPLE + 1];
    Impact impact;
} Fixture;

static void set_up(Fixture *f, int32_t width, int32_t height, bool wrap) {
    f->grid = (Grid){width, height, width * height, wrap};
    memset(f->values, 0, sizeof f->values);
    for (int value = 0; value <= IMPACT_MAX_RIPPLE; value++) f->overlap[value] = value < 48 ? value + 2 : 50;
    f->impact = (Impact){&f->grid, f->values, f->overlap};
}

static int32_t below(Rng *rng, int32_t bound) {
    return (int32_t)rng_below(rng, (uint64_t)bound);
}

static void set_up_at_random(Fixture *f, Rng *rng) {
    int32_t width = 2 + below(rng, 23), height = 1 + below(rng, 24);
    set_up(f, width, height, below(rng, 2));
}

// The rule, cell by cell.
static void model_stamp(const Grid *grid, uint8_t *values, int32_t centre, int32_t radius) {
    for (int32_t cell = 0; cell < grid->count; cell++) {
        int32_t distance = grid_distance(grid, centre, cell), ripple = radius - distance + 1, old = values[cell];
        if (distance > radius || old == 99) continue;
        int32_t met = (old > ripple ? old : ripple) + 2;
        values[cell] = (uint8_t)(distance == 0 ? 99 : old == 0 ? ripple : met > 50 ? 50 : met);
    }
}

static void ripples_fall_by_one_and_overlap_adds_two(void **state) {
    (void)state;
    Fixture f;
    set_up(&f, 12, 1, false);
    impact_stamp(&f.impact, 3, 3, NULL);
    assert_memory_equal(f.values, ((uint8_t[]){1, 2, 3, 99, 3, 2, 1, 0, 0, 0, 0, 0}), 12);
    impact_stamp(&f.impact, 6, 3, NULL);
    assert_memory_equal(f.values, ((uint8_t[]){1, 2, 3, 99, 5, 5, 99, 3, 2, 1, 0, 0}), 12);
}

static void a_given_ripple_and_a_ban_cross_the_seam(void **state) {
    (void)state;
    Fixture f;
    set_up(&f, 12, 1, true);
    impact_stamp(&f.impact, 0, 3, (uint8_t[]){90, 0, 15});
    assert_memory_equal(f.values, ((uint8_t[]){99, 90, 0, 15, 0, 0, 0, 0, 0, 15, 0, 90}), 12);
    impact_ban(&f.impact, 11, 1);
    impact_stamp(&f.impact, 2, 1, NULL); // must not lower the 90 to the overlap's limit
    assert_memory_equal(f.values, ((uint8_t[]){99, 90, 99, 17, 0, 0, 0, 0, 0, 15, 99, 99}), 12);
}

static void stamps_match_the_model_on_any_grid(void **state) {
    (void)state;
    Rng rng = {1};
    for (int trial = 0; trial < 2000; trial++) {
        Fixture f;
        set_up_at_random(&f, &rng);
        uint8_t expected[MOST_CELLS] = {0};
        for (int stamp = 0; stamp < 6; stamp++) {
            int32_t centre = below(&rng, f.grid.count), radius = below(&rng, stamp % 2 ? 5 : 30);
            impact_stamp(&f.impact, centre, radius, NULL);
            model_stamp(&f.grid, expected, centre, radius);
        }
        assert_memory_equal(f.values, expected, MOST_CELLS);
    }
}

static void takes_match_a_search_for_the_least_impacted(void **state) {
    (void)state;
    Rng rng = {2};
    for (int trial = 0; trial < 500; trial++) {
        Fixture f;
        set_up_at_random(&f, &rng);
        uint8_t expected[MOST_CELLS] = {0}, blocked[MOST_CELLS];
        int32_t list[MOST_CELLS], scratch[MOST_CELLS], taken[MOST_CELLS];
        int32_t count = f.grid.count, radius = below(&rng, 5), wanted = below(&rng, count + 1);
        for (int32_t i = 0; i < count; i++) {
            scratch[i] = list[i] = below(&rng, count);
            blocked[i] = below(&rng, 5) == 0;
        }
        Layer layer = {LAYER_U8, count, 0, 1, blocked, NULL};
        ImpactTake take = {wanted, &radius, 1, &layer, false, trial % 4 != 0, NULL};
        int32_t found = impact_take(&f.impact, &take, scratch, count, taken), step = 0;
        for (; step < wanted; step++) {
            int32_t best = NO_CELL, lowest = take.crowd ? 98 : 1;
            for (int32_t i = 0; i < count; i++) {
                if (!blocked[list[i]] && expected[list[i]] < lowest) best = list[i], lowest = expected[best];
            }
            if (best == NO_CELL) break;
            assert_true(step < found);
            assert_int_equal(taken[step], best);
            model_stamp(&f.grid, expected, best, radius);
        }
        assert_int_equal(found, step);
        assert_memory_equal(f.values, expected, MOST_CELLS);
    }
}

static void shuffled_takes_and_radii_are_even(void **state) {
    (void)state;
    Rng rng = {3};
    int picks[6] = {0}, wide = 0, trials = 60000;
    for (int trial = 0; trial < trials; trial++) {
        Fixture f;
        set_up(&f, 8, 1, false);
        int32_t list[] = {0, 1, 2, 3, 4, 5}, taken[1];
        ImpactTake take = {1, (int32_t[]){0, 0, 1}, 3, NULL, true, false, &rng};
        assert_int_equal(impact_take(&f.impact, &take, list, 6, taken), 1);
        picks[taken[0]]++;
        wide += f.values[taken[0] + 1];
    }
    for (int cell = 0; cell < 6; cell++) assert_in_range(picks[cell], 10000 - 400, 10000 + 400);
    assert_in_range(wide, 20000 - 500, 20000 + 500);
}

static void a_shuffled_take_of_everything_gives_each_cell_once(void **state) {
    (void)state;
    Rng rng = {4};
    Fixture f;
    set_up(&f, 24, 24, true);
    int32_t list[MOST_CELLS], taken[MOST_CELLS], seen[MOST_CELLS] = {0};
    for (int32_t i = 0; i < MOST_CELLS; i++) list[i] = i;
    ImpactTake take = {INT32_MAX, (int32_t[]){4}, 1, NULL, true, true, &rng};
    assert_int_equal(impact_take(&f.impact, &take, list, MOST_CELLS, taken), MOST_CELLS);
    for (int32_t i = 0; i < MOST_CELLS; i++) assert_int_equal(++seen[taken[i]], 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ripples_fall_by_one_and_overlap_adds_two),
        cmocka_unit_test(a_given_ripple_and_a_ban_cross_the_seam),
        cmocka_unit_test(stamps_match_the_model_on_any_grid),
        cmocka_unit_test(takes_match_a_search_for_the_least_impacted),
        cmocka_unit_test(shuffled_takes_and_radii_are_even),
        cmocka_unit_test(a_shuffled_take_of_everything_gives_each_cell_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
