// A fuzz target is tests/fuzz/fuzz_NAME.c. The inputs in tests/fuzz/NAME seed it, and `make test` replays them.
#ifndef WGSIM_FUZZ_H
#define WGSIM_FUZZ_H

#include <stddef.h>
#include <stdint.h>

// Returns 0, and aborts on a wrong result.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
