#include "bind/module.h"

int luaopen_wgsim_core(lua_State *L) {
    lua_newtable(L);
    bind_open_cells(L);
    bind_open_changes(L);
    bind_open_entries(L);
    bind_open_events(L);
    bind_open_field(L);
    bind_open_files(L);
    bind_open_grid(L);
    bind_open_ids(L);
    bind_open_impact(L);
    bind_open_json(L);
    bind_open_keys(L);
    bind_open_layer(L);
    bind_open_letters(L);
    bind_open_lookup(L);
    bind_open_math(L);
    bind_open_rng(L);
    bind_open_scheduler(L);
    bind_open_sort(L);
    bind_open_spread(L);
    bind_open_streams(L);
    bind_open_system(L);
    bind_open_text(L);
    bind_open_workers(L);
    bind_open_world(L);
    return 1;
}
