#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for madvise and sbrk
#include "platform/heap.h"

#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

void heap_advise(void *block, size_t bytes) {
#if defined MADV_HUGEPAGE && defined __linux__
    enum { PAGE = 4096 };
    size_t skipped = -(uintptr_t)block % PAGE;
    if (bytes >= HUGE_PAGE) madvise((char *)block + skipped, (bytes - skipped) / PAGE * PAGE, MADV_HUGEPAGE);
#else
    (void)block, (void)bytes;
#endif
}

#ifdef __linux__
// A write splits a huge page that is shared, and only then will the kernel gather its pieces into one of our own.
void heap_unshare_huge_page(void *page) {
    enum { POPULATE_WRITE = 23, COLLAPSE = 25 }; // from Linux 6.1 on; an earlier one refuses
    if (!madvise(page, 1, POPULATE_WRITE)) madvise(page, HUGE_PAGE, COLLAPSE);
}

// Not from aligned_alloc, whose notes beside the block would have the kernel clear a second huge page.
void *heap_take_huge_page(void) {
    char *mapped = mmap(NULL, 2 * (size_t)HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED) return NULL;
    size_t before = -(uintptr_t)mapped % HUGE_PAGE;
    if (before) munmap(mapped, before);
    munmap(mapped + before + HUGE_PAGE, HUGE_PAGE - before);
    heap_advise(mapped + before, HUGE_PAGE);
    return mapped + before;
}

void heap_free_huge_page(void *page) {
    munmap(page, HUGE_PAGE);
}
#else
void heap_unshare_huge_page(void *page) {
    (void)page;
}

void *heap_take_huge_page(void) {
    return aligned_alloc(HUGE_PAGE, HUGE_PAGE);
}

void heap_free_huge_page(void *page) {
    free(page);
}
#endif

#if defined __GLIBC__ && !defined __SANITIZE_ADDRESS__
static char *heap_start, *heap_end;

// The strides are long so that each is advised before it is touched.
void heap_take_over(void) {
    enum { STRIDE = 64 << 20, OWN_MAPPING_FROM = 3 << 20 };
    mallopt(M_MMAP_THRESHOLD, OWN_MAPPING_FROM);
    mallopt(M_TRIM_THRESHOLD, 2 * STRIDE);
    mallopt(M_TOP_PAD, STRIDE);
    heap_start = heap_end = sbrk(0);
}

// Lists read cells far apart, and on small pages most such reads would miss the address cache.
void heap_advise_growth(void) {
    if (!heap_end) return;
    char *end = sbrk(0);
    if (end > heap_end) heap_advise(heap_end, (size_t)(end - heap_end));
    heap_end = end;
}

void heap_unshare(void) {
    if (!heap_start) return;
    const char *used_end = (char *)sbrk(0) - mallinfo2().keepcost;
    for (char *page = heap_start + -(uintptr_t)heap_start % HUGE_PAGE; page < used_end; page += HUGE_PAGE) {
        heap_unshare_huge_page(page);
    }
}
#else
void heap_take_over(void) {}
void heap_unshare(void) {}
void heap_advise_growth(void) {}
#endif
