#include "support.h"

#include "core/cells.h"
#include "core/field.h"
#include "core/memory.h"
#include "core/scheduler.h"
#include "core/spread.h"

static void assert_nothing_is_held(void) {
    memory_set_limit(1);
    assert_true(memory_claim(1));
    memory_release(1);
}

TEST(blocks_and_claims_share_one_limit) {
    memory_set_limit(1000);
    char *block = memory_zeroed(30, 10);
    assert_int_equal(block[299], 0);
    block[0] = 'x';
    assert_true(memory_claim(300));
    assert_null(memory_allocate(401));
    assert_null(memory_resize(block, 701));
    memory_release(300);
    block = memory_resize(block, 700);
    assert_int_equal(block[0], 'x');
    assert_false(memory_claim(301));
    memory_free(block);
    assert_nothing_is_held();
}

TEST(sizes_that_overflow_are_refused) {
    memory_set_limit(SIZE_MAX);
    assert_null(memory_allocate(SIZE_MAX));
    assert_null(memory_zeroed(SIZE_MAX / 2 + 2, 2));
    assert_nothing_is_held();
}

// How many of six operations find the memory that they need.
static int count_successes(void) {
    enum { SIDE = 30, CELLS = SIDE * SIDE };
    static float values[CELLS], totals[CELLS];
    static int32_t cells[CELLS], owners[CELLS], parents[CELLS];
    Grid grid = {SIDE, SIDE, CELLS, true};
    Spread spread = {&grid, cells, 1, .budget = INFINITY, .owners = owners, .parents = parents, .totals = totals};
    Scheduler scheduler = {0};
    int successes = scheduler_add(&scheduler, 0, 0, 0) != 0;
    scheduler_free(&scheduler);
    successes += cells_sort(cells, values, CELLS);
    successes += cells_unique(cells, CELLS, CELLS, owners) >= 0;
    successes += field_blur(&grid, values, 1, 1);
    successes += field_accumulate(values, cells, CELLS) != ACCUMULATE_NO_MEMORY;
    return successes + (spread_run(&spread) != SPREAD_NO_MEMORY);
}

TEST(the_core_reports_failed_allocations_and_leaks_nothing) {
    for (size_t limit = 0; limit <= 200000; limit += 200 + limit / 8) {
        memory_set_limit(limit);
        int successes = count_successes();
        if (limit == 0) assert_int_equal(successes, 0);
        if (limit > 150000) assert_int_equal(successes, 6);
        assert_nothing_is_held();
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_and_claims_share_one_limit),
        cmocka_unit_test(sizes_that_overflow_are_refused),
        cmocka_unit_test(the_core_reports_failed_allocations_and_leaks_nothing),
    };
    return cmocka_run_group_tests_name("memory", tests, NULL, NULL);
}
