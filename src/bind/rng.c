#include "bind/module.h"

#include "core/noise.h"

uint64_t bind_hash_argument(lua_State *L, int arg, uint64_t key) {
    size_t length = 0;
    const char *text = lua_type(L, arg) == LUA_TSTRING ? lua_tolstring(L, arg, &length) : NULL;
    return hash_pair(key, text ? hash_text(text, length) : (uint64_t)luaL_checkinteger(L, arg));
}

// hash(...) mixes strings and whole numbers into one.
static int hash(lua_State *L) {
    uint64_t key = 0;
    for (int arg = 1; arg <= lua_gettop(L); arg++) key = bind_hash_argument(L, arg, key);
    lua_pushinteger(L, (lua_Integer)key);
    return 1;
}

// hash_pieces(key, text, size) does key = hash(key, piece) for each piece of that size. Each byte's step waits for
// the last, so four pieces side by side take little longer than one.
static int hash_pieces(lua_State *L) {
    enum { LANES = 4 };
    uint64_t key = (uint64_t)luaL_checkinteger(L, 1);
    size_t left = 0, size = (size_t)bind_check_range(L, 3, 1, INT32_MAX);
    const char *text = luaL_checklstring(L, 2, &left);
    for (; left / LANES >= size; text += LANES * size, left -= LANES * size) {
        uint64_t lanes[LANES] = {size, size, size, size};
        for (size_t i = 0; i < size; i++) {
            for (size_t lane = 0; lane < LANES; lane++) lanes[lane] = hash_byte(lanes[lane], text[lane * size + i]);
        }
        for (size_t lane = 0; lane < LANES; lane++) key = hash_pair(hash_pair(0, key), hash64(lanes[lane]));
    }
    for (; left > 0; text += size, left -= size) {
        if (size > left) size = left;
        key = hash_pair(hash_pair(0, key), hash_text(text, size));
    }
    lua_pushinteger(L, (lua_Integer)key);
    return 1;
}

void bind_push_rng(lua_State *L, uint64_t key) {
    Rng *rng = lua_newuserdatauv(L, sizeof *rng, 0);
    rng->state = key;
    luaL_setmetatable(L, BIND_RNG);
}

// rng(key)
static int new_rng(lua_State *L) {
    bind_push_rng(L, (uint64_t)luaL_checkinteger(L, 1));
    return 1;
}

static int number(lua_State *L) {
    double unit = rng_unit(bind_check_rng(L, 1));
    if (lua_gettop(L) > 1) {
        double low = bind_check_number(L, 2), high = bind_check_number(L, 3);
        unit = low + unit * (high - low);
    }
    lua_pushnumber(L, unit);
    return 1;
}

static int integer(lua_State *L) {
    Rng *rng = bind_check_rng(L, 1);
    lua_Integer low = luaL_checkinteger(L, 2), high = luaL_checkinteger(L, 3);
    if (low > high) return luaL_error(L, "there is no whole number from %I to %I", low, high);
    uint64_t span = (uint64_t)high - (uint64_t)low + 1;
    lua_pushinteger(L, (lua_Integer)((uint64_t)low + (span ? rng_below(rng, span) : rng_next(rng))));
    return 1;
}

static int chance(lua_State *L) {
    lua_pushboolean(L, rng_unit(bind_check_rng(L, 1)) < bind_check_number(L, 2));
    return 1;
}

// rng:shuffle(list) returns that list.
static int shuffle(lua_State *L) {
    Rng *rng = bind_check_rng(L, 1);
    if (!lua_isuserdata(L, 2)) luaL_checktype(L, 2, LUA_TTABLE); // a cell list gives its own refusal
    lua_settop(L, 2);
    lua_Integer length = luaL_len(L, 2);
    luaL_argcheck(L, length <= GRID_MAX_CELLS, 2, "list too long");
    for (lua_Integer last = length; last > 1; last--) {
        lua_Integer other = 1 + (lua_Integer)rng_below(rng, (uint64_t)last);
        lua_geti(L, 2, last);
        lua_geti(L, 2, other);
        lua_seti(L, 2, last);
        lua_seti(L, 2, other);
    }
    return 1;
}

// perlin(key, x, y)
static int perlin(lua_State *L) {
    uint32_t key = (uint32_t)luaL_checkinteger(L, 1);
    float x = (float)bind_check_number(L, 2), y = (float)bind_check_number(L, 3);
    lua_pushnumber(L, noise_at(key, x, y, NOISE_NO_PERIOD));
    return 1;
}

void bind_open_rng(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"number", number}, {"integer", integer}, {"chance", chance}, {"shuffle", shuffle}, {NULL, NULL}};
    static const luaL_Reg functions[] = {
        {"hash", hash}, {"hash_pieces", hash_pieces}, {"rng", new_rng}, {"perlin", perlin}, {NULL, NULL}};
    bind_type(L, BIND_RNG, methods);
    luaL_setfuncs(L, functions, 0);
    // The engine adds the methods of streams.c.
    luaL_getmetatable(L, BIND_RNG);
    lua_getfield(L, -1, "__index");
    lua_setfield(L, -3, "rng_methods");
    lua_pop(L, 1);
}
