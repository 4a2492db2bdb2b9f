#include "bind/save/save.h"

int luaopen_wgsim_codec(lua_State *L) {
    lua_newtable(L);
    save_open_gunzip(L);
    save_open_pack(L);
    save_open_page(L);
    save_open_planes(L);
    save_open_stream(L);
    save_open_unpack(L);
    return 1;
}
