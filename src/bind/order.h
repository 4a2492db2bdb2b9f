// A stable sort of places, for bindings whose values stay in a Lua table.
#ifndef WGSIM_ORDER_H
#define WGSIM_ORDER_H

#include "bind/calls.h"

enum { ORDER_MAX_COUNT = 1 << 27 };

typedef bool (*OrderBefore)(lua_State *L, const void *context, int32_t a, int32_t b);

// Returns the numbers from 0 to count - 1 in order, somewhere in `room`, which holds twice as many.
static inline int32_t *order_places(lua_State *L, int32_t count, int32_t *room, OrderBefore before,
                                    const void *context) {
    int32_t *from = room, *to = room + count;
    uint64_t steps = 0;
    for (int32_t i = 0; i < count; i++) from[i] = i;
    for (int32_t width = 1; width < count; width *= 2) {
        for (int32_t start = 0; start < count; start += 2 * width) {
            int32_t middle = start + width < count ? start + width : count;
            int32_t stop = middle + width < count ? middle + width : count;
            for (int32_t place = start, left = start, right = middle; place < stop; place++) {
                bool takes_right = right < stop && (left == middle || before(L, context, from[right], from[left]));
                to[place] = takes_right ? from[right++] : from[left++];
                calls_heed_limit(L, steps++);
            }
        }
        int32_t *sorted = to;
        to = from;
        from = sorted;
    }
    return from;
}

#endif
