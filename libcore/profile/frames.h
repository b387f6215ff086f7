// Opens and ends calls, and keeps them and the tree within their memory. Time is as of `booked`.
#ifndef WV_PROFILE_FRAMES_H
#define WV_PROFILE_FRAMES_H

#include "profile/state.h"

// The innermost frame whose return address is still on the stack.
wv_frame *wv_find_survivor(wv_profile *profile, uint16_t s);

// Ends the calls within `survivor`, and goes back to their caller.
void wv_pop_to(wv_profile *profile, const wv_frame *survivor);

// The same, but the routine that is running goes on.
void wv_unwind_under(wv_profile *profile, const wv_frame *survivor);

// Ends every call without knowing its cost, though what it has cost so far is a maximum.
void wv_drop_calls(wv_profile *profile);

// For a full tree or a full call stack.
void wv_free_room(wv_profile *profile);

WV_INLINE void wv_move_to(wv_profile *profile, wv_node *node) {
    profile->node = node;
    profile->meter.zone = node->zone;
}

WV_INLINE void wv_push_frame(wv_profile *profile, wv_link *link, uint16_t site, uint16_t slot) {
    *++profile->calls.innermost = (wv_frame){.link = link,
                                             .caller = profile->node,
                                             .start = profile->booked.cycles - profile->excluded,
                                             .slot = slot,
                                             .site = site};
    link->count++;
    wv_move_to(profile, link->to);
}

WV_INLINE void wv_pop_frame(wv_profile *profile) {
    const wv_frame *frame = profile->calls.innermost--;
    uint64_t cycles = profile->booked.cycles - profile->excluded - frame->start;
    if (WV_LIKELY(!frame->is_uncounted)) {
        wv_link *link = frame->link;
        link->ended++;
        link->ended_cycles += cycles;
        if (WV_UNLIKELY(cycles < link->min)) {
            link->min = cycles;
        }
        if (WV_UNLIKELY(cycles > link->max)) {
            link->max = cycles;
        }
    }
    if (frame->is_interrupt) {
        profile->excluded += cycles;
    }
    wv_move_to(profile, frame->caller);
}

WV_INLINE void wv_tell_of_call(const wv_profile *profile) {
    if (WV_UNLIKELY(profile->listener_count > 0)) {
        wv_ledger_call_begins(profile, profile->node->part);
    }
}

WV_INLINE bool wv_has_room_for_calls(const wv_profile *profile) {
    return profile->calls.innermost < profile->calls.frames + WV_MAX_FRAMES - 1;
}

// Enough for one step of the CPU.
WV_INLINE void wv_make_room(wv_profile *profile) {
    if (WV_UNLIKELY(wv_tree_is_full(&profile->tree) || !wv_has_room_for_calls(profile))) {
        wv_free_room(profile);
    }
}

#endif
