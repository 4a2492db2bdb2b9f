// Copies of this process, each joined to it by a socket. Rules never see any of it.
#include "bind/module.h"

#include <errno.h>
#include <string.h>

#include "platform/workers.h"

#define BIND_WORKER "wgsim.worker"

enum { PIECE = 1 << 14 };

// fork() returns a worker. In the copy it returns nothing, and standard input and error are then the socket.
// No other thread may be running.
static int fork_worker(lua_State *L) {
    Worker *worker = lua_newuserdatauv(L, sizeof *worker, 0);
    if (!worker_fork(worker)) return luaL_error(L, "cannot start a worker: %s", strerror(errno));
    if (worker->process == 0) return 0;
    luaL_setmetatable(L, BIND_WORKER);
    return 1;
}

// worker:send(text), for short texts. That the worker has ended shows in `receive`.
static int send_text(lua_State *L) {
    const Worker *worker = luaL_checkudata(L, 1, BIND_WORKER);
    size_t size = 0;
    const char *text = luaL_checklstring(L, 2, &size);
    worker_send(worker, text, size);
    return 0;
}

// worker:receive() returns what has arrived, which may be "", or nothing if the worker has ended.
static int receive(lua_State *L) {
    const Worker *worker = luaL_checkudata(L, 1, BIND_WORKER);
    char piece[PIECE];
    long size = worker_receive(worker, piece, sizeof piece);
    if (size < 0) return 0;
    lua_pushlstring(L, piece, (size_t)size);
    return 1;
}

// worker:stop() ends it, and returns the name of the signal that it died of, if any.
static int stop(lua_State *L) {
    const char *cause = worker_stop(luaL_checkudata(L, 1, BIND_WORKER));
    if (!cause) return 0;
    lua_pushstring(L, cause);
    return 1;
}

// await(workers, milliseconds) returns when one of them has something to receive.
static int await(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    int milliseconds = bind_check_range(L, 2, 0, INT32_MAX);
    const Worker *workers[WORKERS_MAX];
    int count = 0;
    for (; count < WORKERS_MAX && lua_rawgeti(L, 1, count + 1) != LUA_TNIL; lua_pop(L, 1)) {
        workers[count++] = luaL_checkudata(L, -1, BIND_WORKER);
    }
    workers_await(workers, count, milliseconds);
    return 0;
}

void bind_open_workers(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"send", send_text}, {"receive", receive}, {"stop", stop}, {"__gc", stop}, {NULL, NULL},
    };
    static const luaL_Reg functions[] = {{"fork", fork_worker}, {"await", await}, {NULL, NULL}};
    bind_type(L, BIND_WORKER, methods);
    luaL_setfuncs(L, functions, 0);
}
