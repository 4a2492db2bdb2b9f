#include "support.h"

#include "core/scheduler.h"

TEST(tasks_run_by_turn_then_phase_then_ticket) {
    enum { TASKS = 300, TURNS = 30, PHASES = 4 };
    struct {
        int32_t turn, phase, period;
    } tasks[TASKS];
    Rng rng = {1};
    Scheduler scheduler = {0};
    for (int i = 0; i < TASKS; i++) {
        tasks[i].turn = below(&rng, TURNS);
        tasks[i].phase = below(&rng, PHASES);
        tasks[i].period = below(&rng, 4);
        assert_int_equal(scheduler_add(&scheduler, tasks[i].turn, tasks[i].phase, tasks[i].period), i + 1);
    }
    for (; scheduler.turn < TURNS; scheduler.turn++) {
        for (int32_t phase = 0; phase < PHASES; phase++) {
            for (int i = 0; i < TASKS; i++) {
                int32_t since = scheduler.turn - tasks[i].turn;
                bool due = since == 0 || (since > 0 && tasks[i].period && since % tasks[i].period == 0);
                if (due && tasks[i].phase == phase) assert_int_equal(scheduler_next(&scheduler), i + 1);
            }
        }
        assert_int_equal(scheduler_next(&scheduler), 0);
    }
    scheduler_free(&scheduler);
}

TEST(an_overdue_task_runs_at_once) {
    Scheduler scheduler = {.turn = 9};
    assert_int_equal(scheduler_next(&scheduler), 0);
    uint32_t ticket = scheduler_add(&scheduler, 3, 0, 0);
    assert_int_equal(scheduler_next(&scheduler), ticket);
    scheduler_free(&scheduler);
}

TEST(tickets_are_never_reused) {
    Scheduler scheduler = {.last_ticket = UINT32_MAX};
    assert_int_equal(scheduler_add(&scheduler, 0, 0, 0), 0);
    assert_int_equal(scheduler_next(&scheduler), 0);
}

TEST(the_heap_gives_keys_in_order) {
    Rng rng = {2};
    Heap heap = {0};
    int held[64] = {0};
    for (int step = 0; step < 20000; step++) {
        if (heap.count == 0 || below(&rng, 100) < (step < 10000 ? 55 : 40)) {
            int key = below(&rng, 64);
            held[key]++;
            assert_true(heap_push(&heap, (HeapKey){key / 8, key % 8}));
            continue;
        }
        int lowest = 0;
        while (!held[lowest]) lowest++;
        held[lowest]--;
        HeapKey key = heap_pop(&heap);
        assert_int_equal(key.major * 8 + key.minor, lowest);
    }
    heap_free(&heap);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tasks_run_by_turn_then_phase_then_ticket),
        cmocka_unit_test(an_overdue_task_runs_at_once),
        cmocka_unit_test(tickets_are_never_reused),
        cmocka_unit_test(the_heap_gives_keys_in_order),
    };
    return cmocka_run_group_tests_name("scheduler", tests, NULL, NULL);
}
