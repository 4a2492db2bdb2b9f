#include "platform/letters.h"

#include <locale.h>
#include <wctype.h>

enum { LAST_ASCII = 0x7F };

static int32_t mapped(wint_t code, bool capital, locale_t locale) {
    if (!iswalnum_l(code, locale)) return -1;
    if (!capital) return (int32_t)towlower_l(code, locale);
    // Title case is not always upper case: a Georgian sentence begins with no capital. Only glibc has the table.
    wctrans_t title = wctrans_l("totitle", locale);
    return (int32_t)(title ? towctrans_l(code, title, locale) : towupper_l(code, locale));
}

int32_t letters_with_case(int32_t code, bool capital) {
    // "C" is built in, so English text opens no file.
    locale_t locale = newlocale(LC_CTYPE_MASK, code <= LAST_ASCII ? "C" : "C.UTF-8", (locale_t)0);
    if (!locale) return code;
    int32_t result = mapped((wint_t)code, capital, locale);
    freelocale(locale);
    return result;
}
