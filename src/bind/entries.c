// Writes to the entries of recorded lists: see src/wgsim/world/entries.lua. A write that is plainly sound is stored and
// noted here. Any other goes to a function in Lua, which words the errors.
#include "bind/module.h"

#include <math.h>

// How one field is written. Its user values are the arrays of its history, its values that are `near`, and the list
// whose ids it holds.
typedef struct {
    int type;           // of Lua, or LUA_TNONE for any
    double least, most; // of a number
    bool whole, optional, recorded;
    double within;
} Field;

enum { TURNS = 1, IDS, VALUES, NEAR, LIST };
enum { ENTRY = 1, KEY, VALUE, META, FIELDS_BEHIND, OLD, FIELD };
enum { FIELDS = 1, CLOCK, CHECK, TURN_NAME, ADDED_NAME, ID_NAME, INDEX_NAME, TIMELESS_NAME, UPVALUES = TIMELESS_NAME };

static const char FIELD_TYPE[] = "wgsim.entry_field";

static int get(lua_State *L, int table, int name) {
    lua_pushvalue(L, lua_upvalueindex(name));
    return lua_rawget(L, table);
}

// The field is on top of the stack.
static bool is_plainly_sound(lua_State *L, Field *field, int value) {
    int type = lua_type(L, value);
    if (type == LUA_TNUMBER) {
        double number = lua_tonumber(L, value);
        if (number > field->most) { // its list may have grown
            if (lua_getiuservalue(L, -1, LIST) == LUA_TTABLE) field->most = (double)luaL_len(L, -1);
            lua_pop(L, 1);
        }
        bool fits = number >= field->least && number <= field->most && (!field->whole || lua_isinteger(L, value));
        return fits && (field->type == LUA_TNUMBER || field->type == LUA_TNONE);
    }
    return type == LUA_TNIL ? field->optional : type == field->type || field->type == LUA_TNONE;
}

// Whether the value that stands for this field since its last noted change is still close. That value becomes OLD.
static bool is_still_near(lua_State *L, const Field *field, lua_Integer id) {
    lua_getiuservalue(L, FIELD, NEAR);
    lua_rawgeti(L, -1, id) == LUA_TNIL ? lua_pop(L, 1) : lua_replace(L, OLD);
    double new = lua_tonumber(L, VALUE);
    bool near =
        !lua_isnil(L, OLD) && !lua_isnil(L, VALUE) && fabs(new - lua_tonumber(L, OLD)) <= fabs(new) * field->within;
    near ? lua_pushvalue(L, OLD) : lua_pushnil(L);
    lua_rawseti(L, -2, id);
    return near;
}

// What is inside a table may change unseen, so only a field that is declared to hold one keeps it.
static bool can_keep(lua_State *L, const Field *field, int index) {
    int type = lua_type(L, index);
    return type == LUA_TNUMBER || type == LUA_TSTRING || type == LUA_TBOOLEAN ||
           (type == LUA_TTABLE && field->type == type);
}

static void note_change(lua_State *L, const Field *field) {
    get(L, lua_upvalueindex(CLOCK), TURN_NAME);
    get(L, FIELDS_BEHIND, ADDED_NAME);
    get(L, FIELDS_BEHIND, ID_NAME);
    get(L, lua_upvalueindex(CLOCK), TIMELESS_NAME);
    lua_Integer turn = lua_tointeger(L, -4), id = lua_tointeger(L, -2);
    if (lua_tointeger(L, -3) >= turn || lua_toboolean(L, -1)) return;
    if (field->within > 0 && is_still_near(L, field, id)) return;
    bool kept = can_keep(L, field, OLD);
    if (!kept && !can_keep(L, field, VALUE)) return;
    for (int array = TURNS; array <= VALUES; array++) lua_getiuservalue(L, FIELD, array);
    lua_Integer place = (lua_Integer)lua_rawlen(L, -3) + 1;
    kept ? lua_pushvalue(L, OLD) : lua_pushboolean(L, false);
    lua_rawseti(L, -2, place);
    lua_pushinteger(L, kept ? id : -id);
    lua_rawseti(L, -3, place);
    lua_pushinteger(L, turn);
    lua_rawseti(L, -4, place);
}

// The __newindex of entries.
static int write_field(lua_State *L) {
    if (lua_gettop(L) != VALUE || !lua_getmetatable(L, ENTRY) || get(L, META, INDEX_NAME) != LUA_TTABLE) {
        return luaL_error(L, "not an entry");
    }
    lua_pushvalue(L, KEY);
    lua_rawget(L, FIELDS_BEHIND);
    if (lua_rawequal(L, OLD, VALUE)) return 0;
    lua_pushvalue(L, KEY);
    int type = lua_rawget(L, lua_upvalueindex(FIELDS));
    Field *field = lua_touserdata(L, FIELD);
    if (type != LUA_TBOOLEAN && !(field && is_plainly_sound(L, field, VALUE))) {
        lua_pushvalue(L, lua_upvalueindex(CHECK));
        for (int arg = ENTRY; arg <= VALUE; arg++) lua_pushvalue(L, arg);
        lua_call(L, VALUE, 2);
        lua_replace(L, VALUE);
        lua_replace(L, FIELD);
        field = luaL_testudata(L, FIELD, FIELD_TYPE);
    }
    if (field && field->recorded) note_change(L, field);
    lua_pushvalue(L, KEY);
    lua_pushvalue(L, VALUE);
    lua_rawset(L, field ? FIELDS_BEHIND : ENTRY);
    return 0;
}

// entry_writer(fields, clock, check). `fields` holds an entry_field for each key that has been met, or false for one
// that lies in the entry itself. check(entry, key, value) returns that, and the value to store.
static int entry_writer(lua_State *L) {
    static const char *const NAMES[] = {"turn", "_added", "id", "__index", "_for_all_years"};
    luaL_checktype(L, FIELDS, LUA_TTABLE);
    luaL_checktype(L, CLOCK, LUA_TTABLE);
    luaL_checktype(L, CHECK, LUA_TFUNCTION);
    lua_settop(L, CHECK);
    for (int name = TURN_NAME; name <= UPVALUES; name++) lua_pushstring(L, NAMES[name - TURN_NAME]);
    lua_pushcclosure(L, write_field, UPVALUES);
    return 1;
}

// entry_values(entry, fields) takes the plainly sound fields out of a new entry, and returns them in a table. It takes
// out any others that need a check too, and returns those in a second.
static int entry_values(lua_State *L) {
    enum { MET = 2, SOUND, DOUBTFUL, NAME, GIVEN, USUAL_FIELDS = 16 };
    luaL_checktype(L, ENTRY, LUA_TTABLE);
    luaL_checktype(L, MET, LUA_TTABLE);
    lua_settop(L, MET);
    lua_createtable(L, 0, USUAL_FIELDS);
    for (lua_settop(L, NAME); lua_next(L, ENTRY); lua_settop(L, NAME)) {
        lua_pushvalue(L, NAME);
        if (lua_rawget(L, MET) == LUA_TBOOLEAN) continue;
        Field *field = luaL_testudata(L, -1, FIELD_TYPE);
        int home = field && is_plainly_sound(L, field, GIVEN) ? SOUND : DOUBTFUL;
        if (lua_isnil(L, home)) lua_newtable(L), lua_replace(L, home);
        lua_pushvalue(L, NAME);
        lua_pushvalue(L, GIVEN);
        lua_rawset(L, home);
        lua_pushvalue(L, NAME);
        lua_pushnil(L);
        lua_rawset(L, ENTRY);
    }
    return 2;
}

// entry_field(type, least, most, whole, within, history, optional, list). Without a history, changes are not noted.
static int entry_field(lua_State *L) {
    enum { TYPE = 1, LEAST, MOST, WHOLE, WITHIN, HISTORY, OPTIONAL, ITS_LIST };
    static const char *const TYPES[] = {"any", "number", "string", "boolean", "table", NULL};
    static const int LUA_TYPES[] = {LUA_TNONE, LUA_TNUMBER, LUA_TSTRING, LUA_TBOOLEAN, LUA_TTABLE};
    static const char *const PARTS[] = {"turns", "ids", "values", "near"};
    lua_settop(L, ITS_LIST);
    Field made = {.type = LUA_TYPES[luaL_checkoption(L, TYPE, NULL, TYPES)],
                  .least = luaL_checknumber(L, LEAST),
                  .most = luaL_checknumber(L, MOST),
                  .whole = lua_toboolean(L, WHOLE),
                  .optional = lua_toboolean(L, OPTIONAL),
                  .within = luaL_checknumber(L, WITHIN),
                  .recorded = lua_istable(L, HISTORY)};
    *(Field *)lua_newuserdatauv(L, sizeof made, LIST) = made;
    luaL_setmetatable(L, FIELD_TYPE);
    lua_pushvalue(L, ITS_LIST);
    lua_setiuservalue(L, -2, LIST);
    for (int part = TURNS; made.recorded && part <= NEAR; part++) {
        luaL_argcheck(L, lua_getfield(L, HISTORY, PARTS[part - TURNS]) == LUA_TTABLE, HISTORY, "a part is missing");
        lua_setiuservalue(L, -2, part);
    }
    return 1;
}

static void copy_fields(lua_State *L, int from, int to) {
    for (lua_pushnil(L); lua_next(L, from); lua_rawset(L, to)) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
    }
}

// merged(first, second) returns a new table with the fields of both.
static int merged(lua_State *L) {
    enum { USUAL_FIELDS = 16 };
    luaL_checktype(L, 1, LUA_TTABLE);
    luaL_checktype(L, 2, LUA_TTABLE);
    lua_settop(L, 2);
    lua_createtable(L, 0, USUAL_FIELDS);
    copy_fields(L, 1, 3);
    copy_fields(L, 2, 3);
    return 1;
}

void bind_open_entries(lua_State *L) {
    static const luaL_Reg functions[] = {{"entry_writer", entry_writer},
                                         {"entry_values", entry_values},
                                         {"entry_field", entry_field},
                                         {"merged", merged},
                                         {NULL, NULL}};
    luaL_newmetatable(L, FIELD_TYPE);
    lua_pop(L, 1);
    luaL_setfuncs(L, functions, 0);
}
