// The parts of the wgsim.core module. Each adds its functions to the table on top of the stack.
#ifndef WGSIM_MODULE_H
#define WGSIM_MODULE_H

#include "bind/bind.h"

void bind_open_cells(lua_State *L);
void bind_open_changes(lua_State *L);
void bind_open_entries(lua_State *L);
void bind_open_events(lua_State *L);
void bind_open_field(lua_State *L);
void bind_open_files(lua_State *L);
void bind_open_grid(lua_State *L);
void bind_open_ids(lua_State *L);
void bind_open_impact(lua_State *L);
void bind_open_json(lua_State *L);
void bind_open_keys(lua_State *L);
void bind_open_layer(lua_State *L);
void bind_open_letters(lua_State *L);
void bind_open_lookup(lua_State *L);
void bind_open_math(lua_State *L);
void bind_open_rng(lua_State *L);
void bind_open_scheduler(lua_State *L);
void bind_open_sort(lua_State *L);
void bind_open_spread(lua_State *L);
void bind_open_streams(lua_State *L);
void bind_open_system(lua_State *L);
void bind_open_text(lua_State *L);
void bind_open_workers(lua_State *L);
void bind_open_world(lua_State *L);

// core.sorted_keys and core.is_list.
int bind_sorted_keys(lua_State *L);
int bind_is_list(lua_State *L);

// Mixes a string or a whole number into a hash.
uint64_t bind_hash_argument(lua_State *L, int arg, uint64_t key);

void bind_push_rng(lua_State *L, uint64_t key);

// Replaces the name on top of the stack with that world's stream of the name.
void bind_to_stream(lua_State *L, int world);

__attribute__((visibility("default"))) int luaopen_wgsim_core(lua_State *L);

#endif
