// An entry by jump lasts until control leaves its scope, or the call that it is in ends.
#include "support/scalar_options.h"

#include "profile/calls/open_calls.h"

static wv_routine_id owner(wv_routine_map *map, wv_routine_id part, wv_scope scope) {
    wv_routine_id routine = scope == WV_SCOPE_PART ? part : wv_map_routine_of(map, part);
    return scope == WV_SCOPE_STAGE  ? wv_map_stage_of(map, routine)
           : scope == WV_SCOPE_HEAD ? wv_map_head_of(map, routine)
                                    : routine;
}

void wv_plan_link(wv_routine_map *map, wv_link *link) {
    wv_routine_id called = wv_node_call(link->from)->part;
    bool is_new = link->epoch == 0;
    link->epoch = map->epoch;
    link->ends = link->begins = 0;
    for (wv_scope scope = WV_SCOPE_PART; scope < WV_SCOPE_CALL; scope++) {
        wv_routine_id to = owner(map, link->to->part, scope);
        bool is_at_start = link->move.address == wv_map_first(map, to);
        bool starts_again = is_at_start && link->move.arrival == WV_BY_UNWINDING;
        if (to == owner(map, link->from->part, scope) && !starts_again) {
            continue;
        }
        link->ends |= (uint8_t)(1U << scope);

        // Back in the middle of the routine that was called, that call goes on.
        bool begins =
            scope == WV_SCOPE_PART ? is_at_start : is_at_start || to != owner(map, called, scope);
        link->begins |= (uint8_t)((unsigned)begins << scope);
    }
    if (link->begins & 1U << WV_SCOPE_ROUTINE) {
        link->begins &= (uint8_t) ~(1U << WV_SCOPE_PART); // they share one tally
    }
    if (is_new) {
        link->tally.scope = link->begins & 1U << WV_SCOPE_PART ? WV_SCOPE_PART : WV_SCOPE_ROUTINE;
    }
}

// Returns whether any of the entry was measured.
WV_INLINE bool note_entry(const wv_open_call *call, wv_scope scope, uint64_t clock) {
    const wv_open_entry *entry = &call->entries[scope];
    wv_tally *tally = wv_link_tally(entry->link, scope);
    uint64_t whole = clock - entry->start, measured = whole;
    if ((call->unmeasured >> scope & 1) && clock - call->measured_from < whole) {
        measured = clock - call->measured_from;
    }
    if (measured > 0) {
        tally->max = measured > tally->max ? measured : tally->max;
        tally->worst = whole > tally->worst ? whole : tally->worst;
        tally->began_unseen |= call->unseen >> scope & 1;
    }
    return measured > 0;
}

WV_INLINE void end_entry(wv_profile *profile, const wv_open_call *call, wv_scope scope) {
    const wv_open_entry *entry = &call->entries[scope];
    wv_tally *tally = wv_link_tally(entry->link, scope);
    if (call->unmeasured >> scope & 1) {
        tally->unmeasured_has_ended |= note_entry(call, scope, wv_task_clock(profile));
    } else {
        wv_tally_add(tally, &profile->histograms, wv_task_clock(profile) - entry->start);
    }
}

void wv_end_entries(wv_profile *profile, wv_open_call *call, unsigned scopes) {
    unsigned open = scopes & ((call->pending & WV_ANY_JUMP) | 1U << WV_SCOPE_CALL);
    unsigned measured = profile->is_paused ? 0 : open;
    WV_UNROLLED
    for (wv_scope scope = WV_SCOPE_PART; scope < WV_SCOPE_COUNT; scope++) {
        if (measured >> scope & 1) {
            end_entry(profile, call, scope);
        }
    }
    if (WV_UNLIKELY(wv_is_followed(profile))) {
        wv_tell_of_ends(profile, open & WV_ANY_JUMP);
    }
    if ((open >> WV_SCOPE_CALL) && (call->pending & WV_STOPS_THE_RUN)) {
        wv_target_request_stop(profile->target);
    }
    call->pending &= (uint8_t)~open;
    call->unmeasured &= (uint8_t)~open;
    call->unseen &= (uint8_t)~open;
}

void wv_begin_entries(wv_profile *profile, wv_link *link, unsigned scopes) {
    wv_open_entries(profile, link, scopes);
    if (WV_UNLIKELY(wv_is_followed(profile))) {
        wv_tell_of_beginnings(profile, profile->calls.innermost, scopes);
    }
}

void wv_leave_unmeasured(wv_open_call *call, unsigned scopes, uint64_t clock) {
    if (call->unmeasured == 0) {
        call->measured_from = clock;
    }
    call->unmeasured |= (uint8_t)scopes;
    call->pending |= (uint8_t)(scopes & WV_IS_UNMEASURED);
}

static void leave_call_unmeasured(wv_open_call *call, uint64_t clock) {
    call->unmeasured = 0;
    wv_leave_unmeasured(call, (call->pending & WV_ANY_JUMP) | WV_IS_UNMEASURED, clock);
}

// The clock of a call's caller, which has stood still since an interrupt began.
static uint64_t clock_outside(const wv_open_call *call, uint64_t clock) {
    return call->kind == WV_CALL_PLAIN ? clock : call->entries[WV_SCOPE_CALL].start;
}

void wv_leave_all_unmeasured(wv_profile *profile) {
    uint64_t clock = wv_task_clock(profile);
    for (size_t depth = wv_stack_depth(&profile->calls) + 1; depth-- > 0;) {
        leave_call_unmeasured(&profile->calls.calls[depth], clock);
        clock = clock_outside(&profile->calls.calls[depth], clock);
    }
    wv_visit_parked_calls(profile, leave_call_unmeasured);
}

void wv_note_open_entries(wv_profile *profile, const wv_open_call *first) {
    uint64_t clock = wv_task_clock(profile);
    const wv_open_call *calls = profile->calls.calls;
    for (size_t depth = wv_stack_depth(&profile->calls) + 1;
         depth-- > (size_t)(first - calls) && !profile->is_paused;) {
        unsigned open = (calls[depth].pending & WV_ANY_JUMP) | (depth > 0 ? WV_IS_UNMEASURED : 0U);
        WV_UNROLLED
        for (wv_scope scope = WV_SCOPE_PART; scope < WV_SCOPE_COUNT; scope++) {
            if (open >> scope & 1) {
                note_entry(&calls[depth], scope, clock);
            }
        }
        clock = clock_outside(&calls[depth], clock);
    }
}

// The entries that it was taken to be part of really ended where it began.
void wv_confirm_entry(wv_profile *profile) {
    wv_open_call *call = profile->calls.innermost;
    wv_open_entry part = call->entries[WV_SCOPE_PART];
    if (!(call->pending & 1U << WV_SCOPE_PART) ||
        !(wv_map_flags(profile->map, part.link->to->part) & WV_STARTS)) {
        return;
    }
    uint64_t since = wv_task_clock(profile) - part.start;
    unsigned was_unmeasured = call->unmeasured & 1U << WV_SCOPE_PART;
    call->pending &= (uint8_t) ~(1U << WV_SCOPE_PART);
    call->unmeasured &= (uint8_t)~was_unmeasured;
    wv_plan_link(profile->map, part.link);

    profile->excluded += since;
    wv_end_entries(profile, call, part.link->ends);
    wv_begin_entries(profile, part.link, part.link->begins);
    profile->excluded -= since;
    call->unmeasured |= was_unmeasured ? part.link->begins : 0;
}
