// The case of letters in any alphabet. The user's locale has no say.
#ifndef WGSIM_PLATFORM_LETTERS_H
#define WGSIM_PLATFORM_LETTERS_H

#include <stdbool.h>
#include <stdint.h>

enum { LETTERS_LAST_CODE = 0x10FFFF };

// The code point as it begins a sentence, or else as a small letter. -1 if it is neither a letter nor a digit.
int32_t letters_with_case(int32_t code, bool capital);

#endif
