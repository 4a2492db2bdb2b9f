// The parts of the wgsim.codec module. Each adds its functions to the table on top of the stack.
#ifndef WGSIM_SAVE_H
#define WGSIM_SAVE_H

#include "bind/bind.h"

// The first byte of each value of packed data. docs/saves.md gives the format: these numbers never change.
typedef enum {
    TAG_FALSE,
    TAG_TRUE,
    TAG_INTEGER,
    TAG_FLOAT,
    TAG_NEW_STRING,
    TAG_STRING,
    TAG_NEW_TABLE,
    TAG_TABLE,
    TAG_NAMED,
} Tag;

void save_open_gunzip(lua_State *L);
void save_open_pack(lua_State *L);
void save_open_page(lua_State *L);
void save_open_planes(lua_State *L);
void save_open_stream(lua_State *L);
void save_open_unpack(lua_State *L);

__attribute__((visibility("default"))) int luaopen_wgsim_codec(lua_State *L);

#endif
