// Stops Lua that runs for too long. A standing hook slows Lua, so the program's timer sets one only when time is up.
// The library may not have a timer, and polls instead. Both count processor time: a busy machine, a suspended job or a
// slow reader of the output never trips them.
#ifndef WGSIM_DEADLINE_H
#define WGSIM_DEADLINE_H

#include <limits.h>
#include <signal.h>
#include <stdbool.h>

#include <lua.h>

enum { TICKS_PER_SECOND = 10, COMPLAINT_ROOM = 400 };

typedef struct {
    lua_State *L;
    volatile sig_atomic_t ticks, allowed_ticks; // 0 allows any time
    bool raised;
    bool polled;         // there is no timer, so a standing hook counts the ticks
    double next_look;    // for that hook: when to read the processor's clock again
    double counted_time; // and its reading at the last tick
    char engine_source[PATH_MAX], complaint[COMPLAINT_ROOM];
} Deadline;

// Adds its functions to the table on top of the stack. The deadline starts as zeros, and must outlive the state.
void deadline_open(lua_State *L, Deadline *deadline);
Deadline *deadline_of(lua_State *L);

// Counts a tick of processor time. Safe in a signal handler. Returns how many ticks have passed since time ran out.
int deadline_tick(Deadline *deadline);

// Words for a rule that is past its time: where it stands, and the complaint.
void deadline_describe(const Deadline *deadline, char *text, size_t room);

// Has a standing hook count the ticks, or stops it.
void deadline_poll(Deadline *deadline, bool wanted);

#endif
