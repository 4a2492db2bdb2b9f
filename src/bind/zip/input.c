#include "bind/zip/input.h"

#include <errno.h>

#include "core/memory.h"
#include "platform/files.h"

// What libzip may keep for each byte of the list of entries, and the most that it may keep in all.
enum { KEPT_PER_BYTE = 8, MOST_KEPT = 128 << 20 };

static zip_int64_t fail(ZipInput *input, int code) {
    zip_error_set(&input->error, code, errno);
    return -1;
}

static bool claim(ZipInput *input, zip_uint64_t length) {
    input->list_too_long = length > (MOST_KEPT - input->claimed) / KEPT_PER_BYTE;
    if (input->list_too_long) return false;
    input->over_memory_limit = !memory_claim(length * KEPT_PER_BYTE);
    if (input->over_memory_limit) return false;
    input->claimed += length * KEPT_PER_BYTE;
    return true;
}

static zip_int64_t serve(void *context, void *data, zip_uint64_t length, zip_source_cmd_t command) {
    ZipInput *input = context;
    switch (command) {
    case ZIP_SOURCE_READ: {
        if (!input->archive && !claim(input, length)) return fail(input, ZIP_ER_MEMORY);
        size_t count = fread(data, 1, length, input->file);
        return ferror(input->file) ? fail(input, ZIP_ER_READ) : (zip_int64_t)count;
    }
    case ZIP_SOURCE_SEEK: {
        zip_uint64_t now = (zip_uint64_t)ftell(input->file);
        zip_int64_t to = zip_source_seek_compute_offset(now, input->size, data, length, &input->error);
        if (to < 0) return -1;
        return fseek(input->file, (long)to, SEEK_SET) ? fail(input, ZIP_ER_SEEK) : 0;
    }
    case ZIP_SOURCE_STAT: {
        zip_stat_t *facts = data;
        facts->size = input->size;
        facts->valid |= ZIP_STAT_SIZE;
        return sizeof *facts;
    }
    case ZIP_SOURCE_TELL: return ftell(input->file);
    case ZIP_SOURCE_ERROR: return zip_error_to_data(&input->error, data, length);
    case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_SEEKABLE;
    default: return 0;
    }
}

bool zip_input_open(ZipInput *input, const char *path) {
    zip_error_init(&input->error);
    if (!file_plain_size(path, &input->size)) {
        fail(input, ZIP_ER_OPEN);
        return false;
    }
    // libzip would take an empty file for an empty zip.
    if (input->size > 0) input->file = fopen(path, "rb");
    if (!input->file) {
        fail(input, input->size > 0 ? ZIP_ER_OPEN : ZIP_ER_NOZIP);
        return false;
    }
    zip_source_t *source = zip_source_function_create(serve, input, &input->error);
    if (!source) return false;
    input->archive = zip_open_from_source(source, ZIP_RDONLY, &input->error);
    if (!input->archive) zip_source_free(source);
    return input->archive != NULL;
}

void zip_input_close(ZipInput *input) {
    if (input->archive) zip_discard(input->archive);
    if (input->file) (void)fclose(input->file);
    zip_error_fini(&input->error);
    memory_release(input->claimed);
    *input = (ZipInput){0};
}
