#include "media/gif_write.h"

#include <gif_lib.h>
#include <string.h>

#include "core/memory.h"

enum { PALETTE = 256, UNCHANGED = PALETTE - 1, COLOR_BITS = 8 };
enum { SAMPLE_STRIDE = 5 };

// Colours that agree in their first bits of each channel share a place in the palette.
enum { KEY_BITS = 6, KEYS = 1 << 3 * KEY_BITS };

struct Gif {
    int32_t width, height;
    GifFileType *file;
    char *comment;
    uint8_t *bytes;
    size_t size, capacity;
    GifByteType *samples[3]; // red, green and blue
    size_t sample_count;
    bool begun;
    GifColorType colors[PALETTE];
    uint8_t nearest[KEYS]; // one more than the place in the palette; 0 until it is needed
    uint8_t *shown, *next; // for each pixel, its place in the palette
};

static int keep_bytes(GifFileType *file, const GifByteType *bytes, int count) {
    Gif *gif = file->UserData;
    if (gif->size + (size_t)count > gif->capacity) {
        size_t capacity = 2 * gif->capacity + (size_t)count;
        uint8_t *grown = memory_resize(gif->bytes, capacity);
        if (!grown) return 0;
        gif->bytes = grown;
        gif->capacity = capacity;
    }
    memcpy(gif->bytes + gif->size, bytes, (size_t)count);
    gif->size += (size_t)count;
    return count;
}

static size_t pixel_count(const Gif *gif) {
    return (size_t)gif->width * (size_t)gif->height;
}

Gif *gif_open(int32_t width, int32_t height, const char *comment) {
    Gif *gif = memory_zeroed(1, sizeof(Gif));
    if (!gif) return NULL;
    gif->width = width;
    gif->height = height;
    gif->file = EGifOpen(gif, keep_bytes, NULL);
    gif->comment = memory_allocate(strlen(comment) + 1);
    gif->shown = memory_allocate(pixel_count(gif));
    gif->next = memory_allocate(pixel_count(gif));
    if (!gif->file || !gif->comment || !gif->shown || !gif->next) {
        gif_free(gif);
        return NULL;
    }
    memcpy(gif->comment, comment, strlen(comment) + 1);
    memset(gif->shown, UNCHANGED, pixel_count(gif));
    return gif;
}

void gif_free(Gif *gif) {
    if (!gif) return;
    gif_finish(gif);
    for (int channel = 0; channel < 3; channel++) memory_free(gif->samples[channel]);
    memory_free(gif->comment);
    memory_free(gif->bytes);
    memory_free(gif->shown);
    memory_free(gif->next);
    memory_free(gif);
}

bool gif_sample(Gif *gif, const uint32_t *pixels) {
    size_t added = (pixel_count(gif) + SAMPLE_STRIDE - 1) / SAMPLE_STRIDE;
    for (int channel = 0; channel < 3; channel++) {
        GifByteType *grown = memory_resize(gif->samples[channel], gif->sample_count + added);
        if (!grown) return false;
        gif->samples[channel] = grown;
        for (size_t i = 0; i < added; i++) {
            grown[gif->sample_count + i] = (GifByteType)(pixels[i * SAMPLE_STRIDE] >> (16 - 8 * channel));
        }
    }
    gif->sample_count += added;
    return true;
}

// giflib divides the colours into groups. Its own colour for a group is rounded down, so we take the samples' mean.
static bool choose_palette(Gif *gif) {
    GifByteType *groups = memory_allocate(gif->sample_count);
    int count = UNCHANGED;
    bool divided = groups && GifQuantizeBuffer((unsigned)gif->sample_count, 1, &count, gif->samples[0], gif->samples[1],
                                               gif->samples[2], groups, gif->colors) == GIF_OK;
    uint64_t sums[PALETTE][3] = {{0}}, sizes[PALETTE] = {0};
    for (size_t i = 0; divided && i < gif->sample_count; i++) {
        for (int channel = 0; channel < 3; channel++) sums[groups[i]][channel] += gif->samples[channel][i];
        sizes[groups[i]]++;
    }
    for (int i = 0; i < PALETTE; i++) {
        uint64_t size = sizes[i] ? sizes[i] : 1;
        gif->colors[i] = (GifColorType){(GifByteType)(sums[i][0] / size), (GifByteType)(sums[i][1] / size),
                                        (GifByteType)(sums[i][2] / size)};
    }
    memory_free(groups);
    return divided;
}

static bool write_head(Gif *gif) {
    static const char application[] = "NETSCAPE2.0";
    static const uint8_t loop_for_ever[] = {1, 0, 0};
    ColorMapObject palette = {.ColorCount = PALETTE, .BitsPerPixel = COLOR_BITS, .Colors = gif->colors};
    EGifSetGifVersion(gif->file, true);
    return EGifPutScreenDesc(gif->file, gif->width, gif->height, COLOR_BITS, 0, &palette) &&
           EGifPutExtensionLeader(gif->file, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(gif->file, sizeof application - 1, application) &&
           EGifPutExtensionBlock(gif->file, sizeof loop_for_ever, loop_for_ever) &&
           EGifPutExtensionTrailer(gif->file) && EGifPutComment(gif->file, gif->comment);
}

static uint8_t place_in_palette(Gif *gif, uint32_t pixel) {
    enum { DROPPED = COLOR_BITS - KEY_BITS, MASK = (1 << KEY_BITS) - 1, HALF = 1 << (DROPPED - 1) };
    int red = (int)(pixel >> (16 + DROPPED) & MASK), green = (int)(pixel >> (8 + DROPPED) & MASK);
    int blue = (int)(pixel >> DROPPED & MASK);
    uint8_t *known = &gif->nearest[(red << KEY_BITS | green) << KEY_BITS | blue];
    for (int i = 0, least = INT32_MAX, end = *known ? 0 : UNCHANGED; i < end; i++) {
        int r = (red << DROPPED) + HALF - gif->colors[i].Red, g = (green << DROPPED) + HALF - gif->colors[i].Green;
        int b = (blue << DROPPED) + HALF - gif->colors[i].Blue, distance = 3 * r * r + 4 * g * g + 2 * b * b;
        if (distance < least) {
            least = distance;
            *known = (uint8_t)(i + 1);
        }
    }
    return (uint8_t)(*known - 1);
}

bool gif_frame(Gif *gif, const uint32_t *pixels, int32_t hundredths) {
    if (!gif->begun && !(gif_sample(gif, pixels) && choose_palette(gif) && write_head(gif))) return false;
    gif->begun = true;
    for (size_t i = 0; i < pixel_count(gif); i++) {
        uint8_t place = place_in_palette(gif, pixels[i]);
        gif->next[i] = place == gif->shown[i] ? UNCHANGED : place;
        gif->shown[i] = place;
    }
    GraphicsControlBlock control = {
        .DisposalMode = DISPOSE_DO_NOT, .DelayTime = hundredths, .TransparentColor = UNCHANGED};
    GifByteType extension[4];
    return EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE, (int)EGifGCBToExtension(&control, extension),
                            extension) &&
           EGifPutImageDesc(gif->file, 0, 0, gif->width, gif->height, false, NULL) &&
           EGifPutLine(gif->file, gif->next, (int)pixel_count(gif));
}

bool gif_finish(Gif *gif) {
    GifFileType *file = gif->file;
    gif->file = NULL;
    return file && EGifCloseFile(file, NULL) == GIF_OK;
}

const uint8_t *gif_take(Gif *gif, size_t *size) {
    *size = gif->size;
    gif->size = 0;
    return gif->bytes;
}
