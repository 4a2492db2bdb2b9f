// Runs programs over the whole map or a list of cells.
#include "bind/world.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/cells.h"
#include "core/path.h"

enum {
    LIST_COST = 4,   // how much more a hex of a list takes than one of a pass over the map
    ENTRY_COST = 48, // how much more an entry's field takes to copy than one step of a program takes in one hex
    STEP_COST = 24,  // and what it takes to begin a step
    MAX_OUTPUTS = EXPR_REGISTERS
};

static int32_t *cells_room(lua_State *L, int32_t count) {
    return scratch_take(L, (size_t)count * sizeof(int32_t));
}

// The cells at which a source will be read, or the whole map if that is as quick.
// NOLINTNEXTLINE(misc-no-recursion): sources are nested no deeper than the compiler allows
static CellSpan cells_read(lua_State *L, Place place, const Source *source) {
    const Grid *grid = &place.space->grid;
    CellSpan span = place.span, whole_map = {NULL, grid->count};
    int32_t radius = source->radius;
    int64_t reads = radius >= 0 ? 1 + 3 * radius * (radius + 1) : 2 * source->place_count;
    if (!span.cells || reads == 0 || span.count * reads * LIST_COST >= grid->count) return whole_map;
    for (int32_t step = 0; step < radius; step++) {
        int32_t *wider = cells_room(L, (int32_t)(span.count < grid->count / 7 ? 7 * span.count : grid->count) + 64);
        span = (CellSpan){wider, cells_expand(grid, span.cells, span.count, span.count, wider)};
        if (span.count < 0) bind_out_of_memory(L);
    }
    if (radius >= 0) return span;
    int32_t *read = cells_room(L, span.count * source->place_count);
    for (int32_t i = 0; i < source->place_count; i++) {
        Layer found = {.type = LAYER_I32, .count = span.count, .high = (float)(grid->count - 1)};
        found.data = read + (size_t)i * (size_t)span.count;
        evaluate_run(L, place, source->places[i], &(Layer *){&found});
    }
    return (CellSpan){read, span.count * source->place_count};
}

// Recorded lists and their entries keep their values in an __index table. Leaves that of the table on top, if it has
// one.
static bool look_behind(lua_State *L, int index_name) {
    if (!lua_getmetatable(L, -1)) return false;
    lua_pushvalue(L, index_name);
    return lua_rawget(L, -2) == LUA_TTABLE;
}

// The field's name is at `top`. Below it are the word __index, and then the entries.
static void copy_field(lua_State *L, int top, const Source *source, int32_t id) {
    float *value = (float *)source->layer.data + id;
    int type = LUA_TNIL;
    if (lua_rawgeti(L, top - 2, id) == LUA_TTABLE) {
        lua_pushvalue(L, top);
        type = lua_rawget(L, -2);
        if (type == LUA_TNIL && (lua_pop(L, 1), look_behind(L, top - 1))) {
            lua_pushvalue(L, top);
            type = lua_rawget(L, -2);
        }
    }
    *value = type == LUA_TNUMBER ? (float)lua_tonumber(L, -1) : (float)(type == LUA_TBOOLEAN && lua_toboolean(L, -1));
    if (type == LUA_TNUMBER ? isnan(*value) : type != LUA_TNIL && type != LUA_TBOOLEAN) {
        call_hook(L, "show", lua_gettop(L), 0);
        refuse(L, "the %s of entry %d of %s must be a number or a boolean, not %s", source->field, id, source->list,
               lua_tostring(L, -1));
    }
    lua_settop(L, top);
}

// Pushes the entries of a source's list, and returns how many they are.
static int32_t push_entries(lua_State *L, Place place, const Source *source) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_getiuservalue(L, place.space_at, SPACE_MEMBERS);
    lua_pushstring(L, source->list);
    if (lua_rawget(L, -2) != LUA_TTABLE) refuse(L, "the world has no list \"%s\"", source->list);
    lua_replace(L, -2);
    lua_Integer length = (lua_Integer)lua_rawlen(L, -1);
    if (luaL_getmetafield(L, -1, "count") != LUA_TNIL) {
        length = lua_tointeger(L, -1);
        lua_pop(L, 1);
        if (luaL_getmetafield(L, -1, "__index") != LUA_TTABLE) refuse(L, "the world has no list \"%s\"", source->list);
        lua_replace(L, -2);
    }
    if (length < 0 || length > GRID_MAX_CELLS) refuse(L, "the list \"%s\" is too long", source->list);
    return (int32_t)length;
}

// A field of a list's entries as it is now, by id. Only those that are read are copied, if finding them is quicker.
static void copy_fields(lua_State *L, Place place, Source *source) { // NOLINT(misc-no-recursion)
    int32_t length = push_entries(L, place, source), count = place.span.count;
    int entries = lua_gettop(L);
    source->layer = scratch_layer(L, LAYER_F32, length + 2);
    float *values = memset(source->layer.data, 0xFF, (size_t)(length + 2) * sizeof *values); // NaN: not yet copied
    values[0] = values[length + 1] = 0;
    int64_t steps = source->work;
    bool all = steps == 0 || (int64_t)length * ENTRY_COST <= steps * (count + STEP_COST);
    Layer found = scratch_layer(L, LAYER_F32, all ? 0 : count);
    const float *ids = found.data;
    for (int32_t read = 0; read < (all ? 1 : source->place_count); read++) {
        if (!all) evaluate_run(L, place, source->places[read], &(Layer *){&found});
        lua_pushvalue(L, entries);
        lua_pushliteral(L, "__index");
        lua_pushstring(L, source->field);
        int top = lua_gettop(L);
        for (int32_t id = 1; all && id <= length; id++) copy_field(L, top, source, id);
        for (int32_t i = 0; i < found.count; i++) {
            int32_t id = ids[i] >= 1 && ids[i] < (float)length + 1 ? (int32_t)ids[i] : 0;
            if (isnan(values[id])) copy_field(L, top, source, id);
        }
        lua_pop(L, 3);
    }
    lua_remove(L, entries);
}

// Computes the program's sources in scratch memory. The outputs are still to be set.
static ExprRun begin(lua_State *L, Place place, Plan *plan) { // NOLINT(misc-no-recursion)
    for (Source *source = plan->sources; source < plan->sources + plan->source_count; source++) {
        if (source->plan) source->layer = scratch_layer(L, source->plan->storage, place.space->grid.count);
        size_t used = shared_of(L)->scratch_used;
        if (source->plan) {
            Place there = {place.space_at, place.space, cells_read(L, place, source)};
            (there.span.cells ? evaluate_assign : evaluate_run)(L, there, source->plan, &(Layer *){&source->layer});
            shared_of(L)->scratch_used = used;
        } else {
            copy_fields(L, place, source);
        }
    }
    uint64_t turn = 0;
    if (plan->draws) {
        lua_getiuservalue(L, place.space_at, SPACE_MEMBERS);
        lua_pushliteral(L, "turn");
        lua_rawget(L, -2);
        turn = (uint64_t)lua_tointeger(L, -1);
        lua_pop(L, 2);
    }
    return (ExprRun){.code = plan->code,
                     .length = plan->length,
                     .grid = &place.space->grid,
                     .layers = plan->layers,
                     .layer_count = plan->input_count + plan->output_count,
                     .cells = place.span.cells,
                     .count = place.span.count,
                     .seed = place.space->seed,
                     .turn = turn};
}

// The code and the stored inputs never change, and the callers here make all else fit, so once is enough.
static void validate(lua_State *L, Plan *plan, ExprRun run) {
    if (plan->validated) return;
    run.count = 0;
    const char *problem = expr_validate(&run);
    if (problem) luaL_error(L, "invalid expression: %s", problem);
    plan->validated = true;
}

static void set_outputs(lua_State *L, Plan *plan, const ExprRun *run, Layer *const *outputs) {
    for (int32_t i = 0; i < plan->output_count; i++) plan->layers[plan->input_count + i] = outputs[i];
    validate(L, plan, *run);
}

static Pool *pool_for(lua_State *L, const ExprRun *run) {
    return run->count > EXPR_BLOCK ? bind_pool(L) : NULL;
}

static void refuse_nan(lua_State *L, int32_t nan_layer) {
    if (nan_layer < 0) return;
    luaL_error(L, "the expression is not a number (NaN) in some hex: look for 0/0, or the root or log of a negative");
}

void evaluate_run(lua_State *L, Place place, Plan *plan, Layer *const *outputs) { // NOLINT(misc-no-recursion)
    if (place.span.count == 0) return;
    size_t used = shared_of(L)->scratch_used;
    ExprRun run = begin(L, place, plan);
    set_outputs(L, plan, &run, outputs);
    refuse_nan(L, expr_run(&run, pool_for(L, &run)));
    shared_of(L)->scratch_used = used;
}

// Computes the outputs that are `held` into scratch memory, and stores them once the run is over.
static void store_later(lua_State *L, Plan *plan, const ExprRun *run, Layer *const *targets, const bool *held) {
    Layer **outputs = plan->layers + plan->input_count;
    Layer *values = scratch_take(L, (size_t)plan->output_count * sizeof *values);
    for (int32_t i = 0; i < plan->output_count; i++) {
        if (!held[i]) continue;
        values[i] = scratch_layer(L, targets[i]->type, run->count);
        values[i].low = targets[i]->low, values[i].high = targets[i]->high;
        outputs[i] = &values[i];
    }
    refuse_nan(L, expr_run(run, pool_for(L, run)));
    for (int32_t i = 0; i < plan->output_count; i++) {
        if (held[i]) layer_put(targets[i], run->cells, run->count, &values[i]);
    }
}

// All values are computed from the state before any is stored.
void evaluate_assign(lua_State *L, Place place, Plan *plan, Layer *const *targets) { // NOLINT(misc-no-recursion)
    if (place.span.count == 0) return;
    size_t used = shared_of(L)->scratch_used;
    ExprRun run = begin(L, place, plan);
    set_outputs(L, plan, &run, targets);
    bool held[MAX_OUTPUTS], several_blocks = run.count > EXPR_BLOCK;
    bool holds = several_blocks && !cells_rise(run.cells, run.count);
    for (int32_t i = 0; i < plan->output_count; i++) {
        if (targets[i]->count < run.grid->count) luaL_error(L, "unfit layer");
        held[i] = several_blocks && expr_reads_afar(&run, targets[i]);
        holds |= held[i];
        for (int32_t before = 0; before < i; before++) held[i] |= held[before] && targets[before] == targets[i];
    }
    for (int32_t i = 0; holds && run.cells && i < plan->output_count; i++) held[i] = true;
    holds ? store_later(L, plan, &run, targets, held) : refuse_nan(L, expr_scatter(&run, pool_for(L, &run)));
    shared_of(L)->scratch_used = used;
}

static Plan *plan_of_one(lua_State *L, Place place, int root) {
    Plan *plan = plan_of(L, place.space_at, root);
    if (plan->output_count != 1) luaL_error(L, "the wrong number of outputs");
    return plan;
}

Layer evaluate_values(lua_State *L, Place place, int root, LayerType type) {
    Plan *plan = plan_of_one(L, place, root);
    Layer values = scratch_layer(L, type, place.span.count);
    evaluate_run(L, place, plan, &(Layer *){&values});
    return values;
}

static CellSpan filter_by(lua_State *L, Place place, Plan *plan) {
    Layer kept = scratch_layer(L, LAYER_I32, place.span.count);
    if (place.span.count == 0) return (CellSpan){kept.data, 0};
    ExprRun run = begin(L, place, plan);
    set_outputs(L, plan, &run, &(Layer *){&kept});
    return (CellSpan){kept.data, expr_filter(&run, pool_for(L, &run), kept.data)};
}

// A source is computed around every cell of the list, so in `a & b` it pays to shorten a long list by `a` first.
CellSpan evaluate_filter(lua_State *L, Place place, int root) {
    Plan *plan = plan_of_one(L, place, root);
    const Node *mask = lua_touserdata(L, root);
    bool is_long = place.span.cells && place.span.count > EXPR_BLOCK;
    if (!is_long || !plan->source_count || mask->op != OP_MIN || mask->range.sort != SORT_MASK)
        return filter_by(L, place, plan);
    for (int operand = NODE_A; operand <= NODE_B; operand++) {
        lua_getiuservalue(L, root, operand);
        place.span = filter_by(L, place, plan_of_one(L, place, lua_gettop(L)));
    }
    return place.span;
}

// The functions below take a space, an expression, and a cell list, a core list or nil. Their own arguments follow.
enum { SPACE = 1, ROOT, CELLS, FIRST_OWN };

static Place check_place(lua_State *L) {
    const Space *space = check_space(L, SPACE);
    const List *list = to_list(L, CELLS);
    if (list && list->space != space) refuse(L, "the list belongs to another world");
    scratch_begin(L);
    return (Place){SPACE, space, list ? list->span : bind_check_cells(L, CELLS, space->grid.count)};
}

static int with_layers(lua_State *L, void (*evaluate)(lua_State *, Place, Plan *, Layer *const *)) {
    int count = lua_gettop(L) - FIRST_OWN + 1;
    Place place = check_place(L);
    Plan *plan = plan_of(L, SPACE, ROOT);
    Layer *outputs[MAX_OUTPUTS];
    if (plan->output_count != count) luaL_error(L, "the wrong number of outputs");
    for (int i = 0; i < count; i++) {
        outputs[i] = bind_write_layer(L, FIRST_OWN + i);
        bool fits = evaluate == evaluate_assign || outputs[i]->count >= place.span.count;
        luaL_argcheck(L, fits && outputs[i]->data != place.span.cells, FIRST_OWN + i, "unfit layer");
    }
    evaluate(L, place, plan, outputs);
    return 0;
}

// run(..., layers...) writes each value at its cell's place in the list.
static int run_program(lua_State *L) {
    return with_layers(L, evaluate_run);
}

// assign(..., layers...) stores each value at its cell.
static int assign(lua_State *L) {
    return with_layers(L, evaluate_assign);
}

// filter(...) returns the cell list of those where the value is not 0.
static int filter(lua_State *L) {
    lua_settop(L, CELLS);
    CellSpan kept = evaluate_filter(L, check_place(L), ROOT);
    return push_list(L, SPACE, kept.cells, kept.count);
}

typedef struct {
    ExprRun run;
    Layer costs;
} Costs;

// NaN is stored as the lowest value, so the search refuses it as it does a cost below 0.
static void path_costs(void *context, int32_t first, int32_t count, float *values) {
    Costs *costs = context;
    int32_t cells[PATH_STRIP];
    for (int32_t i = 0; i < count; i++) cells[i] = first + i;
    ExprRun run = costs->run;
    run.cells = cells, run.count = count;
    costs->costs.data = values;
    expr_run(&run, NULL);
}

// path(..., starts, goals, least cost, budget) takes the result as the cost of entering each cell. It returns the
// cheapest path and its cost.
static int find_path(lua_State *L) {
    enum { STARTS = FIRST_OWN, GOALS, LEAST_COST, BUDGET };
    lua_settop(L, BUDGET);
    Place place = check_place(L);
    const Grid *grid = &place.space->grid;
    CellSpan starts = bind_check_cells(L, STARTS, grid->count), goals = bind_check_cells(L, GOALS, grid->count);
    luaL_argcheck(L, starts.cells && goals.cells && !place.span.cells, STARTS, "two lists are needed");
    Costs costs;
    Path path = {.grid = grid,
                 .starts = starts.cells,
                 .start_count = starts.count,
                 .goals = goals.cells,
                 .goal_count = goals.count,
                 .costs = path_costs,
                 .context = &costs};
    path.least_cost = bind_check_number(L, LEAST_COST), path.budget = bind_check_number(L, BUDGET);
    luaL_argcheck(L, path.least_cost >= 0 && isfinite(path.least_cost), LEAST_COST, "unfit cost");
    Plan *plan = plan_of_one(L, place, ROOT);
    path.cells = cells_room(L, grid->count);
    costs.costs = scratch_layer(L, LAYER_F32, PATH_STRIP);
    costs.run = begin(L, place, plan);
    set_outputs(L, plan, &costs.run, &(Layer *){&costs.costs});
    PathStatus status = path_find(&path);
    if (status == PATH_BAD_COST) return luaL_error(L, "a step of the path costs less than 0, or is not a number");
    push_list(L, SPACE, path.cells, status == PATH_DONE ? path.length : -1);
    lua_pushnumber(L, path.total);
    return 2;
}

void open_evaluate(lua_State *L, int module) {
    static const luaL_Reg functions[] = {
        {"run", run_program}, {"assign", assign}, {"filter", filter}, {"path", find_path}, {NULL, NULL}};
    set_shared_functions(L, module, functions);
    expr_choose_kernels(getenv("WGSIM_PORTABLE") ? KERNELS_PORTABLE : KERNELS_AVX512);
}
