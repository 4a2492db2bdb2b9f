// The library as a program meets it. Run from the top of the checkout.
#include "support.h"

#include <fenv.h>
#include <pthread.h>
#include <signal.h>

#include "library/wgsim.h"

#define OPEN(...) wgsim_open(COUNT(((const char *[]){__VA_ARGS__})), (const char *[]){__VA_ARGS__})
#define assert_says(world, words) assert_non_null(strstr(wgsim_error(world), words))

// Rules that are quick to load, with a pass long enough to be shared among threads.
#define RULES "tests/library/ripples.lua", "--rules", "tests/library/ripples.lua"

enum { WIDTH = 300, HEIGHT = 200, HEXES = WIDTH * HEIGHT, THREADS = 4 };

typedef struct {
    const char *threads;
    int failed;
    float values[HEXES];
} Run;

static void *run_world(void *argument) {
    Run *run = argument;
    wgsim_world *world = OPEN(RULES, "--seed", "1", "--size", "300x200", "--threads", run->threads);
    run->failed = wgsim_step(world, 20) || wgsim_read_layer(world, "level", run->values, HEXES);
    wgsim_close(world);
    return NULL;
}

TEST(worlds_on_several_threads_are_as_one_alone) {
    static Run alone = {.threads = "1"}, runs[THREADS];
    pthread_t threads[THREADS];
    run_world(&alone);
    assert_true(!alone.failed && alone.values[0] != alone.values[HEXES / 2]);
    for (int i = 0; i < THREADS; i++) {
        runs[i].threads = "3";
        assert_int_equal(pthread_create(&threads[i], NULL, run_world, &runs[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
    for (int i = 0; i < THREADS; i++) assert_memory_equal(runs[i].values, alone.values, sizeof alone.values);
}

TEST(rounding_and_signals_are_left_to_the_program) {
    static Run plain = {.threads = "1"}, rounded = {.threads = "2"};
    struct sigaction before[SIGSYS] = {0}, after;
    for (int number = 1; number < SIGSYS; number++) sigaction(number, NULL, &before[number]);
    run_world(&plain);
    fesetround(FE_UPWARD);
    run_world(&rounded);
    assert_int_equal(fegetround(), FE_UPWARD);
    fesetround(FE_TONEAREST);
    assert_memory_equal(plain.values, rounded.values, sizeof plain.values);
    for (int number = 1; number < SIGSYS; number++) {
        assert_true(sigaction(number, NULL, &after) || after.sa_handler == before[number].sa_handler);
    }
}

// LeakSanitizer is the judge of this one.
TEST(a_hundred_worlds_open_and_close) {
    for (int i = 0; i < 100; i++) {
        wgsim_world *world = OPEN(RULES, "--size", i % 10 ? "8x8" : "no size");
        assert_int_equal(wgsim_step(world, 1), i % 10 ? 0 : -1);
        wgsim_close(world);
    }
}

TEST(a_null_or_failed_world_refuses_everything) {
    const char *nothing[] = {NULL};
    wgsim_world *worlds[] = {NULL,
                             wgsim_open(0, nothing),
                             wgsim_open(-1, nothing),
                             wgsim_open(1, NULL),
                             wgsim_open(1, nothing),
                             wgsim_open(INT32_MAX, nothing),
                             OPEN("--help"),
                             OPEN("standard", "--no-such-option"),
                             OPEN("resume", "no such save"),
                             OPEN("no such script")};
    int count = (int)(sizeof worlds / sizeof(wgsim_world *));
    for (int i = 0; i < count; i++) {
        wgsim_world *world = worlds[i];
        float value = 0;
        assert_true(wgsim_step(world, 1) && wgsim_read_layer(world, "level", &value, 1) && wgsim_export(world, 0, "x"));
        assert_false(wgsim_legend(world, "a") || wgsim_list(world, "a") || wgsim_eval(world, "1") ||
                     wgsim_events(world) || wgsim_messages(world));
        assert_int_equal(wgsim_width(world) + wgsim_height(world) + wgsim_turn(world), -3);
        assert_says(world, i == count - 1 ? "cannot find the script" : "wgsim: ");
        wgsim_close(world);
    }
}

TEST(wrong_arguments_harm_nothing) {
    wgsim_world *world = OPEN(RULES, "--size", "3x2");
    float values[7] = {-5, -5, -5, -5, -5, -5, -5};
    static char long_text[(1 << 20) + 2];
    memset(long_text, ' ', sizeof long_text - 1);
    static const size_t counts[] = {0, 5, 7, SIZE_MAX};
    for (int i = 0; i < COUNT(counts); i++) {
        assert_true(wgsim_read_layer(world, "level", values, counts[i]));
        assert_says(world, "must be 6");
    }
    assert_true(wgsim_read_layer(world, "levl", values, 6));
    assert_says(world, "\"level\"");
    assert_true(wgsim_read_layer(world, NULL, values, 6) && wgsim_read_layer(world, "level", NULL, 6));
    assert_true(wgsim_step(world, -1) && wgsim_step(world, INT32_MAX) && wgsim_export(world, "json", NULL));
    assert_false(wgsim_list(world, "level") || wgsim_eval(world, NULL) || wgsim_eval(world, long_text));
    assert_null(wgsim_eval(world, "local a = 1\nreturn world.nothing"));
    assert_says(world, "eval:2:");
    assert_same(values[0], -5);
    assert_int_equal(wgsim_step(world, 2) || wgsim_read_layer(world, "level", values, 6), 0);
    assert_null(wgsim_error(world));
    assert_same(values[6], -5);
    assert_int_equal(100 * wgsim_width(world) + 10 * wgsim_height(world) + wgsim_turn(world), 322);
    wgsim_close(world);
}

TEST(texts_are_json) {
    wgsim_world *world = OPEN(RULES, "--size", "3x2");
    float tides[6];
    assert_string_equal(wgsim_legend(world, "tide"), "[\"low\",\"high\"]");
    assert_string_equal(wgsim_legend(world, "level"), "null");
    assert_string_equal(wgsim_eval(world, "world.tide[4] = 'high'; world.buoys:add { cell = 4 }; print('hi')"), "null");
    assert_int_equal(wgsim_read_layer(world, "tide", tides, 6), 0);
    assert_memory_equal(tides, ((float[]){0, 0, 0, 0, 1, 0}), sizeof tides);
    assert_string_equal(wgsim_list(world, "buoys"), "[{\"cell\":4,\"id\":1}]");
    assert_string_equal(wgsim_eval(world, wgsim_eval(world, "world.cell_count + 1")), "7");
    assert_string_equal(wgsim_events(world), "[]"); // these rules have no chronicle
    assert_string_equal(wgsim_messages(world), "hi\n");
    assert_string_equal(wgsim_messages(world), "");
    wgsim_close(world);
}

TEST(events_are_given_once) {
    wgsim_world *world = OPEN("standard", "--seed", "1", "--size", "duel");
    char *all = strdup(wgsim_list(world, "events"));
    assert_non_null(strstr(all, "\"empire_founded\""));
    assert_string_equal(wgsim_events(world), all);
    free(all);
    assert_string_equal(wgsim_events(world), "[]");
    const char *war = "local war, why = world:declare_war(1, 2); return why or war.id";
    assert_string_equal(wgsim_eval(world, war), "1");
    assert_string_equal(wgsim_eval(world, war), "\"they are at war already\"");
    assert_string_equal(wgsim_eval(world, "world:annex(1, 2)"), "true");
    const char *news = wgsim_events(world);
    assert_true(strstr(news, "\"empire_fell\"") && !strstr(news, "\"empire_founded\""));
    assert_string_equal(wgsim_events(world), "[]");
    wgsim_close(world);
}

TEST(limits_belong_to_one_world) {
    wgsim_world *tight = OPEN(RULES, "--size", "3x2", "--time-limit", "0.1", "--memory-limit", "16M");
    wgsim_world *roomy = OPEN(RULES, "--size", "3x2");
    assert_null(wgsim_eval(tight, "while true do pcall(function() while true do end end) end"));
    assert_says(tight, "still running");
    assert_null(wgsim_eval(tight, "#('12345678'):rep(4000000)"));
    assert_says(tight, "out of memory");
    assert_string_equal(wgsim_eval(roomy, "#('12345678'):rep(4000000)"), "32000000");
    assert_int_equal(wgsim_step(tight, 1), 0);
    wgsim_close(tight);
    wgsim_close(roomy);
}

TEST(a_world_whose_turn_failed_can_only_be_read) {
    wgsim_world *world = OPEN(RULES, "--size", "3x2", "--time-limit", "0.1");
    assert_non_null(wgsim_eval(world, "world.state.stuck = true"));
    assert_true(wgsim_step(world, 1));
    assert_says(world, "ripples.lua:");
    assert_string_equal(wgsim_eval(world, "world.state.stuck = nil; return world.turn"), "1");
    assert_true(wgsim_step(world, 1));
    assert_says(world, "cannot go on");
    wgsim_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(worlds_on_several_threads_are_as_one_alone),
        cmocka_unit_test(rounding_and_signals_are_left_to_the_program),
        cmocka_unit_test(a_hundred_worlds_open_and_close),
        cmocka_unit_test(a_null_or_failed_world_refuses_everything),
        cmocka_unit_test(wrong_arguments_harm_nothing),
        cmocka_unit_test(texts_are_json),
        cmocka_unit_test(events_are_given_once),
        cmocka_unit_test(limits_belong_to_one_world),
        cmocka_unit_test(a_world_whose_turn_failed_can_only_be_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
