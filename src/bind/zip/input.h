// A file as libzip reads it. libzip allocates for itself, so this claims memory for the list of entries as it is read.
#ifndef WGSIM_BIND_ZIP_INPUT_H
#define WGSIM_BIND_ZIP_INPUT_H

#include <stdbool.h>
#include <stdio.h>

#include <zip.h>

typedef struct {
    zip_t *archive;
    zip_error_t error;
    bool list_too_long, over_memory_limit;
    FILE *file;
    size_t size, claimed;
} ZipInput;

// `input` starts as zeros, and must not move. After a failure, a flag or else `error` says why.
bool zip_input_open(ZipInput *input, const char *path);

// Call it whether or not the input opened.
void zip_input_close(ZipInput *input);

#endif
