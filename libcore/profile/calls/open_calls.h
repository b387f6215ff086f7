// Opens and ends calls and entries by jump. Time is as of the profile's `booked`.
#ifndef WV_PROFILE_CALLS_OPEN_CALLS_H
#define WV_PROFILE_CALLS_OPEN_CALLS_H

#include "profile/state.h"

// entries.c

// Works out which entries a link ends and begins.
void wv_plan_link(wv_routine_map *map, wv_link *link);

// `scopes` has a bit for each wv_scope. Those that are not open are passed over.
void wv_end_entries(wv_profile *profile, wv_open_call *call, unsigned scopes);
void wv_begin_entries(wv_profile *profile, wv_link *link, unsigned scopes);

// Entries that will not be counted, though they can still raise a maximum.
void wv_leave_unmeasured(wv_open_call *call, unsigned scopes, uint64_t clock);

// The figures have been cleared, and so no open entry is measured whole.
void wv_leave_all_unmeasured(wv_profile *profile);

// What each open entry has cost so far is a maximum. `first` is the outermost call to look at.
void wv_note_open_entries(wv_profile *profile, const wv_open_call *first);

// The part that is running has turned out to be a routine.
void wv_confirm_entry(wv_profile *profile);

// open_calls.c

// The innermost call whose return address is still on the stack.
wv_open_call *wv_find_survivor(wv_profile *profile, uint16_t s);

// The same for a move to `to`. A routine that has pulled its return address and made calls since is
// still open when they come back to it.
wv_open_call *wv_find_survivor_at(wv_profile *profile, uint16_t to);

// Ends the calls within `survivor`, and goes back to their caller.
void wv_pop_to(wv_profile *profile, const wv_open_call *survivor);

// The same, but the routine that is running goes on.
void wv_unwind_under(wv_profile *profile, wv_open_call *survivor);

// The same, but the innermost call goes on too, unless it has already come back to a caller.
void wv_unwind_callers(wv_profile *profile, wv_open_call *survivor);

// Ends every call and entry without knowing its cost.
void wv_drop_calls(wv_profile *profile);

// Moves to the node for code of some zone in the same call as `from`, and counts nothing.
void wv_resume_in_zone(wv_profile *profile, wv_node *from, uint32_t zone);

// For a full tree or a full call stack.
void wv_free_room(wv_profile *profile);

// tasks.c

// S has been loaded by the instruction at `site`, or with a site below 0 by the host.
void wv_follow_s(wv_profile *profile, int32_t site, uint16_t old_s, wv_cost now);

// Puts a full tree's figures by, and grows the paths of the open calls afresh.
void wv_renew_tree(wv_profile *profile);

void wv_forget_tasks(wv_profile *profile);

// Each of the other tasks' calls, for `visit` to change.
void wv_visit_parked_calls(wv_profile *profile, void (*visit)(wv_open_call *call, uint64_t clock));

// steps.c

// Moves to an address without a call, and with one.
void wv_arrive(wv_profile *profile, uint16_t site, uint16_t address, wv_arrival arrival);
void wv_begin_call_at(wv_profile *profile, uint16_t site, uint16_t address, uint16_t slot,
                      wv_call_kind kind);

// The same as wv_arrive, but it first ends the calls whose return addresses have gone.
void wv_cross(wv_profile *profile, uint16_t site, uint16_t to, wv_arrival arrival, wv_cost now);

// The general forms of a call, a return and an interrupt.
void wv_follow_call(wv_profile *profile, uint16_t from, uint16_t to, uint16_t slot, wv_cost now);
void wv_follow_return(wv_profile *profile, uint16_t from, uint16_t to, wv_cost now);
void wv_follow_interrupt(wv_profile *profile, const wv_step *step);

// Arrives where the call that was popped last had left off.
void wv_come_back(wv_profile *profile, uint16_t to);

enum {
    WV_FAST_INTERRUPT_CYCLES = 10, // such an entry pushes only PC and CC
    WV_WAKING_INTERRUPT_CYCLES = 4,
    WV_REGISTERS_BELOW_PC = 10, // bytes, when all are pushed
};

// Out of CWAI, control has yet to arrive at the next instruction.
WV_INLINE uint16_t wv_interrupted_site(const wv_step *step) {
    return (uint16_t)(step->from - (step->cycles == WV_WAKING_INTERRUPT_CYCLES));
}

WV_INLINE uint16_t wv_interrupt_slot(const wv_step *step) {
    bool is_fast = step->kind == WV_STEP_FIRQ && step->cycles == WV_FAST_INTERRUPT_CYCLES;
    return (uint16_t)(step->s + (is_fast ? 1 : WV_REGISTERS_BELOW_PC));
}

// From the root, to one of the rows that no routine is charged for.
WV_INLINE wv_move wv_move_to_row(wv_routine_id row) {
    return (wv_move){WV_ZONE_KNOWN | row, 0, (uint16_t)row, WV_BY_INTERRUPT};
}

// A handler that its interrupt entered directly has a call of its own, on the same return address.
WV_INLINE bool wv_shares_return_address(const wv_open_call *call) {
    return WV_UNLIKELY(call[-1].kind == WV_CALL_INTERRUPT) && call[-1].slot == call->slot;
}

// The task's clock.
WV_INLINE uint64_t wv_task_clock(const wv_profile *profile) {
    return profile->booked.cycles - profile->excluded;
}

WV_INLINE void wv_move_to(wv_profile *profile, wv_node *node) {
    profile->node = node;
    profile->meter.zone = node->zone;
}

WV_INLINE void wv_push_call(wv_profile *profile, wv_link *link, uint16_t slot, wv_call_kind kind) {
    wv_open_call *call = ++profile->calls.innermost;
    call->caller = profile->node;
    call->slot = slot;
    call->site = link->move.site;
    call->all_four = 0;
    if (kind != WV_CALL_PLAIN) {
        call->kind = (uint8_t)kind;
    }
    call->entries[WV_SCOPE_CALL] = (wv_open_entry){link, wv_task_clock(profile)};
    link->count++;
    profile->last_link = link;
    wv_move_to(profile, link->to);
}

WV_INLINE void wv_open_entries(wv_profile *profile, wv_link *link, unsigned scopes) {
    wv_open_call *call = profile->calls.innermost;
    wv_open_entry entry = {link, wv_task_clock(profile)};
    call->pending |= (uint8_t)scopes;
    WV_UNROLLED
    for (wv_scope scope = WV_SCOPE_PART; scope < WV_SCOPE_CALL; scope++) {
        if (scopes >> scope & 1) {
            call->entries[scope] = entry;
        }
    }
}

// It tells no listener.
WV_INLINE void wv_pop_call(wv_profile *profile) {
    wv_open_call *call = profile->calls.innermost--;
    const wv_open_entry *entry = &call->entries[WV_SCOPE_CALL];
    uint64_t cycles = wv_task_clock(profile) - entry->start;
    if (WV_LIKELY(call->pending == 0)) {
        wv_tally_add(&entry->link->tally, &profile->histograms, cycles);
    } else {
        wv_end_entries(profile, call, WV_ANY_JUMP | 1U << WV_SCOPE_CALL);
    }
    if (call->kind != WV_CALL_PLAIN) {
        profile->excluded += cycles;
        profile->host_call_cycles =
            call->kind == WV_CALL_BY_HOST ? cycles : profile->host_call_cycles;
    }
    wv_move_to(profile, call->caller);
}

WV_INLINE bool wv_has_room_for_calls(const wv_profile *profile) {
    return profile->calls.innermost < profile->calls.calls + WV_MAX_OPEN_CALLS - 1;
}

// Enough for one step of the CPU.
WV_INLINE void wv_make_room(wv_profile *profile) {
    if (WV_UNLIKELY(wv_tree_is_full(&profile->tree, 2) || !wv_has_room_for_calls(profile))) {
        wv_free_room(profile);
    }
}

#endif
