// Reductions over the first values of a layer. They run on one thread and in order, so sums never vary.
#include "bind/module.h"

#include "core/cells.h"

// Takes the arguments (layer, count).
static const void *check_values(lua_State *L, LayerType type, int32_t least, int32_t *count) {
    *count = bind_check_range(L, 2, least, INT32_MAX);
    return bind_check_typed(L, 1, type, *count)->data;
}

static int sum(lua_State *L) {
    int32_t count = 0, i = 0;
    const float *values = check_values(L, LAYER_F32, 0, &count);
    double lanes[4] = {0}; // four chains of additions overlap
    for (; i + 4 <= count; i += 4) {
        for (int lane = 0; lane < 4; lane++) lanes[lane] += values[i + lane];
    }
    for (; i < count; i++) lanes[0] += values[i];
    lua_pushnumber(L, (lanes[0] + lanes[1]) + (lanes[2] + lanes[3]));
    return 1;
}

// Returns the first index of the highest value, and that value.
static int highest(lua_State *L) {
    int32_t count = 0, best = 0;
    const float *values = check_values(L, LAYER_F32, 1, &count);
    float top = values[0];
    for (int32_t i = 1; i < count; i++) {
        if (values[i] > top) {
            top = values[i];
            best = i;
        }
    }
    lua_pushinteger(L, best);
    lua_pushnumber(L, top);
    return 2;
}

// at_rank(values, count, rank)
static int at_rank(lua_State *L) {
    int32_t count = 0;
    const float *values = check_values(L, LAYER_F32, 1, &count);
    lua_pushnumber(L, values_at_rank(values, count, bind_check_range(L, 3, 0, count - 1)));
    return 1;
}

// tally(keys, count, values or nil) returns a table from each key that occurs to its sum, an integer if it is whole.
static int tally(lua_State *L) {
    typedef struct {
        double sum;
        bool seen;
    } Bin;
    int32_t count = 0;
    const int32_t *keys = check_values(L, LAYER_I32, 0, &count);
    const float *values = lua_isnoneornil(L, 3) ? NULL : bind_check_typed(L, 3, LAYER_F32, count)->data;
    int32_t low = count ? keys[0] : 0, high = low;
    for (int32_t i = 0; i < count; i++) {
        low = keys[i] < low ? keys[i] : low;
        high = keys[i] > high ? keys[i] : high;
    }
    size_t range = (size_t)((int64_t)high - low + 1);
    if (range > (size_t)2 * GRID_MAX_CELLS + 1) return luaL_error(L, "the keys are too far apart");
    Bin *bins = lua_newuserdatauv(L, range * sizeof *bins, 0);
    for (size_t i = 0; i < range; i++) bins[i] = (Bin){0, false};
    for (int32_t i = 0; i < count;) {
        int32_t key = keys[i];
        double run = 0;
        for (; i < count && keys[i] == key; i++) run += values ? values[i] : 1;
        bins[key - low] = (Bin){bins[key - low].sum + run, true};
    }
    lua_newtable(L);
    for (size_t i = 0; i < range; i++) {
        if (!bins[i].seen) continue;
        lua_pushnumber(L, bins[i].sum);
        int whole = 0;
        lua_Integer integer = lua_tointegerx(L, -1, &whole);
        if (whole) {
            lua_pop(L, 1);
            lua_pushinteger(L, integer);
        }
        lua_rawseti(L, -2, low + (lua_Integer)i);
    }
    return 1;
}

void bind_open_reduce(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"sum", sum}, {"highest", highest}, {"at_rank", at_rank}, {"tally", tally}, {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
}
