// What writing files safely needs and Lua lacks. Rules never see any of it.
#include "bind/module.h"

#include "platform/files.h"

#define BIND_LOCK "wgsim.lock"

// sync(path) returns once a closed file, or a folder's list of names, is on the disk.
static int sync_path(lua_State *L) {
    return luaL_fileresult(L, file_sync(luaL_checkstring(L, 1)), NULL);
}

// lock(path, milliseconds) holds a file or folder until the result is closed or the process ends.
// It returns false if another held it for all that time, and nil if it cannot be locked at all.
static int lock(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    int patience = bind_check_range(L, 2, 0, INT32_MAX), *held = lua_newuserdatauv(L, sizeof(int), 0);
    *held = file_lock(path, patience);
    if (*held == FILE_LOCK_FAILED) return luaL_fileresult(L, 0, NULL);
    luaL_setmetatable(L, BIND_LOCK);
    if (*held == FILE_LOCK_BUSY) lua_pushboolean(L, 0);
    return 1;
}

static int unlock(lua_State *L) {
    int *held = luaL_checkudata(L, 1, BIND_LOCK);
    if (*held >= 0) file_unlock(*held);
    *held = FILE_LOCK_FAILED;
    return 0;
}

void bind_open_files(lua_State *L) {
    static const luaL_Reg methods[] = {{"release", unlock}, {"__gc", unlock}, {"__close", unlock}, {NULL, NULL}};
    static const luaL_Reg functions[] = {{"sync", sync_path}, {"lock", lock}, {NULL, NULL}};
    bind_type(L, BIND_LOCK, methods);
    luaL_setfuncs(L, functions, 0);
}
