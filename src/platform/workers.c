#include "platform/workers.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static void become_copy(const int ends[2]) {
    // These are for the parent to act on.
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    if (dup2(ends[1], STDIN_FILENO) < 0 || dup2(ends[1], STDERR_FILENO) < 0) _exit(1);
    for (int i = 0; i < 2; i++) {
        if (ends[i] > STDERR_FILENO) close(ends[i]);
    }
}

bool worker_fork(Worker *worker) {
    int ends[2];
    fflush(NULL);
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends)) return false;
    *worker = (Worker){getpid(), fork(), ends[0]};
    if (worker->process == 0) {
        become_copy(ends);
        return true;
    }
    int problem = errno;
    close(ends[1]);
    if (worker->process < 0) close(ends[0]);
    errno = problem;
    return worker->process > 0;
}

void worker_send(const Worker *worker, const char *text, size_t length) {
    send(worker->socket, text, length, MSG_NOSIGNAL);
}

long worker_receive(const Worker *worker, char *text, size_t room) {
    ssize_t length = recv(worker->socket, text, room, MSG_DONTWAIT);
    if (length < 0 && (errno == EAGAIN || errno == EINTR)) return 0;
    return length > 0 ? length : -1;
}

const char *worker_stop(Worker *worker) {
    if (worker->socket < 0) return NULL;
    close(worker->socket);
    worker->socket = -1;
    if (worker->parent != getpid()) return NULL; // a later copy is collecting what it inherited
    int status = 0;
    kill(worker->process, SIGKILL);
    while (waitpid(worker->process, &status, 0) < 0 && errno == EINTR) continue;
    return WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : NULL;
}

void workers_await(const Worker *const *workers, int count, int milliseconds) {
    struct pollfd watched[WORKERS_MAX];
    for (int i = 0; i < count; i++) watched[i] = (struct pollfd){.fd = workers[i]->socket, .events = POLLIN};
    poll(watched, (nfds_t)count, milliseconds);
}
