/* wgsim: generates hex worlds and simulates their history. docs/library.md is the manual.
 *
 * Any number of worlds may be open, on any threads, but each takes one call at a time. The library never exits, prints
 * or handles signals. Text that a call returns is UTF-8, and lasts until the next call that is given that world. */
#ifndef WGSIM_H
#define WGSIM_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wgsim_world wgsim_world;

/* Generates or resumes a world, and runs no turn. The words are the command line's, from the script or "resume" on.
 * Ask wgsim_error whether it worked, and close the world either way. */
wgsim_world *wgsim_open(int count, const char *const *words);
void wgsim_close(wgsim_world *world);

/* NULL, or why the last call failed. Asking does not count as a call. */
const char *wgsim_error(const wgsim_world *world);

/* Each gives -1 for a world that did not open. Asking does not count as a call. */
int wgsim_width(const wgsim_world *world);
int wgsim_height(const wgsim_world *world);
int wgsim_turn(const wgsim_world *world);

/* These return 0 on success. */
int wgsim_step(wgsim_world *world, int turns);
/* One value for each hex, row by row, as in world.json. `count` is width times height. */
int wgsim_read_layer(wgsim_world *world, const char *name, float *values, size_t count);
/* Writes what --export FORMATS would into a folder. NULL formats stand for the default ones. */
int wgsim_export(wgsim_world *world, const char *formats, const char *folder);

/* These return JSON, or NULL on failure. */
/* The names that a layer's values 0, 1, 2... stand for, or null for a layer of plain numbers. */
const char *wgsim_legend(wgsim_world *world, const char *layer);
const char *wgsim_list(wgsim_world *world, const char *name);
/* The chronicle's entries since this was last called, as in world.json's "events". The first call gives all so far. */
const char *wgsim_events(wgsim_world *world);
/* Runs a Lua expression or statements as a rule would, with `world` in scope. Gives the first result. */
const char *wgsim_eval(wgsim_world *world, const char *lua);

/* The lines that rules have printed or warned since this was last called, or NULL on failure. */
const char *wgsim_messages(wgsim_world *world);

#ifdef __cplusplus
}
#endif

#endif
