// cells:set and cells:send.
#include "bind/world.h"

#include <string.h>

// Up to here, writing constants one by one is quicker than compiling a program.
enum { MAX_FILLED = 4096, MAX_TARGETS = EXPR_REGISTERS / 2 };

static const Node *as_target(lua_State *L, int space, int index) {
    if (lua_type(L, index) == LUA_TSTRING) {
        lua_getiuservalue(L, space, SPACE_MEMBERS);
        lua_pushvalue(L, index);
        if (lua_rawget(L, -2) == LUA_TUSERDATA) lua_copy(L, -1, index);
        lua_pop(L, 2);
    }
    const Node *target = to_node(L, index);
    if (target && target->op == OP_LOAD && target->space == lua_touserdata(L, space)) return target;
    lua_getiuservalue(L, space, SPACE_WORLD);
    call_hook(L, "writable", lua_gettop(L), index);
    lua_replace(L, index);
    lua_pop(L, 1);
    target = to_node(L, index);
    if (!target || target->op != OP_LOAD) luaL_error(L, "invalid expression: not a stored layer");
    return target;
}

BoundLayer *as_assignment(lua_State *L, int space, int target, int value) {
    const Node *layer = as_target(L, space, target), *given = to_node(L, value);
    if (layer->layer->layer.count < layer->space->grid.count) luaL_error(L, "unfit layer");
    if (!given && layer->range.sort == SORT_NAME) number_name(L, target, value, layer->range.low);
    bool same_names = given && given->range.domain == layer->range.domain && given->range.low >= layer->range.low;
    if (given ? given->range.sort == SORT_NAME && !same_names : lua_type(L, value) != LUA_TNUMBER) {
        call_hook(L, "fit", target, value);
        lua_replace(L, value);
    }
    as_operand(L, value);
    prepare_write(L, target, layer);
    return layer->layer;
}

// set(layer, value, ...)
static int set(lua_State *L) {
    int last = lua_gettop(L), count = last / 2;
    Place place = check_list_call(L, last);
    if (last < 3 || last % 2 == 0) refuse(L, "set needs a value after each layer");
    if (count > MAX_TARGETS) refuse(L, "set takes at most %d layers", MAX_TARGETS);
    BoundLayer *bound[MAX_TARGETS];
    Layer *targets[MAX_TARGETS];
    bool constant = place.span.cells && place.span.count <= MAX_FILLED;
    for (int i = 0; i < count; i++) {
        bound[i] = as_assignment(L, place.space_at, 2 + 2 * i, 3 + 2 * i);
        constant = constant && to_node(L, 3 + 2 * i)->op == OP_CONSTANT;
    }
    if (place.span.count == 0) return 0;
    lua_pushnil(L);
    int root = lua_gettop(L);
    for (int i = 0; i < count; i++) {
        targets[i] = layer_to_write(bound[i]);
        if (constant) {
            double value = to_node(L, 3 + 2 * i)->range.low;
            layer_fill_cells(targets[i], place.span.cells, place.span.count, value);
        } else {
            lua_pushvalue(L, 3 + 2 * i);
            join_results(L, root);
        }
    }
    if (constant) return 0;
    Plan *plan = plan_of(L, place.space_at, root);
    if (plan->output_count != count) luaL_error(L, "the wrong number of outputs");
    scratch_begin(L);
    evaluate_assign(L, place, plan, targets);
    return 0;
}

// send(layer, link, value, how) combines each value into the cell that its link names.
static int send_values(lua_State *L) {
    enum { TARGET = 2, LINK, VALUE, HOW };
    static const char *const ways[] = {[COMBINE_MAX] = "max", [COMBINE_MIN] = "min", [COMBINE_ADD] = "add", NULL};
    Place place = check_list_call(L, HOW);
    int how = 0;
    while (ways[how] && (lua_type(L, HOW) != LUA_TSTRING || strcmp(ways[how], lua_tostring(L, HOW)) != 0)) how++;
    if (!ways[how]) {
        call_hook(L, "show", HOW, 0);
        refuse(L, "send combines by \"max\", \"min\" or \"add\", not %s", lua_tostring(L, -1));
    }
    BoundLayer *target = as_assignment(L, place.space_at, TARGET, VALUE);
    as_operand(L, LINK);
    push_applied(L, OP_PAIR, LINK, VALUE, 0);
    Plan *plan = plan_of(L, place.space_at, lua_gettop(L));
    if (plan->output_count != 2) luaL_error(L, "the wrong number of outputs");
    scratch_begin(L);
    Layer links = scratch_layer(L, LAYER_I32, place.span.count), values = scratch_layer(L, LAYER_F32, links.count);
    evaluate_run(L, place, plan, (Layer *[]){&links, &values});
    layer_combine(layer_to_write(target), links.data, links.count, values.data, (Combine)how);
    return 0;
}

void open_writes(lua_State *L, int methods) {
    static const luaL_Reg named[] = {{"set", set}, {"send", send_values}, {NULL, NULL}};
    set_shared_functions(L, methods, named);
}
