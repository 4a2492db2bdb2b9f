// A world's named random streams, and drawing from Lua lists.
#include "bind/module.h"

#include "bind/calls.h"

static uint64_t world_number(lua_State *L, int world, const char *name) {
    lua_getfield(L, world, name);
    uint64_t number = (uint64_t)lua_tointeger(L, -1);
    lua_pop(L, 1);
    return number;
}

// What core.hash makes of the world's seed, the name and the turn.
static uint64_t stream_key(lua_State *L, int world, int name) {
    size_t length = 0;
    const char *text = luaL_checklstring(L, name, &length);
    uint64_t key = hash_pair(hash_pair(0, world_number(L, world, "_seed")), hash_text(text, length));
    return hash_pair(key, world_number(L, world, "turn"));
}

void bind_to_stream(lua_State *L, int world) {
    int name = lua_gettop(L), streams = name + 2;
    lua_getfield(L, world, "_private");
    lua_getfield(L, -1, "streams");
    lua_pushvalue(L, name);
    if (lua_gettable(L, streams) == LUA_TNIL) {
        bind_push_rng(L, stream_key(L, world, name));
        lua_pushvalue(L, name);
        lua_pushvalue(L, -2);
        lua_settable(L, streams);
    }
    lua_copy(L, -1, name);
    lua_settop(L, name);
}

// Pushes a value in words, by the function that is the running one's upvalue.
static const char *show(lua_State *L, int index) {
    lua_pushvalue(L, index);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, -2);
    lua_call(L, 1, 1);
    return lua_tostring(L, -1);
}

// stream(world, name [, key]) goes on where the turn's last draw left off. With a key it starts afresh.
static int stream(lua_State *L) {
    enum { WORLD = 1, NAME, KEY };
    lua_settop(L, KEY);
    if (lua_type(L, NAME) != LUA_TSTRING) {
        lua_pushfstring(L, "a stream's name is text, not %s", show(L, NAME));
        return calls_refuse(L);
    }
    if (lua_toboolean(L, KEY)) {
        bind_push_rng(L, bind_hash_argument(L, KEY, stream_key(L, WORLD, NAME)));
    } else {
        lua_settop(L, NAME);
        bind_to_stream(L, WORLD);
    }
    return 1;
}

// rng:pick(list)
static int pick(lua_State *L) {
    Rng *rng = bind_check_rng(L, 1);
    lua_settop(L, 2);
    lua_Integer length = luaL_len(L, 2);
    if (length < 1) {
        lua_pushnil(L);
    } else {
        lua_geti(L, 2, 1 + (lua_Integer)rng_below(rng, (uint64_t)length));
    }
    return 1;
}

// rng:weighted(list [, weight_of]) returns an item and its place, or nothing if all weigh 0.
static int weighted(lua_State *L) {
    enum { LIST = 2, WEIGHT_OF, FEW = 128 };
    Rng *rng = bind_check_rng(L, 1);
    lua_settop(L, WEIGHT_OF);
    lua_Integer length = luaL_len(L, LIST);
    luaL_argcheck(L, length <= GRID_MAX_CELLS, LIST, "list too long");
    double few[FEW], total = 0;
    double *sums = length <= FEW ? few : lua_newuserdatauv(L, (size_t)length * sizeof *sums, 0);
    int top = lua_gettop(L);
    for (lua_Integer place = 1; place <= length; place++) {
        lua_pushvalue(L, WEIGHT_OF);
        lua_geti(L, LIST, place);
        if (lua_toboolean(L, WEIGHT_OF)) {
            lua_call(L, 1, 1);
        } else {
            lua_getfield(L, -1, "weight");
        }
        if (lua_type(L, -1) != LUA_TNUMBER || !(lua_tonumber(L, -1) >= 0)) {
            lua_pushfstring(L, "the weight of item %I must be a number of 0 or more, not %s", place, show(L, -1));
            return calls_refuse(L);
        }
        sums[place - 1] = total += lua_tonumber(L, -1);
        lua_settop(L, top);
    }
    double drawn = rng_unit(rng) * total;
    for (lua_Integer place = 1; place <= length; place++) {
        if (!(drawn < sums[place - 1])) continue;
        lua_geti(L, LIST, place);
        lua_pushinteger(L, place);
        return 2;
    }
    return 0;
}

// streams(show) returns a table of the functions above. `show` puts a wrong argument into words.
static int streams(lua_State *L) {
    static const luaL_Reg functions[] = {{"stream", stream}, {"pick", pick}, {"weighted", weighted}, {NULL, NULL}};
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_newtable(L);
    lua_pushvalue(L, 1);
    luaL_setfuncs(L, functions, 1);
    return 1;
}

void bind_open_streams(lua_State *L) {
    lua_pushcfunction(L, streams);
    lua_setfield(L, -2, "streams");
}
