// A profile's insides, and what its files call in each other.
//
//     meter.h       counts instructions, inside the CPU loop
//     steps.c       follows calls, returns, jumps and interrupts through the call tree
//     frames.c      opens and ends the calls
//     ledger.c      books the time between those steps, and tells the series and the listeners
//     report.c      turns the tree into figures, by way of paths.c
#ifndef WV_PROFILE_STATE_H
#define WV_PROFILE_STATE_H

#include "profile/call_stack.h"
#include "profile/series.h"
#include "target/tools.h"

typedef struct wv_spans {
    wv_time_span *items; // NULL without the `timeline` option
    size_t count;
} wv_spans;

struct wv_profile {
    wv_meter meter; // first, so that a pointer to it is one to the profile

    wv_node *node;     // the time since `booked` is its own
    wv_cost booked;    // the clocks when time was last booked
    uint64_t deadline; // from this tick on, booking has more to do than add
    uint64_t excluded; // cycles in waits and in interrupts that have ended
    wv_node *unposted; // a list, which ends at the root
    wv_call_stack calls;
    wv_call_tree tree;

    wv_machine *machine;
    wv_routine_map map;
    wv_profile_phase phase;
    wv_profile_options options; // without its arrays
    uint16_t lap_addresses[WV_MAX_LAPS];

    uint64_t field_end;
    wv_series fields, laps[WV_MAX_LAPS];
    wv_spans timelines[2]; // by wv_timeline
    const wv_profile_listener *listeners[WV_MAX_LISTENERS];
    size_t listener_count;

    wv_report *earlier; // the figures from before the tree was last emptied, or NULL
    uint64_t abandoned_calls;
    bool lost_figures; // there was no memory for `earlier`
};

// steps.c

// Fills in the meter's events.
void wv_steps_connect(wv_meter *meter);

// Goes on from wherever the machine is, with no call open but the one of `in_call`.
void wv_steps_restart(wv_profile *profile, bool in_call, wv_arrival arrival);

// ledger.c

// Books the time up to `now` to the current node, field by field, and tells of it.
void wv_ledger_book_fully(wv_profile *profile, wv_cost now);

// Passes booked time on, to the nodes' totals and the open laps.
void wv_ledger_post(wv_profile *profile);

// Both, up to the machine's clock.
void wv_ledger_catch_up(wv_profile *profile);

// Takes up the machine's clock, wherever that is now.
void wv_ledger_restart(wv_profile *profile);

// Sets every figure to zero, as of `booked`.
void wv_ledger_clear(wv_profile *profile);

void wv_ledger_set_phase(wv_profile *profile, wv_profile_phase phase);

// Tell the listeners of a call, as of `booked`.
void wv_ledger_call_begins(const wv_profile *profile, wv_routine_id part);
void wv_ledger_call_ends(const wv_profile *profile);

// Enough before the deadline.
WV_INLINE void wv_ledger_add(wv_profile *profile, wv_cost now) {
    wv_node *node = profile->node;
    node->unposted.cycles += now.cycles - profile->booked.cycles;
    node->unposted.ticks += now.ticks - profile->booked.ticks;
    profile->booked = now;
    if (WV_UNLIKELY(node->next_unposted == NULL)) {
        node->next_unposted = profile->unposted;
        profile->unposted = node;
    }
}

WV_INLINE void wv_ledger_book(wv_profile *profile, wv_cost now) {
    if (WV_LIKELY(now.ticks < profile->deadline)) {
        wv_ledger_add(profile, now);
    } else {
        wv_ledger_book_fully(profile, now);
    }
}

// names.c

// For a routine that is named by its address, a constant with that value. Otherwise NULL.
const char *wv_constant_at(const wv_routine_map *map, wv_routine_id routine);

// report.c

// Moves the tree's figures into `earlier`.
void wv_report_carry(wv_profile *profile);

#endif
