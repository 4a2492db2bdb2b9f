// What a web page needs to hold bytes. It is here, not in wgsim.media, so that a page needs no Cairo or GLib.
#include "bind/save/save.h"

#include <libdeflate.h>

// Higher levels save a twentieth of the bytes for twice the time.
enum { LEVEL = 2 };

// deflate(bytes) returns them in the zlib format.
static int deflate(lua_State *L) {
    size_t size = 0;
    const char *bytes = luaL_checklstring(L, 1, &size);
    size_t room = libdeflate_zlib_compress_bound(NULL, size);
    luaL_Buffer packed;
    char *out = luaL_buffinitsize(L, &packed, room);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(LEVEL);
    if (!compressor) return bind_out_of_memory(L);
    size = libdeflate_zlib_compress(compressor, bytes, size, out, room);
    libdeflate_free_compressor(compressor);
    luaL_pushresultsize(&packed, size);
    return 1;
}

// base64(bytes) returns them as padded text, as in RFC 4648.
static int base64(lua_State *L) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t size = 0;
    const uint8_t *bytes = (const uint8_t *)luaL_checklstring(L, 1, &size);
    size_t length = (size + 2) / 3 * 4;
    luaL_Buffer buffer;
    char *text = luaL_buffinitsize(L, &buffer, length);
    size_t at = 0;
    for (; at + 3 <= size; at += 3, text += 4) {
        uint32_t group = (uint32_t)bytes[at] << 16 | (uint32_t)bytes[at + 1] << 8 | bytes[at + 2];
        text[0] = DIGITS[group >> 18];
        text[1] = DIGITS[group >> 12 & 63];
        text[2] = DIGITS[group >> 6 & 63];
        text[3] = DIGITS[group & 63];
    }
    if (at < size) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++) group = group << 8 | (at + i < size ? bytes[at + i] : 0U);
        for (size_t i = 0; i < 4; i++) *text++ = (char)(at + i <= size ? DIGITS[group >> (18 - 6 * i) & 63] : '=');
    }
    luaL_pushresultsize(&buffer, length);
    return 1;
}

void save_open_page(lua_State *L) {
    static const luaL_Reg functions[] = {{"deflate", deflate}, {"base64", base64}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
