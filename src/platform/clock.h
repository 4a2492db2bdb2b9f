// Time.
#ifndef WGSIM_PLATFORM_CLOCK_H
#define WGSIM_PLATFORM_CLOCK_H

// Seconds from some fixed moment. Safe in a signal handler.
double clock_now(void);

// Seconds of processor time that the calling thread has used.
double clock_thread_time(void);

// Returns early if a signal arrives.
void clock_sleep(double seconds);

#endif
