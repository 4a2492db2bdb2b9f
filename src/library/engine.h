// An engine is a Lua state with a heap, limits and files of its own. The program runs a command in one, and the library
// keeps one for each world. Its module wgsim.host is for src/wgsim/limits.lua, precompiled.lua and library/ alone.
#ifndef WGSIM_ENGINE_H
#define WGSIM_ENGINE_H

#include <limits.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>

#include <lauxlib.h>
#include <lua.h>

enum { SMALL_BLOCK_LIMIT = 1024, SMALL_BLOCK_STEP = 8 };

typedef struct Link {
    struct Link *next;
} Link;

typedef struct {
    Link *free[SMALL_BLOCK_LIMIT / SMALL_BLOCK_STEP + 1], *chunks;
    char *unused;
    size_t unused_bytes;
} SmallBlocks;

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
} Archive;

enum { TICKS_PER_SECOND = 10, COMPLAINT_ROOM = 400 };

typedef struct {
    volatile sig_atomic_t ticks, allowed_ticks; // 0 allows any time
    bool raised;
    bool polled;         // there is no timer, so a standing hook counts the ticks
    double next_look;    // for that hook: when to read the processor's clock again
    double counted_time; // and its reading at the last tick
    char engine_source[PATH_MAX], complaint[COMPLAINT_ROOM];
} Deadline;

typedef struct {
    lua_State *L;
    SmallBlocks blocks;
    Deadline deadline;
    Archive archive;
    char small_file[SMALL_FILE_BYTES];
} Engine;

// It draws on the calling thread's budget of memory. Returns NULL when that is spent.
Engine *engine_create(void);
void engine_destroy(Engine *engine);
Engine *engine_of(lua_State *L);

// Opens the standard libraries and wgsim.host, with `functions` added, and finds the engine's files. `binary` is the
// program or library: in build/VARIANT of a checkout or in PREFIX/lib/wgsim. Raises Lua errors.
void engine_start(lua_State *L, const char *binary, const luaL_Reg *functions);

// Counts a tick of processor time. Safe in a signal handler. Returns how many ticks have passed since time ran out.
int deadline_tick(Engine *engine);

// Words for a rule that is past its time: where it stands, and the complaint.
void deadline_describe(Engine *engine, char *text, size_t room);

// Has a standing hook count the ticks, or stops it.
void deadline_poll(Engine *engine, bool wanted);

// For the files of this folder. Taking returns NULL when the budget is spent.
void *engine_allocate(void *engine, void *block, size_t old_size, size_t new_size);
void *small_block_take(SmallBlocks *blocks, size_t bytes);
void small_block_give_back(SmallBlocks *blocks, void *block, size_t bytes);
void small_blocks_free(SmallBlocks *blocks);

// Each adds its functions to the table on top of the stack.
void engine_open_allocator(lua_State *L);
void engine_open_archive(lua_State *L);
void engine_open_deadline(lua_State *L);

#endif
