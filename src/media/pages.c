#define _DEFAULT_SOURCE // NOLINT: the C library's name for the switch that declares madvise
#include "media/pages.h"

#include <sys/mman.h>

#include "core/memory.h"

void *pages_for_pixels(int32_t width, int32_t height) {
    size_t size = (size_t)width * (size_t)height * sizeof(uint32_t);
    char *block = memory_zeroed(size, 1);
#ifdef MADV_HUGEPAGE
    // Faulting a picture in by small pages takes longer than filling it. This is only advice, and may be refused.
    const size_t page = (size_t)2 << 20, skip = -(uintptr_t)block % page;
    if (block && size >= skip + page) (void)madvise(block + skip, (size - skip) / page * page, MADV_HUGEPAGE);
#endif
    return block;
}
