#include "platform/clock.h"

#include <time.h>

static double seconds_on(clockid_t clock) {
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

double clock_now(void) {
    return seconds_on(CLOCK_MONOTONIC);
}

double clock_thread_time(void) {
    return seconds_on(CLOCK_THREAD_CPUTIME_ID);
}

void clock_sleep(double seconds) {
    time_t whole = (time_t)seconds;
    nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
}
