#include "support.h"

#include "core/changes.h"
#include "core/compare.h"
#include "core/expr.h"

// More layers than one can have partners.
enum { LAYERS = MARK_PARTNERS + 3, MOST_WRITES = 300, VALUES = 3 };

typedef struct {
    Rng rng;
    Grid grid;
    Pool *pool;
    Layer layers[LAYERS];
    int32_t *found;
} Scene;

// Writes a few cells, in one of the ways that there are.
static void write_some(Scene *scene, Layer *layer) {
    Rng *rng = &scene->rng;
    int32_t cells[MOST_WRITES], count = 1 + below(rng, below(rng, 4) ? 3 : MOST_WRITES), written = 0;
    float numbers[MOST_WRITES], value = (float)below(rng, VALUES);
    for (int32_t i = 0; i < count; i++) cells[i] = below(rng, layer->count), numbers[i] = value;
    Layer *other = &scene->layers[below(rng, LAYERS)];
    Instruction code[] = {{.op = OP_LOAD}, {.op = OP_STORE, .layer = 1}};
    ExprRun run = {code, 2, &scene->grid, (Layer *[]){other, layer}, 2, NULL, layer->count, 0, 0};
    uint8_t bytes[CHANGES_MAX_RUN_BYTES];
    switch (below(rng, 9)) {
    case 0: layer_set(layer, cells[0], value); break;
    case 1: layer_combine(layer, cells, count, numbers, below(rng, 3)); break;
    case 2: layer_put(layer, below(rng, 4) ? cells : NULL, count < layer->count ? count : layer->count, other); break;
    case 3: layer_copy(layer, other, cells, count); break;
    case 4: layer_fill(layer, below(rng, 2) ? 0 : value); break;
    case 5: expr_run(&run, scene->pool); break;
    case 6: changes_apply(layer, bytes, (size_t)(changes_write(other, cells, 1, &written, bytes) - bytes)); break;
    default:
        code[0] = (Instruction){.op = OP_CONSTANT, .value = value};
        run.cells = cells, run.count = count;
        expr_scatter(&run, NULL);
    }
}

static void compare_some(Scene *scene, Layer *layer, int which) {
    const Layer *other = &scene->layers[which];
    Rng *rng = &scene->rng;
    bool copies = below(rng, 4) == 0 && layer != other;
    Comparison how = {layer, copies || below(rng, 3) ? other : NULL, below(rng, 2), !copies && below(rng, 5) == 0};
    int32_t count = 0, *expected = malloc((size_t)layer->count * sizeof *expected);
    for (int32_t cell = 0; cell < layer->count; cell++) {
        bool equal = layer_get(layer, cell) == (how.other ? layer_get(other, cell) : how.value);
        if (equal == how.equal) expected[count++] = cell;
    }
    assert_int_equal(copies ? compare_and_copy(layer, other, scene->pool, scene->found)
                            : compare_layers(&how, scene->pool, scene->found),
                     count);
    assert_memory_equal(scene->found, expected, count * sizeof *expected);
    if (copies) assert_memory_equal(layer->data, other->data, layer->count * layer_type_size(layer->type));
    free(expected);
}

static void play(Scene *scene, LayerType type, int32_t count, int steps) {
    Rng *rng = &scene->rng;
    scene->grid = (Grid){count, 1, count, false};
    scene->found = malloc((size_t)count * sizeof *scene->found);
    for (int i = 0; i < LAYERS; i++) {
        Marks *marks = i == 2 ? NULL : malloc(marks_size(count));
        marks_forget(marks);
        scene->layers[i] = (Layer){type, count, 0, VALUES, calloc((size_t)count, layer_type_size(type)), marks};
    }
    for (int step = 0; step < steps; step++) {
        Layer *layer = &scene->layers[below(rng, 2)];
        if (below(rng, 2)) write_some(scene, &scene->layers[below(rng, below(rng, 4) ? 3 : LAYERS)]);
        compare_some(scene, layer, below(rng, below(rng, 4) ? 2 : LAYERS));
    }
    for (int i = 0; i < LAYERS; i++) free(scene->layers[i].data), free(scene->layers[i].marks);
    free(scene->found);
}

TEST(comparisons_find_whatever_was_written) {
    Scene scene = {.rng = {1}};
    for (int round = 0; round < 120; round++) {
        int32_t count = round % 5 ? 1 + below(&scene.rng, 1500) : MARK_CELLS * (1 + below(&scene.rng, 20));
        expr_choose_kernels(below(&scene.rng, KERNEL_SETS));
        play(&scene, round % LAYER_TYPE_COUNT, count, 300);
    }
}

TEST(threads_change_nothing) {
    Scene scene = {.rng = {2}, .pool = pool_create(3)};
    play(&scene, LAYER_U8, 200003, 100);
    play(&scene, LAYER_F32, 140000, 100);
    pool_destroy(scene.pool);
}

TEST(only_blocks_whose_values_changed_are_read_again) {
    enum { CELLS = 4 * MARK_CELLS };
    uint8_t data[CELLS] = {0};
    int32_t found[CELLS], cells[] = {1, MARK_CELLS};
    Layer layer = {LAYER_U8, CELLS, 0, 9, data, calloc(1, marks_size(CELLS))};
    assert_int_equal(compare_layers(&(Comparison){.layer = &layer}, NULL, found), 0);
    data[0] = 1; // unmarked, so that finding it shows that its block was read
    Instruction code[] = {{.op = OP_HERE},
                          {.op = OP_UNEQUAL, .result = 1, .operands = {0, EXPR_NO_OPERAND}, .value = 1},
                          {.op = OP_STORE, .operands = {1}}};
    expr_scatter(&(ExprRun){code, 3, &(Grid){CELLS, 1, CELLS, false}, (Layer *[]){&layer}, 1, cells, 2, 0, 0}, NULL);
    assert_int_equal(compare_layers(&(Comparison){.layer = &layer}, NULL, found), 1);
    assert_int_equal(found[0], MARK_CELLS);
    free(layer.marks);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(comparisons_find_whatever_was_written),
        cmocka_unit_test(threads_change_nothing),
        cmocka_unit_test(only_blocks_whose_values_changed_are_read_again),
    };
    return cmocka_run_group_tests_name("compare", tests, NULL, NULL);
}
