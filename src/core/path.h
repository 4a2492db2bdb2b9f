// The cheapest way between two sets of cells. Time and memory follow the area searched, not the map.
#ifndef WGSIM_PATH_H
#define WGSIM_PATH_H

#include "core/grid.h"

enum { PATH_STRIP = 64 };

// Gives the cost of entering each of `count` cells from `first` on: infinite for one that is closed.
typedef void PathCosts(void *context, int32_t first, int32_t count, float *costs);

typedef struct {
    const Grid *grid;
    const int32_t *starts, *goals;
    int32_t start_count, goal_count;
    PathCosts *costs;
    void *context;
    double least_cost; // no step is cheaper, which lets the search head for the goals
    double budget;

    int32_t *cells; // from a start to a goal; it has room for the whole grid
    int32_t length; // 0 if there is no way
    double total;
} Path;

typedef enum { PATH_DONE, PATH_NO_MEMORY, PATH_BAD_COST } PathStatus;

PathStatus path_find(Path *path);

#endif
