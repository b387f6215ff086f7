// The quick form of a call, a return, a jump and an interrupt: for a step that has been taken
// before, ends no call by surprise and comes before the ledger's deadline. Each first makes sure of
// all that, and calls nothing but as its last act, so that it has few registers to save.
#include "support/scalar_options.h"

#include "profile/calls/open_calls.h"

// A jump from one label of a routine to the next ends and begins just this, and is the commonest.
enum { LABEL_ALONE = 1 << WV_SCOPE_ROUTINE };

WV_INLINE bool can_book(wv_profile *profile, uint64_t ticks, bool is_flat) {
    return WV_LIKELY(ticks < (is_flat ? profile->flat_deadline : profile->deadline)) &&
           wv_ledger_enlist(profile, profile->node);
}

WV_INLINE void book(wv_profile *profile, wv_cost now, bool is_flat) {
    if (is_flat) {
        wv_flat_pass(profile->flat, profile->node, profile->booked, now);
    }
    wv_ledger_add_quickly(profile, now);
}

WV_INLINE wv_link *recent_link(wv_profile *profile, size_t from, size_t to, wv_arrival arrival) {
    return wv_tree_recent_link(
        &profile->tree, profile->node,
        (wv_move){profile->meter.zone_at[to], (uint16_t)from, (uint16_t)to, arrival});
}

// Gives back the zones of a bank that has returned, if this step into it is a recent one.
WV_INLINE bool reenters_bank(wv_profile *profile, size_t from, size_t to, wv_arrival arrival) {
    wv_view *view =
        profile->meter.zone_at[to] == 0 ? wv_map_returning_view(profile->map, (uint16_t)to) : NULL;
    if (view == NULL) {
        return false;
    }
    wv_move move = {view->zones[to % WV_PAGE_SIZE], (uint16_t)from, (uint16_t)to, arrival};
    const wv_link *link = wv_tree_recent_link(&profile->tree, profile->node, move);
    if (link == NULL || link->epoch != profile->map->epoch) {
        return false;
    }
    wv_map_show(profile->map, view);
    return true;
}

// Entries

WV_INLINE uint64_t cost_of(const wv_profile *profile, const wv_open_entry *entry) {
    return wv_task_clock(profile) - entry->start;
}

WV_INLINE bool is_same_entry(const wv_open_entry *a, const wv_open_entry *b) {
    return a->link == b->link && a->start == b->start;
}

WV_INLINE bool add_cost(wv_profile *profile, wv_tally *tally, uint64_t cost, bool adds_any) {
    if (adds_any) {
        wv_tally_add(tally, &profile->histograms, cost);
    }
    return adds_any || wv_tally_again(tally, &profile->histograms, cost);
}

// Ends open entries by jump that are measured whole, the widest first. Unless `adds_any`, it gives
// up at one whose cost is not a recent one, and returns false.
WV_INLINE bool end_each(wv_profile *profile, wv_open_call *call, unsigned scopes, bool adds_any) {
    uint64_t wider = 0;
    WV_UNROLLED
    for (wv_scope scope = WV_SCOPE_CALL; scope-- > WV_SCOPE_PART;) {
        const wv_open_entry *entry = &call->entries[scope];
        if (!(scopes >> scope & 1)) {
            continue;
        }
        if (scope > WV_SCOPE_ROUTINE && (scopes >> (scope - 1) & 1) &&
            is_same_entry(entry, entry - 1)) {
            wider += WV_AND_WIDER;
            continue;
        }
        if (!add_cost(profile, wv_link_tally(entry->link, scope), cost_of(profile, entry) + wider,
                      adds_any)) {
            return false;
        }
        call->pending &= (uint8_t) ~(scopes >> scope << scope);
        wider = 0;
    }
    return true;
}

WV_INLINE bool end_entries(wv_profile *profile, wv_open_call *call, unsigned scopes) {
    if (WV_UNLIKELY(scopes != LABEL_ALONE)) {
        return scopes == 0 || end_each(profile, call, scopes, false);
    }
    const wv_open_entry *entry = &call->entries[WV_SCOPE_ROUTINE];
    if (!add_cost(profile, &entry->link->tally, cost_of(profile, entry), false)) {
        return false;
    }
    call->pending &= (uint8_t)~LABEL_ALONE;
    return true;
}

// Calls

WV_NOINLINE static void call_generally(wv_meter *meter, size_t from, size_t to, uint64_t cycles,
                                       uint64_t ticks) {
    wv_follow_call((wv_profile *)meter, (uint16_t)from, (uint16_t)to, meter->s,
                   (wv_cost){cycles, ticks});
}

WV_INLINE void call(wv_profile *profile, size_t from, size_t to, wv_cost now, bool is_flat) {
    const wv_call_stack *calls = &profile->calls;
    wv_link *link = recent_link(profile, from, to, WV_BY_CALL);
    const wv_flat_part *part =
        is_flat ? &profile->flat->parts[profile->meter.zone_at[to] & WV_ZONE_PART] : NULL;
    if (link == NULL || !can_book(profile, now.ticks, is_flat) ||
        WV_UNLIKELY(!wv_has_room_for_calls(profile)) ||
        wv_call_is_gone(calls, calls->innermost, (uint16_t)(profile->meter.s + 2)) ||
        (is_flat && WV_UNLIKELY(part->epoch != profile->map->epoch))) {
        call_generally(&profile->meter, from, to, now.cycles, now.ticks);
        return;
    }
    book(profile, now, is_flat);
    wv_push_call(profile, link, profile->meter.s, WV_CALL_PLAIN);
    if (is_flat) {
        wv_flat_open(profile->flat, part, false);
    }
}

// Returns

WV_NOINLINE static void return_generally(wv_meter *meter, size_t from, size_t to, uint64_t cycles,
                                         uint64_t ticks) {
    wv_follow_return((wv_profile *)meter, (uint16_t)from, (uint16_t)to, (wv_cost){cycles, ticks});
}

WV_INLINE void resume(wv_profile *profile, size_t to) {
    if (WV_UNLIKELY(profile->meter.zone_at[to] != profile->meter.zone)) {
        wv_come_back(profile, (uint16_t)to);
    }
}

WV_NOINLINE static void finish_return(wv_profile *profile, size_t to) {
    wv_open_call *call = profile->calls.innermost;
    bool is_shared = wv_shares_return_address(call);
    if (WV_UNLIKELY(profile->flat != NULL)) {
        wv_pop_to(profile, call - 1 - is_shared);
    } else {
        if (call->pending != 0 && call->unmeasured == 0) {
            end_each(profile, call, call->pending & WV_ANY_JUMP, true);
        }
        wv_pop_call(profile);
        if (is_shared) {
            wv_pop_call(profile);
        }
    }
    resume(profile, to);
}

WV_INLINE void leave(wv_profile *profile, size_t from, size_t to, wv_cost now, bool is_flat) {
    wv_open_call *call = profile->calls.innermost;
    if (!can_book(profile, now.ticks, is_flat) || WV_UNLIKELY(call < profile->calls.floor) ||
        WV_UNLIKELY(profile->meter.s != (uint16_t)(call->slot + 2)) ||
        WV_UNLIKELY(!wv_call_resumes_at(call, (uint16_t)to))) {
        return_generally(&profile->meter, from, to, now.cycles, now.ticks);
        return;
    }
    book(profile, now, is_flat);
    if (WV_UNLIKELY(call->pending != 0) &&
        (is_flat || WV_UNLIKELY(call->pending > WV_ANY_JUMP) ||
         WV_UNLIKELY(call->unmeasured != 0) || !end_entries(profile, call, call->pending))) {
        finish_return(profile, to);
        return;
    }
    const wv_open_entry *entry = &call->entries[WV_SCOPE_CALL];
    if (WV_UNLIKELY(call->kind != WV_CALL_PLAIN) || wv_shares_return_address(call) ||
        !add_cost(profile, &entry->link->tally, cost_of(profile, entry), false)) {
        finish_return(profile, to);
        return;
    }
    if (is_flat) {
        wv_flat_close(profile->flat);
    }
    profile->calls.innermost = call - 1;
    wv_move_to(profile, call->caller);
    resume(profile, to);
}

// Jumps

WV_INLINE void cross_generally(wv_meter *meter, size_t from, size_t to, wv_cost now,
                               wv_arrival arrival) {
    if (reenters_bank((wv_profile *)meter, from, to, arrival)) {
        (arrival == WV_BY_JUMP ? meter->jump : meter->fall)(meter, from, to, now.cycles, now.ticks);
    } else {
        wv_cross((wv_profile *)meter, (uint16_t)from, (uint16_t)to, arrival, now);
    }
}

WV_NOINLINE static void jump_generally(wv_meter *meter, size_t from, size_t to, uint64_t cycles,
                                       uint64_t ticks) {
    cross_generally(meter, from, to, (wv_cost){cycles, ticks}, WV_BY_JUMP);
}

WV_NOINLINE static void fall_generally(wv_meter *meter, size_t from, size_t to, uint64_t cycles,
                                       uint64_t ticks) {
    cross_generally(meter, from, to, (wv_cost){cycles, ticks}, WV_BY_FALLING);
}

WV_NOINLINE static void change_entries(wv_profile *profile, wv_link *link) {
    wv_open_call *call = profile->calls.innermost;
    end_each(profile, call, link->ends & call->pending, true);
    wv_open_entries(profile, link, link->begins);
}

WV_INLINE void cross(wv_profile *profile, size_t from, size_t to, wv_cost now, wv_arrival arrival,
                     bool is_flat) {
    wv_open_call *call = profile->calls.innermost;
    wv_link *link = recent_link(profile, from, to, arrival);
    if (link == NULL || !can_book(profile, now.ticks, is_flat) ||
        wv_call_is_gone(&profile->calls, call, profile->meter.s) ||
        WV_UNLIKELY(link->epoch != profile->map->epoch) ||
        WV_UNLIKELY(link->to == profile->detour.caller) ||
        WV_UNLIKELY(call->unmeasured & link->ends)) {
        (arrival == WV_BY_JUMP ? jump_generally : fall_generally)(&profile->meter, from, to,
                                                                  now.cycles, now.ticks);
        return;
    }
    book(profile, now, is_flat);
    link->count++;
    profile->last_link = link;
    wv_move_to(profile, link->to);

    if (is_flat) {
        wv_end_entries(profile, call, link->ends);
        wv_begin_entries(profile, link, link->begins);
    } else if (!end_entries(profile, call, link->ends & call->pending)) {
        change_entries(profile, link);
    } else if (WV_LIKELY(link->begins == LABEL_ALONE)) {
        wv_open_entries(profile, link, LABEL_ALONE);
    } else {
        wv_open_entries(profile, link, link->begins);
    }
}

// Interrupts

static void on_interrupt(wv_meter *meter, const wv_step *step) {
    wv_profile *profile = (wv_profile *)meter;
    wv_call_tree *tree = &profile->tree;
    wv_call_stack *calls = &profile->calls;
    unsigned line = step->kind - WV_STEP_IRQ;
    wv_move move = {meter->zone_at[step->to], 0, step->to, WV_BY_CALL};
    wv_link *row = wv_tree_recent_link(tree, tree->nodes, wv_move_to_row(WV_ROUTINE_IRQ + line));
    wv_link *handler = row != NULL ? wv_tree_recent_link(tree, row->to, move) : NULL;
    if (row == NULL ||
        (handler != NULL ? row->to->next_unposted == NULL : move.zone != WV_ZONE_OF_VECTOR) ||
        !can_book(profile, step->end_ticks, false) ||
        WV_UNLIKELY(!wv_has_room_for_calls(profile)) ||
        wv_call_is_gone(calls, calls->innermost, meter->s)) {
        wv_follow_interrupt(profile, step);
        return;
    }
    uint16_t site = wv_interrupted_site(step), slot = wv_interrupt_slot(step);
    meter->s = step->s;
    profile->map->vectors[line] = step->to;
    book(profile, (wv_cost){step->end_cycles - step->cycles, step->end_ticks - step->ticks}, false);
    wv_push_call(profile, row, slot, WV_CALL_INTERRUPT);
    calls->innermost->site = site;
    if (handler != NULL) {
        book(profile, (wv_cost){step->end_cycles, step->end_ticks}, false);
        wv_push_call(profile, handler, slot, WV_CALL_PLAIN);
        calls->innermost->site = site;
    }
}

// The events, with the call tree and with the flat books.

#define EVENT(name, form, ...)                                                                     \
    static void name(wv_meter *meter, size_t from, size_t to, uint64_t cycles, uint64_t ticks) {   \
        form((wv_profile *)meter, from, to, (wv_cost){cycles, ticks}, __VA_ARGS__);                \
    }

EVENT(on_call, call, false)
EVENT(on_return, leave, false)
EVENT(on_jump, cross, WV_BY_JUMP, false)
EVENT(on_fall, cross, WV_BY_FALLING, false)
EVENT(on_flat_call, call, true)
EVENT(on_flat_return, leave, true)
EVENT(on_flat_jump, cross, WV_BY_JUMP, true)
EVENT(on_flat_fall, cross, WV_BY_FALLING, true)

void wv_quick_steps_attach(wv_meter *meter, bool is_flat) {
    meter->interrupt = on_interrupt;
    meter->call = is_flat ? on_flat_call : on_call;
    meter->leave = is_flat ? on_flat_return : on_return;
    meter->jump = is_flat ? on_flat_jump : on_jump;
    meter->fall = is_flat ? on_flat_fall : on_fall;
}
