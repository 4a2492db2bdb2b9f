// Contests. Bids come in batches, each an array of layers: bidders, prizes, the keys, and perhaps the holders' keys.
#include "bind/module.h"

#include "core/contest.h"

enum { GRID = 1, BATCHES, KEY_COUNT, APART, BIDDERS = 1, PRIZES, FIRST_KEY };

// The batch is on top of the stack, and keeps the layer alive.
static const Layer *column(lua_State *L, int place, LayerType type, int32_t count) {
    const Layer *layer = NULL;
    if (lua_rawgeti(L, -1, place) != LUA_TNIL || place <= PRIZES) layer = bind_check_typed(L, -1, type, count);
    lua_pop(L, 1);
    return layer;
}

static void push_batch(lua_State *L, lua_Integer batch) {
    if (lua_rawgeti(L, BATCHES, batch) != LUA_TTABLE) luaL_error(L, "a batch of bids is not a table");
}

static void read_keys(float keys[CONTEST_MAX_KEYS], const Layer *const *columns, int32_t key_count, int32_t row) {
    for (int32_t key = 0; key < CONTEST_MAX_KEYS; key++) {
        keys[key] = key < key_count && columns[key] ? ((const float *)columns[key]->data)[row] : 0;
    }
}

// Adds the bids of the batch on top of the stack that beat their holders. Returns the next free place in `out`.
static Bid *read_batch(lua_State *L, const Grid *grid, int32_t key_count, int32_t *place, Bid *out) {
    const Layer *bidders = column(L, BIDDERS, LAYER_I32, 0), *keys[2 * CONTEST_MAX_KEYS] = {NULL};
    const int32_t *prizes = column(L, PRIZES, LAYER_I32, bidders->count)->data;
    for (int key = 0; key < 2 * key_count; key++) keys[key] = column(L, FIRST_KEY + key, LAYER_F32, bidders->count);
    for (int32_t row = 0; row < bidders->count; row++) {
        float held[CONTEST_MAX_KEYS];
        *out = (Bid){.bidder = ((const int32_t *)bidders->data)[row], .prize = prizes[row], .place = (*place)++};
        read_keys(out->keys, keys, key_count, row);
        read_keys(held, keys + key_count, key_count, row);
        bool on_map = out->prize >= 0 && out->prize < grid->count;
        out += on_map && (!keys[key_count] || contest_compare(out->keys, held) > 0);
    }
    return out;
}

// contest(grid, batches, key count, apart) returns lists of the winners, their prizes, and the places of their bids.
static int contest(lua_State *L) {
    const Grid *grid = bind_check_grid(L, GRID);
    luaL_checktype(L, BATCHES, LUA_TTABLE);
    int32_t key_count = bind_check_range(L, KEY_COUNT, 0, CONTEST_MAX_KEYS);
    int32_t apart = bind_check_range(L, APART, 0, GRID_MAX_CELLS), place = 0;
    lua_Integer batch_count = (lua_Integer)lua_rawlen(L, BATCHES), total = 0;
    for (lua_Integer batch = 1; batch <= batch_count; batch++, lua_pop(L, 1)) {
        push_batch(L, batch);
        total += column(L, BIDDERS, LAYER_I32, 0)->count;
    }
    if (total > INT32_MAX) return luaL_error(L, "a contest has too many bids");
    Bid *bids = bind_work_space(L, (size_t)total * (sizeof *bids + sizeof(int32_t))), *end = bids;
    for (lua_Integer batch = 1; batch <= batch_count; batch++, lua_pop(L, 1)) {
        push_batch(L, batch);
        end = read_batch(L, grid, key_count, &place, end);
    }
    int32_t *best = (int32_t *)(bids + total), count = contest_settle(grid, bids, (int32_t)(end - bids), apart, best);
    if (count < 0) return bind_out_of_memory(L);
    int32_t *lists[3];
    for (int list = 0; list < 3; list++) lists[list] = bind_new_layer(L, LAYER_I32, count)->data;
    for (int32_t i = 0; i < count; i++) {
        const Bid *bid = &bids[best[i]];
        lists[0][i] = bid->bidder, lists[1][i] = bid->prize, lists[2][i] = bid->place;
    }
    return 3;
}

// award(layer, prizes, places, first, values) stores values[place - first] in each prize whose bid is among them.
static int award(lua_State *L) {
    Layer *layer = bind_write_layer(L, 1);
    CellSpan prizes = bind_check_cells(L, 2, layer->count);
    luaL_argcheck(L, prizes.cells && prizes.cells != layer->data, 2, "unfit list");
    const int32_t *places = bind_check_typed(L, 3, LAYER_I32, prizes.count)->data;
    int32_t first = bind_check_range(L, 4, 0, INT32_MAX);
    const Layer *values = bind_check_typed(L, 5, LAYER_F32, 0);
    for (int32_t i = 0; i < prizes.count; i++) {
        if (places[i] < first || places[i] - first >= values->count) continue;
        layer_set(layer, prizes.cells[i], layer_get(values, places[i] - first));
    }
    return 0;
}

void bind_open_contest(lua_State *L) {
    static const luaL_Reg functions[] = {{"contest", contest}, {"award", award}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
