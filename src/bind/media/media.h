// The parts of the module `wgsim.media`. Each adds its functions to the table on top of the stack.
#ifndef WGSIM_BIND_MEDIA_H
#define WGSIM_BIND_MEDIA_H

#include "bind/bind.h"

void bind_heightmap(lua_State *L);

__attribute__((visibility("default"))) int luaopen_wgsim_media(lua_State *L);

#endif
