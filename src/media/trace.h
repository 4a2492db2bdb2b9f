// Lines that follow a lattice: round areas of equal keys, and along chains of linked cells.
#ifndef WGSIM_TRACE_H
#define WGSIM_TRACE_H

#include "media/lattice.h"

typedef enum { PEN_MOVE, PEN_LINE, PEN_CONTROL, PEN_CURVE } PenStroke;

// Hears each point. PEN_CONTROL is the control point of the quadratic curve that the next PEN_CURVE ends.
typedef struct {
    void (*put)(void *context, int32_t key, PenStroke stroke, Point point);
    void *context;
} Pen;

typedef enum {
    TRACE_OUTLINES, // closed loops round each key from 0 up
    TRACE_EDGES,    // each edge between two different keys from 0 up, once
} TraceMode;

// False when out of memory.
bool trace_areas(const Lattice *lattice, const int32_t *keys, TraceMode mode, Pen pen);

// Curves from each cell with a key above 0 to the neighbour that it links to. They end at the edge of a cell without.
// A key below 0 gives the opposite key to a curve that starts at its cell's edge.
void trace_links(const Lattice *lattice, const int32_t *keys, const int32_t *links, Pen pen);

#endif
