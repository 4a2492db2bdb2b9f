// The archive that src/packaging/precompile.c writes: a name, a text and bytecode for each file, each after its length.
#include "host/host.h"

#include <stdint.h>
#include <string.h>

#include "platform/files.h"

typedef struct {
    const char *bytes;
    uint32_t length;
} Piece;

enum { NAME, TEXT, BYTECODE, PIECES, MAX_FILES = 1024 };

static Piece files[MAX_FILES][PIECES];
static int file_count;

static void index_archive(const char *next, const char *end) {
    for (file_count = 0; file_count < MAX_FILES; file_count++) {
        for (Piece *piece = files[file_count]; piece < files[file_count] + PIECES; piece++) {
            if ((size_t)(end - next) < sizeof piece->length) return;
            memcpy(&piece->length, next, sizeof piece->length);
            piece->bytes = next + sizeof piece->length;
            if ((size_t)(end - piece->bytes) < piece->length) return;
            next = piece->bytes + piece->length;
        }
    }
}

// open_archive(path) does nothing if there is none.
static int open_archive(lua_State *L) {
    size_t size = 0;
    const char *bytes = file_map(luaL_checkstring(L, 1), &size);
    if (bytes) index_archive(bytes, bytes + size);
    return 0;
}

static bool holds(Piece piece, const char *bytes, size_t length) {
    return piece.length == length && !memcmp(piece.bytes, bytes, length);
}

// load_archived(name, text, env) returns the chunk, if the archive has that name with exactly that text.
static int load_archived(lua_State *L) {
    size_t name_length = 0, text_length = 0;
    const char *name = luaL_checklstring(L, 1, &name_length), *text = luaL_checklstring(L, 2, &text_length);
    luaL_checktype(L, 3, LUA_TTABLE);
    for (int i = 0; i < file_count; i++) {
        if (!holds(files[i][TEXT], text, text_length) || !holds(files[i][NAME], name, name_length)) continue;
        if (luaL_loadbufferx(L, files[i][BYTECODE].bytes, files[i][BYTECODE].length, name, "b")) return 0;
        lua_pushvalue(L, 3);
        lua_setupvalue(L, -2, 1);
        return 1;
    }
    return 0;
}

// read_small(path) returns the text of a small plain file in half the system calls of Lua's own way, or else nothing.
static int read_small(lua_State *L) {
    static char text[1 << 16];
    size_t length = 0;
    if (!file_read_small(luaL_checkstring(L, 1), text, sizeof text, &length)) return 0;
    lua_pushlstring(L, text, length);
    return 1;
}

void host_open_archive(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"open_archive", open_archive}, {"load_archived", load_archived}, {"read_small", read_small}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
