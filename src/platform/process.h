// The running process.
#ifndef WGSIM_PLATFORM_PROCESS_H
#define WGSIM_PLATFORM_PROCESS_H

#include <stdbool.h>

// How many processors it may use: at least 1.
int process_cores(void);

long process_id(void);
bool process_errors_go_to_terminal(void);

// The executable's path with no links in it, to be freed, or NULL. `called` is argv[0].
char *process_program_path(const char *called);

// Writes to standard error and exits with status 1, in a way that is safe in a signal handler.
_Noreturn void process_abandon(const char *message);

#endif
