// A profile's insides, and what its folders call in each other.
//
//     target/meter.h   counts instructions, inside the CPU loop
//     map/             knows which routine each piece of code belongs to
//     calls/           follows calls, jumps, interrupts and tasks through the call tree
//     books/           books the time between those steps, by field, lap and game frame
//     reports/         turns the tree into figures
#ifndef WV_PROFILE_STATE_H
#define WV_PROFILE_STATE_H

#include "profile/books/flat.h"
#include "profile/books/game_frames.h"
#include "profile/write_log.h"

enum { WV_MAX_TASKS = 64 }; // beside the running one

typedef struct wv_spans {
    wv_time_span *items; // NULL without the `timeline` option
    size_t count, capacity;
} wv_spans;

// A call that ended when its routine pulled the return address and jumped elsewhere. If control
// comes back to the caller after all, a budget must count the whole way.
typedef struct wv_detour {
    const wv_node *caller; // NULL if there is none
    wv_open_entry entry;
} wv_detour;

struct wv_profile {
    wv_meter meter; // first, so that a pointer to it is one to the profile

    wv_node *node;          // the time since `booked` is its own
    wv_cost booked;         // the clocks when time was last booked
    uint64_t deadline;      // from this tick on, booking has more to do than add
    uint64_t flat_deadline; // the same, but for keeping the flat books
    uint64_t excluded; // cycles that were not the running task's: waits, interrupts and other tasks
    wv_node *unposted; // a list, which ends at the root
    const wv_link *last_link; // may be NULL
    wv_detour detour;
    wv_routine_map *map;
    size_t listener_count;
    struct wv_tear_finder *tear_finder; // may be NULL
    wv_flat_books *flat;                // NULL while there is a call tree
    bool is_paused;
    wv_histograms histograms;
    wv_call_stack calls;
    wv_call_tree tree;

    wv_target *target;
    wv_profile_options options; // with copies of its arrays
    void *option_arrays;
    wv_profile_phase phase;
    bool is_starting;
    uint16_t pc_before_move;
    uint64_t host_call_cycles; // of the last that ended
    size_t stop_depth;         // of wv_profile_stop_after_calls, until there is such a call

    struct wv_parked *tasks[WV_MAX_TASKS]; // the newest last
    size_t task_count;
    struct wv_parked *spare_task;           // the memory of the last that was switched in, or NULL
    uint32_t stack_sites[WV_ADDRESS_COUNT]; // what tasks.c has learnt of each that loads S

    wv_write_log writes;
    uint64_t changed_blocks;  // of RAM, since a sweep set WV_WATCH_UNCHANGED on all of memory
    bool is_sweep_going_back; // which changes no others

    uint64_t field_end;
    wv_series fields, laps[WV_MAX_LAPS];
    wv_game_frames game_frames;
    wv_spans timelines[2]; // by wv_timeline
    const wv_profile_listener *listeners[WV_MAX_LISTENERS];

    struct wv_row_note *row_notes; // by id; NULL until the first report
    wv_report *earlier[2]; // by label and grouped: from before the tree was last emptied, or NULL
    uint64_t tree_began;   // in ticks
    uint64_t abandoned_calls;
    uint32_t report_count;
    bool lost_figures; // for want of memory
};

// profile.c

// Whether an id is of a routine or a part that the profile knows, or is a plain address.
bool wv_profile_has_routine(const wv_profile *profile, wv_routine_id routine);

// calls/steps.c, calls/quick_steps.c and calls/host.c. Each fills in its own events.

void wv_steps_attach(wv_meter *meter);
void wv_quick_steps_attach(wv_meter *meter, bool is_flat);
void wv_host_attach(wv_meter *meter);

// Goes on from wherever the target is, with no call open but the one of `in_call`.
void wv_host_restart(wv_profile *profile, bool in_call, wv_arrival arrival);

// books/ledger.c

// Books the time up to `now` to the current node, field by field, and tells of it.
void wv_ledger_book_fully(wv_profile *profile, wv_cost now);

// The program has begun to wait, or has stopped.
void wv_ledger_change_state(wv_profile *profile);

// Passes booked time on, to the nodes' totals and the open laps.
void wv_ledger_post(wv_profile *profile);

// Books and posts up to the target's clock.
void wv_ledger_catch_up(wv_profile *profile);

// Takes up the target's clock, wherever that is now.
void wv_ledger_restart(wv_profile *profile);

// Sets every figure to zero, as of `booked`.
void wv_ledger_clear(wv_profile *profile);

void wv_ledger_set_phase(wv_profile *profile, wv_profile_phase phase);
void wv_ledger_set_deadline(wv_profile *profile);

// Makes sure that a node is in the list of those with time to pass on, unless its time would begin
// or end a wait. The list is emptied then, so that the next change comes here too.
WV_INLINE bool wv_ledger_enlist(wv_profile *profile, wv_node *node) {
    if (WV_LIKELY(node->next_unposted != NULL)) {
        return true;
    }
    if (wv_is_waiting(node) != profile->game_frames.is_waiting && !node->in_interrupt) {
        return false;
    }
    node->next_unposted = profile->unposted;
    profile->unposted = node;
    return true;
}

// Enough before the deadline, for a node that is enlisted.
WV_INLINE void wv_ledger_add_quickly(wv_profile *profile, wv_cost now) {
    wv_add_time(&profile->node->unposted, profile->booked, now);
    profile->booked = now;
}

WV_INLINE void wv_ledger_add(wv_profile *profile, wv_cost now) {
    while (!wv_ledger_enlist(profile, profile->node)) {
        wv_ledger_change_state(profile);
    }
    wv_ledger_add_quickly(profile, now);
}

WV_INLINE void wv_ledger_book(wv_profile *profile, wv_cost now) {
    if (WV_LIKELY(now.ticks < profile->deadline)) {
        wv_ledger_add(profile, now);
    } else {
        wv_ledger_book_fully(profile, now);
    }
}

// books/listeners.c. Time is as of `booked`, and `scopes` has a bit for each wv_scope.

WV_INLINE size_t wv_active_listeners(const wv_profile *profile) {
    return profile->phase == WV_BEFORE_START || profile->is_paused ? 0 : profile->listener_count;
}

// Whether anything is to be told of entries: a listener, or the flat books.
WV_INLINE bool wv_is_followed(const wv_profile *profile) {
    return profile->listener_count > 0 || profile->flat != NULL;
}

void wv_tell_of_beginnings(const wv_profile *profile, const wv_open_call *call, unsigned scopes);
void wv_tell_of_ends(const wv_profile *profile, unsigned scopes);
void wv_tell_all_begin(const wv_profile *profile);
void wv_tell_all_end(const wv_profile *profile);

// books/game_frames.c

// Marks the routines that have been open for most of the run, as main loops are.
void wv_find_endless_routines(wv_profile *profile);

// tears.c, for write_log.c

// Whether an event at this time belongs with those in the log.
bool wv_tears_are_in_field(const struct wv_tear_finder *self, uint64_t ticks);
void wv_tears_enter_field(struct wv_tear_finder *self, uint64_t ticks);

// Takes in all of the log, which is then emptied.
void wv_tears_replay(struct wv_tear_finder *self);

// Turns the log's addresses into places in RAM, before its map changes.
void wv_tears_translate(struct wv_tear_finder *self);

// reports/report.c

// Moves the tree's figures into `earlier`.
void wv_report_carry(wv_profile *profile);

#endif
