#include "platform/signals.h"

#include <signal.h>
#include <stddef.h>
#include <sys/time.h>

#include "platform/clock.h"

static volatile sig_atomic_t first_stop, pipe_closed;

// System calls carry on after the handler.
static void handle(int signal_number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigfillset(&action.sa_mask);
    sigaction(signal_number, &action, NULL);
}

// Unlike SIG_IGN, a handler is not passed on to other programs.
static void carry_on(int signal_number) {
    if (signal_number == SIGPIPE) pipe_closed = 1;
}

void signals_survive_failed_writes(void) {
    handle(SIGPIPE, carry_on);
    handle(SIGXFSZ, carry_on);
}

bool signals_pipe_was_closed(void) {
    return pipe_closed;
}

static void on_stop(int signal_number) {
    // Wrappers such as timeout send one signal twice: to the process, and to its group.
    static const double ECHO_SECONDS = 0.05;
    static double first_time;
    if (!first_stop) {
        first_stop = signal_number;
        first_time = clock_now();
    }
    // A terminal that closes sends SIGHUP through the shell and again itself, and nobody is there to be impatient.
    if (signal_number == SIGHUP || clock_now() - first_time < ECHO_SECONDS) return;
    handle(signal_number, SIG_DFL);
    raise(signal_number);
}

void signals_catch_stops(void) {
    static bool catching;
    if (catching) return;
    catching = true;
    handle(SIGINT, on_stop);
    handle(SIGTERM, on_stop);
    struct sigaction inherited;
    if (!sigaction(SIGHUP, NULL, &inherited) && inherited.sa_handler != SIG_IGN) handle(SIGHUP, on_stop); // nohup
}

int signals_stop(void) {
    return first_stop;
}

bool signals_tick(int per_second, void (*handler)(int)) {
    struct timeval tick = {0, 1000000 / per_second};
    handle(SIGPROF, handler);
    return !setitimer(ITIMER_PROF, &(struct itimerval){tick, tick}, NULL);
}
