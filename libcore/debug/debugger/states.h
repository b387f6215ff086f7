// A sequence of states of one size, in little memory. One of them is whole at a time, and the rest
// are the blocks in which each differs from the next. Even a guest that rewrites all its 64 KiB
// between any two keeps them under 26 MiB.
#ifndef WV_DEBUG_DEBUGGER_STATES_H
#define WV_DEBUG_DEBUGGER_STATES_H

#include "support/buffer.h"

enum { WV_MOST_STATES = 384 };

// Starts zeroed. A state's number stays the same when older ones are dropped.
typedef struct wv_states {
    size_t first, end; // the numbers that there are
    size_t size;       // of each
    size_t current;    // the one in `whole`
    uint8_t *whole, *draft;
    wv_buffer differences[WV_MOST_STATES]; // from each state to the next, in a ring
} wv_states;

void wv_states_clear(wv_states *states);

// Where to write the next state, or NULL if memory ran out.
uint8_t *wv_states_draft(wv_states *states, size_t size);

// Adds the draft, in place of the oldest if there is no room. False if memory ran out.
bool wv_states_add(wv_states *states);

// The bytes last until the next call of any of these.
const uint8_t *wv_states_get(wv_states *states, size_t number);

// Drops those from `end` on.
void wv_states_truncate(wv_states *states, size_t end);

#endif
