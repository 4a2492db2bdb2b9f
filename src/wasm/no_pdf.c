// A canvas writes no PDF. The fact `lacks_pdf` stops an export before it gets here.
#include "bind/media/media.h"

cairo_t *bind_test_pdf(lua_State *L, int arg) {
    (void)L, (void)arg;
    return NULL;
}

void bind_pdf(lua_State *L) {
    (void)L;
}
