#include "bind/module.h"

#include <math.h>
#include <string.h>

#include "core/spread.h"

// These read a field of the table at `from`, and leave it on the stack so that it stays alive.

static const void *layer_field(lua_State *L, int from, const char *name, LayerType type, int32_t count) {
    if (lua_getfield(L, from, name) == LUA_TNIL) return NULL;
    return bind_check_typed(L, lua_gettop(L), type, count)->data;
}

static double number_field(lua_State *L, int from, const char *name, double otherwise) {
    return lua_getfield(L, from, name) == LUA_TNIL ? otherwise : bind_check_number(L, lua_gettop(L));
}

// Layers hold floats, and costs need doubles. The field is a list of blocks, each a table with keys from 0 to below
// `size`, and they are laid end to end. A missing number is 0.
static const double *blocks_field(lua_State *L, int from, const char *name, int32_t size, int32_t *length) {
    if (lua_getfield(L, from, name) != LUA_TTABLE) return NULL;
    int blocks = lua_gettop(L);
    size_t count = lua_rawlen(L, blocks), total = count * (size_t)size;
    if (total > GRID_MAX_CELLS) luaL_error(L, "a cost has over %d combinations for these sources", GRID_MAX_CELLS);
    double *values = memset(lua_newuserdatauv(L, total * sizeof *values, 0), 0, total * sizeof *values);
    for (size_t block = 0; block < count; block++) {
        if (lua_rawgeti(L, blocks, (lua_Integer)block + 1) != LUA_TTABLE) luaL_error(L, "a block is not a table");
        for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
            int value = lua_gettop(L);
            values[block * (size_t)size + (size_t)bind_check_range(L, value - 1, 0, size - 1)] =
                bind_check_number(L, value);
        }
        lua_pop(L, 1);
    }
    *length = (int32_t)total;
    return values;
}

static int64_t highest_key(const uint16_t *keys, int32_t count) {
    uint16_t highest = 0;
    for (int32_t i = 0; keys && i < count; i++) highest = keys[i] > highest ? keys[i] : highest;
    return highest;
}

static SpreadTerm check_term(lua_State *L, int from, const Spread *spread) {
    luaL_checktype(L, from, LUA_TTABLE);
    int32_t cell_count = spread->grid->count;
    lua_getfield(L, from, "block_size");
    int32_t block_size = bind_check_range(L, lua_gettop(L), 0, GRID_MAX_CELLS), size = 0;
    SpreadTerm term = {0};
    term.table = blocks_field(L, from, "blocks", block_size, &size);
    luaL_argcheck(L, term.table, 4, "a term has no costs");
    term.source_offsets = layer_field(L, from, "source_offsets", LAYER_I32, spread->source_count);
    term.from_keys = layer_field(L, from, "from_keys", LAYER_U16, cell_count);
    term.to_keys = layer_field(L, from, "to_keys", LAYER_U16, cell_count);
    lua_getfield(L, from, "from_stride");
    term.from_stride = bind_check_range(L, lua_gettop(L), 0, UINT16_MAX + 1);
    int64_t reach = highest_key(term.from_keys, cell_count) * term.from_stride + highest_key(term.to_keys, cell_count);
    for (int32_t i = 0; i < spread->source_count; i++) {
        int32_t offset = term.source_offsets ? term.source_offsets[i] : 0;
        if (offset < 0 || offset + reach >= size) luaL_error(L, "a term's keys lie outside its table");
    }
    return term;
}

// spread(grid, sources, options, terms) returns layers of owners, totals and parents.
static int run_spread(lua_State *L) {
    const Grid *grid = bind_check_grid(L, 1);
    CellSpan sources = bind_check_cells(L, 2, grid->count);
    luaL_argcheck(L, sources.cells, 2, "a list is needed");
    luaL_checktype(L, 3, LUA_TTABLE);
    luaL_checktype(L, 4, LUA_TTABLE);
    size_t term_count = lua_rawlen(L, 4);
    if (term_count > SPREAD_MAX_TERMS) return luaL_error(L, "a spread may have at most %d terms", SPREAD_MAX_TERMS);
    luaL_checkstack(L, 9 * SPREAD_MAX_TERMS + LUA_MINSTACK, NULL);

    Spread spread = {.grid = grid, .sources = sources.cells, .source_count = sources.count};
    spread.open = layer_field(L, 3, "open", LAYER_U8, grid->count);
    spread.entry_costs = layer_field(L, 3, "entry_costs", LAYER_F32, grid->count);
    spread.floors = layer_field(L, 3, "floors", LAYER_F32, grid->count);
    spread.step_cost = number_field(L, 3, "step_cost", 0);
    spread.budget = number_field(L, 3, "budget", INFINITY);
    int32_t divisor_count = sources.count;
    spread.divisors = blocks_field(L, 3, "divisors", sources.count, &divisor_count);
    luaL_argcheck(L, divisor_count == sources.count, 3, "the divisors are one block");
    for (; spread.term_count < (int32_t)term_count; spread.term_count++) {
        lua_rawgeti(L, 4, spread.term_count + 1);
        spread.terms[spread.term_count] = check_term(L, lua_gettop(L), &spread);
    }
    spread.owners = bind_new_layer(L, LAYER_I32, grid->count)->data;
    spread.totals = bind_new_layer(L, LAYER_F32, grid->count)->data;
    spread.parents = bind_new_layer(L, LAYER_I32, grid->count)->data;

    SpreadStatus status = spread_run(&spread);
    if (status == SPREAD_NEGATIVE_COST) return luaL_error(L, "a step of the spread costs less than 0");
    return status == SPREAD_DONE ? 3 : bind_out_of_memory(L);
}

// occurring(keys, count) returns an array of the keys that occur, in rising order.
static int occurring(lua_State *L) {
    int32_t count = bind_check_range(L, 2, 0, INT32_MAX), found = 0;
    const uint16_t *keys = bind_check_typed(L, 1, LAYER_U16, count)->data;
    int64_t highest = highest_key(keys, count);
    bool *seen = memset(lua_newuserdatauv(L, (size_t)highest + 1, 0), 0, (size_t)highest + 1);
    for (int32_t i = 0; i < count; i++) seen[keys[i]] = true;
    lua_newtable(L);
    for (int32_t key = 0; key <= highest; key++) {
        if (!seen[key]) continue;
        lua_pushinteger(L, key);
        lua_rawseti(L, -2, ++found);
    }
    return 1;
}

void bind_open_spread(lua_State *L) {
    lua_pushcfunction(L, occurring);
    lua_setfield(L, -2, "occurring");
    lua_pushcfunction(L, run_spread);
    lua_setfield(L, -2, "spread");
}
