// The methods of cell lists that read an expression's values. They run on one thread and in order, so sums never vary.
#include "bind/world.h"

#include <math.h>
#include <string.h>

#include "core/cells.h"

enum { LIST = 1, EXPR };

static Layer values_of(lua_State *L, Place place, LayerType type) {
    as_operand(L, EXPR);
    scratch_begin(L);
    return evaluate_values(L, place, EXPR, type);
}

// As an integer, if it is whole and should be.
static void push_number(lua_State *L, double value, bool whole) {
    bool fits = whole && value == floor(value) && fabs(value) < 0x1p63;
    fits ? lua_pushinteger(L, (lua_Integer)value) : lua_pushnumber(L, value);
}

static int push_result(lua_State *L, double value) {
    push_number(L, value, to_node(L, EXPR)->range.whole);
    return 1;
}

static double total_of(lua_State *L, Place place) {
    Layer layer = values_of(L, place, LAYER_F32);
    const float *values = layer.data;
    double lanes[4] = {0}; // four chains of additions overlap
    int32_t i = 0;
    for (; i + 4 <= layer.count; i += 4) {
        for (int lane = 0; lane < 4; lane++) lanes[lane] += values[i + lane];
    }
    for (; i < layer.count; i++) lanes[0] += values[i];
    return (lanes[0] + lanes[1]) + (lanes[2] + lanes[3]);
}

static int sum(lua_State *L) {
    return push_result(L, total_of(L, check_list_call(L, EXPR)));
}

static int mean(lua_State *L) {
    Place place = check_list_call(L, EXPR);
    place.span.count ? lua_pushnumber(L, total_of(L, place) / place.span.count) : lua_pushnil(L);
    return 1;
}

// Pushes the first cell with the highest value, or the lowest if `sign` is -1, and that value.
static int extreme(lua_State *L, float sign) {
    Place place = check_list_call(L, EXPR);
    if (place.span.count == 0) return lua_pushnil(L), lua_pushnil(L), 2;
    const float *values = values_of(L, place, LAYER_F32).data;
    int32_t best = 0;
    float top = sign * values[0];
    for (int32_t i = 1; i < place.span.count; i++) {
        if (sign * values[i] > top) top = sign * values[i], best = i;
    }
    lua_pushinteger(L, place.span.cells ? place.span.cells[best] : best);
    return 1 + push_result(L, sign > 0 ? top : 0.0 - top);
}

static int best(lua_State *L) {
    return extreme(L, 1);
}

static int highest(lua_State *L) {
    return extreme(L, 1) - 1;
}

static int lowest(lua_State *L) {
    return extreme(L, -1) - 1;
}

// quantile(expr, shares...)
static int quantile(lua_State *L) {
    int last = EXPR;
    while (last < lua_gettop(L) && !lua_isnil(L, last + 1)) last++;
    Place place = check_list_call(L, last);
    if (place.span.count == 0) return lua_pushnil(L), 1;
    Layer values = values_of(L, place, LAYER_F32);
    luaL_checkstack(L, last, NULL);
    for (int share = EXPR + 1; share <= last; share++) {
        double rank = floor(fmax(0, fmin(bind_check_number(L, share) * values.count, values.count - 1)));
        push_result(L, values_at_rank(values.data, values.count, (int32_t)rank));
    }
    return last - EXPR;
}

static int list_values(lua_State *L) {
    Place place = check_list_call(L, EXPR);
    const Node *node = as_operand(L, EXPR);
    Layer values = values_of(L, place, node_storage(node));
    push_values(L, EXPR);
    int meanings = lua_gettop(L);
    lua_createtable(L, values.count, 0);
    for (int32_t i = 0; i < values.count; i++) {
        push_decoded(L, node, meanings, layer_get(&values, i), values.type == LAYER_F32);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

typedef struct {
    int32_t low;
    size_t count;
} KeyRange;

static KeyRange range_of_keys(const int32_t *keys, int32_t count) {
    int32_t low = count ? keys[0] : 0, high = low;
    for (int32_t i = 0; i < count; i++) {
        low = keys[i] < low ? keys[i] : low;
        high = keys[i] > high ? keys[i] : high;
    }
    return (KeyRange){low, (size_t)((int64_t)high - low + 1)};
}

// Pushes the names of the key's numbers, or nil, and then a table for the results.
static void push_result_table(lua_State *L) {
    lua_pushnil(L);
    if (to_node(L, EXPR)->range.sort == SORT_NAME) {
        lua_getiuservalue(L, EXPR, NODE_DOMAIN);
        lua_getfield(L, -1, "names");
        lua_replace(L, -3);
        lua_pop(L, 1);
    }
    lua_newtable(L);
}

// Takes the value on top, above what push_result_table pushed.
static void set_by_key(lua_State *L, lua_Integer key) {
    if (!lua_istable(L, -3)) {
        lua_rawseti(L, -2, key);
        return;
    }
    if (lua_rawgeti(L, -3, key) == LUA_TNIL) lua_pop(L, 1), lua_pushliteral(L, "none");
    lua_insert(L, -2);
    lua_rawset(L, -3);
}

// tally(key [, value]) returns a table from each key that occurs to its sum.
static int tally(lua_State *L) {
    enum { VALUE = EXPR + 1 };
    typedef struct {
        double sum;
        bool seen;
    } Bin;
    Place place = check_list_call(L, VALUE);
    bool weighted = lua_toboolean(L, VALUE);
    as_operand(L, EXPR);
    weighted ? (void)as_operand(L, VALUE), (void)push_applied(L, OP_PAIR, EXPR, VALUE, 0) : lua_pushvalue(L, EXPR);
    Plan *plan = plan_of(L, place.space_at, lua_gettop(L));
    if (plan->output_count != 1 + weighted) luaL_error(L, "the wrong number of outputs");
    int32_t count = place.span.count;
    scratch_begin(L);
    Layer key_layer = scratch_layer(L, LAYER_I32, count), weights = scratch_layer(L, LAYER_F32, weighted ? count : 0);
    evaluate_run(L, place, plan, (Layer *[]){&key_layer, &weights});
    const int32_t *keys = key_layer.data;
    const float *values = weights.data;
    KeyRange range = range_of_keys(keys, count);
    Bin *bins = scratch_take(L, range.count * sizeof *bins);
    for (size_t i = 0; i < range.count; i++) bins[i] = (Bin){0, false};
    for (int32_t i = 0; i < count;) {
        int32_t key = keys[i], first = i;
        double run = 0;
        for (; weighted && i < count && keys[i] == key; i++) run += values[i];
        if (!weighted) i = values_run_end(keys, first, count), run = i - first;
        bins[key - range.low] = (Bin){bins[key - range.low].sum + run, true};
    }
    push_result_table(L);
    for (size_t i = 0; i < range.count; i++) {
        if (!bins[i].seen) continue;
        push_number(L, bins[i].sum, true);
        set_by_key(L, range.low + (lua_Integer)i);
    }
    return 1;
}

// group(key) returns a table from each key that occurs to the list of its cells, in their order.
static int group(lua_State *L) {
    enum { MAX_KEY_RANGE = 1 << 20 };
    typedef struct {
        int32_t count, *next;
    } Bin;
    Place place = check_list_call(L, EXPR);
    CellSpan span = place.span;
    const int32_t *keys = values_of(L, place, LAYER_I32).data;
    KeyRange range = range_of_keys(keys, span.count);
    if (range.count > MAX_KEY_RANGE) return luaL_error(L, "the keys are more than %d apart", MAX_KEY_RANGE);
    Bin *bins = memset(scratch_take(L, range.count * sizeof *bins), 0, range.count * sizeof *bins);
    for (int32_t first = 0, end = 0; first < span.count; first = end) {
        end = values_run_end(keys, first, span.count);
        bins[keys[first] - range.low].count += end - first;
    }
    // Two numbers may both be called "none", so the lists are also kept here until they are filled.
    lua_newtable(L);
    push_result_table(L);
    for (size_t i = 0; i < range.count; i++) {
        if (!bins[i].count) continue;
        bins[i].next = push_new_list(L, place.space_at, bins[i].count);
        lua_pushvalue(L, -1);
        lua_rawseti(L, -5, (lua_Integer)lua_rawlen(L, -5) + 1);
        set_by_key(L, range.low + (lua_Integer)i);
    }
    for (int32_t i = 0; i < span.count;) {
        int32_t key = keys[i], *next = bins[key - range.low].next;
        for (; i < span.count && keys[i] == key; i++) *next++ = span.cells ? span.cells[i] : i;
        bins[key - range.low].next = next;
    }
    return 1;
}

void open_list_values(lua_State *L, int methods) {
    static const luaL_Reg named[] = {
        {"sum", sum},           {"mean", mean},          {"best", best},   {"max", highest}, {"min", lowest},
        {"quantile", quantile}, {"values", list_values}, {"tally", tally}, {"group", group}, {NULL, NULL}};
    set_shared_functions(L, methods, named);
}
