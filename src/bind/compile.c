// Turns an expression into a program, which is kept on its node.
#include "bind/world.h"

#include <string.h>

#include "core/assemble.h"

enum { MAX_TERMS = 1 << 16, MAX_INPUTS = 512, MAX_RESULTS = EXPR_REGISTERS / 2, MAX_DEPTH = 4000, STACK_PER_NODE = 12 };
enum { MAX_NESTED_WORK = 2048 };
enum { SOURCE_DEPTH = 8 }; // what a source adds to the depth, since running it takes more of C's stack

typedef struct {
    const void *key;
    Layer *layer;  // NULL for a source
    int32_t value; // a source's place in `kept`
} Input;

// A node that reads a source at the cell or id of its operand.
typedef struct {
    int32_t slot, value;
} Read;

typedef struct {
    lua_State *L;
    int space, kept; // `kept` is a table of all that the program points to
    int32_t kept_count, input_count, term_count, read_count, source_count;
    lua_Integer visit;
    bool draws;
    // These grow in userdata at fixed places of the stack.
    Term *terms;
    Input *inputs;
    Read *reads;
} Reader;

// Takes the value on top.
static int32_t keep(Reader *reader) {
    lua_rawseti(reader->L, reader->kept, ++reader->kept_count);
    return reader->kept_count;
}

// Makes room for one more item. An array is full when its count is a power of two.
static void *grown(lua_State *L, int place, void *items, int32_t count, size_t size) {
    enum { FIRST_ROOM = 32 };
    if (count < FIRST_ROOM || (count & (count - 1))) return items;
    void *larger = memcpy(lua_newuserdatauv(L, 2 * (size_t)count * size, 0), items, (size_t)count * size);
    lua_replace(L, place);
    return larger;
}

// The input is on top, and is taken.
static int32_t slot_of(Reader *reader, Layer *layer) {
    lua_State *L = reader->L;
    const void *key = lua_topointer(L, -1);
    int32_t slot = 0;
    while (slot < reader->input_count && reader->inputs[slot].key != key) slot++;
    if (slot == reader->input_count) {
        if (slot == MAX_INPUTS) luaL_error(L, "the expression reads too many layers and tables");
        reader->inputs = grown(L, reader->kept + 2, reader->inputs, slot, sizeof(Input));
        reader->inputs[reader->input_count++] = (Input){key, layer, layer ? 0 : keep(reader)};
        reader->source_count += !layer;
        if (!layer) return slot;
    }
    lua_pop(L, 1);
    return slot;
}

static int32_t small_field(lua_State *L, int table, const char *name) {
    lua_getfield(L, table, name);
    lua_Number value = lua_tonumber(L, -1);
    return value >= 0 && value <= INT32_MAX ? (int32_t)value : -1;
}

// Rules can reach a node's `extra`, so nothing in it is trusted.
static void read_details(Reader *reader, const Node *node, int at, Instruction *step) {
    lua_State *L = reader->L;
    step->value = step->op == OP_CONSTANT ? (float)node->range.low : 0;
    if (step->op == OP_CONSTANT || (step->op >= OP_ADD && step->op != OP_NTH_NEIGHBOR)) return;
    reader->draws |= step->op == OP_RANDOM || step->op == OP_NTH_NEIGHBOR;
    step->layer = -1;
    if (node->layer) {
        lua_getiuservalue(L, at, NODE_LAYER);
        step->layer = slot_of(reader, &node->layer->layer);
    }
    if (step->op == OP_LOAD || lua_getiuservalue(L, at, NODE_EXTRA) != LUA_TTABLE) return;
    int extra = lua_gettop(L);
    if (lua_getfield(L, extra, "source") != LUA_TNIL) step->layer = slot_of(reader, NULL);
    if (step->op == OP_AT && step->layer >= 0 && !reader->inputs[step->layer].layer) {
        reader->reads = grown(L, reader->kept + 3, reader->reads, reader->read_count, sizeof(Read));
        lua_getiuservalue(L, at, NODE_A);
        reader->reads[reader->read_count++] = (Read){step->layer, keep(reader)};
    }
    if (step->op == OP_AT) return;
    step->first = small_field(L, extra, "first");
    step->last = small_field(L, extra, "last");
    lua_getfield(L, extra, "value");
    lua_getfield(L, extra, "key");
    step->value = (float)lua_tonumber(L, -2);
    step->key = (uint64_t)lua_tointeger(L, -1);
}

// Pushes what a deferred node stands for on this shape of map.
static void expand(Reader *reader, int node) {
    lua_State *L = reader->L;
    if (lua_getiuservalue(L, node, NODE_EXTRA) != LUA_TTABLE) luaL_error(L, "invalid expression: nothing to build");
    lua_getfield(L, -1, "build");
    lua_getiuservalue(L, reader->space, SPACE_SHAPE);
    lua_getiuservalue(L, node, NODE_A);
    lua_getiuservalue(L, node, NODE_B);
    lua_call(L, 3, 1);
    lua_pushvalue(L, -1);
    keep(reader);
}

static void check_depth(lua_State *L, int depth) {
    luaL_checkstack(L, STACK_PER_NODE, NULL);
    if (depth <= MAX_DEPTH) return;
    luaL_error(L, "the expression is over %d operations deep: store a part with world:snapshot", MAX_DEPTH);
}

// Takes the node from the top of the stack, and returns its term.
static int32_t read_node(Reader *reader, int depth) { // NOLINT(misc-no-recursion): to MAX_DEPTH
    lua_State *L = reader->L;
    int at = lua_gettop(L);
    Node *node = to_node(L, at);
    if (!node || node->op == OP_PAIR) return luaL_error(L, "invalid expression: not a node");
    if (node->visit != reader->visit) {
        check_depth(L, depth);
        int32_t term = 0;
        if (node->op >= OP_SAME) {
            node->op == OP_SAME ? (void)lua_getiuservalue(L, at, NODE_A) : expand(reader, at);
            term = read_node(reader, depth + 1);
        } else {
            Instruction step = {.op = node->op, .operands = {EXPR_NO_OPERAND, EXPR_NO_OPERAND, EXPR_NO_OPERAND}};
            for (int i = 0; i < 3 && node->operands[i]; i++) {
                lua_getiuservalue(L, at, NODE_A + i);
                step.operands[i] = read_node(reader, depth + 1);
            }
            read_details(reader, node, at, &step);
            if (reader->term_count == MAX_TERMS) luaL_error(L, "the expression has over %d steps", MAX_TERMS);
            reader->terms = grown(L, reader->kept + 1, reader->terms, reader->term_count, sizeof(Term));
            term = reader->term_count++;
            reader->terms[term].step = step;
        }
        node->term = term, node->visit = reader->visit;
    }
    lua_settop(L, at - 1);
    return node->term;
}

// Takes the node from the top, and adds a term for each of the results that it joins.
static int32_t read_results(Reader *reader, int32_t *results, int depth) {
    lua_State *L = reader->L;
    int32_t count = 1;
    luaL_checkstack(L, MAX_RESULTS + STACK_PER_NODE, NULL);
    for (; ((const Node *)lua_touserdata(L, -1))->op == OP_PAIR; count++) {
        if (count == MAX_RESULTS) luaL_error(L, "one pass can give at most %d results", MAX_RESULTS);
        lua_getiuservalue(L, -1, NODE_A);
        lua_getiuservalue(L, -2, NODE_B);
        lua_replace(L, -3);
    }
    for (int32_t i = 0; i < count; i++) results[i] = read_node(reader, depth);
    return count;
}

static Plan *plan_at_depth(lua_State *L, int space, int root, int depth);

// The program of the node that is kept at `value`.
static Plan *kept_plan(Reader *reader, int32_t value, int depth) { // NOLINT(misc-no-recursion): to MAX_DEPTH
    lua_State *L = reader->L;
    lua_rawgeti(L, reader->kept, value);
    Plan *plan = plan_at_depth(L, reader->space, lua_gettop(L), depth + SOURCE_DEPTH);
    if (plan->output_count != 1) luaL_error(L, "invalid expression: not a node");
    lua_getiuservalue(L, -1, NODE_PLAN);
    keep(reader);
    lua_pop(L, 1);
    return plan;
}

static const char *kept_name(Reader *reader, int table, const char *field) {
    if (lua_getfield(reader->L, table, field) != LUA_TSTRING) luaL_error(reader->L, "invalid expression: no %s", field);
    const char *name = lua_tostring(reader->L, -1);
    keep(reader);
    return name;
}

// How many steps from a cell the program reads an input, or -1 if that may be anywhere.
static int32_t radius_of(const Plan *plan, int32_t slot) {
    int32_t farthest = 0;
    for (const Instruction *step = plan->code; step < plan->code + plan->length; step++) {
        if (step->op == OP_AT && step->layer == slot) return -1;
        if (expr_reads_around(step->op) && step->layer == slot && step->last > farthest) farthest = step->last;
    }
    return farthest > EXPR_MAX_RADIUS ? -1 : farthest;
}

static bool is_read_around(const Plan *plan, int32_t slot) {
    for (const Instruction *step = plan->code; step < plan->code + plan->length; step++) {
        if (expr_reads_around(step->op) && step->layer == slot) return true;
    }
    return false;
}

// NOLINTNEXTLINE(misc-no-recursion): to MAX_DEPTH
static void describe_source(Reader *reader, Plan *plan, Source *source, int depth) {
    lua_State *L = reader->L;
    int32_t value = reader->inputs[source->slot].value;
    bool is_field = lua_rawgeti(L, reader->kept, value) == LUA_TTABLE, is_exact = !is_read_around(plan, source->slot);
    if (is_field) {
        if (!is_exact) luaL_error(L, "invalid expression: a field is no layer");
        source->list = kept_name(reader, lua_gettop(L), "list");
        source->field = kept_name(reader, lua_gettop(L), "field");
    } else {
        source->plan = kept_plan(reader, value, depth);
        source->radius = radius_of(plan, source->slot);
    }
    lua_pop(L, 1);
    for (const Read *read = reader->reads; is_exact && read < reader->reads + reader->read_count; read++) {
        if (read->slot != source->slot) continue;
        lua_rawgeti(L, reader->kept, read->value);
        is_exact = is_field || to_node(L, -1)->range.whole;
        lua_pop(L, 1);
        if (!is_exact) break;
        // Places that need places of their own take twice as long with each link of a chain.
        Plan *place = source->places[source->place_count++] = kept_plan(reader, read->value, depth);
        source->work += place->work;
        is_exact = place->work == place->length || source->work <= MAX_NESTED_WORK;
    }
    if (!is_exact) source->place_count = 0, source->work = 0;
    plan->work += source->work;
    plan->layers[source->slot] = &source->layer;
}

// Pushes a plan with its program, and room for the rest.
static Plan *push_plan(Reader *reader, const int32_t *results, int32_t result_count) {
    lua_State *L = reader->L;
    size_t steps = (size_t)assemble_bound(reader->terms, reader->term_count, result_count);
    size_t layers = (size_t)reader->input_count + (size_t)result_count, sources = (size_t)reader->source_count;
    size_t head = (sizeof(Plan) + sizeof(Instruction) - 1) / sizeof(Instruction);
    size_t pointers = (layers + (size_t)reader->read_count) * sizeof(void *);
    Plan *plan = lua_newuserdatauv(L, (head + steps) * sizeof(Instruction) + sources * sizeof(Source) + pointers, 1);
    *plan = (Plan){.input_count = reader->input_count, .output_count = result_count, .draws = reader->draws};
    plan->code = (Instruction *)plan + head;
    plan->sources = (Source *)(plan->code + steps);
    plan->layers = (Layer **)(plan->sources + sources);
    plan->length = assemble(reader->terms, reader->term_count, results, result_count, plan->input_count, plan->code);
    if (plan->length < 0) luaL_error(L, "the expression is too complex: store a part with world:snapshot");
    plan->work = plan->length;
    return plan;
}

static Plan *compile(lua_State *L, int space, int root, int depth) { // NOLINT(misc-no-recursion): to MAX_DEPTH
    Term terms[32];
    Input inputs[32] = {0};
    Read reads[32];
    int32_t results[MAX_RESULTS];
    check_depth(L, depth);
    lua_createtable(L, 1, 0);
    Reader reader = {
        L, space, lua_gettop(L), .visit = ++shared_of(L)->last_id, .terms = terms, .inputs = inputs, .reads = reads};
    lua_settop(L, reader.kept + 3);
    lua_getiuservalue(L, space, SPACE_SHAPE);
    keep(&reader);
    lua_pushvalue(L, root);
    int32_t result_count = read_results(&reader, results, depth);
    Plan *plan = push_plan(&reader, results, result_count);
    Plan **places = (Plan **)(plan->layers + plan->input_count + plan->output_count);
    for (int32_t slot = 0; slot < plan->input_count; slot++) {
        plan->layers[slot] = reader.inputs[slot].layer;
        if (plan->layers[slot]) continue;
        Source *source = &plan->sources[plan->source_count++];
        *source = (Source){.slot = slot, .places = places};
        describe_source(&reader, plan, source, depth);
        places += source->place_count;
    }
    Node *node = lua_touserdata(L, root);
    plan->shape = ((const Space *)lua_touserdata(L, space))->shape, plan->storage = node_storage(node);
    lua_pushvalue(L, reader.kept);
    lua_setiuservalue(L, -2, 1);
    lua_setiuservalue(L, root, NODE_PLAN);
    lua_settop(L, reader.kept - 1);
    return node->plan = plan;
}

static Plan *plan_at_depth(lua_State *L, int space, int root, int depth) { // NOLINT(misc-no-recursion): to MAX_DEPTH
    const Node *node = to_node(L, root);
    const Space *world = lua_touserdata(L, space);
    if (!node) return luaL_error(L, "invalid expression: not a node"), NULL;
    if (node->space && node->space != world) refuse(L, "the expression reads layers of another world");
    return node->plan && node->plan->shape == world->shape ? node->plan : compile(L, space, root, depth);
}

Plan *plan_of(lua_State *L, int space, int root) {
    return plan_at_depth(L, space, root, 0);
}
