// Makes the nodes of expressions, and finds those that exist already.
#include "bind/world.h"

#include <math.h>
#include <string.h>

#define OP_NAME(NAME, name, operands) #name,
const char *const NODE_OP_NAMES[] = {FOR_EACH_EXPR_OP(OP_NAME) "same", "deferred", "pair", NULL};

// What nodes keep is nested, so its size alone would not bound a long run. So it is also dropped as it ages.
enum { MAX_DERIVED = 1024, IDS_PER_LIFE = 1 << 15 };

// The age of a layer that lasts as long as its world. Any temporary one is younger, whichever was made first.
enum { LASTING_AGE = 2 };

// Lua finds the place of a larger number by a slow division. Whoever looks something up checks what it finds.
static lua_Integer slot_for(lua_Integer key) {
    return (lua_Integer)((uint64_t)key >> 33);
}

void push_derived(lua_State *L, int owner, lua_Integer key) {
    if (lua_getiuservalue(L, owner, NODE_DERIVED) != LUA_TTABLE) return;
    lua_rawgeti(L, -1, slot_for(key));
    lua_replace(L, -2);
}

void keep_derived(lua_State *L, int owner, lua_Integer key) {
    Node *node = lua_touserdata(L, owner);
    lua_Integer now = shared_of(L)->last_id;
    if (node->derived_count == MAX_DERIVED || now >= node->expires) {
        node->derived_count = 0, node->expires = now + IDS_PER_LIFE;
        lua_createtable(L, 0, 1);
        lua_setiuservalue(L, owner, NODE_DERIVED);
    }
    node->derived_count++;
    lua_getiuservalue(L, owner, NODE_DERIVED);
    lua_pushvalue(L, -2);
    lua_rawseti(L, -2, slot_for(key));
    lua_pop(L, 1);
}

// Pushes a node that is equal to no other. Its range is still to be set.
static Node *push_node(lua_State *L, int32_t op, const int operands[3], int value_count) {
    Node *node = lua_newuserdatauv(L, sizeof *node, value_count);
    *node = (Node){.tag = NODE_TAG, .op = op, .id = ++shared_of(L)->last_id, .age = 1, .weight = 1};
    node->key = (uint64_t)node->id;
    push_shared(L, SHARED_NODE_META);
    lua_setmetatable(L, -2);
    for (int i = 0; i < 3; i++) {
        if (!operands[i]) continue;
        const Node *operand = node->operands[i] = lua_touserdata(L, operands[i]);
        node->weight += operand->weight;
        if (!node->space) node->space = operand->space;
        if (operand->age > node->age) node->age = operand->age;
        lua_pushvalue(L, operands[i]);
        lua_setiuservalue(L, -2, NODE_A + i);
    }
    return node;
}

// One to one, but there is one zero.
static uint64_t key_of_number(double value) {
    uint64_t bits = 0;
    value += 0.0;
    memcpy(&bits, &value, sizeof bits);
    return hash64(~bits);
}

Node *push_constant(lua_State *L, double value) {
    if (isnan(value)) refuse(L, "the value is not a number (NaN): look for 0/0 or the root of a negative");
    value += 0.0;
    lua_Integer key = (lua_Integer)key_of_number(value);
    if (lua_rawgeti(L, shared_at(SHARED_CONSTANTS), key) == LUA_TNIL) {
        lua_pop(L, 1);
        Node *node = push_node(L, OP_CONSTANT, (int[3]){0}, NODE_PLAN);
        node->range = (Range){value, value, isfinite(value) && value == floor(value), SORT_NUMBER, NULL};
        node->age = 0, node->weight = 0, node->key = (uint64_t)key;
        lua_pushvalue(L, -1);
        lua_rawseti(L, shared_at(SHARED_CONSTANTS), key);
    }
    return lua_touserdata(L, -1);
}

static Node *replace_by_top(lua_State *L, int index) {
    Node *node = to_node(L, -1);
    if (!node) luaL_error(L, "invalid expression: not a node");
    lua_replace(L, index);
    return node;
}

Node *as_operand(lua_State *L, int index) {
    Node *node = to_node(L, index);
    if (node) return node;
    lua_type(L, index) == LUA_TNUMBER ? (void)push_constant(L, lua_tonumber(L, index))
                                      : call_hook(L, "refuse_operand", index, 0);
    return replace_by_top(L, index);
}

Node *as_mask(lua_State *L, int index) {
    Node *node = as_operand(L, index);
    if (node->range.sort == SORT_MASK) return node;
    call_hook(L, "mask", index, 0);
    return replace_by_top(L, index);
}

// Gives the node on top the domain of its range, from where that can be found.
static void hold_domain(lua_State *L, const Node *node, int operand) {
    if (node->range.sort == SORT_NUMBER) return;
    if (node->range.sort == SORT_NAME) lua_getiuservalue(L, operand, NODE_DOMAIN);
    if (node->range.sort != SORT_NAME) push_shared(L, node->range.sort == SORT_MASK ? SHARED_MASK : SHARED_CELL);
    lua_setiuservalue(L, -2, NODE_DOMAIN);
}

static uint64_t with_operand(uint64_t key, uint64_t operand) {
    return (key ^ key >> 32 ^ operand) * 0x9E3779B97F4A7C15U;
}

Node *push_applied(lua_State *L, int32_t op, int a, int b, int c) {
    const int indexes[3] = {a, b, c};
    const Node *operands[3] = {NULL}, *youngest = NULL;
    int owner = a;
    uint64_t key = with_operand(0, (uint64_t)op);
    for (int i = 0; i < 3 && indexes[i]; i++) {
        operands[i] = lua_touserdata(L, indexes[i]);
        key = with_operand(key, operands[i]->key);
        if (!youngest || operands[i]->age > youngest->age) youngest = operands[i], owner = indexes[i];
    }
    push_derived(L, owner, (lua_Integer)key);
    Node *node = to_node(L, -1);
    if (node && node->op == op && !memcmp(node->operands, operands, sizeof operands)) return node;
    lua_pop(L, 1);
    node = push_node(L, op, indexes, c ? NODE_C : b ? NODE_B : NODE_A);
    node->range = range_of(op, operands, shared_of(L));
    hold_domain(L, node, op == OP_SELECT ? b : a);
    keep_derived(L, owner, (lua_Integer)key);
    return node;
}

// Finds what was made of a node and a number, without looking up the number's own node.
static bool push_known(lua_State *L, int32_t op, int at, const Node *node, int place, double number) {
    uint64_t keys[2] = {node->key, node->key};
    keys[!place] = key_of_number(number);
    uint64_t key = with_operand(with_operand(with_operand(0, (uint64_t)op), keys[0]), keys[1]);
    push_derived(L, at, (lua_Integer)key);
    const Node *known = to_node(L, -1);
    const Node *other = known && known->op == op && known->operands[place] == node ? known->operands[!place] : NULL;
    if (other && other->op == OP_CONSTANT && other->range.low == number && !other->range.domain) return true;
    lua_pop(L, 1);
    return false;
}

void push_binary(lua_State *L, int32_t op, int a, int b) {
    const Node *first = to_node(L, a), *second = to_node(L, b);
    if (!first != !second && lua_type(L, first ? b : a) == LUA_TNUMBER &&
        push_known(L, op, first ? a : b, first ? first : second, !first, lua_tonumber(L, first ? b : a))) {
        return;
    }
    if (!first) as_operand(L, a);
    if (!second) as_operand(L, b);
    push_applied(L, op, a, b, 0);
}

void join_results(lua_State *L, int root) {
    if (!lua_isnil(L, root)) {
        push_applied(L, OP_PAIR, root, lua_gettop(L), 0);
        lua_replace(L, -2);
    }
    lua_replace(L, root);
}

void push_space_of(lua_State *L, int node) {
    lua_pushvalue(L, node);
    while (lua_getiuservalue(L, -1, NODE_SPACE) != LUA_TUSERDATA) {
        const Node *holder = lua_touserdata(L, -2);
        int place = 0;
        while (!holder->operands[place] || holder->operands[place]->space != holder->space) place++;
        lua_getiuservalue(L, -2, NODE_A + place);
        lua_replace(L, -3);
        lua_pop(L, 1);
    }
    lua_replace(L, -2);
}

static int optional_node(lua_State *L, int index) {
    if (!lua_toboolean(L, index)) return 0;
    if (!to_node(L, index)) luaL_typeerror(L, index, "expression");
    return index;
}

// Reads low, high, whole and domain.
static Range check_range(lua_State *L, int first) {
    double low = luaL_optnumber(L, first, NAN), high = luaL_optnumber(L, first + 1, NAN);
    Range range = {isnan(low) ? -INFINITY : low + 0.0, isnan(high) ? INFINITY : high + 0.0, lua_toboolean(L, first + 2),
                   SORT_NUMBER, NULL};
    if (!lua_toboolean(L, first + 3)) return range;
    luaL_checktype(L, first + 3, LUA_TTABLE);
    const Shared *shared = shared_of(L);
    range.domain = lua_topointer(L, first + 3);
    range.sort = range.domain == shared->mask_domain ? SORT_MASK : SORT_NAME;
    if (range.domain == shared->cell_domain) range.sort = SORT_CELL;
    return range;
}

// Pushes a detail, and returns whether there is one.
static bool push_detail(lua_State *L, int details, const char *name) {
    lua_getfield(L, details, name);
    if (lua_toboolean(L, -1)) return true;
    lua_pop(L, 1);
    return false;
}

static void read_details(lua_State *L, Node *node, int details) {
    int at = lua_gettop(L);
    if (push_detail(L, details, "layer")) {
        node->layer = bind_read_layer(L, -1);
        lua_setiuservalue(L, at, NODE_LAYER);
    }
    if (push_detail(L, details, "extra")) lua_setiuservalue(L, at, NODE_EXTRA);
    if (push_detail(L, details, "space")) {
        node->space = check_space(L, -1), node->age = node->id;
        lua_setiuservalue(L, at, NODE_SPACE);
    }
    if (push_detail(L, details, "reads")) {
        const Node *read = lua_touserdata(L, optional_node(L, at + 1));
        if (read->age > node->age) node->age = read->age;
        if (!node->space && read->space) {
            push_space_of(L, at + 1);
            lua_setiuservalue(L, at, NODE_SPACE);
            node->space = read->space;
        }
    }
    if (push_detail(L, details, "lasting") && node->space) node->age = LASTING_AGE;
    if (push_detail(L, details, "temporary")) node->age = node->id;
    if (push_detail(L, details, "weight")) node->weight += lua_tonumber(L, -1);
    lua_settop(L, at);
}

// As luaL_checkoption, which would call strcmp on each of some sixty names.
static int32_t check_op(lua_State *L, int arg) {
    const char *name = luaL_checkstring(L, arg);
    for (int32_t op = 0; op < NODE_OP_COUNT; op++) {
        if (NODE_OP_NAMES[op][0] == name[0] && !strcmp(NODE_OP_NAMES[op], name)) return op;
    }
    return luaL_argerror(L, arg, "no such operation");
}

// node(op, a, b, c, low, high, whole, domain [, details]) is equal to no other. src/wgsim/expr/node.lua has the
// details.
static int new_node(lua_State *L) {
    enum { OP = 1, A, B, C, LOW, DOMAIN = LOW + 3, DETAILS };
    int32_t op = check_op(L, OP);
    const int operands[3] = {optional_node(L, A), optional_node(L, B), optional_node(L, C)};
    int needed = op < OP_COUNT ? expr_operand_count(op) : op == OP_SAME ? 1 : 2;
    for (int i = 0; i < 3; i++) luaL_argcheck(L, !operands[i] == (i >= needed), A + i, "the wrong operands");
    luaL_argcheck(L, op != OP_STORE, OP, "not an expression");
    Range range = check_range(L, LOW);
    lua_settop(L, DETAILS);
    if (!lua_isnil(L, DETAILS)) luaL_checktype(L, DETAILS, LUA_TTABLE);
    Node *node = push_node(L, op, operands, lua_isnil(L, DETAILS) ? NODE_C : NODE_EXTRA);
    node->range = range;
    if (op == OP_CONSTANT) node->age = 0, node->weight = 0;
    lua_pushvalue(L, DOMAIN);
    lua_setiuservalue(L, -2, NODE_DOMAIN);
    if (!lua_isnil(L, DETAILS)) read_details(L, node, DETAILS);
    luaL_argcheck(L, op != OP_LOAD || (node->layer && node->space), DETAILS, "a load needs a layer and a space");
    return 1;
}

// known_as(node, low, high, whole, domain) is the same values, of which more is known.
static int known_as(lua_State *L) {
    enum { NODE = 1, LOW, DOMAIN = LOW + 3 };
    lua_settop(L, DOMAIN);
    const Node *operand = as_operand(L, NODE);
    Range range = check_range(L, LOW);
    uint64_t bits[2];
    memcpy(&bits[0], &range.low, sizeof range.low);
    memcpy(&bits[1], &range.high, sizeof range.high);
    lua_Integer key = (lua_Integer)hash_pair(hash_pair(bits[0], bits[1]), (uintptr_t)range.domain + range.whole);
    push_derived(L, NODE, key);
    Node *node = to_node(L, -1);
    if (node && node->op == OP_SAME && node->operands[0] == operand && node->range.low == range.low &&
        node->range.high == range.high && node->range.whole == range.whole && node->range.domain == range.domain) {
        return 1;
    }
    push_node(L, OP_SAME, (int[3]){NODE}, NODE_A)->range = range;
    lua_pushvalue(L, DOMAIN);
    lua_setiuservalue(L, -2, NODE_DOMAIN);
    keep_derived(L, NODE, key);
    return 1;
}

// apply(op, operands...) for a pointwise operation, or "pair".
static int apply(lua_State *L) {
    int32_t op = check_op(L, 1);
    luaL_argcheck(L, (op >= OP_ADD && op <= OP_COS) || op == OP_PAIR, 1, "not a pointwise operation");
    int count = op == OP_PAIR ? 2 : expr_operand_count(op);
    lua_settop(L, 1 + count);
    for (int i = 0; i < count; i++) as_operand(L, 2 + i);
    push_applied(L, op, 2, count > 1 ? 3 : 0, count > 2 ? 4 : 0);
    return 1;
}

static int operand(lua_State *L) {
    lua_settop(L, 1);
    as_operand(L, 1);
    return 1;
}

void open_nodes(lua_State *L, int module) {
    static const luaL_Reg functions[] = {
        {"node", new_node}, {"known_as", known_as}, {"apply", apply}, {"operand", operand}, {NULL, NULL}};
    set_shared_functions(L, module, functions);
    push_node(L, OP_HERE, (int[3]){0}, NODE_DERIVED);
    lua_setiuservalue(L, lua_upvalueindex(1), SHARED_LEAVES);
}
