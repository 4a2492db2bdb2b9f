#include "support.h"

#include "core/spread.h"

enum { SOURCES = 5, KEYS = 3 };

// Small whole costs, so that ties and free steps are common.
typedef struct {
    Grid grid;
    Spread spread;
    int32_t sources[SOURCES], offsets[SOURCES], owners[MOST_CELLS], parents[MOST_CELLS];
    uint8_t open[MOST_CELLS];
    uint16_t keys[MOST_CELLS];
    float entry_costs[MOST_CELLS], floors[MOST_CELLS], totals[MOST_CELLS];
    double table[2 * KEYS * KEYS], divisors[SOURCES];
} Case;

static void make_case(Case *c, Rng *rng, bool even) {
    c->grid = random_grid(rng);
    for (int32_t cell = 0; cell < c->grid.count; cell++) {
        c->open[cell] = below(rng, 5) > 0;
        c->keys[cell] = below(rng, KEYS);
        c->entry_costs[cell] = below(rng, 30) ? (float)below(rng, 3) : INFINITY;
        c->floors[cell] = (float)below(rng, 12) - 2;
    }
    for (int i = 0; i < COUNT(c->table); i++) c->table[i] = below(rng, 3);
    for (int i = 0; i < SOURCES; i++) {
        c->sources[i] = below(rng, c->grid.count);
        c->offsets[i] = below(rng, 2) * KEYS * KEYS;
        c->divisors[i] = 1 + below(rng, 3);
    }
    c->spread = (Spread){
        .grid = &c->grid,
        .sources = c->sources,
        .source_count = below(rng, SOURCES + 1),
        .open = below(rng, 2) ? c->open : NULL,
        .step_cost = below(rng, 2) + even,
        .entry_costs = !even && below(rng, 2) ? c->entry_costs : NULL,
        .terms = {{c->table, c->offsets, c->keys, c->keys, KEYS}, {c->table, NULL, NULL, c->keys, 0}},
        .term_count = even ? 0 : below(rng, 3),
        .divisors = !even && below(rng, 2) ? c->divisors : NULL,
        .floors = !even && below(rng, 3) == 0 ? c->floors : NULL,
        .budget = below(rng, 2) ? INFINITY : (double)below(rng, 15),
        .owners = c->owners,
        .parents = c->parents,
        .totals = c->totals,
    };
}

static double model_offer(const Case *c, double total, int32_t source, int32_t from, int32_t to) {
    const Spread *spread = &c->spread;
    double cost = spread->step_cost + (spread->entry_costs ? c->entry_costs[to] : 0);
    if (spread->term_count > 0) cost += c->table[c->offsets[source] + c->keys[from] * KEYS + c->keys[to]];
    if (spread->term_count > 1) cost += c->table[c->keys[to]];
    total += spread->divisors ? cost / c->divisors[source] : cost;
    if (spread->floors) total = fmax(total, c->floors[to]);
    return (spread->open && !c->open[to]) || total > spread->budget ? INFINITY : total;
}

// Dijkstra's algorithm with no queue: settle the cheapest cell, the lower source on a tie, and make offers from it.
static void model_spread(const Case *c, double totals[MOST_CELLS], int32_t owners[MOST_CELLS]) {
    bool settled[MOST_CELLS] = {false}, is_source[MOST_CELLS] = {false};
    for (int32_t cell = 0; cell < MOST_CELLS; cell++) totals[cell] = INFINITY;
    for (int32_t i = 0; i < c->spread.source_count; i++) {
        if (!is_source[c->sources[i]]) owners[c->sources[i]] = i + 1;
        is_source[c->sources[i]] = true;
        totals[c->sources[i]] = 0;
    }
    for (;;) {
        int32_t from = NO_CELL;
        for (int32_t cell = 0; cell < c->grid.count; cell++) {
            if (settled[cell] || !owners[cell]) continue;
            bool tie = from != NO_CELL && totals[cell] == totals[from];
            if (from == NO_CELL || (tie ? owners[cell] < owners[from] : totals[cell] < totals[from])) from = cell;
        }
        if (from == NO_CELL) return;
        settled[from] = true;
        for (int side = 0; side < GRID_SIDES; side++) {
            int32_t to = model_neighbor(&c->grid, from, side);
            if (to == NO_CELL || settled[to] || is_source[to]) continue;
            double offer = model_offer(c, totals[from], owners[from] - 1, from, to);
            if (offer > totals[to] || (offer == totals[to] && owners[from] >= owners[to])) continue;
            totals[to] = offer;
            owners[to] = owners[from];
        }
    }
}

static void assert_chain_leads_to_source(const Case *c, const double *totals, int32_t cell) {
    int32_t owner = c->owners[cell], parent = c->parents[cell];
    if (parent != NO_CELL) {
        assert_int_equal(grid_distance(&c->grid, parent, cell), 1);
        assert_int_equal(c->owners[parent], owner);
        assert_same(model_offer(c, totals[parent], owner - 1, parent, cell), totals[cell]);
    }
    for (int32_t steps = 0; c->parents[cell] != NO_CELL; cell = c->parents[cell]) assert_true(++steps < MOST_CELLS);
    if (owner) assert_int_equal(cell, c->sources[owner - 1]);
}

TEST(spread_matches_the_textbook) {
    static Case c;
    Rng rng = {1};
    for (int round = 0; round < 1500; round++) {
        double totals[MOST_CELLS];
        int32_t owners[MOST_CELLS] = {0};
        make_case(&c, &rng, round % 4 == 0);
        model_spread(&c, totals, owners);
        assert_int_equal(spread_run(&c.spread), SPREAD_DONE);
        for (int32_t cell = 0; cell < c.grid.count; cell++) {
            assert_int_equal(c.owners[cell], owners[cell]);
            assert_same(c.totals[cell], (float)totals[cell]);
            assert_chain_leads_to_source(&c, totals, cell);
        }
    }
}

TEST(negative_and_nan_costs_are_refused) {
    static const float bad[] = {-1, NAN};
    for (int i = 0; i < COUNT(bad); i++) {
        int32_t owners[3], parents[3];
        float totals[3], costs[] = {1, 1, bad[i]};
        Spread spread = {.grid = &(Grid){3, 1, 3, false},
                         .sources = (int32_t[]){0},
                         .source_count = 1,
                         .entry_costs = costs,
                         .budget = INFINITY,
                         .owners = owners,
                         .parents = parents,
                         .totals = totals};
        assert_int_equal(spread_run(&spread), SPREAD_NEGATIVE_COST);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spread_matches_the_textbook),
        cmocka_unit_test(negative_and_nan_costs_are_refused),
    };
    return cmocka_run_group_tests_name("spread", tests, NULL, NULL);
}
