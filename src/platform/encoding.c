#include "platform/encoding.h"

#include <iconv.h>
#include <stdint.h>

bool encoding_to_utf8(const char *encoding, const char *bytes, size_t length, char *text, size_t *size) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) return false;
    char *input = (char *)bytes;
    size_t room = *size;
    bool whole = iconv(converter, &input, &length, &text, &room) != (size_t)-1;
    iconv_close(converter);
    *size -= room;
    return whole;
}
