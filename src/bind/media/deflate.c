#include "bind/media/media.h"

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

void bind_deflate(lua_State *L) {
    lua_pushcfunction(L, deflate);
    lua_setfield(L, -2, "deflate");
}
