// What the library shares with its own Lua module and the playground. None of it is stable.
#ifndef WGSIM_PRIVATE_H
#define WGSIM_PRIVATE_H

#include <stdbool.h>

#pragma GCC visibility push(default)
#include "library/wgsim.h"

// Takes a message and its length, and gives the reply and its length. NULL stands for a failure.
typedef const char *Answer(void *context, const char *message, size_t *length);

// As an Answer, for the messages of src/wgsim/library/bridge.lua. Meanwhile the world may ask `answer` in its turn.
const char *wgsim_private_exchange(wgsim_world *world, const char *message, size_t *length, Answer *answer,
                                   void *context);
#pragma GCC visibility pop

// Calls the function that a Lua module returns, with the Simulation and the text. Gives its text, or NULL.
const char *library_run_module(wgsim_world *world, const char *module, const char *text);

// These two differ between libwgsim.so and the playground.
struct lua_State;
const char *library_path(void);
void library_preload(struct lua_State *L); // adds the C modules to the table on top of the stack

#endif
