#include "bind/module.h"

#include "core/scheduler.h"

#define BIND_SCHEDULER "wgsim.scheduler"

// scheduler(turn)
static int new_scheduler(lua_State *L) {
    int32_t turn = bind_check_range(L, 1, 0, SCHEDULER_MAX_TURN);
    Scheduler *scheduler = lua_newuserdatauv(L, sizeof *scheduler, 0);
    *scheduler = (Scheduler){.turn = turn};
    luaL_setmetatable(L, BIND_SCHEDULER);
    return 1;
}

// scheduler:add(turn, phase, period) returns a ticket.
static int add(lua_State *L) {
    Scheduler *scheduler = luaL_checkudata(L, 1, BIND_SCHEDULER);
    int32_t turn = bind_check_range(L, 2, 0, 2 * SCHEDULER_MAX_TURN), phase = bind_check_range(L, 3, 0, INT32_MAX);
    uint32_t ticket = scheduler_add(scheduler, turn, phase, bind_check_range(L, 4, 0, SCHEDULER_MAX_TURN));
    lua_pushinteger(L, ticket);
    return ticket ? 1 : bind_out_of_memory(L);
}

// Starts the next turn and returns its number.
static int advance(lua_State *L) {
    Scheduler *scheduler = luaL_checkudata(L, 1, BIND_SCHEDULER);
    if (scheduler->turn == SCHEDULER_MAX_TURN) return luaL_error(L, "a world ends at turn %d", SCHEDULER_MAX_TURN);
    lua_pushinteger(L, ++scheduler->turn);
    return 1;
}

// Returns the next ticket of this turn, or nothing.
static int next(lua_State *L) {
    uint32_t ticket = scheduler_next(luaL_checkudata(L, 1, BIND_SCHEDULER));
    lua_pushinteger(L, ticket);
    return ticket != 0;
}

static int collect(lua_State *L) {
    scheduler_free(luaL_checkudata(L, 1, BIND_SCHEDULER));
    return 0;
}

void bind_open_scheduler(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"add", add}, {"advance", advance}, {"next", next}, {"__gc", collect}, {NULL, NULL},
    };
    bind_type(L, BIND_SCHEDULER, methods);
    lua_pushcfunction(L, new_scheduler);
    lua_setfield(L, -2, "scheduler");
}
