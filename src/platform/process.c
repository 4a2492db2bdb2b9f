#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for sched_getaffinity
#include "platform/process.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int process_cores(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef __linux__
    cpu_set_t allowed;
    if (!sched_getaffinity(0, sizeof allowed, &allowed)) count = CPU_COUNT(&allowed);
#endif
    return count > 0 ? (int)count : 1;
}

long process_id(void) {
    return getpid();
}

bool process_errors_go_to_terminal(void) {
    return isatty(STDERR_FILENO);
}

char *process_program_path(const char *called) {
    char *path = realpath("/proc/self/exe", NULL);
    return path ? path : realpath(called, NULL);
}

void process_abandon(const char *message) {
    ssize_t written = write(STDERR_FILENO, message, strlen(message));
    (void)written;
    _exit(EXIT_FAILURE);
}
