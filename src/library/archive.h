// The archive that src/packaging/precompile.c writes: a name, a text and bytecode for each file, each after its length.
#ifndef WGSIM_ARCHIVE_H
#define WGSIM_ARCHIVE_H

#include <stdint.h>

#include <lua.h>

typedef struct {
    const char *bytes;
    uint32_t length;
} Piece;

enum { PIECE_NAME, PIECE_TEXT, PIECE_BYTECODE, PIECES, ARCHIVE_MAX_FILES = 1024, SMALL_FILE_BYTES = 1 << 16 };

typedef struct {
    const char *bytes;
    size_t size;
    int count;
    Piece files[ARCHIVE_MAX_FILES][PIECES];
    char small_file[SMALL_FILE_BYTES]; // room to read one that is compared with them
} Archive;

// Adds its functions to the table on top of the stack. The archive starts as zeros, and must outlive the state.
void archive_open(lua_State *L, Archive *archive);
void archive_close(Archive *archive);

#endif
