// usage: precompile OUTPUT FILE...
// Writes the name, text and bytecode of each file and of argparse, for src/library/archive.c.
// A faulty file is left out.
#include <stdio.h>
#include <stdlib.h>

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

static const char PROGRAM[] =
    "local output = assert(io.open(..., 'wb'))\n"
    "local names = { select(2, ...) }\n"
    "names[#names + 1] = package.searchpath('argparse', package.path)\n"
    "for _, name in ipairs(names) do\n"
    "  local file <close> = assert(io.open(name, 'rb'))\n"
    "  local text = file:read('a')\n"
    "  local chunk = utf8.len(text) and not text:find('[\\r\\0]') and load(text, '@' .. name, 't')\n"
    "  if chunk then assert(output:write(('s4s4s4'):pack(name, text, string.dump(chunk)))) end\n"
    "end\n"
    "assert(output:close())\n";

int main(int argc, char **argv) {
    lua_State *L = luaL_newstate();
    if (!L || argc < 2 || !lua_checkstack(L, argc)) return EXIT_FAILURE;
    luaL_openlibs(L);
    int status = luaL_loadstring(L, PROGRAM);
    for (int i = 1; i < argc && !status; i++) lua_pushstring(L, argv[i]);
    if (!status) status = lua_pcall(L, argc - 1, 0, 0);
    if (status) fprintf(stderr, "precompile: %s\n", lua_tostring(L, -1));
    lua_close(L);
    return status ? EXIT_FAILURE : EXIT_SUCCESS;
}
