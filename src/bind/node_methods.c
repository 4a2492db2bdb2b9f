// The operators of expressions, their commonest methods, and the reading and writing of one hex.
#include "bind/world.h"

#include <math.h>
#include <string.h>

static int binary(lua_State *L, int32_t op, int first, int second) {
    keep_arguments(L, 2);
    push_binary(L, op, first, second);
    return 1;
}

static int logical(lua_State *L, int32_t op) {
    keep_arguments(L, 2);
    as_mask(L, 1);
    as_mask(L, 2);
    push_applied(L, op, 1, 2, 0);
    return 1;
}

static int unary(lua_State *L, int32_t op) {
    keep_arguments(L, 1);
    const Node *node = as_operand(L, 1);
    if (op != OP_FLOOR || !node->range.whole) push_applied(L, op, 1, 0, 0);
    return 1;
}

// Two sets of names may be numbered differently.
static bool is_comparable(const Node *a, const Node *b) {
    return a->range.domain == b->range.domain || a->range.sort != SORT_NAME || b->range.sort != SORT_NAME;
}

void number_name(lua_State *L, int node, int name, double lowest) {
    if (lua_type(L, name) == LUA_TNUMBER) return;
    int top = lua_gettop(L);
    lua_getiuservalue(L, node, NODE_DOMAIN);
    if (lua_getfield(L, -1, "ids") == LUA_TTABLE) {
        lua_pushvalue(L, name);
        bool is_known = lua_rawget(L, -2) == LUA_TNUMBER;
        bool is_none = !is_known && lowest <= 0 && lua_type(L, name) == LUA_TSTRING &&
                       lua_rawlen(L, name) == strlen("none") && !strcmp(lua_tostring(L, name), "none");
        if (is_none) lua_pushinteger(L, 0);
        if (is_known || is_none) lua_replace(L, name);
    }
    lua_settop(L, top);
}

static int equality(lua_State *L, int32_t op, const char *hook) {
    const Node *node = to_node(L, 1);
    if (!node || lua_gettop(L) != 2) return pass_to_hook(L, hook);
    const Node *other = to_node(L, 2);
    if (!other && node->range.sort == SORT_NAME) number_name(L, 1, 2, 0);
    bool is_plain = other ? is_comparable(node, other) : lua_type(L, 2) == LUA_TNUMBER;
    return is_plain ? binary(L, op, 1, 2) : pass_to_hook(L, hook);
}

#define METHOD(name, body)                                                                                             \
    static int name(lua_State *L) {                                                                                    \
        return body;                                                                                                   \
    }
METHOD(add, binary(L, OP_ADD, 1, 2))
METHOD(subtract, binary(L, OP_SUBTRACT, 1, 2))
METHOD(multiply, binary(L, OP_MULTIPLY, 1, 2))
METHOD(divide, binary(L, OP_DIVIDE, 1, 2))
METHOD(less, binary(L, OP_LESS, 1, 2))
METHOD(at_most, binary(L, OP_AT_MOST, 1, 2))
METHOD(greater, binary(L, OP_LESS, 2, 1))
METHOD(at_least, binary(L, OP_AT_MOST, 2, 1))
METHOD(least, binary(L, OP_MIN, 1, 2))
METHOD(greatest, binary(L, OP_MAX, 1, 2))
METHOD(both, logical(L, OP_MIN))
METHOD(either, logical(L, OP_MAX))
METHOD(just_one, logical(L, OP_UNEQUAL))
METHOD(absolute, unary(L, OP_ABS))
METHOD(round_down, unary(L, OP_FLOOR))
METHOD(root, unary(L, OP_SQRT))
METHOD(exponential, unary(L, OP_EXP))
METHOD(logarithm, unary(L, OP_LOG))
METHOD(sine, unary(L, OP_SIN))
METHOD(cosine, unary(L, OP_COS))
METHOD(is, equality(L, OP_EQUAL, "is"))
METHOD(is_not, equality(L, OP_UNEQUAL, "ne"))

static int with_constant(lua_State *L, int32_t op, double value, bool is_first) {
    keep_arguments(L, 1);
    lua_pushnumber(L, value);
    return binary(L, op, is_first ? 2 : 1, is_first ? 1 : 2);
}

METHOD(negate, with_constant(L, OP_SUBTRACT, 0, true))

static int invert(lua_State *L) {
    keep_arguments(L, 1);
    as_mask(L, 1);
    return with_constant(L, OP_EQUAL, 0, false);
}

static int round_nearest(lua_State *L) {
    keep_arguments(L, 1);
    if (as_operand(L, 1)->range.whole) return 1;
    with_constant(L, OP_ADD, 0.5, false);
    push_applied(L, OP_FLOOR, lua_gettop(L), 0, 0);
    return 1;
}

static void three_operands(lua_State *L) {
    keep_arguments(L, 3);
    for (int index = 1; index <= 3; index++) as_operand(L, index);
}

static int clamp(lua_State *L) {
    three_operands(L);
    push_applied(L, OP_MAX, 1, 2, 0);
    push_applied(L, OP_MIN, 4, 3, 0);
    return 1;
}

static int between(lua_State *L) {
    three_operands(L);
    push_applied(L, OP_AT_MOST, 2, 1, 0);
    push_applied(L, OP_AT_MOST, 1, 3, 0);
    push_applied(L, OP_MIN, 4, 5, 0);
    return 1;
}

// where(mask, chosen, otherwise)
static int where(lua_State *L) {
    keep_arguments(L, 3);
    const Node *chosen = to_node(L, 2), *otherwise = to_node(L, 3);
    bool is_plain = (chosen || lua_type(L, 2) == LUA_TNUMBER) && (otherwise || lua_type(L, 3) == LUA_TNUMBER);
    if (!is_plain || (chosen && otherwise && !is_comparable(chosen, otherwise))) return pass_to_hook(L, "where");
    as_mask(L, 1);
    three_operands(L);
    push_applied(L, OP_SELECT, 1, 2, 3);
    return 1;
}

void push_values(lua_State *L, int node) {
    if (lua_getiuservalue(L, node, NODE_DOMAIN) == LUA_TTABLE) lua_getfield(L, -1, "values"), lua_replace(L, -2);
}

void push_decoded(lua_State *L, const Node *node, int values, double number, bool is_float) {
    if (node->range.sort == SORT_MASK) {
        lua_pushboolean(L, number != 0);
    } else if (node->range.sort == SORT_NAME && lua_istable(L, values)) {
        lua_pushnumber(L, number);
        lua_rawget(L, values);
    } else if (is_float) {
        lua_pushnumber(L, number);
    } else {
        lua_pushinteger(L, (lua_Integer)number);
    }
}

static int read_hex(lua_State *L, const Node *node) {
    enum { NODE = 1, CELL, SPACE };
    if (!node->space) refuse(L, "this expression reads no layer: use world:cells { cell }:values(expr)");
    double number = 0;
    bool is_float = false;
    if (node->op == OP_LOAD) {
        const Layer *layer = &node->layer->layer;
        number = layer_get(layer, bind_check_cell(L, CELL, &(Grid){.count = layer->count}));
        is_float = layer->type == LAYER_F32;
    } else {
        int32_t cell = bind_check_cell(L, CELL, &node->space->grid);
        push_space_of(L, NODE);
        scratch_begin(L);
        number = *(float *)evaluate_values(L, (Place){SPACE, node->space, {&cell, 1}}, NODE, LAYER_F32).data;
        is_float = !node->range.whole || number != floor(number) || fabs(number) >= 0x1p63;
    }
    if (node->range.sort == SORT_NAME) push_values(L, NODE);
    push_decoded(L, node, lua_gettop(L), number, is_float);
    return 1;
}

// The engine's Lua reads these of a node. The table of methods holds their numbers.
static const char *const FIELDS[] = {"_op",     "_low",   "_high",  "_whole", "_id", "_weight", "_storage", "_world",
                                     "_domain", "_layer", "_extra", "_a",     "_b",  "_c",      NULL};

static void push_bound(lua_State *L, double bound) {
    fabs(bound) <= INT32_MAX &&bound == floor(bound) ? lua_pushinteger(L, (lua_Integer)bound)
                                                     : lua_pushnumber(L, bound);
}

static int read_field(lua_State *L, const Node *node, lua_Integer field) {
    enum { OP, LOW, HIGH, WHOLE, ID, WEIGHT, STORAGE, WORLD, FIRST_VALUE };
    static const int values[] = {NODE_DOMAIN, NODE_LAYER, NODE_EXTRA, NODE_A, NODE_B, NODE_C};
    static const char *const storages[LAYER_TYPE_COUNT] = {"u8", "i8", "u16", "i16", "i32", "f32"};
    switch (field) {
    case OP: lua_pushstring(L, NODE_OP_NAMES[node->op]); break;
    case LOW: push_bound(L, node->range.low); break;
    case HIGH: push_bound(L, node->range.high); break;
    case WHOLE: lua_pushboolean(L, node->range.whole); break;
    case ID: lua_pushinteger(L, node->id); break;
    case WEIGHT: lua_pushnumber(L, node->weight); break;
    case STORAGE: lua_pushstring(L, storages[node_storage(node)]); break;
    case WORLD: node->space ? push_space_of(L, 1), (void)lua_getiuservalue(L, -1, SPACE_WORLD) : lua_pushnil(L); break;
    default: lua_getiuservalue(L, 1, values[field - FIRST_VALUE]);
    }
    if (lua_isnil(L, -1)) lua_pushboolean(L, false);
    return 1;
}

// A field of rules or of entries is kept under its name, once the hook has built it.
static int read_named_field(lua_State *L) {
    keep_arguments(L, 2);
    if (lua_getiuservalue(L, 1, NODE_DERIVED) == LUA_TTABLE) {
        lua_pushvalue(L, 2);
        if (lua_rawget(L, 3) != LUA_TNIL) return 1;
    }
    call_hook(L, "field", 1, 2);
    if (lua_getiuservalue(L, 1, NODE_DERIVED) == LUA_TTABLE) {
        lua_pushvalue(L, 2);
        lua_pushvalue(L, -3);
        lua_rawset(L, -3);
    }
    lua_pop(L, 1);
    return 1;
}

static const Node *check_node(lua_State *L) {
    const Node *node = to_node(L, 1);
    if (!node) luaL_typeerror(L, 1, "expression");
    return node;
}

static int index_node(lua_State *L) {
    keep_arguments(L, 2);
    if (lua_type(L, 2) == LUA_TNUMBER) return read_hex(L, check_node(L));
    lua_pushvalue(L, 2);
    int type = lua_rawget(L, shared_at(SHARED_NODE_METHODS));
    if (type == LUA_TFUNCTION) return 1;
    const Node *node = check_node(L);
    return type == LUA_TNUMBER ? read_field(L, node, lua_tointeger(L, -1)) : read_named_field(L);
}

static int write_hex(lua_State *L) {
    enum { NODE = 1, CELL, VALUE };
    const Node *node = check_node(L);
    keep_arguments(L, VALUE);
    if (node->op != OP_LOAD || lua_type(L, CELL) != LUA_TNUMBER) {
        refuse(L, "only a stored layer can be written, one cell at a time: layer[cell] = value");
    }
    if (lua_type(L, VALUE) != LUA_TNUMBER) call_hook(L, "number_for", NODE, VALUE);
    prepare_write(L, NODE, node);
    Layer *layer = layer_to_write(node->layer);
    layer_set(layer, bind_check_cell(L, CELL, &(Grid){.count = layer->count}), bind_check_number(L, lua_gettop(L)));
    return 0;
}

void open_node_methods(lua_State *L, int module, int meta, int methods) {
    static const luaL_Reg operators[] = {{"__add", add},          {"__sub", subtract},       {"__mul", multiply},
                                         {"__div", divide},       {"__unm", negate},         {"__band", both},
                                         {"__bor", either},       {"__bxor", just_one},      {"__bnot", invert},
                                         {"__index", index_node}, {"__newindex", write_hex}, {NULL, NULL}};
    static const luaL_Reg named[] = {
        {"lt", less},     {"le", at_most},      {"gt", greater},    {"ge", at_least},
        {"min", least},   {"max", greatest},    {"abs", absolute},  {"floor", round_down},
        {"sqrt", root},   {"exp", exponential}, {"log", logarithm}, {"sin", sine},
        {"cos", cosine},  {"is", is},           {"ne", is_not},     {"round", round_nearest},
        {"clamp", clamp}, {"between", between}, {NULL, NULL}};
    static const luaL_Reg functions[] = {{"where", where}, {NULL, NULL}};
    set_shared_functions(L, meta, operators);
    set_shared_functions(L, methods, named);
    set_shared_functions(L, module, functions);
    for (int field = 0; FIELDS[field]; field++) {
        lua_pushinteger(L, field);
        lua_setfield(L, methods, FIELDS[field]);
    }
}
