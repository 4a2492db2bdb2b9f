// Copies of this process, each joined to it by a socket.
#ifndef WGSIM_PLATFORM_WORKERS_H
#define WGSIM_PLATFORM_WORKERS_H

#include <stdbool.h>
#include <stddef.h>

enum { WORKERS_MAX = 1024 };

typedef struct {
    int parent, process; // `process` is 0 in the copy
    int socket;          // -1 once stopped
} Worker;

// In the copy, standard input and error are the socket. No other thread may be running. A failure sets errno.
bool worker_fork(Worker *worker);

// For short texts. That the worker has ended shows in worker_receive.
void worker_send(const Worker *worker, const char *text, size_t length);

// Takes what has arrived, without waiting. Returns its length, or -1 if the worker has ended.
long worker_receive(const Worker *worker, char *text, size_t room);

// Ends it, and returns the name of the signal that it died of, or NULL.
const char *worker_stop(Worker *worker);

// Returns when one of them has something to receive.
void workers_await(const Worker *const *workers, int count, int milliseconds);

#endif
