// The module `wgsim.zip`. It stands alone, so that only a run with a zipped mod loads libzip.
#include <string.h>
#include <strings.h>

#include "bind/bind.h"
#include "bind/zip/input.h"

__attribute__((visibility("default"))) int luaopen_wgsim_zip(lua_State *L);

enum { MOST_ENTRIES = 10000, MOST_MEGABYTES = 64, PIECE_BYTES = 1 << 14 };
enum { PATH = 1, READING, NAMES, FILES }; // on the stack

// Lua closes this, since any call that allocates may raise an error.
typedef struct {
    ZipInput input;
    zip_file_t *entry;
    size_t unpacked;
} Reading;

static int close_reading(lua_State *L) {
    Reading *reading = lua_touserdata(L, 1);
    if (reading->entry) zip_fclose(reading->entry);
    reading->entry = NULL;
    zip_input_close(&reading->input);
    return 0;
}

// The functions below that give text give the cause of a refusal, or NULL.

static const char *explain(lua_State *L, zip_error_t *error, const char *name) {
    switch (zip_error_code_zip(error)) {
    case ZIP_ER_MEMORY: bind_out_of_memory(L); return NULL;
    case ZIP_ER_OPEN: return lua_pushfstring(L, "cannot open it: %s", strerror(zip_error_code_system(error)));
    case ZIP_ER_NOZIP: return "it is not a zip file, or is damaged or cut short";
    case ZIP_ER_COMPNOTSUPP: return lua_pushfstring(L, "%s is packed by an unknown method. Use Deflate", name);
    default: return lua_pushfstring(L, "%s is damaged (%s)", name, zip_error_strerror(error));
    }
}

static bool is_absolute(const char *name) {
    bool letter = (name[0] >= 'A' && name[0] <= 'Z') || (name[0] >= 'a' && name[0] <= 'z');
    return name[0] == '/' || (letter && name[1] == ':');
}

static bool part_is(const char *part, size_t length, const char *word) {
    return length == strlen(word) && memcmp(part, word, length) == 0;
}

// Pushes the name without its empty and `.` parts. False if it has a `..` part.
static bool push_plain_name(lua_State *L, const char *name, bool *hidden) {
    bool inside = true;
    luaL_Buffer plain;
    luaL_buffinit(L, &plain);
    for (const char *part = name + strspn(name, "/"); *part; part += strspn(part, "/")) {
        size_t length = strcspn(part, "/");
        if (part_is(part, length, "..")) inside = false;
        if (!part_is(part, length, ".")) {
            if (part[0] == '.' || part_is(part, length, "__MACOSX")) *hidden = true;
            if (luaL_bufflen(&plain) > 0) luaL_addstring(&plain, "/");
            luaL_addlstring(&plain, part, length);
        }
        part += length;
    }
    luaL_pushresult(&plain);
    return inside;
}

static bool is_wanted(const char *name) {
    const char *ending = strrchr(name, '.');
    return ending && (strcasecmp(ending, ".lua") == 0 || strcasecmp(ending, ".json") == 0);
}

// Reads to the end, where libzip checks the CRC. The sizes in the headers may lie.
static const char *unpack(lua_State *L, Reading *reading, zip_uint64_t index, const char *name) {
    reading->entry = zip_fopen_index(reading->input.archive, index, 0);
    if (!reading->entry) return explain(L, zip_get_error(reading->input.archive), name);
    luaL_Buffer bytes;
    luaL_buffinit(L, &bytes);
    for (;;) {
        zip_int64_t count = zip_fread(reading->entry, luaL_prepbuffsize(&bytes, PIECE_BYTES), PIECE_BYTES);
        if (count < 0) return explain(L, zip_file_get_error(reading->entry), name);
        if (count == 0) break;
        reading->unpacked += (size_t)count;
        if (reading->unpacked > (size_t)MOST_MEGABYTES << 20) {
            return lua_pushfstring(L, "it is too large: its .lua and .json files are over %d MB", MOST_MEGABYTES);
        }
        luaL_addsize(&bytes, (size_t)count);
    }
    zip_fclose(reading->entry);
    reading->entry = NULL;
    luaL_pushresult(&bytes);
    lua_setfield(L, FILES, name);
    return NULL;
}

static const char *read_entry(lua_State *L, Reading *reading, zip_uint64_t index) {
    zip_stat_t facts;
    if (zip_stat_index(reading->input.archive, index, 0, &facts)) {
        return explain(L, zip_get_error(reading->input.archive), "it");
    }
    if (facts.encryption_method != ZIP_EM_NONE) return "it is encrypted. Zip it again without a password";
    const char *given = luaL_gsub(L, facts.name, "\\", "/");
    if (is_absolute(given)) return lua_pushfstring(L, "the name %s in it is absolute", given);
    bool hidden = false;
    if (!push_plain_name(L, given, &hidden)) return lua_pushfstring(L, "the name %s in it has a .. part", given);
    const char *name = lua_tostring(L, -1);
    if (!name[0] || given[strlen(given) - 1] == '/') return NULL;
    if (lua_getfield(L, NAMES, name) != LUA_TNIL) return lua_pushfstring(L, "it holds %s twice", name);
    lua_pushboolean(L, 1);
    lua_setfield(L, NAMES, name);
    return !hidden && is_wanted(name) ? unpack(L, reading, index, name) : NULL;
}

static const char *read_entries(lua_State *L, Reading *reading, const char *path) {
    ZipInput *input = &reading->input;
    if (!zip_input_open(input, path)) {
        if (input->over_memory_limit) bind_out_of_memory(L);
        if (input->list_too_long) return "it is too large: its list of entries is too long";
        return explain(L, &input->error, "it");
    }
    zip_int64_t count = zip_get_num_entries(input->archive, 0);
    if (count > MOST_ENTRIES) return lua_pushfstring(L, "it is too large: it has over %d entries", MOST_ENTRIES);
    for (zip_int64_t index = 0; index < count; index++) {
        const char *cause = read_entry(L, reading, (zip_uint64_t)index);
        if (cause) return cause;
        lua_settop(L, FILES);
    }
    return NULL;
}

// read(path) returns the bytes of each .lua and .json file by its path in the zip, or nil and a message.
static int read_zip(lua_State *L) {
    const char *path = luaL_checkstring(L, PATH);
    lua_settop(L, PATH);
    Reading *reading = lua_newuserdatauv(L, sizeof *reading, 0);
    *reading = (Reading){0};
    // Closing can itself run out of memory, and then the collector does it.
    static const luaL_Reg closers[] = {{"__close", close_reading}, {"__gc", close_reading}, {NULL, NULL}};
    lua_newtable(L);
    luaL_setfuncs(L, closers, 0);
    lua_setmetatable(L, READING);
    lua_toclose(L, READING);
    lua_newtable(L);
    lua_newtable(L);
    const char *cause = read_entries(L, reading, path);
    if (!cause) return 1;
    lua_pushnil(L);
    lua_pushfstring(L, "%s: %s", path, cause);
    return 2;
}

int luaopen_wgsim_zip(lua_State *L) {
    lua_newtable(L);
    lua_pushcfunction(L, read_zip);
    lua_setfield(L, -2, "read");
    return 1;
}
