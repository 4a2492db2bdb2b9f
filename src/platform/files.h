// What files need and standard C lacks. A failure sets errno.
#ifndef WGSIM_PLATFORM_FILES_H
#define WGSIM_PLATFORM_FILES_H

#include <stdbool.h>
#include <stddef.h>

// Returns once a closed file, or a folder's list of names, is on the disk.
bool file_sync(const char *path);

enum { FILE_LOCK_FAILED = -1, FILE_LOCK_BUSY = -2 };

// Holds a file or folder until file_unlock or the end of the process. Returns the lock, or one of the values above.
int file_lock(const char *path, int patience_milliseconds);
void file_unlock(int lock);

// The whole file, read-only, or NULL.
const char *file_map(const char *path, size_t *size);
void file_unmap(const char *bytes, size_t size);

// False if it is not a plain file.
bool file_plain_size(const char *path, size_t *size);

// Reads a plain file in half the system calls of stdio. False if it is a folder or a pipe, or does not fit.
// Opening a named pipe disturbs its writer, so this is not for paths that the user gives.
bool file_read_small(const char *path, char *text, size_t room, size_t *length);

#endif
