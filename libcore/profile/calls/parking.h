// Open calls that are put by: those of a task that is not running, or those that a rewind will
// bring back. They outlast the tree, which grows their paths again when they return.
#ifndef WV_PROFILE_CALLS_PARKING_H
#define WV_PROFILE_CALLS_PARKING_H

#include "profile/calls/open_calls.h"

typedef struct wv_parked_call {
    wv_open_call call; // its pointers hold only as long as the tree does
    uint32_t caller_zone;
    struct {
        uint32_t from_zone;
        wv_move move;
    } entries[WV_SCOPE_COUNT];
} wv_parked_call;

typedef struct wv_parked {
    size_t size;          // in bytes, with its calls
    uint64_t clock;       // the task's, as it stopped
    uint64_t tree_serial; // of the tree that its pointers are into, or 0
    uint32_t zone;        // of the code that was running
    size_t depth, stack_count;
    wv_stack stacks[WV_MAX_STACKS];
    wv_parked_call calls[]; // the first is no call
} wv_parked;

size_t wv_parked_size(size_t depth);

// Copies the calls on the stacks from `first_stack` on, into wv_parked_size bytes. Past the first
// stack, the copy gets no entry by jump from outside its calls.
void wv_park(const wv_profile *profile, size_t first_stack, wv_parked *parked);

// Makes them the open calls, of which there must be none. It tells no listener.
void wv_unpark(wv_profile *profile, const wv_parked *parked);

#endif
