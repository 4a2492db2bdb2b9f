#include "support.h"

#include "core/expr.h"

// A grid, some or all of its cells, and three layers to read.
typedef struct {
    Grid grid;
    int32_t list[MOST_CELLS], count;
    const int32_t *cells;
    float data[3][MOST_CELLS], out[MOST_CELLS];
    Layer inputs[3];
} Scene;

static void make_scene(Scene *scene, Rng *rng) {
    scene->grid = random_grid(rng);
    scene->cells = below(rng, 2) ? scene->list : NULL;
    scene->count = scene->cells ? below(rng, MOST_CELLS) : scene->grid.count;
    for (int32_t i = 0; i < scene->count; i++) scene->list[i] = scene->cells ? below(rng, scene->grid.count) : i;
    for (int input = 0; input < 3; input++) {
        LayerType type = below(rng, LAYER_TYPE_COUNT);
        Layer *layer = &scene->inputs[input];
        *layer = (Layer){type, scene->grid.count,  type == LAYER_U8 || type == LAYER_U16 ? 0 : -9,
                         9,    scene->data[input], NULL};
        for (int32_t i = 0; i < layer->count; i++) layer_set(layer, i, (below(rng, 73) - 36) / 4.0);
    }
}

// Runs `step` on the three inputs with both sets of kernels, which must give the same bits. NaN is stored as -infinity.
static void evaluate(Scene *scene, Instruction step, uint64_t seed, uint64_t turn) {
    float portable[MOST_CELLS];
    Layer out = {LAYER_F32, scene->count, -INFINITY, INFINITY, portable, NULL};
    Layer *layers[] = {&scene->inputs[0], &scene->inputs[1], &scene->inputs[2], &out};
    step.result = 3;
    memcpy(step.operands, (int32_t[]){0, 1, 2}, sizeof step.operands);
    Instruction code[] = {{.op = OP_LOAD},
                          {.op = OP_LOAD, .result = 1, .layer = 1},
                          {.op = OP_LOAD, .result = 2, .layer = 2},
                          step,
                          {.op = OP_STORE, .operands = {3}, .layer = 3}};
    ExprRun run = {code, COUNT(code), &scene->grid, layers, 4, scene->cells, scene->count, seed, turn};
    assert_null(expr_validate(&run));
    assert_string_equal(expr_choose_kernels(KERNELS_PORTABLE), "portable");
    expr_run(&run, NULL);
    out.data = scene->out;
    for (KernelSet set = KERNELS_AVX2; set < KERNEL_SETS; set++) {
        expr_choose_kernels(set);
        expr_run(&run, NULL);
        assert_memory_equal(portable, scene->out, scene->count * sizeof *portable);
    }
}

static double model_around(const Scene *scene, const Instruction *step, int32_t centre) {
    double sum = 0, least = INFINITY, most = -INFINITY;
    for (int32_t rows = -step->last; rows <= step->last; rows++) {
        for (int32_t halves = abs(rows) - 2 * step->last; halves <= 2 * step->last - abs(rows); halves += 2) {
            int32_t steps = abs(halves) > abs(rows) ? (abs(halves) + abs(rows)) / 2 : abs(rows);
            int32_t cell = model_move(&scene->grid, centre, halves, rows);
            if (steps < step->first || cell == NO_CELL) continue;
            double value = layer_get(&scene->inputs[step->layer], cell);
            sum += value;
            least = fmin(least, value);
            most = fmax(most, value);
        }
    }
    return step->op == OP_AROUND_SUM ? sum : step->op == OP_AROUND_MIN ? least : most;
}

static bool is_cell(const Scene *scene, double value) {
    return value >= 0 && value < scene->grid.count;
}

// Walks each ring clockwise from its eastern corner.
static int32_t model_spiral(const Grid *grid, int32_t centre, int32_t place) {
    static const int32_t halves[] = {-1, -2, -1, 1, 2, 1}, rows[] = {1, 0, -1, -1, 0, 1};
    int32_t radius = 1, x = 0, y = 0;
    if (place-- == 0) return centre;
    for (; place >= GRID_SIDES * radius; radius++) place -= GRID_SIDES * radius;
    for (int32_t step = 0; step < place; step++) x += halves[step / radius], y += rows[step / radius];
    return model_move(grid, centre, 2 * radius + x, y);
}

static double model(const Scene *scene, const Instruction *step, int32_t cell) {
    const Layer *inputs = scene->inputs, *layer = &inputs[step->layer];
    double a = layer_get(&inputs[0], cell), b = layer_get(&inputs[1], cell), c = layer_get(&inputs[2], cell);
    int32_t row = cell / scene->grid.width, beside = model_neighbor(&scene->grid, cell, (int)fmin(fmax(a, 0), 5));
    switch (step->op) {
    case OP_CONSTANT: return step->value;
    case OP_LOAD: return layer_get(layer, cell);
    case OP_AT: return layer_get(layer, (int32_t)fmin(fmax(a, 0), layer->count - 1));
    case OP_HERE: return cell;
    case OP_ROW: return row;
    case OP_NEIGHBOR: return beside == NO_CELL ? cell : beside;
    case OP_AROUND_SUM:
    case OP_AROUND_MIN:
    case OP_AROUND_MAX: return model_around(scene, step, cell);
    case OP_ADD: return a + b;
    case OP_SUBTRACT: return a - b;
    case OP_MULTIPLY: return a * b;
    case OP_DIVIDE: return a / b;
    case OP_POWER: return pow(a, b);
    case OP_MIN: return fmin(a, b);
    case OP_MAX: return fmax(a, b);
    case OP_LESS: return a < b;
    case OP_AT_MOST: return a <= b;
    case OP_EQUAL: return a == b;
    case OP_UNEQUAL: return a != b;
    case OP_SELECT: return a != 0 ? b : c;
    case OP_ABS: return fabs(a);
    case OP_FLOOR: return floor(a);
    case OP_SQRT: return sqrt(a);
    case OP_EXP: return exp(a);
    case OP_LOG: return log(a);
    case OP_SIN: return sin(a);
    case OP_COS: return cos(a);
    case OP_DISTANCE: return is_cell(scene, a) && is_cell(scene, b) ? grid_distance(&scene->grid, (int)a, (int)b) : -1;
    case OP_SPIRAL: return is_cell(scene, a) && b >= 0 ? model_spiral(&scene->grid, (int)a, (int)b) : NO_CELL;
    default: fail_msg("instruction %d has no model", step->op); return 0;
    }
}

TEST(every_instruction_matches_its_model) {
    static Scene scene;
    Rng rng = {1};
    for (int round = 0; round < 120; round++) {
        make_scene(&scene, &rng);
        for (int op = 0; op < OP_COUNT; op++) {
            if (op == OP_STORE || op == OP_RANDOM || op == OP_NOISE || op == OP_RIDGES || op == OP_NTH_NEIGHBOR)
                continue;
            Instruction step = {.op = op, .layer = below(&rng, 3), .last = below(&rng, 6), .value = 2.5F};
            step.first = below(&rng, step.last + 1);
            evaluate(&scene, step, 0, 0);
            for (int32_t i = 0; i < scene.count; i++) {
                double expected = model(&scene, &step, scene.list[i]);
                if (isnan(expected)) expected = -INFINITY;
                assert_near(scene.out[i], expected, isinf(expected) ? -1 : 1e-7 * fabs(expected));
            }
        }
    }
}

static int32_t count_equal(const float *a, const float *b, int32_t count) {
    int32_t equal = 0;
    for (int32_t i = 0; i < count; i++) equal += a[i] == b[i];
    return equal;
}

TEST(random_and_noise_depend_on_their_keys_and_not_on_the_list) {
    static const int ops[] = {OP_RANDOM, OP_NOISE, OP_RIDGES};
    static Scene scene;
    Rng rng = {2};
    for (int round = 0; round < 60; round++) {
        make_scene(&scene, &rng);
        Scene whole = scene;
        whole.cells = NULL;
        whole.count = scene.grid.count;
        Instruction step = {.op = ops[round % 3], .first = below(&rng, 5), .last = 2 + below(&rng, 15), .value = 0.5F};
        evaluate(&whole, step, 1, 1);
        evaluate(&scene, step, 1, 1);
        for (int32_t i = 0; i < scene.count; i++) {
            assert_same(scene.out[i], whole.out[scene.list[i]]);
            assert_near(scene.out[i], step.op == OP_NOISE ? 0 : 0.5, step.op == OP_NOISE ? 2 : 0.5);
        }
        Scene other = whole;
        evaluate(&other, step, 1, 2);
        assert_int_equal(count_equal(whole.out, other.out, whole.count), step.op == OP_RANDOM ? 0 : whole.count);
        evaluate(&other, step, 2, 1);
        assert_int_equal(count_equal(whole.out, other.out, whole.count), 0);
        step.key = 1;
        evaluate(&other, step, 1, 1);
        assert_int_equal(count_equal(whole.out, other.out, whole.count), 0);
    }
}

TEST(stores_round_stop_at_the_limits_and_report_nan) {
    float values[] = {0.49999997F, 0.5F, 2.5F, -0.5F, -3e9F, INFINITY, 8388609, NAN};
    for (int variant = 0; variant < KERNEL_SETS * LAYER_F32; variant++) {
        LayerType type = variant / KERNEL_SETS;
        float high = type == LAYER_I32 ? 1e7F : 100;
        double expected[] = {0, 1, 3, 0, 0, high, type == LAYER_I32 ? 8388609 : 100, 0};
        int32_t data[COUNT(values)];
        Layer in = {LAYER_F32, COUNT(values), 0, 0, values, NULL}, out = {type, COUNT(values), 0, high, data, NULL};
        Instruction code[] = {{.op = OP_LOAD}, {.op = OP_STORE, .layer = 1}};
        ExprRun run = {code, 2, &(Grid){8, 1, 8, false}, (Layer *[]){&in, &out}, 2, NULL, 7, 0, 0};
        expr_choose_kernels(variant % KERNEL_SETS);
        assert_int_equal(expr_run(&run, NULL), -1);
        run.count = 8;
        assert_int_equal(expr_run(&run, NULL), 1);
        for (int i = 0; i < COUNT(values); i++) assert_same(layer_get(&out, i), expected[i]);
    }
}

TEST(short_tables_of_bytes_are_read_at_every_place) {
    enum { PLACES = 300 };
    Rng rng = {3};
    for (int32_t round = 0; round < 2 * KERNEL_SETS * 260; round++) {
        float places[PLACES], found[PLACES];
        int32_t length = round / (2 * KERNEL_SETS) + 1;
        Layer table = {round % 2 ? LAYER_I8 : LAYER_U8, length, 0, 0, malloc((size_t)length), NULL};
        for (int32_t i = 0; i < length; i++) ((uint8_t *)table.data)[i] = (uint8_t)below(&rng, 256);
        for (int32_t i = 0; i < PLACES; i++) places[i] = i == 7 ? NAN : i == 9 ? INFINITY : (float)i - 20.5F;
        Layer in = {LAYER_F32, PLACES, 0, 0, places, NULL}, out = {LAYER_F32, PLACES, -999, 999, found, NULL};
        Instruction code[] = {
            {.op = OP_LOAD}, {.op = OP_AT, .result = 1, .layer = 1}, {.op = OP_STORE, .operands = {1}, .layer = 2}};
        Grid grid = {PLACES, 1, PLACES, false};
        expr_choose_kernels(round / 2 % KERNEL_SETS);
        expr_run(&(ExprRun){code, 3, &grid, (Layer *[]){&in, &table, &out}, 3, NULL, PLACES, 0, 0}, NULL);
        for (int32_t i = 0; i < PLACES; i++) {
            assert_same(found[i], layer_get(&table, (int32_t)fmin(fmax(places[i], 0), length - 1)));
        }
        free(table.data);
    }
}

TEST(rows_are_right_at_the_end_of_the_largest_maps) {
    for (int32_t width = 1; width < 9000; width += width < 200 ? 1 : 97) {
        int32_t height = GRID_MAX_CELLS / width, count = width * height;
        int32_t cells[] = {count - 1, count - width, count - width - 1}, rows[3];
        Layer out = {LAYER_I32, 3, 0, GRID_MAX_CELLS, rows, NULL};
        Instruction code[] = {{.op = OP_ROW}, {.op = OP_STORE}};
        expr_run(&(ExprRun){code, 2, &(Grid){width, height, count, true}, (Layer *[]){&out}, 1, cells, 3, 0, 0}, NULL);
        assert_memory_equal(rows, ((int32_t[]){height - 1, height - 1, height - 2}), sizeof rows);
    }
}

TEST(threads_change_nothing) {
    enum { WIDTH = 701, HEIGHT = 499, CELLS = WIDTH * HEIGHT };
    static float alone[CELLS], together[CELLS];
    Instruction code[] = {{.op = OP_RANDOM},
                          {.op = OP_ROW, .result = 1},
                          {.op = OP_NOISE, .result = 2, .operands = {0, 1}, .last = 2, .value = 0.5F},
                          {.op = OP_STORE, .operands = {2}}};
    Layer out = {LAYER_F32, CELLS, -9, 9, alone, NULL};
    ExprRun run = {code, COUNT(code), &(Grid){WIDTH, HEIGHT, CELLS, true}, (Layer *[]){&out}, 1, NULL, CELLS, 5, 6};
    expr_run(&run, NULL);
    assert_true(alone[CELLS - 1] != 0);
    out.data = together;
    for (int threads = 2; threads <= 7; threads += 5) {
        Pool *pool = pool_create(threads);
        memset(together, 0, sizeof together);
        expr_run(&run, pool);
        assert_memory_equal(alone, together, sizeof alone);
        pool_destroy(pool);
    }
}

TEST(filter_lists_the_cells_whose_value_is_not_0) {
    Rng rng = {9};
    static Scene scene;
    for (int round = 0; round < 600; round++) {
        make_scene(&scene, &rng);
        int32_t expected[MOST_CELLS], count = 0, *kept = malloc((size_t)scene.count * sizeof *kept + 1);
        float limit = (float)below(&rng, 21) - 10;
        for (int32_t i = 0; i < scene.count; i++) {
            if (layer_get(&scene.inputs[0], scene.list[i]) < limit) expected[count++] = scene.list[i];
        }
        Layer *layers[] = {&scene.inputs[0], &(Layer){LAYER_I32, scene.count, 0, 1, kept, NULL}};
        Instruction code[] = {{.op = OP_LOAD},
                              {.op = OP_LESS, .result = 1, .operands = {0, EXPR_NO_OPERAND}, .value = limit},
                              {.op = OP_STORE, .operands = {1}, .layer = 1}};
        ExprRun run = {code, COUNT(code), &scene.grid, layers, 2, scene.cells, scene.count, 0, 0};
        assert_null(expr_validate(&run));
        expr_choose_kernels(round % KERNEL_SETS);
        assert_int_equal(expr_filter(&run, NULL, kept), count);
        assert_memory_equal(kept, expected, count * sizeof *kept);
        free(kept);
    }
}

TEST(a_filter_of_bytes_lists_the_cells_that_its_model_does) {
    enum { CELLS = 2500, TABLE = 20 };
    Rng rng = {10};
    static uint8_t bytes[2][CELLS], table[TABLE];
    static const float constants[] = {0, 3, 255, 2.5F, -1, 256};
    for (int round = 0; round < 600; round++) {
        int32_t cells = 1 + below(&rng, CELLS), length = 1 + below(&rng, TABLE), op = OP_MIN + below(&rng, 6);
        int32_t expected[CELLS], count = 0, *kept = malloc((size_t)cells * sizeof *kept);
        bool immediate = below(&rng, 2);
        float constant = constants[below(&rng, COUNT(constants))];
        for (int32_t i = 0; i < length; i++) table[i] = (uint8_t)(below(&rng, 6) - 1);
        for (int32_t i = 0; i < cells; i++) {
            bytes[0][i] = (uint8_t)(below(&rng, TABLE + 4) - 2), bytes[1][i] = (uint8_t)(below(&rng, 6) - 1);
            float x = table[bytes[0][i] < length ? bytes[0][i] : length - 1];
            float y = immediate ? constant : (float)bytes[1][i];
            bool results[] = {fminf(x, y) != 0, fmaxf(x, y) != 0, x < y, x <= y, x == y, x != y};
            if (results[op - OP_MIN]) expected[count++] = i;
        }
        Layer *layers[] = {
            &(Layer){LAYER_U8, cells, 0, 255, bytes[0], NULL}, &(Layer){LAYER_U8, cells, 0, 255, bytes[1], NULL},
            &(Layer){LAYER_U8, length, 0, 255, table, NULL}, &(Layer){LAYER_I32, cells, 0, 1, kept, NULL}};
        Instruction code[] = {
            {.op = OP_LOAD},
            {.op = OP_AT, .result = 1, .layer = 2},
            {.op = OP_LOAD, .layer = 1},
            {.op = op, .result = 2, .operands = {1, immediate ? EXPR_NO_OPERAND : 0}, .value = constant},
            {.op = OP_STORE, .operands = {2}, .layer = 3}};
        ExprRun run = {code, COUNT(code), &(Grid){cells, 1, cells, false}, layers, 4, NULL, cells, 0, 0};
        assert_null(expr_validate(&run));
        expr_choose_kernels(round % KERNEL_SETS);
        assert_int_equal(expr_filter(&run, NULL, kept), count);
        assert_memory_equal(kept, expected, count * sizeof *kept);
        free(kept);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_instruction_matches_its_model),
        cmocka_unit_test(random_and_noise_depend_on_their_keys_and_not_on_the_list),
        cmocka_unit_test(stores_round_stop_at_the_limits_and_report_nan),
        cmocka_unit_test(short_tables_of_bytes_are_read_at_every_place),
        cmocka_unit_test(rows_are_right_at_the_end_of_the_largest_maps),
        cmocka_unit_test(a_filter_of_bytes_lists_the_cells_that_its_model_does),
        cmocka_unit_test(filter_lists_the_cells_whose_value_is_not_0),
        cmocka_unit_test(threads_change_nothing),
    };
    return cmocka_run_group_tests_name("expr", tests, NULL, NULL);
}
