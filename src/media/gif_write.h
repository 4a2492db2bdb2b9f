// A looping GIF, written by giflib. All frames share one palette, so that colours stay steady, and each holds only
// the pixels that differ from the frame before.
#ifndef WGSIM_GIF_WRITE_H
#define WGSIM_GIF_WRITE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Gif Gif;

// Every function that allocates returns NULL or false when out of memory. Pixels are 0xAARRGGBB, and alpha is ignored.
Gif *gif_open(int32_t width, int32_t height, const char *comment);
void gif_free(Gif *gif);

// Adds a picture's colours to those that the palette is made for. The first frame is added too, and fixes the palette.
bool gif_sample(Gif *gif, const uint32_t *pixels);

bool gif_frame(Gif *gif, const uint32_t *pixels, int32_t hundredths);

// Ends the file. Only gif_take and gif_free may follow.
bool gif_finish(Gif *gif);

// The bytes written since the last call. They last until the next call of any of these functions.
const uint8_t *gif_take(Gif *gif, size_t *size);

#endif
