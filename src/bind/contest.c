// Contests: hexes bid for hexes, and the best bid for each wins, whatever order they come in.
#include "bind/world.h"

#include <math.h>
#include <string.h>

#include "core/contest.h"

enum { MAX_WRITTEN = EXPR_REGISTERS / 2 - 1 - CONTEST_MAX_KEYS };

// The bids of one list. After it come columns of `count` values: bidders, prizes, the keys, and what each would write.
// Its user value is a node that keeps the targets alive.
typedef struct {
    int32_t count, key_count, target_count;
    BoundLayer *targets[];
} Batch;

enum { BIDDERS, PRIZES, FIRST_KEY };

static void *column(const Batch *batch, int32_t place) {
    return (int32_t *)(batch->targets + batch->target_count) + (size_t)place * (size_t)batch->count;
}

// Its user values are its world, and its batch or the two that it joins.
typedef struct Bids {
    Tag tag;
    const Space *space;
    int32_t total, count; // of bids, and of batches
    const Batch *batch;
    const struct Bids *first, *second;
} Bids;

enum { BIDS_SPACE = 1, BIDS_FIRST, BIDS_SECOND };

// What `award` needs. Its user value is the bids.
typedef struct {
    Tag tag;
    int32_t count, batch_count;
    bool *won; // for each bid
    const Batch *batches[];
} Award;

static const char AWARD_TAG[] = "award";

static Bids *push_bids(lua_State *L, int space, int32_t count) {
    Bids *bids = lua_newuserdatauv(L, sizeof *bids, BIDS_SECOND);
    *bids = (Bids){.tag = BIDS_TAG, .space = lua_touserdata(L, space), .count = count};
    lua_pushvalue(L, space);
    lua_setiuservalue(L, -2, BIDS_SPACE);
    push_shared(L, SHARED_BIDS_META);
    lua_setmetatable(L, -2);
    return bids;
}

enum { AT, BY, SET, AGAINST, APART, OPTION_COUNT };

// Pushes every option, and returns the place of the first. Only those from `first` to `last` may be given.
static int push_options(lua_State *L, int options, const char *method, int first, int last) {
    static const char *const names[] = {"at", "by", "set", "against", "apart"};
    luaL_checkstack(L, 2 * MAX_WRITTEN + LUA_MINSTACK, NULL);
    int base = lua_gettop(L) + 1;
    lua_settop(L, base + OPTION_COUNT - 1);
    bool sound = lua_istable(L, options);
    for (lua_pushnil(L); sound && lua_next(L, options);) {
        int option = first;
        const char *name = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : "";
        while (option <= last && strcmp(name, names[option]) != 0) option++;
        int wanted = option == SET ? LUA_TTABLE : option == APART ? LUA_TNUMBER : lua_type(L, -1);
        sound = option <= last && lua_type(L, -1) == wanted;
        if (sound) lua_replace(L, base + option);
    }
    if (sound) return base;
    lua_pushstring(L, method);
    call_hook(L, "refuse_contest", lua_gettop(L), options);
    return luaL_error(L, "wrong options");
}

// Joins one key, or a list of them, to the node at `root`. Returns how many there are.
static int32_t join_keys(lua_State *L, const char *option, int given, int root) {
    bool is_list = lua_istable(L, given);
    size_t count = is_list ? lua_rawlen(L, given) : !lua_isnil(L, given);
    if (count > CONTEST_MAX_KEYS) refuse(L, "%s may have at most %d keys", option, CONTEST_MAX_KEYS);
    for (size_t i = 0; i < count; i++) {
        is_list ? (void)lua_rawgeti(L, given, (lua_Integer)i + 1) : lua_pushvalue(L, given);
        as_operand(L, lua_gettop(L));
        join_results(L, root);
    }
    return (int32_t)count;
}

// Joins the values of `set` to the node at `root`, and their layers to the one after it, in the order of their making.
static int32_t join_written(lua_State *L, int space, int set, int root, BoundLayer **targets) {
    int top = lua_gettop(L), order[MAX_WRITTEN];
    int32_t count = 0;
    for (lua_pushnil(L); lua_istable(L, set) && lua_next(L, set); count++) {
        if (count == MAX_WRITTEN) refuse(L, "set may have at most %d layers", MAX_WRITTEN);
        order[count] = lua_gettop(L) - 1;
        lua_pushvalue(L, -2);
    }
    for (int32_t i = 0; i < count; i++) {
        int pair = order[i], place = i;
        if (lua_isboolean(L, pair + 1)) call_hook(L, "value", pair + 1, 0), lua_replace(L, pair + 1);
        as_assignment(L, space, pair, pair + 1);
        for (; place > 0 && to_node(L, order[place - 1])->id > to_node(L, pair)->id; place--)
            order[place] = order[place - 1];
        order[place] = pair;
    }
    for (int32_t i = 0; i < count; i++) {
        targets[i] = to_node(L, order[i])->layer;
        lua_pushvalue(L, order[i] + 1);
        join_results(L, root);
        lua_pushvalue(L, order[i]);
        join_results(L, root + 1);
    }
    lua_settop(L, top);
    return count;
}

static void run_columns(lua_State *L, Place place, int root, Layer *columns, int32_t count) {
    Layer *outputs[EXPR_REGISTERS];
    Plan *plan = plan_of(L, place.space_at, root);
    if (plan->output_count != count) luaL_error(L, "the wrong number of outputs");
    for (int32_t i = 0; i < count; i++) outputs[i] = &columns[i];
    evaluate_run(L, place, plan, outputs);
}

static Layer floats_in(void *data, int32_t count) {
    return (Layer){.type = LAYER_F32, .count = count, .low = -INFINITY, .high = INFINITY, .data = data};
}

// Pushes the bids of a list, as the options from `base` ask.
static const Bids *push_bid(lua_State *L, Place place, int base) {
    if (!lua_toboolean(L, base + AT)) {
        lua_getiuservalue(L, place.space_at, SPACE_WORLD);
        lua_getfield(L, -1, "here");
        lua_replace(L, base + AT);
    }
    as_operand(L, base + AT);
    lua_pushvalue(L, base + AT);
    int root = lua_gettop(L);
    lua_pushnil(L);
    BoundLayer *targets[MAX_WRITTEN];
    int32_t count = place.span.count, key_count = join_keys(L, "by", base + BY, root);
    int32_t target_count = join_written(L, place.space_at, base + SET, root, targets);
    if (count == 0) return push_bids(L, place.space_at, 0);
    int32_t column_count = FIRST_KEY + key_count + target_count;
    size_t pointers = (size_t)target_count * sizeof(void *);
    Batch *batch = lua_newuserdatauv(L, sizeof *batch + pointers + (size_t)column_count * (size_t)count * 4, 1);
    int batch_at = lua_gettop(L);
    batch->count = count, batch->key_count = key_count, batch->target_count = target_count;
    memcpy(batch->targets, targets, pointers);
    lua_pushvalue(L, root + 1);
    lua_setiuservalue(L, batch_at, 1);
    int32_t *bidders = column(batch, BIDDERS);
    for (int32_t i = 0; i < count; i++) bidders[i] = place.span.cells ? place.span.cells[i] : i;
    Layer columns[FIRST_KEY + CONTEST_MAX_KEYS + MAX_WRITTEN];
    for (int32_t i = PRIZES; i < column_count; i++) columns[i] = floats_in(column(batch, i), count);
    columns[PRIZES].type = LAYER_I32, columns[PRIZES].low = -1, columns[PRIZES].high = GRID_MAX_CELLS;
    scratch_begin(L);
    run_columns(L, place, root, columns + PRIZES, column_count - PRIZES);
    Bids *bids = push_bids(L, place.space_at, 1);
    bids->total = count, bids->batch = batch;
    lua_pushvalue(L, batch_at);
    lua_setiuservalue(L, -2, BIDS_FIRST);
    return bids;
}

static void read_keys(float keys[CONTEST_MAX_KEYS], const float *columns, int32_t key_count, size_t rows, int32_t row) {
    for (int32_t key = 0; key < CONTEST_MAX_KEYS; key++) keys[key] = key < key_count ? columns[key * rows + row] : 0;
}

// Adds the bids that are for a hex of the map. Returns the next free place in `out`.
static Bid *read_batch(const Batch *batch, const Grid *grid, int32_t first_place, Bid *out) {
    const int32_t *bidders = column(batch, BIDDERS), *prizes = column(batch, PRIZES);
    for (int32_t row = 0; row < batch->count; row++) {
        if (prizes[row] < 0 || prizes[row] >= grid->count) continue;
        out->bidder = bidders[row], out->prize = prizes[row], out->place = first_place + row;
        read_keys(out++->keys, column(batch, FIRST_KEY), batch->key_count, (size_t)batch->count, row);
    }
    return out;
}

// Keeps the bids that beat the holder of their prize, whose keys the node at `root` gives. Returns how many.
static int32_t beat_holders(lua_State *L, Place place, int root, int32_t key_count, Bid *bids, int32_t count) {
    size_t rows = (size_t)count;
    int32_t *prizes = scratch_take(L, rows * sizeof *prizes), kept = 0;
    for (int32_t i = 0; i < count; i++) prizes[i] = bids[i].prize;
    float *held = scratch_take(L, rows * (size_t)key_count * sizeof *held), holder[CONTEST_MAX_KEYS];
    Layer columns[CONTEST_MAX_KEYS];
    for (int32_t key = 0; key < key_count; key++) columns[key] = floats_in(held + key * rows, count);
    place.span = (CellSpan){prizes, count};
    run_columns(L, place, root, columns, key_count);
    for (int32_t i = 0; i < count; i++) {
        read_keys(holder, held, key_count, rows, i);
        if (contest_compare(bids[i].keys, holder) > 0) bids[kept++] = bids[i];
    }
    return kept;
}

static int32_t check_apart(lua_State *L, int index) {
    double apart = lua_tonumber(L, index);
    if (!(apart >= 0) || apart != floor(apart) || isinf(apart)) {
        call_hook(L, "show", index, 0);
        refuse(L, "apart is a whole number of 0 or more, not %s", lua_tostring(L, -1));
    }
    return (int32_t)fmin(apart, GRID_MAX_CELLS);
}

// The batches in the order of their joining, in scratch memory.
static const Batch **batches_of(lua_State *L, const Bids *bids) {
    const Batch **batches = scratch_take(L, (size_t)bids->count * sizeof(void *));
    const Bids **waiting = scratch_take(L, ((size_t)bids->count + 1) * sizeof(void *));
    waiting[0] = bids;
    for (int32_t count = 0, depth = bids->count > 0; depth > 0;) {
        const Bids *next = waiting[--depth];
        if (next->batch) {
            batches[count++] = next->batch;
        } else {
            waiting[depth++] = next->second;
            waiting[depth++] = next->first;
        }
    }
    return batches;
}

// Settles the bids on top. Pushes the award, the winners and their prizes.
static const Award *push_outcome(lua_State *L, int base) {
    int bids_at = lua_gettop(L), holder = bids_at + 2;
    const Bids *bids = lua_touserdata(L, bids_at);
    lua_getiuservalue(L, bids_at, BIDS_SPACE);
    Place place = {bids_at + 1, bids->space, {NULL, 0}};
    lua_pushnil(L);
    int32_t held_keys = join_keys(L, "against", base + AGAINST, holder), apart = check_apart(L, base + APART),
            first = 0;
    scratch_begin(L);
    const Batch **batches = batches_of(L, bids);
    Bid *all = scratch_take(L, (size_t)bids->total * sizeof *all), *end = all;
    int32_t *best = scratch_take(L, (size_t)bids->total * sizeof *best);
    for (int32_t i = 0; i < bids->count; first += batches[i++]->count) {
        const Batch *batch = batches[i];
        if (batch->key_count != batches[0]->key_count || (held_keys && held_keys != batch->key_count)) {
            refuse(L, "every `by` of one contest, and its `against`, must have the same number of keys");
        }
        end = read_batch(batch, &bids->space->grid, first, end);
    }
    int32_t count = (int32_t)(end - all);
    if (held_keys && bids->count) count = beat_holders(L, place, holder, held_keys, all, count);
    if (count) count = contest_settle(&bids->space->grid, all, count, apart, best);
    if (count < 0) bind_out_of_memory(L);
    size_t pointers = (size_t)bids->count * sizeof(void *);
    Award *award = lua_newuserdatauv(L, sizeof *award + pointers + (size_t)bids->total * sizeof(bool), 1);
    award->tag = AWARD_TAG, award->count = count, award->batch_count = bids->count;
    award->won = memset(award->batches + bids->count, 0, (size_t)bids->total * sizeof(bool));
    memcpy(award->batches, batches, pointers);
    lua_pushvalue(L, bids_at);
    lua_setiuservalue(L, -2, 1);
    int32_t *winners = push_new_list(L, place.space_at, count), *prizes = push_new_list(L, place.space_at, count);
    for (int32_t i = 0; i < count; i++) {
        const Bid *bid = &all[best[i]];
        winners[i] = bid->bidder, prizes[i] = bid->prize, award->won[bid->place] = true;
    }
    return award;
}

static void hand_out(const Award *award) {
    for (int32_t i = 0, first = 0; i < award->batch_count && award->count; first += award->batches[i++]->count) {
        const Batch *batch = award->batches[i];
        const int32_t *prizes = column(batch, PRIZES);
        for (int32_t target = 0; target < batch->target_count; target++) {
            Layer *layer = layer_to_write(batch->targets[target]);
            const float *values = column(batch, FIRST_KEY + batch->key_count + target);
            for (int32_t row = 0; row < batch->count; row++) {
                if (award->won[first + row]) layer_set(layer, prizes[row], values[row]);
            }
        }
    }
}

// cells:bid(options)
static int bid(lua_State *L) {
    Place place = check_list_call(L, 2);
    push_bid(L, place, push_options(L, 2, "bid", AT, SET));
    return 1;
}

// cells:contest(options) returns the winners and their prizes.
static int contest(lua_State *L) {
    Place place = check_list_call(L, 2);
    int base = push_options(L, 2, "contest", AT, APART);
    push_bid(L, place, base);
    hand_out(push_outcome(L, base));
    return 2;
}

static const Bids *to_bids(lua_State *L, int index) {
    return tagged(L, index, BIDS_TAG, sizeof(Bids));
}

// bids:settle([options])
static int settle(lua_State *L) {
    if (!to_bids(L, 1)) refuse(L, "call settle with a colon, as in bids:settle()");
    lua_settop(L, 2);
    if (!lua_toboolean(L, 2)) lua_newtable(L), lua_replace(L, 2);
    int base = push_options(L, 2, "settle", AGAINST, APART);
    lua_pushvalue(L, 1);
    push_outcome(L, base);
    lua_createtable(L, 0, 3);
    lua_insert(L, -4);
    lua_setfield(L, -4, "prizes");
    lua_setfield(L, -3, "winners");
    lua_setfield(L, -2, "_award");
    push_shared(L, SHARED_OUTCOME_META);
    lua_setmetatable(L, -2);
    return 1;
}

// outcome:award()
static int award_prizes(lua_State *L) {
    if (lua_istable(L, 1)) lua_getfield(L, 1, "_award");
    const Award *award = lua_istable(L, 1) ? tagged(L, -1, AWARD_TAG, sizeof(Award)) : NULL;
    if (!award) return refuse(L, "call award with a colon, as in outcome:award()");
    hand_out(award);
    return 0;
}

static int join_bids(lua_State *L) {
    enum { SPACE = 3 };
    const Bids *a = to_bids(L, 1), *b = to_bids(L, 2);
    if (!a || !b || a->space != b->space) {
        call_hook(L, "show", a ? 2 : 1, 0);
        return refuse(L, ".. joins bids with bids, not with %s", lua_tostring(L, -1));
    }
    if (a->total > MAX_LIST - b->total) return luaL_error(L, "a contest has too many bids");
    lua_settop(L, b->count ? 2 : 1);
    if (!a->count || !b->count) return 1;
    lua_getiuservalue(L, 1, BIDS_SPACE);
    Bids *both = push_bids(L, SPACE, a->count + b->count);
    both->total = a->total + b->total, both->first = a, both->second = b;
    for (int part = 0; part < 2; part++) lua_pushvalue(L, 1 + part), lua_setiuservalue(L, -2, BIDS_FIRST + part);
    return 1;
}

static int count_bids(lua_State *L) {
    const Bids *bids = to_bids(L, 1);
    lua_pushinteger(L, bids ? bids->total : 0);
    return 1;
}

static void fill_metatable(lua_State *L, int which, const luaL_Reg *operators, const luaL_Reg *methods) {
    int meta = shared_at(which);
    set_shared_functions(L, meta, operators);
    lua_newtable(L);
    set_shared_functions(L, lua_gettop(L), methods);
    lua_setfield(L, meta, "__index");
    lua_pushboolean(L, false);
    lua_setfield(L, meta, "__metatable");
}

void open_contests(lua_State *L, int list_methods) {
    static const luaL_Reg named[] = {{"bid", bid}, {"contest", contest}, {NULL, NULL}}, none[] = {{NULL, NULL}};
    static const luaL_Reg operators[] = {{"__concat", join_bids}, {"__len", count_bids}, {NULL, NULL}};
    static const luaL_Reg of_bids[] = {{"settle", settle}, {NULL, NULL}};
    static const luaL_Reg of_outcomes[] = {{"award", award_prizes}, {NULL, NULL}};
    set_shared_functions(L, list_methods, named);
    fill_metatable(L, SHARED_BIDS_META, operators, of_bids);
    fill_metatable(L, SHARED_OUTCOME_META, none, of_outcomes);
}
