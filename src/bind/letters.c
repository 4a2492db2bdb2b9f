#include "bind/module.h"

#include "platform/encoding.h"
#include "platform/letters.h"

// letter_case(code point, capital) returns it in that case, or nothing if it is neither a letter nor a digit.
static int letter_case(lua_State *L) {
    int32_t code = letters_with_case(bind_check_range(L, 1, 0, LETTERS_LAST_CODE), lua_toboolean(L, 2));
    lua_pushinteger(L, code);
    return code < 0 ? 0 : 1;
}

// to_utf8(bytes, encoding) returns their text, or nothing if they are not in that encoding.
static int to_utf8(lua_State *L) {
    static const char *const ENCODINGS[] = {"UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE", NULL};
    size_t length = 0;
    const char *bytes = luaL_checklstring(L, 1, &length);
    const char *encoding = ENCODINGS[luaL_checkoption(L, 2, NULL, ENCODINGS)];
    size_t size = length + length / 2; // two bytes become three at most
    luaL_Buffer text;
    if (!encoding_to_utf8(encoding, bytes, length, luaL_buffinitsize(L, &text, size), &size)) return 0;
    luaL_pushresultsize(&text, size);
    return 1;
}

void bind_open_letters(lua_State *L) {
    static const luaL_Reg functions[] = {{"letter_case", letter_case}, {"to_utf8", to_utf8}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
}
