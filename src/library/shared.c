// What only libwgsim.so has. Its Lua is hidden, so it cannot load C modules, and has them all linked in.
#include "library/private.h"

#include <stdio.h>

#include "bind/media/media.h"
#include "bind/module.h"
#include "bind/save/save.h"
#include "platform/guest.h"

int luaopen_wgsim_heightmap(lua_State *L);
int luaopen_wgsim_zip(lua_State *L);
int luaopen_lfs(lua_State *L);
int luaopen_cjson(lua_State *L);

// Debian's static Lua is built for programs, and can reach these three only in its own file. See library.mk.
// NOLINTBEGIN(bugprone-reserved-identifier)
FILE *__wrap_stdin, *__wrap_stdout, *__wrap_stderr;
extern FILE *__real_stdin, *__real_stdout, *__real_stderr;
// NOLINTEND(bugprone-reserved-identifier)

static const char *path;

// On loading, before the program can have changed its working folder.
__attribute__((constructor)) static void prepare(void) {
    __wrap_stdin = __real_stdin;
    __wrap_stdout = __real_stdout;
    __wrap_stderr = __real_stderr;
    path = guest_library_path();
}

const char *library_path(void) {
    return path;
}

void library_preload(lua_State *L) {
    static const luaL_Reg modules[] = {
        {"wgsim.core", luaopen_wgsim_core},
        {"wgsim.media", luaopen_wgsim_media},
        {"wgsim.codec", luaopen_wgsim_codec},
        {"wgsim.heightmap", luaopen_wgsim_heightmap},
        {"wgsim.zip", luaopen_wgsim_zip},
        {"lfs", luaopen_lfs},
        {"cjson", luaopen_cjson},
        {NULL, NULL},
    };
    luaL_setfuncs(L, modules, 0);
}
