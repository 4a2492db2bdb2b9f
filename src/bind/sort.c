// The sort that rules get: ties keep their order.
#include "bind/module.h"

#include "bind/order.h"

enum { LIST = 1, BEFORE, COPY, FEW = 128 };

static bool is_less(lua_State *L, const void *unused, int32_t a, int32_t b) {
    (void)unused;
    lua_rawgeti(L, COPY, a + 1);
    lua_rawgeti(L, COPY, b + 1);
    bool less = lua_compare(L, -2, -1, LUA_OPLT);
    lua_pop(L, 2);
    return less;
}

static bool is_before(lua_State *L, const void *unused, int32_t a, int32_t b) {
    (void)unused;
    lua_pushvalue(L, BEFORE);
    lua_rawgeti(L, COPY, a + 1);
    lua_rawgeti(L, COPY, b + 1);
    lua_call(L, 2, 1);
    bool before = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return before;
}

// stable_sort(list [, before]) leaves the list as it was if a comparison fails.
static int stable_sort(lua_State *L) {
    if (lua_type(L, LIST) != LUA_TUSERDATA) luaL_checktype(L, LIST, LUA_TTABLE);
    lua_settop(L, BEFORE);
    lua_Integer length = luaL_len(L, LIST);
    luaL_argcheck(L, length <= ORDER_MAX_COUNT, LIST, "list too long");
    if (length < 1) return 0;
    int32_t count = (int32_t)length, few[2 * FEW];
    lua_createtable(L, count, 0);
    for (int32_t i = 1; i <= count; i++) {
        lua_geti(L, LIST, i);
        lua_rawseti(L, COPY, i);
    }
    int32_t *room = count <= FEW ? few : lua_newuserdatauv(L, 2 * (size_t)count * sizeof *room, 0);
    const int32_t *order = lua_toboolean(L, BEFORE) ? order_places(L, count, room, is_before, NULL)
                                                    : order_places(L, count, room, is_less, NULL);
    for (int32_t i = 0; i < count; i++) {
        lua_rawgeti(L, COPY, order[i] + 1);
        lua_seti(L, LIST, i + 1);
    }
    return 0;
}

void bind_open_sort(lua_State *L) {
    lua_pushcfunction(L, stable_sort);
    lua_setfield(L, -2, "stable_sort");
}
