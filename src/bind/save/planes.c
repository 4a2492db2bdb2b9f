// A run of a layer's values as byte planes: every lowest byte, then every second byte... Like bytes compress well.
#include "bind/save/save.h"

#include <math.h>
#include <string.h>

static const char *const TYPE_NAMES[] = {"u8", "i8", "u16", "i16", "i32", "f32", NULL};

static uint32_t bits_at(const Layer *layer, size_t width, size_t index) {
    if (width == 1) return ((const uint8_t *)layer->data)[index];
    if (width == 2) return ((const uint16_t *)layer->data)[index];
    uint32_t bits = 0;
    memcpy(&bits, (const char *)layer->data + index * sizeof bits, sizeof bits);
    return bits;
}

static double value_of(uint32_t bits, LayerType type) {
    float number = 0;
    switch (type) {
    case LAYER_I8: return (int8_t)bits;
    case LAYER_I16: return (int16_t)bits;
    case LAYER_I32: return (int32_t)bits;
    case LAYER_F32: memcpy(&number, &bits, sizeof number); return number;
    default: return bits;
    }
}

static int type_of(lua_State *L) {
    lua_pushstring(L, TYPE_NAMES[bind_read_layer(L, 1)->layer.type]);
    return 1;
}

// to_planes(layer, start, count)
static int to_planes(lua_State *L) {
    const Layer *layer = &bind_read_layer(L, 1)->layer;
    int32_t start = bind_check_range(L, 2, 0, layer->count);
    size_t count = (size_t)bind_check_range(L, 3, 0, layer->count - start), width = layer_type_size(layer->type);
    luaL_Buffer planes;
    uint8_t *bytes = (uint8_t *)luaL_buffinitsize(L, &planes, count * width);
    for (size_t plane = 0; plane < width; plane++) {
        for (size_t i = 0; i < count; i++) *bytes++ = (uint8_t)(bits_at(layer, width, (size_t)start + i) >> 8 * plane);
    }
    luaL_pushresultsize(&planes, count * width);
    return 1;
}

// from_planes(layer, start, bytes, type [, meanings]) stores each value, or meanings[value] from a layer of floats.
// It stops at NaN, or at a value with no meaning or a negative one, and returns that value.
static int from_planes(lua_State *L) {
    Layer *layer = bind_check_layer(L, 1);
    int32_t start = bind_check_range(L, 2, 0, layer->count);
    size_t size = 0;
    const uint8_t *bytes = (const uint8_t *)luaL_checklstring(L, 3, &size);
    LayerType type = (LayerType)luaL_checkoption(L, 4, NULL, TYPE_NAMES);
    const Layer *meanings = lua_isnoneornil(L, 5) ? NULL : bind_check_typed(L, 5, LAYER_F32, 0);
    size_t width = layer_type_size(type), count = size / width;
    luaL_argcheck(L, count <= (size_t)(layer->count - start), 3, "more values than the layer holds");
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = 0;
        for (size_t plane = 0; plane < width; plane++) bits |= (uint32_t)bytes[plane * count + i] << 8 * plane;
        double saved = value_of(bits, type), value = saved;
        if (meanings) value = saved >= 0 && saved < meanings->count ? layer_get(meanings, (int32_t)saved) : -1;
        if (isnan(value) || (meanings && value < 0)) {
            lua_pushnumber(L, saved);
            return 1;
        }
        layer_set(layer, start + (int32_t)i, value);
    }
    return 0;
}

void save_open_planes(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"type_of", type_of},
        {"to_planes", to_planes},
        {"from_planes", from_planes},
        {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
}
