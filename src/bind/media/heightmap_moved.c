// Heightmaps are read by the module `wgsim.heightmap`. This file goes when module.c no longer calls it.
#include "bind/media/media.h"

void bind_heightmap(lua_State *L) {
    (void)L;
}
