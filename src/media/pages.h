// Memory for whole pictures.
#ifndef WGSIM_PAGES_H
#define WGSIM_PAGES_H

#include <stdint.h>

// Four zero bytes for each pixel, or NULL. Free it with memory_free.
void *pages_for_pixels(int32_t width, int32_t height);

#endif
