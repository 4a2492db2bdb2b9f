// What writing files safely needs and Lua lacks. Rules never see any of it.
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for flock
#include "bind/module.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <unistd.h>

#define BIND_LOCK "wgsim.lock"

// sync(path) returns once a closed file, or a folder's list of names, is on the disk.
static int sync_path(lua_State *L) {
    int descriptor = open(luaL_checkstring(L, 1), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) return luaL_fileresult(L, 0, NULL);
    int problem = fsync(descriptor) ? errno : 0;
    close(descriptor);
    errno = problem;
    return luaL_fileresult(L, !problem || problem == EINVAL, NULL); // EINVAL: this file system has no such thing
}

// lock(path, milliseconds) holds a file or folder until the result is closed or the process ends.
// It returns false if another held it for all that time, and nil if it cannot be locked at all.
static int lock(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    int patience = bind_check_range(L, 2, 0, INT32_MAX), *descriptor = lua_newuserdatauv(L, sizeof(int), 0);
    *descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    luaL_setmetatable(L, BIND_LOCK);
    while (*descriptor < 0 || flock(*descriptor, LOCK_EX | LOCK_NB)) {
        if (*descriptor < 0 || errno != EWOULDBLOCK) return luaL_fileresult(L, 0, NULL);
        if (patience-- == 0) {
            lua_pushboolean(L, 0);
            break;
        }
        poll(NULL, 0, 1);
    }
    return 1;
}

static int unlock(lua_State *L) {
    int *descriptor = luaL_checkudata(L, 1, BIND_LOCK);
    if (*descriptor >= 0) close(*descriptor);
    *descriptor = -1;
    return 0;
}

void bind_open_files(lua_State *L) {
    static const luaL_Reg methods[] = {{"release", unlock}, {"__gc", unlock}, {"__close", unlock}, {NULL, NULL}};
    static const luaL_Reg functions[] = {{"sync", sync_path}, {"lock", lock}, {NULL, NULL}};
    bind_type(L, BIND_LOCK, methods);
    luaL_setfuncs(L, functions, 0);
}
