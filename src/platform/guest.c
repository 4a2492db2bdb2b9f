#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for dladdr
#include "platform/guest.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void guest_enter(Guest *guest) {
    guest->plain_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    guest->locale = uselocale(guest->plain_locale);
    fegetenv(&guest->arithmetic);
    fesetenv(FE_DFL_ENV);
}

void guest_leave(const Guest *guest) {
    fesetenv(&guest->arithmetic);
    uselocale(guest->locale);
    if (guest->plain_locale) freelocale(guest->plain_locale);
}

void guest_lock(void) {
    pthread_mutex_lock(&lock);
}

void guest_unlock(void) {
    pthread_mutex_unlock(&lock);
}

const char *guest_library_path(void) {
    Dl_info found;
    return dladdr(&lock, &found) ? realpath(found.dli_fname, NULL) : NULL;
}
