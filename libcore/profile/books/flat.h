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
    uint32_t open_in; // the level at which it is open, or 0
} wv_flat_row;

// A part's rows, by label and grouped, as of an epoch of the map.
typedef struct wv_flat_part {
    wv_flat_row *rows[2];
    uint32_t epoch;
} wv_flat_part;

typedef struct wv_flat_entry {
    wv_flat_clocks start;
    wv_flat_row *rows[2];
    uint32_t were_open_in[2];
    bool is_apart;
} wv_flat_entry;

typedef struct wv_flat_books {
    wv_flat_clocks clocks; // they go back to where they were when an interrupt ends
    uint32_t level;        // 1, and 1 more for each interrupt that is open
    wv_flat_entry *next;
    wv_flat_entry entries[2 * (1 + WV_MAX_OPEN_CALLS)];
    wv_flat_part parts[WV_NO_ROUTINE];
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

void wv_flat_add_inclusive(const wv_flat_clocks *inclusive, wv_figures *figures);

WV_INLINE void wv_add_time(wv_cost *sum, wv_cost from, wv_cost to) {
    uint64_t cycles = to.cycles - from.cycles, ticks = to.ticks - from.ticks;
    WV_HOLD(cycles); // so that each is one addition to memory
    WV_HOLD(ticks);
    sum->cycles += cycles;
    sum->ticks += ticks;
}

WV_INLINE void wv_flat_pass(wv_flat_books *flat, const wv_node *node, wv_cost from, wv_cost to) {
    if (WV_LIKELY(node->use == WV_TIME_WORK)) {
        WV_KEEP_BRANCH(); // an address that is known early does not hold up later loads
        wv_add_time(&flat->clocks.uses[WV_TIME_WORK], from, to);
    } else {
        wv_add_time(&flat->clocks.uses[node->use], from, to);
    }
}

// For a part whose rows are up to date.
WV_INLINE void wv_flat_open(wv_flat_books *flat, const wv_flat_part *part, bool is_apart) {
    wv_flat_entry *entry = flat->next++;
    const wv_cost *now = flat->clocks.uses;
    uint32_t level = flat->level += is_apart;
    entry->start.uses[WV_TIME_WORK].cycles = now[WV_TIME_WORK].cycles; // not as one vector
    entry->start.uses[WV_TIME_WORK].ticks = now[WV_TIME_WORK].ticks;
    entry->start.uses[WV_TIME_DELAY] = now[WV_TIME_DELAY];
    entry->start.uses[WV_TIME_WAITING] = now[WV_TIME_WAITING];
    entry->is_apart = is_apart;
    for (size_t i = 0; i < 2; i++) {
        wv_flat_row *row = entry->rows[i] = part->rows[i];
        entry->were_open_in[i] = row->open_in;
        row->open_in = level;
    }
}

WV_INLINE void wv_flat_add_use(const wv_flat_books *flat, const wv_flat_entry *entry,
                               wv_time_use use) {
    wv_cost cost = {0};
    wv_add_time(&cost, entry->start.uses[use], flat->clocks.uses[use]);
    for (size_t i = 0; i < 2; i++) {
        if (WV_LIKELY(entry->were_open_in[i] != flat->level)) { // recursion counts once
            wv_add_time(&entry->rows[i]->inclusive.uses[use], (wv_cost){0}, cost);
        }
    }
}

WV_INLINE void wv_flat_close(wv_flat_books *flat) {
    const wv_flat_entry *entry = --flat->next;
    wv_flat_add_use(flat, entry, WV_TIME_WORK);
    for (wv_time_use use = WV_TIME_DELAY; use <= WV_TIME_WAITING; use++) {
        if (WV_UNLIKELY(entry->start.uses[use].ticks != flat->clocks.uses[use].ticks)) {
            wv_flat_add_use(flat, entry, use);
        }
    }
    for (size_t i = 0; i < 2; i++) {
        entry->rows[i]->open_in = entry->were_open_in[i];
    }
    if (WV_UNLIKELY(entry->is_apart)) {
        flat->level--;
        flat->clocks = entry->start;
    }
}

#endif
