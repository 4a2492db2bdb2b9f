#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for flock
#include "platform/files.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static int open_to_read(const char *path) {
    return open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
}

static void close_keeping_errno(int file) {
    int problem = errno;
    close(file);
    errno = problem;
}

bool file_sync(const char *path) {
    int file = open_to_read(path);
    if (file < 0) return false;
    bool synced = !fsync(file) || errno == EINVAL; // EINVAL: this file system has no such thing
    close_keeping_errno(file);
    return synced;
}

int file_lock(const char *path, int patience_milliseconds) {
    int file = open_to_read(path);
    if (file < 0) return FILE_LOCK_FAILED;
    while (flock(file, LOCK_EX | LOCK_NB)) {
        if (errno != EWOULDBLOCK || patience_milliseconds-- == 0) {
            close_keeping_errno(file);
            return errno == EWOULDBLOCK ? FILE_LOCK_BUSY : FILE_LOCK_FAILED;
        }
        poll(NULL, 0, 1);
    }
    return file;
}

void file_unlock(int lock) {
    close(lock);
}

const char *file_map(const char *path, size_t *size) {
    struct stat facts = {0};
    int file = open_to_read(path);
    if (file < 0) return NULL;
    char *bytes = fstat(file, &facts) ? MAP_FAILED : mmap(NULL, (size_t)facts.st_size, PROT_READ, MAP_PRIVATE, file, 0);
    close_keeping_errno(file);
    *size = (size_t)facts.st_size;
    return bytes == MAP_FAILED ? NULL : bytes;
}

void file_unmap(const char *bytes, size_t size) {
    munmap((void *)bytes, size);
}

bool file_plain_size(const char *path, size_t *size) {
    struct stat facts;
    if (stat(path, &facts)) return false;
    *size = (size_t)facts.st_size;
    if (!S_ISREG(facts.st_mode)) errno = S_ISDIR(facts.st_mode) ? EISDIR : ESPIPE;
    return S_ISREG(facts.st_mode);
}

bool file_read_small(const char *path, char *text, size_t room, size_t *length) {
    int file = open_to_read(path);
    if (file < 0) return false;
    ssize_t count = pread(file, text, room, 0);
    close_keeping_errno(file);
    *length = (size_t)count;
    return count >= 0 && *length < room;
}
