// What the Lua bindings share. Each one checks its arguments, allocates, and then calls a core that never sees Lua.
#ifndef WGSIM_BIND_H
#define WGSIM_BIND_H

#include <lauxlib.h>
#include <lua.h>

#include "core/grid.h"
#include "core/layer.h"
#include "core/pool.h"
#include "core/rng.h"

#define BIND_GRID "wgsim.grid"
#define BIND_LAYER "wgsim.layer"
#define BIND_POOL "wgsim.pool"
#define BIND_RNG "wgsim.rng"

// A run of cells. NULL `cells` stands for 0, 1, 2...
typedef struct {
    const int32_t *cells;
    int32_t count;
} CellSpan;

// Registers a userdata type whose methods are `methods`. Names that start with __ become metamethods.
void bind_type(lua_State *L, const char *name, const luaL_Reg *methods);

int32_t bind_check_range(lua_State *L, int arg, int32_t low, int32_t high);
double bind_check_number(lua_State *L, int arg); // refuses NaN
const Grid *bind_check_grid(lua_State *L, int arg);
int32_t bind_check_cell(lua_State *L, int arg, const Grid *grid);
Rng *bind_check_rng(lua_State *L, int arg);

// For a binding that may write anything, in any way. The layer's next comparisons read all of it.
Layer *bind_check_layer(lua_State *L, int arg);

// For a binding that writes only through core/layer.h, core/compare.h and core/expr.h, which mark what they write.
Layer *bind_write_layer(lua_State *L, int arg);

typedef struct {
    Layer layer;
    lua_Integer writes;  // how often it has been handed to a binding that may write it
    bool keeps_original; // the table in its user value gets a copy of it before the next write
} BoundLayer;

// Call it before a write to the layer at `arg`, unless the layer comes from bind_write_layer.
void bind_keep_original(lua_State *L, int arg);

// For a binding that will not write the values.
BoundLayer *bind_read_layer(lua_State *L, int arg);

// A layer of that type with at least `count` values.
Layer *bind_check_typed(lua_State *L, int arg, LayerType type, int32_t count);

// A core list or a cell list, whose cells all lie below `limit`, or nil for all of those in order.
CellSpan bind_check_cells(lua_State *L, int arg, int32_t limit);

// Pushes a layer that the caller must fill. Its bytes are in the userdata, so the collector and the cap see them.
Layer *bind_new_layer(lua_State *L, LayerType type, int32_t count);

// Pushes a copy of the cells and their count, and returns 2. A negative count stands for running out of memory.
int bind_return_list(lua_State *L, const int32_t *cells, int32_t count);

// Pushes memory that every call shares, so it is good only until the binding returns.
void *bind_work_space(lua_State *L, size_t bytes);

// The pool that `threads` last set, or NULL.
Pool *bind_pool(lua_State *L);

int bind_out_of_memory(lua_State *L);

#endif
