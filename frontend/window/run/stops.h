// The user's breakpoints and watchpoints. They are kept by name, so they follow their labels from
// one build to the next.
#ifndef WINDOW_RUN_STOPS_H
#define WINDOW_RUN_STOPS_H

#include "session/session.h"

#include <wyvern/debug.h>

typedef struct stop_point {
    char *place;
    unsigned trap; // one of the WV_TRAP bits
    uint16_t address;
    uint32_t length;
    bool is_found; // this build has the place
} stop_point;

// Starts zeroed.
typedef struct stop_list {
    stop_point *points;
    size_t count, capacity;
} stop_list;

// Adds PLACE or PLACE:LENGTH, unless it is there already. Reports a failure.
bool stops_add(stop_list *stops, const session *run, unsigned trap, const char *text);
void stops_remove(stop_list *stops, const session *run, size_t index);
void stops_clear(stop_list *stops);

// Removes those of this kind that cover the address, or if there are none adds one.
void stops_toggle(stop_list *stops, const session *run, unsigned trap, uint16_t address);

// Finds each place in a new session, and sets its traps.
void stops_move_to(stop_list *stops, const session *run);

#endif
