// Runs programs. Each method that does takes (grid, seed, turn, cells or nil), and then arguments of its own.
#include "bind/module.h"

#include <math.h>
#include <stdlib.h>

#include "bind/program.h"
#include "core/cells.h"
#include "core/path.h"

enum { FIRST_OUTPUT = 6, MAX_OUTPUTS = EXPR_REGISTERS, MAX_LAYERS = PROGRAM_MAX_INPUTS + MAX_OUTPUTS };

typedef struct {
    Program *program;
    ExprRun run;
    Layer *layers[MAX_LAYERS], **outputs;
} Call;

// Fills in all but the outputs.
static void begin(lua_State *L, Call *call) {
    Program *program = call->program = bind_check_userdata(L, 1, BIND_PROGRAM);
    const Grid *grid = bind_check_grid(L, 2);
    uint64_t seed = (uint64_t)luaL_checkinteger(L, 3), turn = (uint64_t)luaL_checkinteger(L, 4);
    CellSpan span = bind_check_cells(L, 5, grid->count);
    lua_getiuservalue(L, 1, 1);
    for (int32_t i = 0; i < program->input_count; i++) {
        lua_rawgeti(L, -1, i + 1);
        call->layers[i] = &bind_read_layer(L, -1)->layer;
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
    call->outputs = call->layers + program->input_count;
    call->run =
        (ExprRun){program->code, program->length, grid, call->layers, program->input_count + program->output_count,
                  span.cells,    span.count,      seed, turn};
}

static void expect_outputs(lua_State *L, const Call *call, int count) {
    if (call->program->output_count != count) luaL_error(L, "the wrong number of outputs");
}

static void take_outputs(lua_State *L, Call *call) {
    expect_outputs(L, call, lua_gettop(L) - FIRST_OUTPUT + 1);
    for (int32_t i = 0; i < call->program->output_count; i++) call->outputs[i] = bind_write_layer(L, FIRST_OUTPUT + i);
}

static void validate(lua_State *L, Call *call) {
    const char *problem = call->program->validated ? expr_revalidate(&call->run) : expr_validate(&call->run);
    if (problem) luaL_error(L, "invalid expression: %s", problem);
    call->program->validated = true;
}

static void refuse_nan(lua_State *L, int32_t nan_layer) {
    if (nan_layer < 0) return;
    luaL_error(L, "the expression is not a number (NaN) in some hex: look for 0/0, or the root or log of a negative");
}

// run(..., outputs...) writes each value at its cell's place in the list.
static int run_program(lua_State *L) {
    Call call;
    begin(L, &call);
    take_outputs(L, &call);
    validate(L, &call);
    refuse_nan(L, expr_run(&call.run, bind_pool(L)));
    return 0;
}

// Computes the outputs that are `held` into work space, and stores them once the run is over.
static void store_later(lua_State *L, Call *call, const bool *held) {
    const ExprRun *run = &call->run;
    Layer *targets[MAX_OUTPUTS], values[MAX_OUTPUTS];
    int32_t count = call->program->output_count;
    size_t starts[MAX_OUTPUTS + 1] = {0};
    for (int32_t i = 0; i < count; i++) {
        size_t bytes = held[i] ? (size_t)run->count * layer_type_size(call->outputs[i]->type) : 0;
        starts[i + 1] = starts[i] + (bytes + sizeof(float) - 1) / sizeof(float);
    }
    float *space = bind_work_space(L, starts[count] * sizeof *space);
    for (int32_t i = 0; i < count; i++) {
        targets[i] = call->outputs[i];
        values[i] = (Layer){targets[i]->type, run->count, targets[i]->low, targets[i]->high, space + starts[i], NULL};
        if (held[i]) call->outputs[i] = &values[i];
    }
    validate(L, call);
    refuse_nan(L, expr_run(run, bind_pool(L)));
    for (int32_t i = 0; i < count; i++) {
        if (held[i]) layer_put(targets[i], run->cells, run->count, &values[i]);
        call->outputs[i] = targets[i];
    }
}

// assign(..., layers...) stores each value at its cell. All are computed from the state before any is stored.
static int assign(lua_State *L) {
    Call call;
    begin(L, &call);
    take_outputs(L, &call);
    const ExprRun *run = &call.run;
    int32_t count = call.program->output_count;
    bool held[MAX_OUTPUTS], several_blocks = run->count > EXPR_BLOCK;
    bool holds = several_blocks && !cells_rise(run->cells, run->count);
    for (int32_t i = 0; i < count; i++) {
        const Layer *target = call.outputs[i];
        luaL_argcheck(L, target->count >= run->grid->count && target->data != run->cells, FIRST_OUTPUT + i,
                      "unfit layer");
        held[i] = several_blocks && expr_reads_afar(run, target);
        holds |= held[i];
        for (int32_t before = 0; before < i; before++) held[i] |= held[before] && call.outputs[before] == target;
    }
    if (holds) {
        for (int32_t i = 0; run->cells && i < count; i++) held[i] = true;
        store_later(L, &call, held);
        return 0;
    }
    // A list with repeats may be longer than the layers.
    int32_t length = run->count;
    call.run.count = length < run->grid->count ? length : run->grid->count;
    validate(L, &call);
    call.run.count = length;
    refuse_nan(L, expr_scatter(run, bind_pool(L)));
    return 0;
}

// send(..., layer, "max" or "min" or "add") combines the second result into the cell that the first names.
static int send_values(lua_State *L) {
    static const char *const ways[] = {"max", "min", "add", NULL};
    Call call;
    begin(L, &call);
    expect_outputs(L, &call, 2);
    Layer *target = bind_write_layer(L, FIRST_OUTPUT);
    Combine how = (Combine)luaL_checkoption(L, FIRST_OUTPUT + 1, NULL, ways);
    int32_t count = call.run.count, *space = bind_work_space(L, 2 * (size_t)count * sizeof *space);
    Layer links = {LAYER_I32, count, -GRID_MAX_CELLS, GRID_MAX_CELLS, space, NULL};
    Layer values = {LAYER_F32, count, -INFINITY, INFINITY, space + count, NULL};
    call.outputs[0] = &links;
    call.outputs[1] = &values;
    validate(L, &call);
    refuse_nan(L, expr_run(&call.run, bind_pool(L)));
    layer_combine(target, links.data, count, values.data, how);
    return 0;
}

// Leaves the cells whose value is not 0 in `kept`.
static void select_cells(lua_State *L, Layer *kept) {
    Call call;
    begin(L, &call);
    expect_outputs(L, &call, 1);
    *kept =
        (Layer){LAYER_I32, call.run.count, 0, 0, bind_work_space(L, (size_t)call.run.count * sizeof(int32_t)), NULL};
    call.outputs[0] = kept;
    validate(L, &call);
    kept->count = expr_filter(&call.run, bind_pool(L), kept->data);
}

static int count_cells(lua_State *L) {
    Layer kept;
    select_cells(L, &kept);
    lua_pushinteger(L, kept.count);
    return 1;
}

static int filter_cells(lua_State *L) {
    Layer kept;
    select_cells(L, &kept);
    return bind_return_list(L, kept.data, kept.count);
}

// value(..., cell) returns the result in one cell.
static int value_at(lua_State *L) {
    Call call;
    begin(L, &call);
    expect_outputs(L, &call, 1);
    int32_t cell = bind_check_cell(L, FIRST_OUTPUT, call.run.grid);
    float value = 0;
    call.outputs[0] = &(Layer){LAYER_F32, 1, -INFINITY, INFINITY, &value, NULL};
    call.run.cells = &cell, call.run.count = 1;
    validate(L, &call);
    refuse_nan(L, expr_run(&call.run, NULL));
    lua_pushnumber(L, value);
    return 1;
}

// NaN is stored as the lowest value, so the search refuses it as it does a cost below 0.
static void path_costs(void *context, int32_t first, int32_t count, float *costs) {
    Call *call = context;
    int32_t cells[PATH_STRIP];
    for (int32_t i = 0; i < count; i++) cells[i] = first + i;
    ExprRun run = call->run;
    run.cells = cells, run.count = count;
    call->outputs[0]->data = costs;
    expr_run(&run, NULL);
}

// path(..., starts, goals, least cost, budget) takes the result as the cost of entering each cell. It returns the
// cheapest path, its length and its cost.
static int find_path(lua_State *L) {
    enum { STARTS = FIRST_OUTPUT, GOALS, LEAST_COST, BUDGET };
    Call call;
    begin(L, &call);
    expect_outputs(L, &call, 1);
    const Grid *grid = call.run.grid;
    CellSpan starts = bind_check_cells(L, STARTS, grid->count), goals = bind_check_cells(L, GOALS, grid->count);
    luaL_argcheck(L, starts.cells && goals.cells, STARTS, "two lists are needed");
    Path path = {.grid = grid,
                 .starts = starts.cells,
                 .start_count = starts.count,
                 .goals = goals.cells,
                 .goal_count = goals.count,
                 .costs = path_costs,
                 .context = &call};
    path.least_cost = bind_check_number(L, LEAST_COST), path.budget = bind_check_number(L, BUDGET);
    luaL_argcheck(L, path.least_cost >= 0 && isfinite(path.least_cost), LEAST_COST, "unfit cost");
    path.cells = bind_work_space(L, (size_t)grid->count * sizeof *path.cells);
    call.outputs[0] = &(Layer){LAYER_F32, PATH_STRIP, -INFINITY, INFINITY, path.cells, NULL};
    call.run.cells = NULL, call.run.count = 0;
    validate(L, &call);
    PathStatus status = path_find(&path);
    if (status == PATH_BAD_COST) return luaL_error(L, "a step of the path costs less than 0, or is not a number");
    bind_return_list(L, path.cells, status == PATH_DONE ? path.length : -1);
    lua_pushnumber(L, path.total);
    return 3;
}

// program:radius(slot) says how many steps from a cell it reads that input, or nothing if that may be anywhere.
static int radius(lua_State *L) {
    const Program *program = luaL_checkudata(L, 1, BIND_PROGRAM);
    int32_t layer = bind_check_range(L, 2, 1, program->input_count) - 1, farthest = 0;
    for (const Instruction *step = program->code; step < program->code + program->length; step++) {
        if (step->op == OP_AT && step->layer == layer) return 0;
        bool around = expr_reads_around(step->op) && step->layer == layer;
        if (around && step->last > farthest) farthest = step->last;
    }
    lua_pushinteger(L, farthest);
    return 1;
}

void bind_open_expr(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"run", run_program},   {"assign", assign},       {"send", send_values},
        {"count", count_cells}, {"filter", filter_cells}, {"radius", radius},
        {"value", value_at},    {"path", find_path},      {NULL, NULL},
    };
    bind_type(L, BIND_PROGRAM, methods);
    lua_pushstring(L, expr_choose_kernels(getenv("WGSIM_PORTABLE") != NULL));
    lua_setfield(L, -2, "kernels");
}
