// Inclusive costs without a call tree. A program that takes a new path at almost every call would
// fill the tree again and again, so it is given one node for each routine, and these books instead.
#ifndef WV_PROFILE_BOOKS_FLAT_H
#define WV_PROFILE_BOOKS_FLAT_H

#include "profile/calls/call_stack.h"

// Time so far, by wv_time_use.
typedef struct wv_flat_clocks {
    wv_cost uses[3];
} wv_flat_clocks;

typedef struct wv_flat_row {
    wv_flat_clocks inclusive;
    uint32_t open_in; // the interrupt level at which it is open, plus 1; otherwise 0
} wv_flat_row;

typedef struct wv_flat_entry {
    wv_flat_clocks start;
    wv_flat_row *rows[2]; // by label and grouped; NULL where the row was open already
    uint32_t were_open_in[2];
    bool is_apart;
} wv_flat_entry;

typedef struct wv_flat_books {
    wv_flat_clocks clocks; // they go back to where they were when an interrupt ends
    uint32_t level;
    wv_flat_entry *next;
    wv_flat_entry entries[2 * (1 + WV_MAX_OPEN_CALLS)];
    struct {
        uint32_t epoch;
        wv_routine_id ids[2];
    } rows_of[WV_NO_ROUTINE];
    wv_flat_row rows[2][WV_NO_ROUTINE];
} wv_flat_books;

// The caller frees it with free. NULL if memory ran out.
wv_flat_books *wv_flat_create(void);

// `scopes` has a bit for each wv_scope.
void wv_flat_begin(const wv_profile *profile, const wv_open_call *call, unsigned scopes);
void wv_flat_end(wv_flat_books *flat, unsigned scopes);

void wv_flat_end_all(wv_flat_books *flat);
void wv_flat_begin_all(const wv_profile *profile);

// Sets the inclusive costs to zero. No entry may be open.
void wv_flat_clear(wv_flat_books *flat);

// Adds a row's inclusive cost to `figures`.
void wv_flat_add_inclusive(const wv_flat_row *row, wv_figures *figures);

#endif
