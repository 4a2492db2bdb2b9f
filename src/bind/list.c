// Cell lists: making them, and the methods that give other lists.
#include "bind/world.h"

#include <math.h>
#include <string.h>

#include "core/cells.h"
#include "core/compare.h"

static List *push_bare_list(lua_State *L, int space, int32_t room) {
    List *list = lua_newuserdatauv(L, sizeof *list + (size_t)room * sizeof(int32_t), LIST_SPACE);
    *list = (List){LIST_TAG, lua_touserdata(L, space), {(int32_t *)(list + 1), room}};
    lua_pushvalue(L, space);
    lua_setiuservalue(L, -2, LIST_SPACE);
    push_shared(L, SHARED_LIST_META);
    lua_setmetatable(L, -2);
    return list;
}

int32_t *push_new_list(lua_State *L, int space, int32_t count) {
    return (int32_t *)(push_bare_list(L, space, count) + 1);
}

static void copy_span(int32_t *out, const int32_t *cells, int32_t start, int32_t count) {
    if (cells) memcpy(out, cells + start, (size_t)count * sizeof *out);
    for (int32_t i = 0; !cells && i < count; i++) out[i] = start + i;
}

int push_list(lua_State *L, int space, const int32_t *cells, int32_t count) {
    if (count < 0) return bind_out_of_memory(L);
    count ? copy_span(push_new_list(L, space, count), cells, 0, count)
          : (void)lua_getiuservalue(L, space, SPACE_EMPTY_LIST);
    return 1;
}

static const List *check_list(lua_State *L) {
    const List *list = to_list(L, 1);
    if (!list) refuse(L, "call a cell list's methods with a colon, as in cells:where(mask)");
    return list;
}

Place check_list_call(lua_State *L, int count) {
    const List *list = check_list(L);
    keep_arguments(L, count);
    lua_getiuservalue(L, 1, LIST_SPACE);
    return (Place){count + 1, list->space, list->span};
}

static int32_t *room_for(lua_State *L, int32_t count) {
    scratch_begin(L);
    return scratch_take(L, (size_t)count * sizeof(int32_t));
}

// cells(space [, cells]) makes a list of an array or a core list, or else of the whole map.
static int new_list(lua_State *L) {
    enum { SPACE = 1, CELLS };
    const Grid *grid = &check_space(L, SPACE)->grid;
    if (lua_isnoneornil(L, CELLS)) {
        push_bare_list(L, SPACE, 0)->span = (CellSpan){NULL, grid->count};
        return 1;
    }
    if (!lua_istable(L, CELLS)) {
        CellSpan span = bind_check_cells(L, CELLS, grid->count);
        return push_list(L, SPACE, span.cells, span.count);
    }
    size_t count = lua_rawlen(L, CELLS);
    if (count > MAX_LIST) return luaL_error(L, "a list may hold at most %d cells", MAX_LIST);
    int32_t *cells = push_new_list(L, SPACE, (int32_t)count);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, CELLS, (lua_Integer)i + 1);
        cells[i] = bind_check_cell(L, -1, grid);
        lua_pop(L, 1);
    }
    return 1;
}

// Replaces a condition by its mask.
static void as_condition(lua_State *L, Place place, int index) {
    const Node *mask = to_node(L, index);
    if (mask && mask->range.sort == SORT_MASK) return;
    lua_getiuservalue(L, place.space_at, SPACE_WORLD);
    call_hook(L, "matches", lua_gettop(L), index);
    lua_replace(L, index);
    lua_pop(L, 1);
}

static CellSpan matching(lua_State *L, Place place) {
    as_condition(L, place, 2);
    scratch_begin(L);
    return place.span.count ? evaluate_filter(L, place, 2) : place.span;
}

static bool is_stored_whole(const Node *node, const Space *space) {
    if (node->op != OP_LOAD || node->space != space || !node->range.whole) return false;
    return node->layer->layer.type != LAYER_F32 && node->layer->layer.count == space->grid.count;
}

// Recognises a mask that is stored, or only compares a stored layer of whole numbers with a number or with another
// layer like it. Those cells are found without a program, and only in the blocks that are marked.
static bool as_comparison(const Node *mask, const Space *space, Comparison *how) {
    if (is_stored_whole(mask, space)) return *how = (Comparison){.layer = &mask->layer->layer}, true;
    const Node *a = mask->operands[0], *b = mask->operands[1];
    bool above_lowest = mask->op == OP_LESS && a->op == OP_CONSTANT && a->range.low == b->range.low;
    if (above_lowest) a = b, b = mask->operands[0];
    if (!above_lowest && mask->op != OP_EQUAL && mask->op != OP_UNEQUAL) return false;
    if (!is_stored_whole(a, space)) return false;
    *how = (Comparison){.layer = &a->layer->layer, .value = b->range.low, .equal = mask->op == OP_EQUAL};
    if (b->op == OP_CONSTANT) return b->range.whole && how->value >= a->range.low && how->value <= a->range.high;
    how->other = b->op == OP_LOAD && b->space == space ? &b->layer->layer : NULL;
    return how->other && how->other->type == how->layer->type && how->other->count == how->layer->count;
}

static int where_on_whole_map(lua_State *L, Place place) {
    as_condition(L, place, 2);
    Comparison how;
    if (!as_comparison(as_operand(L, 2), place.space, &how)) return call_hook(L, "kept_cells", 1, 2), 1;
    int32_t *found = room_for(L, place.span.count);
    return push_list(L, place.space_at, found, compare_layers(&how, bind_pool(L), found));
}

static int where(lua_State *L) {
    Place place = check_list_call(L, 2);
    if (!place.span.cells) return where_on_whole_map(L, place);
    CellSpan kept = matching(L, place);
    if (kept.count < place.span.count) return push_list(L, place.space_at, kept.cells, kept.count);
    lua_pushvalue(L, 1);
    return 1;
}

static int first_matching(lua_State *L) {
    CellSpan kept = matching(L, check_list_call(L, 2));
    kept.count ? lua_pushinteger(L, kept.cells[0]) : lua_pushnil(L);
    return 1;
}

static int count_matching(lua_State *L) {
    Place place = check_list_call(L, 2);
    lua_pushinteger(L, lua_isnil(L, 2) ? place.span.count : matching(L, place).count);
    return 1;
}

static int sort(lua_State *L) {
    Place place = check_list_call(L, 2);
    as_operand(L, 2);
    scratch_begin(L);
    Layer keys = evaluate_values(L, place, 2, LAYER_F32);
    int32_t *cells = push_new_list(L, place.space_at, keys.count);
    copy_span(cells, place.span.cells, 0, keys.count);
    return cells_sort(cells, keys.data, keys.count) ? 1 : bind_out_of_memory(L);
}

static int slice(lua_State *L) {
    Place place = check_list_call(L, 3);
    double count = place.span.count, first = fmax(bind_check_number(L, 2), 1);
    double last = lua_toboolean(L, 3) ? fmin(bind_check_number(L, 3), count) : count;
    double start = fmin(first - 1, count), length = fmax(last - first + 1, 0);
    if (start != floor(start) || length != floor(length)) luaL_error(L, "number has no integer representation");
    copy_span(push_new_list(L, place.space_at, (int32_t)length), place.span.cells, (int32_t)start, (int32_t)length);
    return 1;
}

static int shuffle(lua_State *L) {
    Place place = check_list_call(L, 2);
    Rng *rng = bind_check_rng(L, 2);
    int32_t *cells = push_new_list(L, place.space_at, place.span.count);
    copy_span(cells, place.span.cells, 0, place.span.count);
    cells_shuffle(cells, place.span.count, rng);
    return 1;
}

static int sample(lua_State *L) {
    Place place = check_list_call(L, 3);
    double chance = bind_check_number(L, 2);
    Rng *rng = bind_check_rng(L, 3);
    int32_t *kept = room_for(L, place.span.count);
    return push_list(L, place.space_at, kept, cells_sample(place.span.cells, place.span.count, chance, rng, kept));
}

static int unique(lua_State *L) {
    Place place = check_list_call(L, 1);
    if (cells_rise(place.span.cells, place.span.count)) return lua_settop(L, 1), 1;
    int32_t *kept = room_for(L, place.span.count), limit = place.space->grid.count;
    return push_list(L, place.space_at, kept, cells_unique(place.span.cells, place.span.count, limit, kept));
}

// These cells and their neighbours, each once, in the order of the map.
static int expand(lua_State *L) {
    Place place = check_list_call(L, 1);
    if (!place.span.cells || place.span.count == 0) return lua_settop(L, 1), 1;
    const Grid *grid = &place.space->grid;
    int32_t *found = room_for(L, grid->count), count = place.span.count;
    return push_list(L, place.space_at, found, cells_expand(grid, place.span.cells, count, count, found));
}

// Cells that point to -1 are left out.
static int follow(lua_State *L) {
    enum { LINK = 2 };
    Place place = check_list_call(L, LINK);
    const Node *link = as_operand(L, LINK);
    scratch_begin(L);
    if (link->range.low < 0) {
        push_constant(L, 0);
        push_applied(L, OP_AT_MOST, lua_gettop(L), LINK, 0);
        place.span = evaluate_filter(L, place, lua_gettop(L));
    }
    Layer found = evaluate_values(L, place, LINK, LAYER_I32);
    const int32_t *cells = found.data, limit = place.space->grid.count;
    for (int32_t i = 0; i < found.count; i++) {
        if (cells[i] < 0 || cells[i] >= limit)
            luaL_error(L, "the list holds a cell that is not from 0 to %d", limit - 1);
    }
    return push_list(L, place.space_at, cells, found.count);
}

static int32_t cell_at(CellSpan span, int32_t index) {
    return span.cells ? span.cells[index] : index;
}

static int array(lua_State *L) {
    CellSpan span = check_list(L)->span;
    lua_createtable(L, span.count, 0);
    for (int32_t i = 0; i < span.count; i++) {
        lua_pushinteger(L, cell_at(span, i));
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

// Its upvalues are the list and how many cells it has given.
static int next_cell(lua_State *L) {
    CellSpan span = ((const List *)lua_touserdata(L, lua_upvalueindex(1)))->span;
    int32_t index = (int32_t)lua_tointeger(L, lua_upvalueindex(2));
    if (index == span.count) return 0;
    lua_pushinteger(L, index + 1);
    lua_replace(L, lua_upvalueindex(2));
    lua_pushinteger(L, cell_at(span, index));
    return 1;
}

static int each(lua_State *L) {
    check_list(L);
    keep_arguments(L, 1);
    lua_pushinteger(L, 0);
    lua_pushcclosure(L, next_cell, 2);
    return 1;
}

static int concat(lua_State *L) {
    const List *a = to_list(L, 1), *b = to_list(L, 2);
    if (!a || !b) return refuse(L, ".. joins two cell lists");
    if (b->span.count == 0) return lua_settop(L, 1), 1;
    if (a->space != b->space && b->space->grid.count > a->space->grid.count)
        refuse(L, "the list belongs to another world");
    if (a->span.count == 0 && a->space == b->space) return lua_settop(L, 2), 1;
    if (a->span.count > MAX_LIST - b->span.count) luaL_error(L, "a list may hold at most %d cells", MAX_LIST);
    int32_t *cells = push_new_list(L, check_list_call(L, 2).space_at, a->span.count + b->span.count);
    copy_span(cells, a->span.cells, 0, a->span.count);
    copy_span(cells + a->span.count, b->span.cells, 0, b->span.count);
    return 1;
}

static int length(lua_State *L) {
    lua_pushinteger(L, check_list(L)->span.count);
    return 1;
}

// The engine's Lua reads these of a list. The table of methods holds their numbers.
static const char *const FIELDS[] = {"_is_whole_map", "_world", NULL};

static int index_list(lua_State *L) {
    enum { IS_WHOLE_MAP, WORLD };
    if (lua_type(L, 2) == LUA_TNUMBER) {
        CellSpan span = check_list(L)->span;
        lua_Number place = lua_tonumber(L, 2);
        if (place < 1 || place > span.count) return 0;
        if (place != floor(place)) refuse(L, "a place in a cell list is a whole number, not %f", place);
        lua_pushinteger(L, cell_at(span, (int32_t)place - 1));
        return 1;
    }
    keep_arguments(L, 2);
    lua_pushvalue(L, 2);
    int type = lua_rawget(L, shared_at(SHARED_LIST_METHODS));
    if (type == LUA_TFUNCTION) return 1;
    if (type != LUA_TNUMBER) return call_hook(L, "list_method", 2, 0), 1;
    lua_Integer field = lua_tointeger(L, -1);
    if (field == IS_WHOLE_MAP) return lua_pushboolean(L, !check_list(L)->span.cells), 1;
    lua_getiuservalue(L, check_list_call(L, 1).space_at, SPACE_WORLD);
    return 1;
}

void open_lists(lua_State *L, int module, int meta, int methods) {
    static const luaL_Reg functions[] = {{"cells", new_list}, {NULL, NULL}};
    static const luaL_Reg operators[] = {
        {"__index", index_list}, {"__len", length}, {"__concat", concat}, {NULL, NULL}};
    static const luaL_Reg named[] = {{"where", where},   {"first", first_matching}, {"count", count_matching},
                                     {"sort", sort},     {"slice", slice},          {"shuffle", shuffle},
                                     {"sample", sample}, {"unique", unique},        {"expand", expand},
                                     {"follow", follow}, {"array", array},          {"each", each},
                                     {NULL, NULL}};
    set_shared_functions(L, module, functions);
    set_shared_functions(L, meta, operators);
    set_shared_functions(L, methods, named);
    for (int field = 0; FIELDS[field]; field++) {
        lua_pushinteger(L, field);
        lua_setfield(L, methods, FIELDS[field]);
    }
}
