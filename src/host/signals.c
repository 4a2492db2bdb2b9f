#include "host/host.h"

#include <signal.h>
#include <stdio.h>
#include <time.h>

static volatile sig_atomic_t interrupted, pipe_closed;
static bool catching;

void host_handle(int signal_number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(signal_number, &action, NULL);
}

// Unlike SIG_IGN, a handler is not passed on to other programs.
static void carry_on(int signal_number) {
    if (signal_number == SIGPIPE) pipe_closed = 1;
}

void host_survive_failed_writes(void) {
    host_handle(SIGPIPE, carry_on);
    host_handle(SIGXFSZ, carry_on);
}

bool host_output_was_lost(void) {
    return (fflush(stdout) || ferror(stdout)) && !pipe_closed;
}

static void on_interrupt(int signal_number) {
    // Wrappers such as timeout send one interrupt twice: to the process, and to its group.
    static const double ECHO_SECONDS = 0.05;
    static double first;
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    double now = (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
    if (!interrupted) first = now;
    interrupted = 1;
    if (now - first < ECHO_SECONDS) return;
    host_handle(signal_number, SIG_DFL);
    raise(signal_number);
}

// interrupted() tells whether Ctrl-C was pressed. Until the first call, Ctrl-C ends the process.
static int was_interrupted(lua_State *L) {
    if (!catching) host_handle(SIGINT, on_interrupt);
    catching = true;
    lua_pushboolean(L, interrupted);
    return 1;
}

void host_open_signals(lua_State *L) {
    lua_pushcfunction(L, was_interrupted);
    lua_setfield(L, -2, "interrupted");
}
