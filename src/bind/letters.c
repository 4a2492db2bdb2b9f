#include "bind/module.h"

#include "platform/letters.h"

// letter_case(code point, capital) returns it in that case, or nothing if it is neither a letter nor a digit.
static int letter_case(lua_State *L) {
    int32_t code = letters_with_case(bind_check_range(L, 1, 0, LETTERS_LAST_CODE), lua_toboolean(L, 2));
    lua_pushinteger(L, code);
    return code < 0 ? 0 : 1;
}

void bind_open_letters(lua_State *L) {
    static const luaL_Reg functions[] = {{"letter_case", letter_case}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
