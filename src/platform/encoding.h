// Text in other encodings.
#ifndef WGSIM_PLATFORM_ENCODING_H
#define WGSIM_PLATFORM_ENCODING_H

#include <stdbool.h>
#include <stddef.h>

// `encoding` is a name that iconv knows. `size` is the room in `text`, and becomes its length. False if the bytes are
// not in that encoding, or do not fit.
bool encoding_to_utf8(const char *encoding, const char *bytes, size_t length, char *text, size_t *size);

#endif
