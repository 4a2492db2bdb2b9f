// JPEG, grey or in colour.
#include "media/heightmap_exif.h"

#include <jerror.h>
#include <jpeglib.h>
#include <setjmp.h>
#include <string.h>

#define AS_PNG "convert FILE -colorspace sRGB heightmap.png"

// Each scan of a progressive file goes over the whole picture, so a small file could otherwise take hours.
enum { MAX_SCANS = 100 };
enum { EXIF_MARKER = JPEG_APP0 + 1 };

typedef struct {
    struct jpeg_decompress_struct jpeg; // first, so that libjpeg's pointer to it is a pointer to this
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    Reader *reader;
} Jpeg;

static void on_error(j_common_ptr common) {
    Jpeg *file = (Jpeg *)common;
    char cause[JMSG_LENGTH_MAX];
    file->errors.format_message(common, cause);
    switch (file->errors.msg_code) {
    case JWRN_JPEG_EOF: reader_refuse(file->reader, NULL, "the JPEG is cut short"); break;
    case JERR_NO_BACKING_STORE: reader_refuse(file->reader, AS_PNG, "the progressive JPEG needs over 512 MB"); break;
    case JERR_CONVERSION_NOTIMPL: reader_refuse(file->reader, AS_PNG, "the JPEG is neither grey nor RGB"); break;
    default: reader_refuse(file->reader, NULL, "the JPEG is damaged (%s)", cause);
    }
    longjmp(file->escape, 1);
}

// After most warnings, libjpeg would make up the missing pixels.
static void on_message(j_common_ptr common, int level) {
    int code = common->err->msg_code;
    if (level < 0 && code != JWRN_EXTRANEOUS_DATA && code != JWRN_JFIF_MAJOR) on_error(common);
}

static void on_progress(j_common_ptr common) {
    Jpeg *file = (Jpeg *)common;
    if (file->jpeg.input_scan_number <= MAX_SCANS) return;
    reader_refuse(file->reader, AS_PNG, "the JPEG has over %d scans", MAX_SCANS);
    longjmp(file->escape, 1);
}

static bool read_pixels(Jpeg *file) {
    Reader *reader = file->reader;
    if (!reader_begin(reader)) return false;
    file->jpeg.out_color_space = JCS_RGB;
    jpeg_start_decompress(&file->jpeg);
    JSAMPARRAY rows = file->jpeg.mem->alloc_sarray((j_common_ptr)file, JPOOL_IMAGE, 3 * file->jpeg.output_width, 1);
    for (int32_t y = 0; y < reader->rows; y++) {
        jpeg_read_scanlines(&file->jpeg, rows, 1);
        const JSAMPLE *pixel = rows[0];
        for (int32_t x = 0; x < reader->columns; x++, pixel += 3) {
            reader->row[x] = reader_pixel(reader, pixel[0] * 257U, pixel[1] * 257U, pixel[2] * 257U, false);
        }
        reader_add_row(reader, y);
    }
    return true;
}

static bool read_size(Jpeg *file) {
    size_t skip = sizeof EXIF_PREFIX;
    jpeg_saved_marker_ptr marker = file->jpeg.marker_list; // XMP has the same marker
    while (marker && (marker->data_length < skip || memcmp(marker->data, EXIF_PREFIX, skip) != 0))
        marker = marker->next;
    Orientation orientation = {0};
    return (!marker || exif_orientation(file->reader, marker->data + skip, marker->data_length - skip, &orientation)) &&
           reader_set_size(file->reader, file->jpeg.image_width, file->jpeg.image_height, orientation);
}

static bool read_guarded(Jpeg *file) {
    if (setjmp(file->escape)) return false;
    jpeg_create_decompress(&file->jpeg);
    file->jpeg.mem->max_memory_to_use = READER_MAX_BYTES;
    file->jpeg.progress = &file->progress;
    jpeg_stdio_src(&file->jpeg, file->reader->file);
    jpeg_save_markers(&file->jpeg, EXIF_MARKER, UINT16_MAX);
    jpeg_read_header(&file->jpeg, TRUE);
    file->reader->info->full_scale = UINT8_MAX;
    return read_size(file) && (!file->reader->grid || read_pixels(file));
}

bool heightmap_decode_jpeg(Reader *reader) {
    if (fseek(reader->file, 0, SEEK_SET)) return reader_refuse(reader, NULL, "a JPEG cannot be read from a pipe");
    Jpeg file = {.reader = reader, .progress.progress_monitor = on_progress};
    file.jpeg.err = jpeg_std_error(&file.errors);
    file.errors.error_exit = on_error;
    file.errors.emit_message = on_message;
    bool done = read_guarded(&file);
    jpeg_destroy_decompress(&file.jpeg);
    return done;
}
