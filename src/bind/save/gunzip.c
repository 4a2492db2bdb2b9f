// Unpacks a gzip file, for --import.
#include "bind/save/save.h"

#include <libdeflate.h>

// gunzip(bytes, most) returns what they hold, or nil if they are damaged. It returns false if that is over `most`.
static int gunzip(lua_State *L) {
    enum { SIZE_BYTES = 4, MOST_SHRINKING = 1032 };
    size_t length = 0, size = 0;
    const uint8_t *bytes = (const uint8_t *)luaL_checklstring(L, 1, &length);
    size_t most = (size_t)bind_check_range(L, 2, 0, INT32_MAX);
    if (length < SIZE_BYTES) return 0;
    for (size_t i = 1; i <= SIZE_BYTES; i++) size = size << 8 | bytes[length - i]; // the file ends with its size
    if (size / MOST_SHRINKING > length) return 0;
    lua_pushboolean(L, 0);
    if (size > most) return 1;
    luaL_Buffer unpacked;
    char *out = luaL_buffinitsize(L, &unpacked, size);
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    if (!decompressor) return bind_out_of_memory(L);
    enum libdeflate_result result = libdeflate_gzip_decompress(decompressor, bytes, length, out, size, NULL);
    libdeflate_free_decompressor(decompressor);
    luaL_pushresultsize(&unpacked, result == LIBDEFLATE_SUCCESS ? size : 0);
    return result == LIBDEFLATE_SUCCESS;
}

void save_open_gunzip(lua_State *L) {
    lua_pushcfunction(L, gunzip);
    lua_setfield(L, -2, "gunzip");
}
