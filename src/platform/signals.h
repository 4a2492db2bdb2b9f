// Signals belong to the whole process, so only the program uses these.
#ifndef WGSIM_PLATFORM_SIGNALS_H
#define WGSIM_PLATFORM_SIGNALS_H

#include <stdbool.h>

// Makes a closed pipe or a file size limit fail the write, where it would have killed the process.
void signals_survive_failed_writes(void);
bool signals_pipe_was_closed(void);

// From this call on, Ctrl-C, SIGTERM and SIGHUP are only noted. A second Ctrl-C or SIGTERM ends the process.
void signals_catch_stops(void);

// The number of the first of those that came, or 0.
int signals_stop(void);

// Calls `handler` as a signal handler, that many times in each second of processor time. A failure sets errno.
bool signals_tick(int per_second, void (*handler)(int));

#endif
