// What a library must mind in a process that is not its own.
#ifndef WGSIM_PLATFORM_GUEST_H
#define WGSIM_PLATFORM_GUEST_H

#include <fenv.h>
#include <locale.h>

typedef struct {
    locale_t locale, plain_locale;
    fenv_t arithmetic;
} Guest;

// Between these two, the calling thread has the "C" locale and default rounding, as the program has.
void guest_enter(Guest *guest);
void guest_leave(const Guest *guest);

// One lock for the whole process.
void guest_lock(void);
void guest_unlock(void);

// The path of the file that holds this code, with no links in it, or NULL. It is never freed.
const char *guest_library_path(void);

#endif
