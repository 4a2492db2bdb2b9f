// One zstd frame, written or read piece by piece, and the checksum of the file around it.
#include "bind/save/save.h"

#include <stdbool.h>

#include <libdeflate.h>
#include <zstd.h>
#include <zstd_errors.h>

#define COMPRESSOR "wgsim.compressor"
#define EXPANDER "wgsim.expander"

enum { LEVEL = 1, MAX_WINDOW_LOG = 27, PIECE = 1 << 17 };

typedef struct {
    ZSTD_DCtx *context;
    ZSTD_inBuffer input; // points into the string that is user value INPUT
    bool ended;
} Expander;

enum { SOURCE = 1, INPUT };

static size_t checked(lua_State *L, size_t result) {
    if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation) bind_out_of_memory(L);
    if (ZSTD_isError(result)) luaL_error(L, "zstd: %s", ZSTD_getErrorName(result));
    return result;
}

static int new_compressor(lua_State *L) {
    ZSTD_CCtx **context = (ZSTD_CCtx **)lua_newuserdatauv(L, sizeof(ZSTD_CCtx *), 0);
    *context = ZSTD_createCCtx();
    luaL_setmetatable(L, COMPRESSOR);
    if (!*context) return bind_out_of_memory(L);
    checked(L, ZSTD_CCtx_setParameter(*context, ZSTD_c_compressionLevel, LEVEL));
    checked(L, ZSTD_CCtx_setParameter(*context, ZSTD_c_checksumFlag, 1));
    return 1;
}

// compressor:push(bytes) returns the compressed bytes that are ready. With no bytes, it ends the frame.
static int push(lua_State *L) {
    ZSTD_CCtx *context = *(ZSTD_CCtx **)luaL_checkudata(L, 1, COMPRESSOR);
    luaL_argcheck(L, context, 1, "closed");
    bool last = lua_isnoneornil(L, 2), done = false;
    ZSTD_inBuffer input = {0};
    input.src = luaL_optlstring(L, 2, "", &input.size);
    luaL_Buffer result;
    luaL_buffinit(L, &result);
    while (!done) {
        ZSTD_outBuffer output = {luaL_prepbuffsize(&result, PIECE), PIECE, 0};
        size_t left = checked(L, ZSTD_compressStream2(context, &output, &input, last ? ZSTD_e_end : ZSTD_e_continue));
        luaL_addsize(&result, output.pos);
        done = last ? left == 0 : input.pos == input.size;
    }
    luaL_pushresult(&result);
    return 1;
}

static int free_compressor(lua_State *L) {
    ZSTD_CCtx **context = (ZSTD_CCtx **)luaL_checkudata(L, 1, COMPRESSOR);
    ZSTD_freeCCtx(*context);
    *context = NULL;
    return 0;
}

// expander(source). source() returns the next compressed bytes, or nil after the last.
static int new_expander(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    Expander *expander = lua_newuserdatauv(L, sizeof *expander, INPUT);
    *expander = (Expander){.context = ZSTD_createDCtx()};
    luaL_setmetatable(L, EXPANDER);
    if (!expander->context) return bind_out_of_memory(L);
    checked(L, ZSTD_DCtx_setParameter(expander->context, ZSTD_d_windowLogMax, MAX_WINDOW_LOG));
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, -2, SOURCE);
    return 1;
}

static void refill(lua_State *L, Expander *expander) {
    lua_getiuservalue(L, 1, SOURCE);
    lua_call(L, 0, 1);
    if (lua_type(L, -1) != LUA_TSTRING || !lua_rawlen(L, -1)) luaL_error(L, "its compressed data ends too soon");
    expander->input.pos = 0;
    expander->input.src = lua_tolstring(L, -1, &expander->input.size);
    lua_setiuservalue(L, 1, INPUT);
}

// expander:read(size) returns fewer bytes only at the end of the frame. Room grows as they arrive.
static int read_bytes(lua_State *L) {
    Expander *expander = luaL_checkudata(L, 1, EXPANDER);
    size_t wanted = (size_t)bind_check_range(L, 2, 0, INT32_MAX);
    luaL_Buffer result;
    luaL_buffinit(L, &result);
    while (wanted && !expander->ended) {
        size_t room = wanted < PIECE ? wanted : PIECE;
        ZSTD_outBuffer output = {luaL_prepbuffsize(&result, room), room, 0};
        luaL_argcheck(L, expander->context, 1, "closed");
        expander->ended = checked(L, ZSTD_decompressStream(expander->context, &output, &expander->input)) == 0;
        luaL_addsize(&result, output.pos);
        wanted -= output.pos;
        if (!expander->ended && output.pos < room && expander->input.pos == expander->input.size) refill(L, expander);
    }
    luaL_pushresult(&result);
    return 1;
}

static int free_expander(lua_State *L) {
    Expander *expander = luaL_checkudata(L, 1, EXPANDER);
    ZSTD_freeDCtx(expander->context);
    expander->context = NULL;
    return 0;
}

// crc32(earlier, bytes)
static int checksum(lua_State *L) {
    size_t size = 0;
    const char *bytes = luaL_checklstring(L, 2, &size);
    lua_pushinteger(L, libdeflate_crc32((uint32_t)luaL_checkinteger(L, 1), bytes, size));
    return 1;
}

void save_open_stream(lua_State *L) {
    static const luaL_Reg compressor[] = {
        {"push", push}, {"__gc", free_compressor}, {"__close", free_compressor}, {NULL, NULL}};
    static const luaL_Reg expander[] = {
        {"read", read_bytes}, {"__gc", free_expander}, {"__close", free_expander}, {NULL, NULL}};
    static const luaL_Reg functions[] = {
        {"compressor", new_compressor}, {"expander", new_expander}, {"crc32", checksum}, {NULL, NULL}};
    bind_type(L, COMPRESSOR, compressor);
    bind_type(L, EXPANDER, expander);
    luaL_setfuncs(L, functions, 0);
}
