// What the bindings of expressions, cell lists and contests share. They take the usual arguments themselves, and call a
// hook in Lua for the rare ones and for the wording of errors.
#ifndef WGSIM_BIND_WORLD_H
#define WGSIM_BIND_WORLD_H

#include "bind/bind.h"
#include "core/expr.h"

enum { MAX_WHOLE = 1 << 24, MAX_LIST = 8 * GRID_MAX_CELLS };

// The first field of each object. Comparing it is quicker than finding a metatable.
typedef const char *Tag;
extern const char NODE_TAG[], LIST_TAG[], BIDS_TAG[], SPACE_TAG[];

static inline void *tagged(lua_State *L, int index, Tag tag, size_t size) {
    Tag *object = lua_touserdata(L, index);
    return object && lua_rawlen(L, index) >= size && *object == tag ? object : NULL;
}

// One for each Lua state: the first upvalue of all these bindings.
typedef struct {
    lua_Integer last_id;
    const void *mask_domain, *cell_domain;
    char *scratch;
    size_t scratch_size, scratch_used, scratch_wanted;
} Shared;

// The bindings' other upvalues.
enum {
    SHARED_NODE_META = 2,
    SHARED_NODE_METHODS,
    SHARED_LIST_META,
    SHARED_LIST_METHODS,
    SHARED_BIDS_META,
    SHARED_OUTCOME_META,
    SHARED_HOOKS,
    SHARED_CONSTANTS,
    SHARED_SERIALS,
    SHARED_MASK,
    SHARED_CELL,
    SHARED_COUNT = SHARED_CELL
};

// The user values of Shared. The first is a node that keeps the results which belong to no other.
enum { SHARED_LEAVES = 1, SHARED_SCRATCH };

static inline int shared_at(int which) {
    return lua_upvalueindex(which);
}

static inline Shared *shared_of(lua_State *L) {
    return lua_touserdata(L, lua_upvalueindex(1));
}

static inline void push_shared(lua_State *L, int which) {
    lua_pushvalue(L, shared_at(which));
}

// As lua_settop, which is slow even when there is nothing to do.
static inline void keep_arguments(lua_State *L, int count) {
    if (lua_gettop(L) != count) lua_settop(L, count);
}

// Calls a hook with copies of one or two values (`second` may be 0), and leaves its result on top.
void call_hook(lua_State *L, const char *name, int first, int second);

// Calls a hook with all the arguments, and leaves its result on top. Returns 1.
int pass_to_hook(lua_State *L, const char *name);

// Raises an error as Lua's `error` would, so that the rule that asked is blamed.
int refuse(lua_State *L, const char *format, ...);

// Forgets all that scratch_take gave out. A binding calls it once, after its last hook that may run a rule.
void scratch_begin(lua_State *L);

// Memory until the binding returns. It may leave a value on the stack, which must stay there.
void *scratch_take(lua_State *L, size_t bytes);

// The same as a layer, with the limits of its type.
Layer scratch_layer(lua_State *L, LayerType type, int32_t count);

static inline Layer *layer_to_write(BoundLayer *bound) {
    bound->writes++;
    return &bound->layer;
}

// ---- A world, as C needs to know it.

typedef struct {
    Tag tag;
    Grid grid;
    uint64_t seed;
    const void *shape; // equal for worlds of one size
} Space;

enum { SPACE_WORLD = 1, SPACE_MEMBERS, SPACE_SHAPE, SPACE_EMPTY_LIST, SPACE_VALUES = SPACE_EMPTY_LIST };

Space *check_space(lua_State *L, int index);

// ---- Expressions. Equal ones are one node, so a rule that runs on every turn compiles only once.

enum { OP_SAME = OP_COUNT, OP_DEFERRED, OP_PAIR, NODE_OP_COUNT };
extern const char *const NODE_OP_NAMES[];

// What a node's numbers stand for.
typedef enum { SORT_NUMBER, SORT_MASK, SORT_CELL, SORT_NAME } Sort;

typedef struct {
    double low, high;
    bool whole;
    Sort sort;
    const void *domain;
} Range;

typedef struct Plan Plan;

typedef struct Node {
    Tag tag;
    int32_t op, derived_count;
    Range range;
    const struct Node *operands[3];
    Space *space;      // NULL if it reads no layer
    BoundLayer *layer; // that it reads, if any
    Plan *plan;
    lua_Integer id;
    uint64_t key;        // stands for it in the keys of what is made from it: its id, or a plain number's hash
    lua_Integer age;     // the id of its youngest layer; 1 if it reads none, and 0 for a constant
    lua_Integer expires; // the id at which what it keeps is dropped
    double weight;       // the work to compute it again in another hex; infinite if that cannot be done
    lua_Integer visit;   // of the compiler, in which it became `term`
    int32_t term;
} Node;

// A node's user values. One of plain arithmetic has only those up to its last operand.
enum { NODE_DERIVED = 1, NODE_PLAN, NODE_DOMAIN, NODE_A, NODE_B, NODE_C, NODE_SPACE, NODE_LAYER, NODE_EXTRA };

static inline Node *to_node(lua_State *L, int index) {
    return tagged(L, index, NODE_TAG, sizeof(Node));
}

// Each of these replaces the value at `index` by a node, or raises an error.
Node *as_operand(lua_State *L, int index);
Node *as_mask(lua_State *L, int index);

// Each of these pushes a node. Operands are the stack indexes of nodes, or 0.
Node *push_constant(lua_State *L, double value);
Node *push_applied(lua_State *L, int32_t op, int a, int b, int c);

// As push_applied, for two operands that need not be nodes yet.
void push_binary(lua_State *L, int32_t op, int a, int b);

// Replaces a name by its number, if the node's domain has it. "none" is 0, unless that is below `lowest`.
void number_name(lua_State *L, int node, int name, double lowest);

// Joins the node on top to the one at `root`, if there is one yet, so that one pass computes them all.
void join_results(lua_State *L, int root);

// Call it before a write to the layer that the node at `index` loads.
static inline void prepare_write(lua_State *L, int index, const Node *node) {
    if (!node->layer->keeps_original) return;
    lua_getiuservalue(L, index, NODE_LAYER);
    bind_keep_original(L, -1);
    lua_pop(L, 1);
}

// Pushes the world of a node that has one.
void push_space_of(lua_State *L, int node);

// What a pointwise operation can give. The domain, if any, is a mask, a cell, or one of the operands'.
Range range_of(int32_t op, const Node *const operands[3], const Shared *shared);

// The narrowest type for a node's values.
LayerType node_storage(const Node *node);

// A node keeps what was made from it, if it is the youngest operand, so that nothing outlives a temporary layer.
// push_derived pushes the value or nil. keep_derived takes the value on top, and leaves it there.
void push_derived(lua_State *L, int owner, lua_Integer key);
void keep_derived(lua_State *L, int owner, lua_Integer key);

// push_decoded pushes what a number stands for: itself, a boolean, a rule, a name or nil. It needs the table or nil
// that push_values pushed.
void push_values(lua_State *L, int node);
void push_decoded(lua_State *L, const Node *node, int values, double number, bool is_float);

// ---- Programs.

// An input that is computed before each run: an expression that is read in other hexes, or a field of a list.
typedef struct {
    int32_t slot;
    Plan *plan;               // of the expression
    const char *list, *field; // or else these
    int32_t radius;           // within which the expression is read, or -1 if that may be anywhere
    int32_t place_count;
    Plan **places; // the only cells or ids at which it is read, if those are known
    int64_t work;  // of those places
    Layer layer;
} Source;

struct Plan {
    const void *shape;
    int32_t length, input_count, output_count, source_count;
    int64_t work;          // its steps, and those of finding where its sources are read
    bool validated, draws; // `draws`: it has random numbers, and so needs the turn
    LayerType storage;
    Instruction *code;
    Layer **layers; // the inputs, and then the outputs of the present run
    Source *sources;
};

// The program of the node at `root`, for the world at `space`.
Plan *plan_of(lua_State *L, int space, int root);

// Where a program runs.
typedef struct {
    int space_at;
    const Space *space;
    CellSpan span;
} Place;

// Each takes one output for each result.
void evaluate_run(lua_State *L, Place place, Plan *plan, Layer *const *outputs);    // by place in the list
void evaluate_assign(lua_State *L, Place place, Plan *plan, Layer *const *targets); // by cell

// The values of the node at `root`, in scratch memory.
Layer evaluate_values(lua_State *L, Place place, int root, LayerType type);

// The cells at which the node at `root` is not 0, in scratch memory.
CellSpan evaluate_filter(lua_State *L, Place place, int root);

// ---- Cell lists. They never change, and every cell is on the map.

typedef struct {
    Tag tag;
    const Space *space;
    CellSpan span;
} List;

enum { LIST_SPACE = 1 };

static inline List *to_list(lua_State *L, int index) {
    return tagged(L, index, LIST_TAG, sizeof(List));
}

// For a method: cuts the arguments to `count`, and pushes the world of the list that is the first.
Place check_list_call(lua_State *L, int count);

// Pushes a list, and returns the room for its cells.
int32_t *push_new_list(lua_State *L, int space, int32_t count);

// Pushes a list with a copy of the cells, and returns 1. A negative count stands for running out of memory.
int push_list(lua_State *L, int space, const int32_t *cells, int32_t count);

// Replaces the layer or name at `target` by a stored layer's node, and the value at `value` by a node that it can hold.
BoundLayer *as_assignment(lua_State *L, int space, int target, int value);

// Pushes the upvalues that all bindings have.
void push_all_shared(lua_State *L);

// Each adds its functions to a table. The caller must have those upvalues itself.
void set_shared_functions(lua_State *L, int table, const luaL_Reg *functions);
void open_nodes(lua_State *L, int module);
void open_node_methods(lua_State *L, int module, int meta, int methods);
void open_memo(lua_State *L, int module);
void open_evaluate(lua_State *L, int module);
void open_lists(lua_State *L, int module, int meta, int methods);
void open_list_values(lua_State *L, int methods);
void open_writes(lua_State *L, int methods);
void open_contests(lua_State *L, int list_methods);

#endif
