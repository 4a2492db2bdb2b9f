#include "bind/module.h"

#include <stdlib.h>

#include "core/expr.h"

#define BIND_PROGRAM "wgsim.program"
enum { FIELDS = 10, MAX_INSTRUCTIONS = 1 << 16, MAX_LAYERS = 512 };

typedef struct {
    int32_t length;
    Instruction code[];
} Program;

static int32_t small_field(lua_State *L, int index) {
    lua_Integer value = lua_tointeger(L, index);
    return value < 0 || value > INT32_MAX ? -1 : (int32_t)value;
}

// program(array) takes each instruction's fields in the order of the struct.
static int new_program(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 1);
    size_t length = lua_rawlen(L, 1) / FIELDS;
    if (length > MAX_INSTRUCTIONS) return luaL_error(L, "the expression has over %d steps", MAX_INSTRUCTIONS);
    Program *program = lua_newuserdatauv(L, sizeof *program + length * sizeof(Instruction), 0);
    program->length = (int32_t)length;
    for (int32_t i = 0; i < program->length; i++) {
        for (int field = 1; field <= FIELDS; field++) lua_rawgeti(L, 1, i * FIELDS + field);
        program->code[i] = (Instruction){
            .op = small_field(L, 3),
            .result = small_field(L, 4),
            .operands = {small_field(L, 5), small_field(L, 6), small_field(L, 7)},
            .layer = small_field(L, 8),
            .first = small_field(L, 9),
            .last = small_field(L, 10),
            .value = (float)lua_tonumber(L, 11),
            .key = (uint64_t)lua_tointeger(L, 12),
        };
        lua_settop(L, 2);
    }
    luaL_setmetatable(L, BIND_PROGRAM);
    return 1;
}

// program:run(grid, seed, turn, cells or nil, layers) returns the place of a layer that was given NaN, if any.
static int run_program(lua_State *L) {
    const Program *program = luaL_checkudata(L, 1, BIND_PROGRAM);
    const Grid *grid = bind_check_grid(L, 2);
    uint64_t seed = (uint64_t)luaL_checkinteger(L, 3), turn = (uint64_t)luaL_checkinteger(L, 4);
    CellSpan span = bind_check_cells(L, 5, grid->count);
    luaL_checktype(L, 6, LUA_TTABLE);
    lua_settop(L, 6);
    size_t layer_count = lua_rawlen(L, 6);
    if (layer_count > MAX_LAYERS) return luaL_error(L, "the expression reads over %d layers and tables", MAX_LAYERS);
    Layer *layers[MAX_LAYERS];
    for (size_t i = 0; i < layer_count; i++) {
        lua_rawgeti(L, 6, (lua_Integer)i + 1);
        layers[i] = bind_check_layer(L, 7);
        lua_pop(L, 1);
    }
    ExprRun run = {program->code, program->length, grid, layers, (int32_t)layer_count,
                   span.cells,    span.count,      seed, turn};
    const char *problem = expr_validate(&run);
    if (problem) return luaL_error(L, "invalid expression: %s", problem);
    int32_t nan_layer = expr_run(&run, bind_pool(L));
    lua_pushinteger(L, nan_layer + 1);
    return nan_layer >= 0;
}

void bind_open_expr(lua_State *L) {
    static const luaL_Reg methods[] = {{"run", run_program}, {NULL, NULL}};
    bind_type(L, BIND_PROGRAM, methods);
    lua_pushcfunction(L, new_program);
    lua_setfield(L, -2, "program");

#define OP_NAME(NAME, name, operands) #name,
    static const char *const names[OP_COUNT] = {FOR_EACH_EXPR_OP(OP_NAME)};
    lua_createtable(L, 0, OP_COUNT);
    for (int op = 0; op < OP_COUNT; op++) {
        lua_pushinteger(L, op);
        lua_setfield(L, -2, names[op]);
    }
    lua_setfield(L, -2, "ops");
    lua_pushinteger(L, EXPR_REGISTERS);
    lua_setfield(L, -2, "registers");
    lua_pushstring(L, expr_choose_kernels(getenv("WGSIM_PORTABLE") != NULL));
    lua_setfield(L, -2, "kernels");
}
