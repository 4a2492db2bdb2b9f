// Lists of cells. Each function takes a list or nil, then the grid's cell count, and returns a new list.
#include "bind/module.h"

#include <string.h>

#include "core/cells.h"
#include "core/compare.h"

enum { MAX_LIST = 8 * GRID_MAX_CELLS };

static CellSpan check_list(lua_State *L) {
    int32_t limit = bind_check_range(L, 2, 1, GRID_MAX_CELLS);
    if (lua_isnil(L, 1)) return (CellSpan){NULL, limit};
    const Layer *list = bind_check_typed(L, 1, LAYER_I32, 0);
    return (CellSpan){list->data, list->count};
}

static int32_t *push_copy(lua_State *L, const int32_t *cells, int32_t start, int32_t count) {
    int32_t *copy = bind_new_layer(L, LAYER_I32, count)->data;
    if (cells) {
        memcpy(copy, cells + start, (size_t)count * sizeof *copy);
    } else {
        for (int32_t i = 0; i < count; i++) copy[i] = start + i;
    }
    return copy;
}

static int32_t *room_for(lua_State *L, int32_t count) {
    return bind_work_space(L, (size_t)count * sizeof(int32_t));
}

// compare(layer, layer or number, equal) lists the cells where they are equal, or else where they differ.
static int compare(lua_State *L) {
    BoundLayer *first = bind_read_layer(L, 1), *second = lua_type(L, 2) == LUA_TNUMBER ? NULL : bind_read_layer(L, 2);
    Comparison how = {.layer = &first->layer, .equal = lua_toboolean(L, 3)};
    if (second) {
        how.other = &second->layer;
        luaL_argcheck(L, how.other->type == how.layer->type && how.other->count == how.layer->count, 2, "unfit layer");
    } else {
        how.value = bind_check_number(L, 2);
    }
    int32_t *found = room_for(L, how.layer->count);
    return bind_return_list(L, found, compare_layers(&how, bind_pool(L), found));
}

// expand(cells, grid)
static int expand(lua_State *L) {
    const Grid *grid = bind_check_grid(L, 2);
    CellSpan span = bind_check_cells(L, 1, grid->count);
    int32_t *found = room_for(L, grid->count);
    return bind_return_list(L, found, cells_expand(grid, span.cells, span.count, found));
}

// within(cells, grid, nearest, farthest)
static int within(lua_State *L) {
    const Grid *grid = bind_check_grid(L, 2);
    CellSpan span = bind_check_cells(L, 1, grid->count);
    int32_t nearest = bind_check_range(L, 3, 0, INT32_MAX), farthest = bind_check_range(L, 4, 0, INT32_MAX);
    int32_t *found = room_for(L, grid->count);
    return bind_return_list(L, found, cells_within(grid, span.cells, span.count, nearest, farthest, found));
}

// catch_up(copy, layer) makes the copy equal to the layer. It returns the cells that differed.
static int catch_up(lua_State *L) {
    Layer *copy = bind_write_layer(L, 1);
    const Layer *layer = &bind_read_layer(L, 2)->layer;
    luaL_argcheck(L, copy->type == layer->type && copy->count == layer->count && copy != layer, 2, "unfit layer");
    int32_t *found = room_for(L, layer->count);
    return bind_return_list(L, found, compare_and_copy(copy, layer, bind_pool(L), found));
}

// slice(cells, limit, start, count)
static int slice(lua_State *L) {
    CellSpan span = check_list(L);
    int32_t start = bind_check_range(L, 3, 0, span.count);
    push_copy(L, span.cells, start, bind_check_range(L, 4, 0, span.count - start));
    return 1;
}

// sample(cells, limit, chance, rng)
static int sample(lua_State *L) {
    CellSpan span = check_list(L);
    double chance = bind_check_number(L, 3);
    Rng *rng = bind_check_rng(L, 4);
    int32_t *kept = room_for(L, span.count);
    return bind_return_list(L, kept, cells_sample(span.cells, span.count, chance, rng, kept));
}

// shuffle(cells, limit, rng)
static int shuffle(lua_State *L) {
    CellSpan span = check_list(L);
    Rng *rng = bind_check_rng(L, 3);
    cells_shuffle(push_copy(L, span.cells, 0, span.count), span.count, rng);
    return 1;
}

// sort(cells, limit, keys)
static int sort(lua_State *L) {
    CellSpan span = check_list(L);
    const float *keys = bind_check_typed(L, 3, LAYER_F32, span.count)->data;
    return cells_sort(push_copy(L, span.cells, 0, span.count), keys, span.count) ? 1 : bind_out_of_memory(L);
}

// unique(cells, limit)
static int unique(lua_State *L) {
    int32_t limit = bind_check_range(L, 2, 1, GRID_MAX_CELLS);
    CellSpan span = bind_check_cells(L, 1, limit);
    int32_t *kept = room_for(L, span.count);
    return bind_return_list(L, kept, cells_unique(span.cells, span.count, limit, kept));
}

// group(cells, limit, keys) returns a table from each key that occurs to the list of its cells, in their order.
static int group(lua_State *L) {
    enum { MAX_KEY_RANGE = 1 << 20 };
    typedef struct {
        int32_t count, *next;
    } Bin;
    CellSpan span = check_list(L);
    const int32_t *keys = bind_check_typed(L, 3, LAYER_I32, span.count)->data;
    int32_t low = span.count ? keys[0] : 0, high = low;
    for (int32_t i = 0; i < span.count; i++) {
        low = keys[i] < low ? keys[i] : low;
        high = keys[i] > high ? keys[i] : high;
    }
    size_t range = (size_t)((int64_t)high - low + 1);
    if (range > MAX_KEY_RANGE) return luaL_error(L, "the keys are more than %d apart", MAX_KEY_RANGE);
    Bin *bins = memset(lua_newuserdatauv(L, range * sizeof *bins, 0), 0, range * sizeof *bins);
    for (int32_t i = 0; i < span.count; i++) bins[keys[i] - low].count++;
    lua_newtable(L);
    for (size_t i = 0; i < range; i++) {
        if (!bins[i].count) continue;
        bins[i].next = bind_new_layer(L, LAYER_I32, bins[i].count)->data;
        lua_rawseti(L, -2, low + (lua_Integer)i);
    }
    for (int32_t i = 0; i < span.count; i++) *bins[keys[i] - low].next++ = span.cells ? span.cells[i] : i;
    return 1;
}

// concat(list, list)
static int concat(lua_State *L) {
    const Layer *first = bind_check_typed(L, 1, LAYER_I32, 0), *second = bind_check_typed(L, 2, LAYER_I32, 0);
    if (first->count > MAX_LIST - second->count) return luaL_error(L, "a list may hold at most %d cells", MAX_LIST);
    int32_t *cells = bind_new_layer(L, LAYER_I32, first->count + second->count)->data;
    memcpy(cells, first->data, (size_t)first->count * sizeof *cells);
    memcpy(cells + first->count, second->data, (size_t)second->count * sizeof *cells);
    return 1;
}

// list(array, grid)
static int list(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    const Grid *grid = bind_check_grid(L, 2);
    size_t count = lua_rawlen(L, 1);
    if (count > MAX_LIST) return luaL_error(L, "a list may hold at most %d cells", MAX_LIST);
    int32_t *cells = bind_new_layer(L, LAYER_I32, (int32_t)count)->data;
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, 1, (lua_Integer)i + 1);
        cells[i] = bind_check_cell(L, -1, grid);
        lua_pop(L, 1);
    }
    return 1;
}

void bind_open_cells(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"compare", compare}, {"expand", expand},     {"slice", slice},   {"sample", sample}, {"shuffle", shuffle},
        {"sort", sort},       {"unique", unique},     {"concat", concat}, {"list", list},     {"group", group},
        {"within", within},   {"catch_up", catch_up}, {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
}
