#include "platform/letters.h"

#include <locale.h>
#include <wctype.h>

enum { LAST_ASCII = 0x7F, LOWER_CASE_BIT = 0x20 };

static int32_t mapped(wint_t code, bool capital, locale_t locale) {
    if (!iswalnum_l(code, locale)) return -1;
    if (!capital) return (int32_t)towlower_l(code, locale);
    // Title case is not always upper case: a Georgian sentence begins with no capital. Only glibc has the table.
    wctrans_t title = wctrans_l("totitle", locale);
    return (int32_t)(title ? towctrans_l(code, title, locale) : towupper_l(code, locale));
}

int32_t letters_with_case(int32_t code, bool capital) {
    if (code <= LAST_ASCII) { // so that English text opens no file
        int32_t lower = code | LOWER_CASE_BIT;
        if (lower >= 'a' && lower <= 'z') return capital ? lower - LOWER_CASE_BIT : lower;
        return code >= '0' && code <= '9' ? code : -1;
    }
    locale_t locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    if (!locale) return code;
    int32_t result = mapped((wint_t)code, capital, locale);
    freelocale(locale);
    return result;
}
