#include "library/archive.h"

#include <stdbool.h>
#include <string.h>

#include <lauxlib.h>

#include "platform/files.h"

static Archive *archive_of(lua_State *L) {
    return lua_touserdata(L, lua_upvalueindex(1));
}

static void index_archive(Archive *archive) {
    const char *next = archive->bytes, *end = next + archive->size;
    for (archive->count = 0; archive->count < ARCHIVE_MAX_FILES; archive->count++) {
        Piece *file = archive->files[archive->count];
        for (Piece *piece = file; piece < file + PIECES; piece++) {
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
    Archive *archive = archive_of(L);
    if (!archive->bytes) archive->bytes = file_map(luaL_checkstring(L, 1), &archive->size);
    if (archive->bytes) index_archive(archive);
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
    const Archive *archive = archive_of(L);
    for (int i = 0; i < archive->count; i++) {
        const Piece *file = archive->files[i];
        if (!holds(file[PIECE_TEXT], text, text_length) || !holds(file[PIECE_NAME], name, name_length)) continue;
        if (luaL_loadbufferx(L, file[PIECE_BYTECODE].bytes, file[PIECE_BYTECODE].length, name, "b")) return 0;
        lua_pushvalue(L, 3);
        lua_setupvalue(L, -2, 1);
        return 1;
    }
    return 0;
}

// read_small(path) returns the text of a small plain file in half the system calls of Lua's own way, or else nothing.
static int read_small(lua_State *L) {
    char *text = archive_of(L)->small_file;
    size_t length = 0;
    if (!file_read_small(luaL_checkstring(L, 1), text, SMALL_FILE_BYTES, &length)) return 0;
    lua_pushlstring(L, text, length);
    return 1;
}

void archive_open(lua_State *L, Archive *archive) {
    static const luaL_Reg functions[] = {
        {"open_archive", open_archive}, {"load_archived", load_archived}, {"read_small", read_small}, {NULL, NULL}};
    lua_pushlightuserdata(L, archive);
    luaL_setfuncs(L, functions, 1);
}

void archive_close(Archive *archive) {
    if (archive->bytes) file_unmap(archive->bytes, archive->size);
}
