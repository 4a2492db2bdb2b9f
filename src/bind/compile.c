// Reads the nodes of src/wgsim/expr/node.lua into a program. Rules can reach those tables, so nothing is trusted.
#include "bind/module.h"

#include <string.h>

#include "bind/program.h"
#include "core/assemble.h"

enum { MAX_TERMS = 1 << 16, MAX_DEPTH = 4000, FIRST_ROOM = 32, STACK_PER_NODE = 8 };
enum { ALIAS = OP_COUNT, DEFERRED };

// Places on the stack, and upvalues: strings that are already interned are found faster.
enum { ROOT = 1, SHAPE, PLACES, INPUTS, TERMS };
enum { OPS = 1, KEY_OP, KEY_A, KEY_B, KEY_C, KEY_LOW, KEY_LAYER, KEY_EXTRA };

typedef struct {
    lua_State *L;
    Term *terms;
    int32_t count, room, input_count;
} Reader;

static int push_field(lua_State *L, int node, int key) {
    lua_pushvalue(L, lua_upvalueindex(key));
    return lua_rawget(L, node);
}

static int push_named(lua_State *L, int table, const char *name) {
    lua_pushstring(L, name);
    return lua_rawget(L, table);
}

static int32_t small_field(lua_State *L, int table, const char *name) {
    push_named(L, table, name);
    lua_Number value = lua_tonumber(L, -1);
    lua_pop(L, 1);
    return value >= 0 && value <= INT32_MAX ? (int32_t)value : -1;
}

// PLACES maps each node to its term, and each input to its slot. Returns -1 for one that is new.
static int32_t known_place(lua_State *L, const void *key) {
    int32_t place = lua_rawgetp(L, PLACES, key) == LUA_TNUMBER ? (int32_t)lua_tointeger(L, -1) : -1;
    lua_pop(L, 1);
    return place;
}

static int32_t remember(lua_State *L, const void *key, int32_t place) {
    lua_pushinteger(L, place);
    lua_rawsetp(L, PLACES, key);
    return place;
}

// The input is on top: a layer, or a node to compute first.
static int32_t slot_of(Reader *reader) {
    lua_State *L = reader->L;
    const void *key = (const char *)lua_topointer(L, -1) + 1; // apart from a node's key as a term
    int32_t slot = known_place(L, key);
    if (slot < 0) {
        if (reader->input_count == PROGRAM_MAX_INPUTS) luaL_error(L, "the expression reads too many layers and tables");
        slot = remember(L, key, reader->input_count++);
        lua_pushvalue(L, -1);
        lua_rawseti(L, INPUTS, slot + 1);
    }
    return slot;
}

static void read_details(Reader *reader, int node, Instruction *step) {
    lua_State *L = reader->L;
    if (step->op == OP_CONSTANT) {
        push_field(L, node, KEY_LOW);
        step->value = (float)lua_tonumber(L, -1);
        return;
    }
    if (step->op >= OP_ADD && step->op != OP_NTH_NEIGHBOR) return;
    if (push_field(L, node, KEY_LAYER) == LUA_TUSERDATA) step->layer = slot_of(reader);
    if (step->op == OP_LOAD || push_field(L, node, KEY_EXTRA) != LUA_TTABLE) return;
    int extra = lua_gettop(L);
    if (push_named(L, extra, "source") == LUA_TTABLE) step->layer = slot_of(reader);
    step->first = small_field(L, extra, "first");
    step->last = small_field(L, extra, "last");
    push_named(L, extra, "value");
    push_named(L, extra, "key");
    step->value = (float)lua_tonumber(L, -2);
    step->key = (uint64_t)lua_tointeger(L, -1);
}

static int32_t add_term(Reader *reader, Instruction step) {
    if (reader->count == reader->room) {
        if (reader->room == MAX_TERMS) luaL_error(reader->L, "the expression has over %d steps", MAX_TERMS);
        reader->room = reader->room ? 2 * reader->room : FIRST_ROOM;
        Term *terms = lua_newuserdatauv(reader->L, (size_t)reader->room * sizeof *terms, 0);
        if (reader->count) memcpy(terms, reader->terms, (size_t)reader->count * sizeof *terms);
        reader->terms = terms;
        lua_replace(reader->L, TERMS);
    }
    reader->terms[reader->count].step = step;
    return reader->count++;
}

// Pushes what a deferred node stands for on this shape of map, and keeps it alive while its address is a key.
static void expand(lua_State *L, int node) {
    if (push_field(L, node, KEY_EXTRA) != LUA_TTABLE) luaL_error(L, "invalid expression: nothing to build");
    push_named(L, lua_gettop(L), "build");
    lua_pushvalue(L, SHAPE);
    push_field(L, node, KEY_A);
    push_field(L, node, KEY_B);
    lua_call(L, 3, 1);
    lua_pushvalue(L, -1);
    lua_rawseti(L, PLACES, (lua_Integer)lua_rawlen(L, PLACES) + 1);
}

// Takes the node from the top of the stack, and returns its term.
static int32_t read_node(Reader *reader, int depth) { // NOLINT(misc-no-recursion)
    lua_State *L = reader->L;
    int node = lua_gettop(L);
    if (!lua_istable(L, node)) luaL_error(L, "invalid expression: not a node");
    if (depth > MAX_DEPTH) {
        luaL_error(L, "the expression is over %d operations deep: store a part with world:snapshot", MAX_DEPTH);
    }
    int32_t place = known_place(L, lua_topointer(L, node));
    if (place < 0) {
        luaL_checkstack(L, STACK_PER_NODE, NULL);
        push_field(L, node, KEY_OP);
        if (lua_rawget(L, lua_upvalueindex(OPS)) != LUA_TNUMBER) luaL_error(L, "invalid expression: no such operation");
        Instruction step = {.op = (int32_t)lua_tointeger(L, -1)};
        if (step.op >= ALIAS) {
            step.op == ALIAS ? (void)push_field(L, node, KEY_A) : expand(L, node);
            place = read_node(reader, depth + 1);
        } else {
            for (int i = 0; i < 3; i++) {
                step.operands[i] = EXPR_NO_OPERAND;
                if (i >= expr_operand_count(step.op)) continue;
                push_field(L, node, KEY_A + i);
                step.operands[i] = read_node(reader, depth + 1);
            }
            read_details(reader, node, &step);
            place = add_term(reader, step);
        }
        remember(L, lua_topointer(L, node), place);
    }
    lua_settop(L, node - 1);
    return place;
}

// compile(nodes, shape) returns a program with one result for each node, and the array of its inputs.
// An input that is a node must be replaced by a layer of its values before each run.
static int compile(lua_State *L) {
    luaL_checktype(L, ROOT, LUA_TTABLE);
    size_t result_count = lua_rawlen(L, ROOT);
    luaL_argcheck(L, result_count >= 1 && result_count <= EXPR_REGISTERS / 2, ROOT, "too few or too many results");
    lua_settop(L, SHAPE);
    lua_createtable(L, 0, FIRST_ROOM);
    lua_createtable(L, 4, 0);
    lua_pushnil(L);
    Reader reader = {.L = L};
    int32_t results[EXPR_REGISTERS];
    for (size_t i = 0; i < result_count; i++) {
        lua_rawgeti(L, ROOT, (lua_Integer)i + 1);
        results[i] = read_node(&reader, 0);
    }
    size_t most = (size_t)assemble_bound(reader.terms, reader.count, (int32_t)result_count);
    Program *program = lua_newuserdatauv(L, sizeof *program + most * sizeof(Instruction), 1);
    *program = (Program){.input_count = reader.input_count, .output_count = (int32_t)result_count};
    program->length =
        assemble(reader.terms, reader.count, results, program->output_count, program->input_count, program->code);
    if (program->length < 0) return luaL_error(L, "the expression is too complex: store a part with world:snapshot");
    luaL_setmetatable(L, BIND_PROGRAM);
    lua_pushvalue(L, INPUTS);
    lua_setiuservalue(L, -2, 1);
    lua_pushvalue(L, INPUTS);
    return 2;
}

void bind_open_compile(lua_State *L) {
#define OP_NAME(NAME, name, operands) #name,
    static const char *const names[] = {FOR_EACH_EXPR_OP(OP_NAME) "same", "deferred"};
    static const char *const keys[] = {"_op", "_a", "_b", "_c", "_low", "_layer", "_extra"};
    lua_createtable(L, 0, DEFERRED);
    for (int op = 0; op <= DEFERRED; op++) {
        if (op == OP_STORE) continue;
        lua_pushinteger(L, op);
        lua_setfield(L, -2, names[op]);
    }
    for (int key = KEY_OP; key <= KEY_EXTRA; key++) lua_pushstring(L, keys[key - KEY_OP]);
    lua_pushcclosure(L, compile, KEY_EXTRA);
    lua_setfield(L, -2, "compile");
}
