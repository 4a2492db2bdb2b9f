// Runs programs. Each method takes (grid, seed, turn, cells or nil), and then its outputs.
#include "bind/module.h"

#include <stdlib.h>
#include <string.h>

#include "bind/program.h"

enum { FIRST_OUTPUT = 6, MAX_LAYERS = PROGRAM_MAX_INPUTS + EXPR_REGISTERS };

static ExprRun check_run(lua_State *L, Layer *layers[MAX_LAYERS]) {
    static const void *known;
    const Program *program = bind_check_userdata(L, 1, BIND_PROGRAM, &known);
    const Grid *grid = bind_check_grid(L, 2);
    uint64_t seed = (uint64_t)luaL_checkinteger(L, 3), turn = (uint64_t)luaL_checkinteger(L, 4);
    CellSpan span = bind_check_cells(L, 5, grid->count);
    lua_getiuservalue(L, 1, 1);
    for (int32_t i = 0; i < program->input_count; i++) {
        lua_rawgeti(L, -1, i + 1);
        layers[i] = bind_check_layer(L, -1);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
    if (lua_gettop(L) != FIRST_OUTPUT - 1 + program->output_count) luaL_error(L, "the wrong number of outputs");
    for (int32_t i = 0; i < program->output_count; i++) {
        layers[program->input_count + i] = bind_check_layer(L, FIRST_OUTPUT + i);
    }
    ExprRun run = {program->code, program->length, grid, layers, program->input_count + program->output_count,
                   span.cells,    span.count,      seed, turn};
    const char *problem = expr_validate(&run);
    if (problem) luaL_error(L, "invalid expression: %s", problem);
    return run;
}

static int run_program(lua_State *L) {
    Layer *layers[MAX_LAYERS];
    ExprRun run = check_run(L, layers);
    if (expr_run(&run, bind_pool(L)) < 0) return 0;
    return luaL_error(
        L, "the expression is not a number (NaN) in some hex: look for 0/0, or the root or log of a negative");
}

// The one output is work space. Returns how many cells have a value other than 0.
static int count_cells(lua_State *L) {
    Layer *layers[MAX_LAYERS];
    luaL_argcheck(L, lua_gettop(L) == FIRST_OUTPUT, FIRST_OUTPUT, "one output is needed");
    ExprRun run = check_run(L, layers);
    lua_pushinteger(L, expr_filter(&run, bind_pool(L), bind_check_typed(L, FIRST_OUTPUT, LAYER_I32, run.count)->data));
    return 1;
}

// As count, but returns the list of those cells.
static int filter_cells(lua_State *L) {
    count_cells(L);
    int32_t count = (int32_t)lua_tointeger(L, -1);
    const void *kept = bind_check_layer(L, FIRST_OUTPUT)->data;
    memcpy(bind_new_layer(L, LAYER_I32, count)->data, kept, (size_t)count * sizeof(int32_t));
    return 1;
}

void bind_open_expr(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"run", run_program}, {"count", count_cells}, {"filter", filter_cells}, {NULL, NULL}};
    bind_type(L, BIND_PROGRAM, methods);
    lua_pushstring(L, expr_choose_kernels(getenv("WGSIM_PORTABLE") != NULL));
    lua_setfield(L, -2, "kernels");
}
