// The pairs of ids that occur.
#include "bind/module.h"

#include <stdlib.h>

typedef struct {
    int32_t first, second, cell, count;
} Pair;

static int compare_pairs(const void *left, const void *right) {
    const Pair *a = left, *b = right;
    if (a->first != b->first) return a->first < b->first ? -1 : 1;
    return (a->second > b->second) - (a->second < b->second);
}

// Adds `more` to `pair`, if they have the same ids.
static bool merge(Pair *pair, const Pair *more) {
    if (pair->first != more->first || pair->second != more->second) return false;
    pair->count += more->count;
    if (more->cell < pair->cell) pair->cell = more->cell;
    return true;
}

static void set_integer(lua_State *L, const char *name, int32_t value) {
    lua_pushinteger(L, value);
    lua_setfield(L, -2, name);
}

// count_pairs(cells, firsts, seconds, name) returns { from, to, [name] = count, cell = the lowest } for each pair of
// values that occurs, in rising order.
static int count_pairs(lua_State *L) {
    CellSpan list = bind_check_cells(L, 1, GRID_MAX_CELLS);
    luaL_argcheck(L, list.cells, 1, "a list is needed");
    const int32_t *cells = list.cells, *firsts = bind_check_typed(L, 2, LAYER_I32, list.count)->data;
    const int32_t *seconds = bind_check_typed(L, 3, LAYER_I32, list.count)->data;
    const char *name = luaL_checkstring(L, 4);
    int32_t count = 0, found = 0;
    Pair *pairs = bind_work_space(L, (size_t)list.count * sizeof *pairs);
    // Few pairs occur, so most are merged with an equal pair here and need no sorting.
    Pair *latest[UINT8_MAX + 1] = {0};
    for (int32_t i = 0; i < list.count; i++) {
        Pair pair = {firsts[i], seconds[i], cells[i], 1};
        Pair **like = &latest[(uint8_t)((uint32_t)pair.first * 37 + (uint32_t)pair.second)];
        if (*like && merge(*like, &pair)) continue;
        *like = &pairs[count++];
        **like = pair;
    }
    qsort(pairs, (size_t)count, sizeof *pairs, compare_pairs);
    lua_newtable(L);
    for (int32_t next = 0; next < count;) {
        Pair *pair = &pairs[next++];
        while (next < count && merge(pair, &pairs[next])) next++;
        lua_createtable(L, 0, 4);
        set_integer(L, "from", pair->first);
        set_integer(L, "to", pair->second);
        set_integer(L, name, pair->count);
        set_integer(L, "cell", pair->cell);
        lua_rawseti(L, -2, ++found);
    }
    return 1;
}

void bind_open_ids(lua_State *L) {
    static const luaL_Reg functions[] = {{"count_pairs", count_pairs}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
