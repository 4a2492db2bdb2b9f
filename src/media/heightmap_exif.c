#include "media/heightmap_exif.h"

#include <libexif/exif-data.h>
#include <string.h>

#include "core/memory.h"

bool exif_orientation(Reader *reader, const uint8_t *bytes, size_t count, Orientation *orientation) {
    uint8_t *prefixed = memory_allocate(sizeof EXIF_PREFIX + count); // libexif knows only the JPEG's form
    ExifData *data = prefixed ? exif_data_new() : NULL;
    if (!data) {
        memory_free(prefixed);
        return reader_refuse(reader, NULL, "not enough memory");
    }
    memcpy(prefixed, EXIF_PREFIX, sizeof EXIF_PREFIX);
    memcpy(prefixed + sizeof EXIF_PREFIX, bytes, count);
    exif_data_unset_option(data, EXIF_DATA_OPTION_FOLLOW_SPECIFICATION); // or it would fix what browsers ignore
    exif_data_load_data(data, prefixed, (unsigned)(sizeof EXIF_PREFIX + count));
    const ExifEntry *entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    bool found = entry && entry->format == EXIF_FORMAT_SHORT && entry->components == 1;
    *orientation = reader_orientation(found ? exif_get_short(entry->data, exif_data_get_byte_order(data)) : 1);
    exif_data_unref(data);
    memory_free(prefixed);
    return true;
}
