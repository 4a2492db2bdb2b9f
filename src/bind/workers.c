// Copies of this process, each joined to it by a socket. Rules never see any of it.
#include "bind/module.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define BIND_WORKER "wgsim.worker"

enum { MAX_WORKERS = 1024, PIECE = 1 << 14 };

typedef struct {
    pid_t parent, process;
    int socket; // -1 once stopped
} Worker;

// fork() returns a worker. In the copy it returns nothing, and standard input and error are then the socket.
// No other thread may be running.
static int fork_worker(lua_State *L) {
    Worker *worker = lua_newuserdatauv(L, sizeof *worker, 0);
    int ends[2];
    fflush(NULL);
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends)) return luaL_error(L, "cannot start a worker: %s", strerror(errno));
    *worker = (Worker){getpid(), fork(), ends[0]};
    int problem = errno;
    if (worker->process == 0) {
        signal(SIGINT, SIG_IGN); // Ctrl-C is for the parent to act on
        if (dup2(ends[1], STDIN_FILENO) < 0 || dup2(ends[1], STDERR_FILENO) < 0) _exit(1);
    }
    if (worker->process <= 0 && (worker->process < 0 || ends[0] > STDERR_FILENO)) close(ends[0]);
    if (worker->process != 0 || ends[1] > STDERR_FILENO) close(ends[1]);
    if (worker->process < 0) return luaL_error(L, "cannot start a worker: %s", strerror(problem));
    if (worker->process == 0) return 0;
    luaL_setmetatable(L, BIND_WORKER);
    return 1;
}

// worker:send(text), for short texts. That the worker has ended shows in `receive`.
static int send_text(lua_State *L) {
    const Worker *worker = luaL_checkudata(L, 1, BIND_WORKER);
    size_t size = 0;
    const char *text = luaL_checklstring(L, 2, &size);
    send(worker->socket, text, size, MSG_NOSIGNAL);
    return 0;
}

// worker:receive() returns what has arrived, which may be "", or nothing if the worker has ended.
static int receive(lua_State *L) {
    const Worker *worker = luaL_checkudata(L, 1, BIND_WORKER);
    char piece[PIECE];
    ssize_t size = recv(worker->socket, piece, sizeof piece, MSG_DONTWAIT);
    if (size == 0 || (size < 0 && errno != EAGAIN && errno != EINTR)) return 0;
    lua_pushlstring(L, piece, size < 0 ? 0 : (size_t)size);
    return 1;
}

// worker:stop() ends it, and returns the name of the signal that it died of, if any.
static int stop(lua_State *L) {
    Worker *worker = luaL_checkudata(L, 1, BIND_WORKER);
    if (worker->socket < 0) return 0;
    close(worker->socket);
    worker->socket = -1;
    if (worker->parent != getpid()) return 0; // a later copy is collecting what it inherited
    int status = 0;
    kill(worker->process, SIGKILL);
    while (waitpid(worker->process, &status, 0) < 0 && errno == EINTR) continue;
    if (!WIFSIGNALED(status)) return 0;
    lua_pushstring(L, strsignal(WTERMSIG(status)));
    return 1;
}

// await(workers, milliseconds) returns when one of them has something to receive.
static int await(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    int milliseconds = bind_check_range(L, 2, 0, INT32_MAX);
    struct pollfd watched[MAX_WORKERS];
    nfds_t count = 0;
    for (; count < MAX_WORKERS && lua_rawgeti(L, 1, (lua_Integer)count + 1) != LUA_TNIL; lua_pop(L, 1)) {
        const Worker *worker = luaL_checkudata(L, -1, BIND_WORKER);
        watched[count++] = (struct pollfd){.fd = worker->socket, .events = POLLIN};
    }
    poll(watched, count, milliseconds);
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
