#include "support.h"

#include "core/expr.h"

static int32_t data[3][12];
static Grid grid = {4, 3, 12, true};
static Layer whole = {LAYER_I32, 12, 0, 11, data[0], NULL}, shorter = {LAYER_I32, 11, 0, 11, data[1], NULL},
             empty = {LAYER_I32, 0, 0, 11, data[2], NULL};
static Layer *const layers[] = {&whole, &shorter, &empty};

// Register 0 has been written when `step` runs.
static const char *problem_with(Instruction step, const int32_t *cells, int32_t count) {
    Instruction code[] = {{.op = OP_CONSTANT}, step};
    const char *problem = expr_validate(&(ExprRun){code, 2, &grid, layers, 3, cells, count, 0, 0});
    return problem ? problem : "none";
}

TEST(each_fault_is_named) {
    static const struct {
        Instruction step;
        const char *problem;
    } cases[] = {
        {{.op = OP_ADD, .result = EXPR_REGISTERS - 1}, "none"},
        {{.op = OP_COUNT}, "no such instruction"},
        {{.op = -1}, "no such instruction"},
        {{.op = OP_HERE, .result = EXPR_REGISTERS}, "no such register"},
        {{.op = OP_HERE, .operands = {0, 0, -2}}, "no such register"},
        {{.op = OP_ADD, .result = 1, .operands = {0, 2}}, "a register is read before it is written"},
        {{.op = OP_ABS}, "a result overwrites its operand"},
        {{.op = OP_LOAD, .layer = 3}, "no such layer"},
        {{.op = OP_LOAD, .layer = -1}, "no such layer"},
        {{.op = OP_LOAD, .layer = 1}, "a layer has the wrong length"},
        {{.op = OP_AT, .result = 1, .layer = 1}, "none"},
        {{.op = OP_AT, .result = 1, .layer = 2}, "a layer has the wrong length"},
        {{.op = OP_STORE}, "none"},
        {{.op = OP_STORE, .layer = 1}, "no room for the result"},
        {{.op = OP_AROUND_SUM, .last = EXPR_MAX_RADIUS}, "none"},
        {{.op = OP_AROUND_SUM, .last = EXPR_MAX_RADIUS + 1}, "bad radius"},
        {{.op = OP_AROUND_MIN, .first = 2, .last = 1}, "bad radius"},
        {{.op = OP_AROUND_MAX, .layer = 1}, "a layer has the wrong length"},
        {{.op = OP_NOISE, .result = 1, .last = EXPR_MAX_OCTAVES}, "none"},
        {{.op = OP_NOISE, .result = 1}, "bad noise options"},
        {{.op = OP_RIDGES, .result = 1, .first = -1, .last = 1}, "bad noise options"},
    };
    for (int i = 0; i < COUNT(cases); i++) assert_string_equal(problem_with(cases[i].step, NULL, 12), cases[i].problem);
}

TEST(the_cells_must_fit_and_stay_unchanged) {
    Instruction store = {.op = OP_STORE};
    assert_string_equal(problem_with(store, NULL, 13), "more cells than the grid has");
    assert_string_equal(problem_with(store, data[1], 11), "none");
    assert_string_equal(problem_with(store, data[0], 12), "the result overwrites the cells");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fault_is_named),
        cmocka_unit_test(the_cells_must_fit_and_stay_unchanged),
    };
    return cmocka_run_group_tests_name("expr_validate", tests, NULL, NULL);
}
