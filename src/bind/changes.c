#include "bind/module.h"

#include "core/changes.h"
#include "core/compare.h"

enum { CELLS_PER_STEP = 4096 };

static int damaged(lua_State *L) {
    return luaL_error(L, "the recorded history is damaged");
}

static ChangeReader check_reader(lua_State *L, int arg) {
    size_t size = 0;
    const uint8_t *bytes = (const uint8_t *)luaL_checklstring(L, arg, &size);
    return (ChangeReader){.next = bytes, .end = bytes + size};
}

// take_changes(known, now) returns the bytes that turn `known` into `now`, and does so.
static int take_changes(lua_State *L) {
    Layer *known = bind_write_layer(L, 1);
    const Layer *now = &bind_read_layer(L, 2)->layer;
    luaL_argcheck(L, now->type == known->type && now->count >= known->count, 2, "unfit layer");
    int32_t *cells = bind_work_space(L, (size_t)known->count * sizeof *cells), written = 0;
    int32_t count = compare_and_copy(known, now, bind_pool(L), cells);
    luaL_Buffer bytes;
    luaL_buffinit(L, &bytes);
    for (int32_t first = 0, next = 0; first < count; first = next) {
        int32_t limit = (cells[first] / CELLS_PER_STEP + 1) * CELLS_PER_STEP;
        while (next < count && cells[next] < limit) next++;
        // On the stack, since a Lua buffer with this much room would be allocated afresh for every call.
        uint8_t step[CELLS_PER_STEP * CHANGES_MAX_BYTES_PER_CELL];
        const uint8_t *end = changes_write(now, cells + first, next - first, &written, step);
        luaL_addlstring(&bytes, (const char *)step, (size_t)(end - step));
    }
    luaL_pushresult(&bytes);
    return 1;
}

// apply_changes(layer, bytes)
static int apply_changes(lua_State *L) {
    Layer *layer = bind_check_layer(L, 1);
    ChangeReader reader = check_reader(L, 2);
    return changes_apply(layer, reader.next, (size_t)(reader.end - reader.next)) ? 0 : damaged(L);
}

// changed_cells(bytes) returns a list of the cells that they set.
static int changed_cells(lua_State *L) {
    ChangeReader counter = check_reader(L, 1), reader = counter;
    int32_t count = 0;
    while (changes_next(&counter, GRID_MAX_CELLS)) count += counter.run.length;
    if (counter.damaged) return damaged(L);
    int32_t *cells = bind_new_layer(L, LAYER_I32, count)->data;
    while (changes_next(&reader, GRID_MAX_CELLS)) {
        for (int32_t i = 0; i < reader.run.length; i++) *cells++ = reader.run.start + i;
    }
    return 1;
}

// find_change(bytes, cell, is_float) returns the value that the cell takes, or nil.
static int find_change(lua_State *L) {
    ChangeReader reader = check_reader(L, 1);
    int32_t cell = bind_check_range(L, 2, 0, GRID_MAX_CELLS - 1);
    while (changes_next(&reader, GRID_MAX_CELLS) && reader.run.start <= cell) {
        if (cell < reader.run.start + reader.run.length) {
            lua_pushnumber(L, changes_value(reader.run.code, lua_toboolean(L, 3)));
            return 1;
        }
    }
    if (reader.damaged) return damaged(L);
    lua_pushnil(L);
    return 1;
}

// recode_changes(bytes, replacements) swaps each whole value that the table has for its entry there.
static int recode_changes(lua_State *L) {
    ChangeReader reader = check_reader(L, 1);
    luaL_checktype(L, 2, LUA_TTABLE);
    luaL_Buffer bytes;
    luaL_buffinit(L, &bytes);
    int32_t written = 0;
    while (changes_next(&reader, GRID_MAX_CELLS)) {
        ChangeRun run = reader.run;
        if (lua_rawgeti(L, 2, (lua_Integer)changes_value(run.code, false)) == LUA_TNUMBER) {
            run.code = changes_code((int32_t)lua_tointeger(L, -1));
        }
        lua_pop(L, 1);
        uint8_t out[CHANGES_MAX_RUN_BYTES];
        luaL_addlstring(&bytes, (const char *)out, (size_t)(changes_write_run(out, run, &written) - out));
    }
    if (reader.damaged) return damaged(L);
    luaL_pushresult(&bytes);
    return 1;
}

void bind_open_changes(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"take_changes", take_changes}, {"apply_changes", apply_changes},   {"changed_cells", changed_cells},
        {"find_change", find_change},   {"recode_changes", recode_changes}, {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
}
