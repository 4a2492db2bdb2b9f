// The calls of wgsim.h. Each checks its pointers, and runs its namesake in src/wgsim/library/calls.lua.
#include "library/private.h"

#include <stdlib.h>
#include <string.h>

#include "bind/bind.h"
#include "core/memory.h"
#include "library/engine.h"
#include "platform/guest.h"

#define CALLS_KEY "library.calls"

enum { MAX_WORDS = 1024, MAX_TEXT_BYTES = 1 << 20 };
static const char NO_MEMORY[] = "wgsim: not enough memory";

struct wgsim_world {
    Engine *engine; // NULL if it did not open
    Budget budget;
    int width, height, turn;
    const char *error;
    char *text; // the last result or error
    Answer *answer;
    void *context;
};

typedef struct {
    wgsim_world *world;
    const char *name;
    int count;
    const char *const *texts;
    size_t length; // of a binary first text, and then of the result
    lua_Number number;
    float *values;
} Call;

static int refuse(wgsim_world *world, const char *why) {
    if (world && world->engine) world->error = why; // one that did not open goes on saying why
    return -1;
}

static const char *fault_in(int count, const char *const *texts) {
    for (int i = 0; i < count; i++) {
        if (!texts[i]) return "wgsim: a text is NULL";
        if (strnlen(texts[i], MAX_TEXT_BYTES + 1) > MAX_TEXT_BYTES) return "wgsim: a text is over 1,048,576 bytes";
    }
    return NULL;
}

// alone(fn) calls it while no other world's is running.
static int alone(lua_State *L) {
    lua_settop(L, 1);
    guest_lock();
    int failed = lua_pcall(L, 0, 1, 0);
    guest_unlock();
    return failed ? lua_error(L) : 1;
}

// watch_time(wanted) says whether the time limit holds, at a cost in speed.
static int watch_time(lua_State *L) {
    deadline_poll(deadline_of(L), lua_toboolean(L, 1));
    return 0;
}

static wgsim_world **owner(lua_State *L) {
    return lua_getextraspace(L);
}

// ask(message) returns the reply of the Lua module.
static int ask(lua_State *L) {
    const wgsim_world *world = *owner(L);
    size_t length = 0;
    const char *message = luaL_checklstring(L, 1, &length);
    const char *reply = world->answer ? world->answer(world->context, message, &length) : NULL;
    if (!reply) return luaL_error(L, "the calling program gave no answer");
    lua_pushlstring(L, reply, length);
    return 1;
}

static void start(lua_State *L) {
    static const luaL_Reg functions[] = {{"alone", alone}, {"ask", ask}, {"watch_time", watch_time}, {NULL, NULL}};
    const char *path = library_path();
    if (!path) luaL_error(L, "wgsim: cannot find where the library is installed");
    engine_start(L, path, functions);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
    library_preload(L);
    lua_getglobal(L, "require");
    lua_pushstring(L, "wgsim.library.calls");
    lua_call(L, 1, 1);
    lua_pushvalue(L, -1);
    lua_setfield(L, LUA_REGISTRYINDEX, CALLS_KEY);
}

// A call takes its number and texts. It returns success, its result or message, and the world's size and turn.
static int run(lua_State *L) {
    Call *call = lua_touserdata(L, 1);
    if (lua_getfield(L, LUA_REGISTRYINDEX, CALLS_KEY) == LUA_TNIL) start(L);
    luaL_checkstack(L, call->count + LUA_MINSTACK, "too many words");
    lua_getfield(L, -1, call->name);
    lua_pushnumber(L, call->number);
    for (int i = 0; i < call->count; i++) {
        lua_pushlstring(L, call->texts[i], call->length ? call->length : strlen(call->texts[i]));
    }
    lua_call(L, call->count + 1, 5);
    call->world->width = (int)lua_tointeger(L, -3);
    call->world->height = (int)lua_tointeger(L, -2);
    call->world->turn = (int)lua_tointeger(L, -1);
    lua_pop(L, 3);
    if (!lua_toboolean(L, -2)) return lua_error(L);
    if (!call->values) return 1;
    const Layer *layer = bind_check_typed(L, -1, LAYER_F32, (int32_t)call->number);
    memcpy(call->values, layer->data, (size_t)call->number * sizeof *call->values);
    return 0;
}

// The earlier text is freed last, since it may have been an argument.
static bool keep_text(wgsim_world *world, const char *text, size_t length) {
    char *copy = malloc(length + 1);
    if (copy) memcpy(copy, text, length + 1);
    free(world->text);
    world->text = copy;
    return copy;
}

static int perform(Call *call) {
    wgsim_world *world = call->world;
    if (!world || !world->engine) return -1;
    const char *fault = call->length ? NULL : fault_in(call->count, call->texts);
    if (fault) return refuse(world, fault);
    lua_State *L = world->engine->L;
    Budget *outer = memory_budget();
    Guest guest;
    memory_use(&world->budget);
    guest_enter(&guest);
    lua_pushcfunction(L, run);
    lua_pushlightuserdata(L, call);
    bool failed = lua_pcall(L, 1, 1, 0);
    call->length = 0;
    const char *text = lua_type(L, -1) == LUA_TSTRING ? lua_tolstring(L, -1, &call->length) : "";
    world->error = !keep_text(world, text, call->length) ? NO_MEMORY : failed ? world->text : NULL;
    lua_pop(L, 1);
    guest_leave(&guest);
    memory_use(outer);
    return world->error ? -1 : 0;
}

static void close_engine(wgsim_world *world) {
    Budget *outer = memory_budget();
    memory_use(&world->budget);
    engine_destroy(world->engine);
    memory_use(outer);
    world->engine = NULL;
}

wgsim_world *wgsim_open(int count, const char *const *words) {
    wgsim_world *world = calloc(1, sizeof *world);
    if (!world) return NULL;
    world->error = "wgsim: give from 1 to 1,024 words, starting with a script or \"resume\"";
    if (count < 1 || count > MAX_WORDS || !words) return world;
    Budget *outer = memory_budget();
    memory_use(&world->budget);
    memory_set_limit(SIZE_MAX);
    world->engine = engine_create();
    memory_use(outer);
    world->error = NO_MEMORY;
    if (world->engine) *owner(world->engine->L) = world;
    if (perform(&(Call){.world = world, .name = "open", .count = count, .texts = words})) close_engine(world);
    return world;
}

void wgsim_close(wgsim_world *world) {
    if (!world) return;
    close_engine(world);
    free(world->text);
    free(world);
}

const char *wgsim_error(const wgsim_world *world) {
    return world ? world->error : "wgsim: the world is NULL";
}

int wgsim_width(const wgsim_world *world) {
    return world && world->engine ? world->width : -1;
}

int wgsim_height(const wgsim_world *world) {
    return world && world->engine ? world->height : -1;
}

int wgsim_turn(const wgsim_world *world) {
    return world && world->engine ? world->turn : -1;
}

int wgsim_step(wgsim_world *world, int turns) {
    return perform(&(Call){.world = world, .name = "step", .number = turns});
}

// NOLINTNEXTLINE(readability-non-const-parameter): the call writes the values
int wgsim_read_layer(wgsim_world *world, const char *name, float *values, size_t count) {
    if (!values) return refuse(world, "wgsim: the place for the values is NULL");
    return perform(&(Call){world, "read_layer", 1, &name, .number = (lua_Number)count, .values = values});
}

int wgsim_export(wgsim_world *world, const char *formats, const char *folder) {
    const char *texts[] = {folder, formats};
    return perform(&(Call){.world = world, .name = "export", .count = formats ? 2 : 1, .texts = texts});
}

static const char *text_from(wgsim_world *world, const char *name, const char *argument) {
    return perform(&(Call){.world = world, .name = name, .count = 1, .texts = &argument}) ? NULL : world->text;
}

const char *wgsim_legend(wgsim_world *world, const char *layer) {
    return text_from(world, "legend", layer);
}

const char *wgsim_list(wgsim_world *world, const char *name) {
    return text_from(world, "list", name);
}

const char *wgsim_events(wgsim_world *world) {
    return text_from(world, "events", "");
}

const char *wgsim_eval(wgsim_world *world, const char *lua) {
    return text_from(world, "eval", lua);
}

const char *wgsim_messages(wgsim_world *world) {
    return text_from(world, "messages", "");
}

const char *library_run_module(wgsim_world *world, const char *module, const char *text) {
    const char *texts[] = {module, text};
    return perform(&(Call){.world = world, .name = "module", .count = 2, .texts = texts}) ? NULL : world->text;
}

const char *wgsim_private_exchange(wgsim_world *world, const char *message, size_t *length, Answer *answer,
                                   void *context) {
    Call call = {.world = world, .name = "exchange", .count = 1, .texts = &message, .length = *length};
    Answer *outer_answer = world->answer;
    void *outer_context = world->context;
    world->answer = answer;
    world->context = context;
    int failed = perform(&call);
    world->answer = outer_answer;
    world->context = outer_context;
    *length = call.length;
    return failed ? NULL : world->text;
}
