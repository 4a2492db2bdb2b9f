#include "bind/media/media.h"

int luaopen_wgsim_media(lua_State *L) {
    lua_newtable(L);
    bind_heightmap(L);
    return 1;
}
