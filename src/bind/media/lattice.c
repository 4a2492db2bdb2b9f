
#include "bind/media/media.h"
#include "core/memory.h"
#include "media/raster.h"
#include "media/shape.h"

#define BIND_LATTICE "wgsim.lattice"

typedef struct {
    int32_t key;
    PenStroke stroke;
    Point point;
} TracedPoint;

// It owns all working memory, so that a Lua error leaks nothing.
typedef struct {
    Lattice lattice;
    Run **runs; // made on first use, like the tile
    int8_t *tile;
    TracedPoint *points;
    size_t count, capacity;
    bool failed;
} BoundLattice;

static BoundLattice *check_lattice(lua_State *L) {
    return luaL_checkudata(L, 1, BIND_LATTICE);
}

static const int32_t *check_values(lua_State *L, int arg) {
    return bind_check_typed(L, arg, LAYER_I32, check_lattice(L)->lattice.grid.count)->data;
}

// Reads x, y, columns and rows. Without them, it is the whole grid.
static Window check_window(lua_State *L, int arg, const Grid *grid) {
    if (lua_isnoneornil(L, arg)) return (Window){0, 0, grid->width, grid->height};
    int32_t x = bind_check_range(L, arg, 0, grid->width - 1), y = bind_check_range(L, arg + 1, 0, grid->height - 1);
    int32_t columns = bind_check_range(L, arg + 2, 1, grid->wrap ? grid->width : grid->width - x);
    return (Window){x, y, columns, bind_check_range(L, arg + 3, 1, grid->height - y)};
}

// lattice(grid, seed, left, top, width, height [, x, y, columns, rows])
static int new_lattice(lua_State *L) {
    size_t length = 0;
    const Grid *grid = bind_check_grid(L, 1);
    const char *seed = luaL_checklstring(L, 2, &length);
    int32_t left = bind_check_range(L, 3, 0, SURFACE_MAX_SIDE), top = bind_check_range(L, 4, 0, SURFACE_MAX_SIDE);
    int32_t width = bind_check_range(L, 5, 1, SURFACE_MAX_SIDE), height = bind_check_range(L, 6, 1, SURFACE_MAX_SIDE);
    Window window = check_window(L, 7, grid);
    BoundLattice *bound = lua_newuserdatauv(L, sizeof(BoundLattice), 0);
    *bound = (BoundLattice){.lattice = lattice_make(grid, hash_text(seed, length), left, top, width, height)};
    lattice_zoom(&bound->lattice, window);
    luaL_setmetatable(L, BIND_LATTICE);
    return 1;
}

// lattice:release() frees the working memory. The lattice stays usable.
static int release(lua_State *L) {
    BoundLattice *bound = check_lattice(L);
    raster_free_runs(&bound->lattice, bound->runs);
    memory_free(bound->tile);
    memory_free(bound->points);
    *bound = (BoundLattice){.lattice = bound->lattice};
    return 0;
}

// lattice:center(cell) returns x, y: on the side of the seam that is nearer to the window.
static int center(lua_State *L) {
    const Lattice *lattice = &check_lattice(L)->lattice;
    int32_t cell = bind_check_cell(L, 2, &lattice->grid), width = lattice->grid.width, x = cell % width;
    int32_t first = lattice->window.x - (width - lattice->window.columns) / 2;
    if (lattice->grid.wrap) x = first + (x - first + width) % width;
    Point point = lattice_center(lattice, x, cell / width);
    lua_pushnumber(L, point.x);
    lua_pushnumber(L, point.y);
    return 2;
}

// sample(grid, coarse_grid [, x, y, columns, rows]) lists the cell that lies under each hex of the coarse grid.
static int sample(lua_State *L) {
    const Grid *grid = bind_check_grid(L, 1), *coarse = bind_check_grid(L, 2);
    Window window = check_window(L, 3, grid);
    int32_t *cells = bind_new_layer(L, LAYER_I32, coarse->count)->data;
    for (int64_t y = 0; y < coarse->height; y++) {
        int64_t row = window.y + (2 * y + 1) * window.rows / (2 * (int64_t)coarse->height);
        for (int64_t x = 0; x < coarse->width; x++) {
            int64_t column = window.x + (2 * x + 1 + (y & 1)) * window.columns / (2 * (int64_t)coarse->width + 1);
            *cells++ = (int32_t)(row * grid->width + column % grid->width);
        }
    }
    return 1;
}

static Raster check_raster(lua_State *L) {
    BoundLattice *bound = check_lattice(L);
    const Lattice *lattice = &bound->lattice;
    const Surface *surface = bind_check_surface(L, 2);
    bool fits = lattice->left + lattice->width <= surface->width && lattice->top + lattice->height <= surface->height;
    luaL_argcheck(L, fits, 2, "the map does not fit the picture");
    if (!bound->runs) bound->runs = raster_locate(lattice, bind_pool(L));
    if (!bound->runs) bind_out_of_memory(L);
    uint32_t *corner = bind_surface_pixels(L, surface) + (int64_t)lattice->top * surface->width + lattice->left;
    cairo_surface_mark_dirty(cairo_get_target(surface->cairo)); // it looks at them only when it next draws
    return (Raster){lattice, bound->runs, corner, surface->width, bind_pool(L)};
}

static const int8_t *check_tile(lua_State *L) {
    BoundLattice *bound = check_lattice(L);
    if (!bound->tile) {
        bound->tile = memory_allocate((size_t)GRAIN_SIZE * GRAIN_SIZE);
        if (!bound->tile) bind_out_of_memory(L);
        raster_grain((uint32_t)bound->lattice.key, bound->tile);
    }
    return bound->tile;
}

// lattice:fill(surface, colors, blend [, grain])
static int fill(lua_State *L) {
    Raster raster = check_raster(L);
    Fill coat = {check_values(L, 3), (float)bind_check_clamped(L, 4, 0, 1), NULL, NULL};
    if (!lua_isnoneornil(L, 5)) {
        coat.grain = bind_check_typed(L, 5, LAYER_F32, raster.lattice->grid.count)->data;
        coat.tile = check_tile(L);
    }
    return raster_fill(&raster, &coat) ? 0 : bind_out_of_memory(L);
}

// lattice:wash(surface, colors, keys, reach, opacities), the last a string of one byte for each level.
static int wash(lua_State *L) {
    Raster raster = check_raster(L);
    Wash coat = {check_values(L, 3), check_values(L, 4), (float)bind_check_clamped(L, 5, 1, WASH_MAX_REACH), {0}};
    size_t length = 0;
    const char *opacities = luaL_checklstring(L, 6, &length);
    luaL_argcheck(L, length == WASH_LEVELS, 6, "one byte for each level");
    for (int i = 0; i < WASH_LEVELS; i++) coat.opacity[i] = (uint8_t)opacities[i];
    return raster_wash(&raster, &coat) ? 0 : bind_out_of_memory(L);
}

static void keep_point(void *context, int32_t key, PenStroke stroke, Point point) {
    BoundLattice *bound = context;
    if (bound->count == bound->capacity) {
        size_t capacity = bound->capacity * 2 + 4096;
        TracedPoint *points = memory_resize(bound->points, capacity * sizeof(TracedPoint));
        if (!points) {
            bound->failed = true;
            return;
        }
        bound->points = points;
        bound->capacity = capacity;
    }
    bound->points[bound->count++] = (TracedPoint){key, stroke, point};
}

static Pen start_trace(BoundLattice *bound) {
    bound->count = 0;
    bound->failed = false;
    return (Pen){keep_point, bound};
}

// Pushes an array of keys, and one of path data, with an item for each unbroken line.
static int push_lines(lua_State *L, const BoundLattice *bound, bool traced) {
    if (!traced || bound->failed) return bind_out_of_memory(L);
    lua_newtable(L);
    lua_newtable(L);
    lua_Integer line = 1;
    for (size_t i = 0; i < bound->count; line++) {
        lua_pushinteger(L, bound->points[i].key);
        lua_rawseti(L, -3, line);
        luaL_Buffer buffer;
        luaL_buffinit(L, &buffer);
        do {
            char *text = luaL_prepbuffsize(&buffer, SHAPE_POINT_SIZE);
            luaL_addsize(&buffer, shape_write(text, bound->points[i].stroke, bound->points[i].point));
        } while (++i < bound->count && bound->points[i].stroke != PEN_MOVE);
        luaL_pushresult(&buffer);
        lua_rawseti(L, -2, line);
    }
    return 2;
}

// lattice:areas(keys, "outlines" or "edges")
static int areas(lua_State *L) {
    static const char *const modes[] = {[TRACE_OUTLINES] = "outlines", [TRACE_EDGES] = "edges", NULL};
    BoundLattice *bound = check_lattice(L);
    const int32_t *keys = check_values(L, 2);
    TraceMode mode = (TraceMode)luaL_checkoption(L, 3, NULL, modes);
    return push_lines(L, bound, trace_areas(&bound->lattice, keys, mode, start_trace(bound)));
}

// lattice:links(keys, links)
static int links(lua_State *L) {
    BoundLattice *bound = check_lattice(L);
    trace_links(&bound->lattice, check_values(L, 2), check_values(L, 3), start_trace(bound));
    return push_lines(L, bound, true);
}

void bind_lattice(lua_State *L) {
    static const luaL_Reg methods[] = {{"center", center}, {"fill", fill},       {"wash", wash},    {"areas", areas},
                                       {"links", links},   {"release", release}, {"__gc", release}, {NULL, NULL}};
    static const luaL_Reg functions[] = {{"lattice", new_lattice}, {"sample_cells", sample}, {NULL, NULL}};
    bind_type(L, BIND_LATTICE, methods);
    luaL_setfuncs(L, functions, 0);
}
