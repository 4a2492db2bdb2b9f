#include "support.h"

#include <stdatomic.h>
#include <time.h>

#include "core/pool.h"
#include "platform/threads.h"

static void count_visit(void *context, int32_t index) {
    ((int *)context)[index]++;
}

TEST(every_task_runs_once) {
    static const int thread_counts[] = {1, 2, 7, THREADS_MAX + 50};
    for (int i = 0; i <= COUNT(thread_counts); i++) {
        Pool *pool = i < COUNT(thread_counts) ? pool_create(thread_counts[i]) : NULL;
        for (int32_t job = 0; job < 150; job++) {
            int visits[50] = {0};
            pool_run(pool, count_visit, visits, job % 50);
            for (int32_t task = 0; task < 50; task++) assert_int_equal(visits[task], task < job % 50);
        }
        pool_destroy(pool);
    }
}

typedef struct {
    atomic_int arrived, met;
} Meeting;

static void wait_for_the_others(void *context, int32_t index) {
    (void)index;
    Meeting *meeting = context;
    meeting->arrived++;
    for (int tries = 0; tries < 60000 && meeting->arrived < 3; tries++) nanosleep(&(struct timespec){0, 1000000}, NULL);
    if (meeting->arrived == 3) meeting->met++;
}

TEST(tasks_run_side_by_side) {
    Pool *pool = pool_create(3);
    Meeting meeting = {0, 0};
    pool_run(pool, wait_for_the_others, &meeting, 3);
    assert_int_equal(meeting.met, 3);
    pool_destroy(pool);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_task_runs_once),
        cmocka_unit_test(tasks_run_side_by_side),
    };
    return cmocka_run_group_tests_name("pool", tests, NULL, NULL);
}
