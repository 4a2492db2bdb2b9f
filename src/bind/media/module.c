#include "bind/media/media.h"

int luaopen_wgsim_media(lua_State *L) {
    lua_newtable(L);
    bind_gif(L);
    bind_lattice(L);
    bind_relief(L);
    bind_surface(L);
    return 1;
}
