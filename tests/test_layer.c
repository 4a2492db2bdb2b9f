#include "support.h"

#include "core/layer.h"

TEST(the_smallest_type_is_chosen) {
    assert_int_equal(layer_type_for(0, 255), LAYER_U8);
    assert_int_equal(layer_type_for(-128, 127), LAYER_I8);
    assert_int_equal(layer_type_for(0, 256), LAYER_U16);
    assert_int_equal(layer_type_for(-1, 128), LAYER_I16);
    assert_int_equal(layer_type_for(-1, 32768), LAYER_I32);
    assert_int_equal(layer_type_for(0, 65536), LAYER_I32);
}

TEST(stores_round_and_stop_at_the_limits) {
    static const double cases[][2] = {{1.49, 1},  {1.5, 2},     {-1.5, -1},     {-1.51, -2},
                                      {3e9, 100}, {-3e9, -100}, {INFINITY, 100}};
    int8_t value = 0;
    Layer layer = {LAYER_I8, 1, -100, 100, &value, NULL};
    for (int i = 0; i < COUNT(cases); i++) {
        layer_set(&layer, 0, cases[i][0]);
        assert_same(layer_get(&layer, 0), cases[i][1]);
    }
    float fraction = 0;
    layer_set(&(Layer){LAYER_F32, 1, -INFINITY, INFINITY, &fraction, NULL}, 0, 1.25);
    assert_same(fraction, 1.25);
}

TEST(fill_and_put_touch_only_their_cells) {
    for (int type = 0; type < LAYER_TYPE_COUNT; type++) {
        for (int32_t count = 0; count < 20; count++) {
            Layer room = {type, 20, 0, 100, calloc(20, 4), NULL}, layer = room,
                  values = {type, 2, 0, 100, calloc(2, 4), NULL};
            layer.count = count;
            layer_fill(&layer, 7);
            for (int32_t i = 0; i < 20; i++) assert_same(layer_get(&room, i), i < count ? 7 : 0);
            layer_fill(&room, 1);
            layer_set(&values, 0, 30);
            layer_set(&values, 1, 40);
            layer_put(&room, (int32_t[]){9, 4}, 2, &values);
            layer_put(&room, NULL, 1, &values);
            for (int32_t i = 0; i < 20; i++) assert_same(layer_get(&room, i), i == 0 || i == 9 ? 30 : i == 4 ? 40 : 1);
            free(room.data);
            free(values.data);
        }
    }
}

TEST(combine_skips_nan_and_cells_outside) {
    static const int32_t cells[] = {0, 0, 1, -1, 3, 2};
    static const float values[] = {3, 9, 250, 1, 1, NAN};
    static const uint8_t expected[][3] = {
        [COMBINE_MAX] = {9, 200, 5}, [COMBINE_MIN] = {3, 5, 5}, [COMBINE_ADD] = {17, 200, 5}};
    for (int how = 0; how < COUNT(expected); how++) {
        uint8_t data[] = {5, 5, 5};
        layer_combine(&(Layer){LAYER_U8, 3, 0, 200, data, NULL}, cells, COUNT(cells), values, how);
        assert_memory_equal(data, expected[how], sizeof data);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_smallest_type_is_chosen),
        cmocka_unit_test(stores_round_and_stop_at_the_limits),
        cmocka_unit_test(fill_and_put_touch_only_their_cells),
        cmocka_unit_test(combine_skips_nan_and_cells_outside),
    };
    return cmocka_run_group_tests_name("layer", tests, NULL, NULL);
}
