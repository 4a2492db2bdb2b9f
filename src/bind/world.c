// The state that the bindings in world.h share, and the object that stands for a world among them.
#include "bind/world.h"

#include <math.h>
#include <stdarg.h>

#include "bind/module.h"

const char NODE_TAG[] = "expression", BIDS_TAG[] = "bids", SPACE_TAG[] = "space";

static void push_hook(lua_State *L, const char *name) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_getfield(L, shared_at(SHARED_HOOKS), name);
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

void push_all_shared(lua_State *L) {
    luaL_checkstack(L, SHARED_COUNT + LUA_MINSTACK, NULL);
    for (int which = 1; which <= SHARED_COUNT; which++) push_shared(L, which);
}

void set_shared_functions(lua_State *L, int table, const luaL_Reg *functions) {
    lua_pushvalue(L, table);
    push_all_shared(L);
    luaL_setfuncs(L, functions, SHARED_COUNT);
    lua_pop(L, 1);
}

// Pushes a table, which is also a field of the module if it has a name.
static const void *push_part(lua_State *L, int module, const char *name, const char *weakness) {
    lua_newtable(L);
    if (weakness) {
        lua_createtable(L, 0, 1);
        lua_pushstring(L, weakness);
        lua_setfield(L, -2, "__mode");
        lua_setmetatable(L, -2);
    }
    if (name) lua_pushvalue(L, -1), lua_setfield(L, module, name);
    return lua_topointer(L, -1);
}

static int open_bindings(lua_State *L) {
    enum { MODULE = 1 };
    static const luaL_Reg functions[] = {{"space", new_space}, {"free_scratch", free_scratch}, {NULL, NULL}};
    int list_methods = shared_at(SHARED_LIST_METHODS);
    set_shared_functions(L, MODULE, functions);
    open_nodes(L, MODULE);
    open_node_methods(L, MODULE, shared_at(SHARED_NODE_META), shared_at(SHARED_NODE_METHODS));
    open_memo(L, MODULE);
    open_evaluate(L, MODULE);
    open_lists(L, MODULE, shared_at(SHARED_LIST_META), list_methods);
    open_list_values(L, list_methods);
    open_writes(L, list_methods);
    open_contests(L, list_methods);
    return 0;
}

void bind_open_world(lua_State *L) {
    int module = lua_gettop(L);
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    Shared *shared = lua_newuserdatauv(L, sizeof *shared, SHARED_SCRATCH);
    *shared = (Shared){.last_id = 1};
    push_part(L, module, "node_metatable", NULL);
    push_part(L, module, "node_methods", NULL);
    push_part(L, module, "list_metatable", NULL);
    push_part(L, module, "list_methods", NULL);
    push_part(L, module, NULL, NULL); // SHARED_BIDS_META
    push_part(L, module, NULL, NULL); // SHARED_OUTCOME_META
    push_part(L, module, "hooks", NULL);
    push_part(L, module, NULL, "v"); // SHARED_CONSTANTS
    push_part(L, module, NULL, "k"); // SHARED_SERIALS
    shared->mask_domain = push_part(L, module, "mask_domain", NULL);
    shared->cell_domain = push_part(L, module, "cell_domain", NULL);
    lua_pushcclosure(L, open_bindings, SHARED_COUNT);
    lua_pushvalue(L, module);
    lua_call(L, 1, 0);
    for (int type = 0; type < LUA_NUMTYPES; type++) lua_pushstring(L, lua_typename(L, type));
    lua_pushcclosure(L, type_for_rules, LUA_NUMTYPES);
    lua_setfield(L, module, "type");
}
