// The state that the bindings in world.h share, and the object that stands for a world among them.
#include "bind/world.h"

#include <math.h>
#include <stdarg.h>

#include "bind/module.h"

const char NODE_TAG[] = "expression", BIDS_TAG[] = "bids", SPACE_TAG[] = "space";

static void push_hook(lua_State *L, const char *name) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    push_shared(L, SHARED_HOOKS);
    lua_getfield(L, -1, name);
    lua_remove(L, -2);
}

void call_hook(lua_State *L, const char *name, int first, int second) {
    push_hook(L, name);
    lua_pushvalue(L, first);
    if (second) lua_pushvalue(L, second);
    lua_call(L, second ? 2 : 1, 1);
}

int pass_to_hook(lua_State *L, const char *name) {
    push_hook(L, name);
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, 1);
    return 1;
}

int refuse(lua_State *L, const char *format, ...) {
    va_list values;
    va_start(values, format);
    lua_pushvfstring(L, format, values);
    va_end(values);
    call_hook(L, "refuse", lua_gettop(L), 0);
    return lua_error(L);
}

void scratch_begin(lua_State *L) {
    Shared *shared = shared_of(L);
    shared->scratch_used = 0;
    if (shared->scratch_wanted <= shared->scratch_size) return;
    size_t size = shared->scratch_wanted + shared->scratch_wanted / 8;
    shared->scratch_wanted = 0; // so that running out of memory here does not spoil later calls
    shared->scratch = lua_newuserdatauv(L, size, 0);
    shared->scratch_size = size;
    lua_setiuservalue(L, lua_upvalueindex(1), SHARED_SCRATCH);
}

// What does not fit gets a block of its own, since the rest is in use. The next binding finds room for it all.
void *scratch_take(lua_State *L, size_t bytes) {
    enum { ALIGNMENT = 16 };
    Shared *shared = shared_of(L);
    size_t start = shared->scratch_used, end = start + (bytes + ALIGNMENT) / ALIGNMENT * ALIGNMENT;
    shared->scratch_used = end;
    if (end <= shared->scratch_size) return shared->scratch + start;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    void *block = lua_newuserdatauv(L, end - start, 0);
    if (end > shared->scratch_wanted) shared->scratch_wanted = end;
    return block;
}

Layer scratch_layer(lua_State *L, LayerType type, int32_t count) {
    static const float limits[LAYER_TYPE_COUNT][2] = {
        {0, UINT8_MAX},         {INT8_MIN, INT8_MAX},    {0, UINT16_MAX},
        {INT16_MIN, INT16_MAX}, {-MAX_WHOLE, MAX_WHOLE}, {-INFINITY, INFINITY},
    };
    void *data = scratch_take(L, (size_t)count * layer_type_size(type));
    return (Layer){.type = type, .count = count, .low = limits[type][0], .high = limits[type][1], .data = data};
}

static int free_scratch(lua_State *L) {
    Shared *shared = shared_of(L);
    shared->scratch = NULL, shared->scratch_size = shared->scratch_wanted = 0;
    lua_pushnil(L);
    lua_setiuservalue(L, lua_upvalueindex(1), SHARED_SCRATCH);
    return 0;
}

Space *check_space(lua_State *L, int index) {
    Space *space = tagged(L, index, SPACE_TAG, sizeof(Space));
    if (!space) luaL_typeerror(L, index, "a world's space");
    return space;
}

// space(world, members, shape, grid, seed). The turn and the lists are read from `members` when they are needed.
static int new_space(lua_State *L) {
    enum { GRID = SPACE_SHAPE + 1, SEED, SPACE };
    for (int value = SPACE_WORLD; value <= SPACE_SHAPE; value++) luaL_checktype(L, value, LUA_TTABLE);
    Space made = {SPACE_TAG, *bind_check_grid(L, GRID), (uint64_t)luaL_checkinteger(L, SEED),
                  lua_topointer(L, SPACE_SHAPE)};
    lua_settop(L, SEED);
    *(Space *)lua_newuserdatauv(L, sizeof made, SPACE_VALUES) = made;
    for (int value = SPACE_WORLD; value <= SPACE_SHAPE; value++) {
        lua_pushvalue(L, value);
        lua_setiuservalue(L, SPACE, value);
    }
    push_new_list(L, SPACE, 0);
    lua_setiuservalue(L, SPACE, SPACE_EMPTY_LIST);
    return 1;
}

// Lua's `type`, but expressions, cell lists and bids count as tables, as which rules may use them.
static int type_for_rules(lua_State *L) {
    luaL_checkany(L, 1);
    int type = lua_type(L, 1);
    if (type == LUA_TUSERDATA && (to_node(L, 1) || to_list(L, 1) || tagged(L, 1, BIDS_TAG, 2 * sizeof(void *)))) {
        type = LUA_TTABLE;
    }
    lua_pushvalue(L, lua_upvalueindex(type + 1));
    return 1;
}

void set_shared_functions(lua_State *L, int table, const luaL_Reg *functions) {
    lua_pushvalue(L, table);
    lua_pushvalue(L, -2);
    luaL_setfuncs(L, functions, 1);
    lua_pop(L, 1);
}

// Pushes a table that is one of the shared values, and a field of the module if it has a name.
static int push_part(lua_State *L, int module, int which, const char *name, const char *weakness) {
    lua_newtable(L);
    if (weakness) {
        lua_createtable(L, 0, 1);
        lua_pushstring(L, weakness);
        lua_setfield(L, -2, "__mode");
        lua_setmetatable(L, -2);
    }
    lua_pushvalue(L, -1);
    lua_setiuservalue(L, module + 1, which);
    lua_pushvalue(L, -1);
    name ? lua_setfield(L, module, name) : lua_pop(L, 1);
    return lua_gettop(L);
}

void bind_open_world(lua_State *L) {
    static const luaL_Reg functions[] = {{"space", new_space}, {"free_scratch", free_scratch}, {NULL, NULL}};
    int module = lua_gettop(L);
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    Shared *shared = lua_newuserdatauv(L, sizeof *shared, SHARED_VALUES);
    *shared = (Shared){.last_id = 1};
    int node_meta = push_part(L, module, SHARED_NODE_META, "node_metatable", NULL);
    int node_methods = push_part(L, module, SHARED_NODE_METHODS, "node_methods", NULL);
    int list_meta = push_part(L, module, SHARED_LIST_META, "list_metatable", NULL);
    int list_methods = push_part(L, module, SHARED_LIST_METHODS, "list_methods", NULL);
    push_part(L, module, SHARED_BIDS_META, NULL, NULL);
    push_part(L, module, SHARED_OUTCOME_META, NULL, NULL);
    push_part(L, module, SHARED_HOOKS, "hooks", NULL);
    push_part(L, module, SHARED_CONSTANTS, NULL, "v");
    push_part(L, module, SHARED_SERIALS, NULL, "k");
    shared->mask_domain = lua_topointer(L, push_part(L, module, SHARED_MASK, "mask_domain", NULL));
    shared->cell_domain = lua_topointer(L, push_part(L, module, SHARED_CELL, "cell_domain", NULL));
    lua_pushvalue(L, module + 1);
    set_shared_functions(L, module, functions);
    open_nodes(L, module);
    open_node_methods(L, module, node_meta, node_methods);
    open_memo(L, module);
    open_evaluate(L, module);
    open_lists(L, module, list_meta, list_methods);
    open_list_values(L, list_methods);
    open_writes(L, list_methods);
    open_contests(L, list_methods);
    lua_settop(L, module);
    for (int type = 0; type < LUA_NUMTYPES; type++) lua_pushstring(L, lua_typename(L, type));
    lua_pushcclosure(L, type_for_rules, LUA_NUMTYPES);
    lua_setfield(L, module, "type");
}
