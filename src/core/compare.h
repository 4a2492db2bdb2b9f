// Finds cells by comparing the bytes of whole layers, which is several times quicker than running a program.
#ifndef WGSIM_COMPARE_H
#define WGSIM_COMPARE_H

#include <stdbool.h>

#include "core/layer.h"
#include "core/pool.h"

typedef struct {
    const Layer *layer;
    const Layer *other; // of the same type and at least as long, or NULL to compare with `value`
    double value;       // one that the layer can hold
    bool equal;         // find the cells that are equal, not those that differ
} Comparison;

// Lists the cells in rising order, and returns how many. `out` has room for all of the layer's.
// Where layers have marks, a search for differences reads only the blocks that differed or were written since.
int32_t compare_layers(const Comparison *comparison, Pool *pool, int32_t *out);

// Makes `copy` equal to a layer of its type that is at least as long, and lists the cells that differed, as above.
int32_t compare_and_copy(Layer *copy, const Layer *layer, Pool *pool, int32_t *out);

#endif
