// Huge pages under the heap, which spare most of its page faults.
#ifndef WGSIM_PLATFORM_HEAP_H
#define WGSIM_PLATFORM_HEAP_H

#include <stddef.h>

enum { HUGE_PAGE = 2 << 20 };

// One huge page, aligned to its size, or NULL.
void *heap_take_huge_page(void);
void heap_free_huge_page(void *page);

// Does nothing for a block that is smaller than a huge page.
void heap_advise(void *block, size_t bytes);

// Has malloc grow the heap in long strides. That concerns the whole process, so only the program asks for it.
void heap_take_over(void);

// Advises what the heap has gained since the last call, after heap_take_over.
void heap_advise_growth(void);

// After a fork, writes would leave the copy with small pages. These give it huge ones of its own: for one that
// heap_take_huge_page gave, and for what malloc has used since heap_take_over.
void heap_unshare_huge_page(void *page);
void heap_unshare(void);

#endif
