// The general form of each event. quick_steps.c stands in front of the commonest.
#include "support/scalar_options.h"

#include "profile/calls/open_calls.h"
#include "profile/map/code.h"

static wv_profile *profile_of(wv_meter *meter) {
    return (wv_profile *)meter;
}

// Arrivals

// Whether an arrival is at a mark, and not in another overlay's code there.
static bool is_at_mark(wv_profile *profile, wv_move move, uint16_t mark, const wv_symbol *label) {
    return move.address == mark && wv_map_is_under(profile->map, move.zone & WV_ZONE_PART, label);
}

// Returns whether the arrival is itself measured, which the one at the stop is not.
static bool pass_mark(wv_profile *profile, wv_move move) {
    const wv_profile_options *options = &profile->options;
    bool is_due = profile->booked.ticks >= options->not_before;
    bool stops = is_due && profile->phase == WV_MEASURING && !profile->is_starting &&
                 options->has_stop && is_at_mark(profile, move, options->stop, options->stop_label);
    if (is_due && profile->phase == WV_BEFORE_START &&
        is_at_mark(profile, move, options->start, options->start_label)) {
        wv_ledger_clear(profile);
        wv_ledger_set_phase(profile, WV_MEASURING);
    }
    for (size_t i = 0; i < options->lap_count; i++) {
        if (is_at_mark(profile, move, options->laps[i], options->lap_labels[i])) {
            wv_ledger_post(profile);
            wv_series_turn(&profile->laps[i], profile->booked.ticks);
        }
    }
    if (stops) {
        wv_ledger_set_phase(profile, WV_STOPPED);
        wv_target_request_stop(profile->target);
    }
    return !stops;
}

// Returns whether the arrival is counted.
static bool visit(wv_profile *profile, wv_move *move, wv_routine_id from) {
    wv_visit seen = {move->address, move->arrival, from, wv_node_call(profile->node)->part,
                     move->arrival == WV_BY_JUMP && profile->meter.zone_at[move->address] == 0 &&
                         wv_decode_at(profile->target, move->site).flow == WV_FLOW_RETURN};
    move->zone = wv_map_visit(profile->map, seen);
    wv_confirm_entry(profile);
    return !profile->is_paused && (!(move->zone & WV_ZONE_MARKED) ||
                                   move->arrival == WV_BY_RESUMING || pass_mark(profile, *move));
}

// The link for a step that has been taken before and needs no other work, or NULL.
WV_INLINE wv_link *familiar_link(wv_profile *profile, uint16_t site, uint16_t address,
                                 wv_arrival arrival) {
    wv_move move = {profile->meter.zone_at[address], site, address, arrival};
    if (move.zone == 0) {
        return NULL;
    }
    wv_link *link = wv_tree_recent_link(&profile->tree, profile->node, move);
    return link != NULL || (move.zone & WV_ZONE_MARKED)
               ? link
               : wv_tree_find_link(&profile->tree, profile->node, move);
}

static void end_detour(wv_profile *profile, const wv_link *link) {
    wv_link *call = profile->detour.entry.link;
    uint64_t cycles = wv_task_clock(profile) - profile->detour.entry.start;
    if (link->move.address > call->move.site && cycles > call->tally.worst && !profile->is_paused) {
        call->tally.worst = cycles;
    }
    profile->detour.caller = NULL;
}

WV_INLINE void take_link(wv_profile *profile, wv_link *link) {
    if (WV_UNLIKELY(link->to == profile->detour.caller)) {
        end_detour(profile, link);
    }
    if (WV_UNLIKELY(link->epoch != profile->map->epoch)) {
        wv_plan_link(profile->map, link);
    }
    if (link->ends != 0) {
        wv_end_entries(profile, profile->calls.innermost, link->ends);
        wv_begin_entries(profile, link, link->begins);
    }
    profile->last_link = link;
    wv_move_to(profile, link->to);
}

void wv_arrive(wv_profile *profile, uint16_t site, uint16_t address, wv_arrival arrival) {
    if (address == WV_RETURN_ADDRESS) {
        return; // to the host
    }
    wv_make_room(profile);
    wv_move move = {.site = site, .address = address, .arrival = arrival};
    bool counts = visit(profile, &move, profile->node->part);
    if (move.zone == profile->node->zone && arrival != WV_BY_UNWINDING) {
        return;
    }
    wv_link *link = wv_tree_link(&profile->tree, profile->map, profile->node, move);
    bool is_resumed = arrival == WV_BY_RESUMING || profile->node->parent == NULL;
    link->count += counts && !is_resumed;
    take_link(profile, link);
    if (is_resumed || !counts) {
        wv_open_call *call = profile->calls.innermost;
        wv_routine_id routine = wv_map_routine_of(profile->map, link->to->part);
        wv_leave_unmeasured(call, link->begins, wv_task_clock(profile));
        call->unseen |=
            is_resumed && address != wv_map_first(profile->map, routine) ? link->begins : 0;
    }
}

WV_NOINLINE static void arrive_as_before(wv_profile *profile, uint16_t site, uint16_t address,
                                         wv_arrival arrival) {
    wv_link *link = familiar_link(profile, site, address, arrival);
    if (WV_UNLIKELY(link == NULL || arrival == WV_BY_RESUMING || profile->is_paused)) {
        wv_arrive(profile, site, address, arrival);
        return;
    }
    link->count++;
    take_link(profile, link);
}

static void push_generally(wv_profile *profile, wv_link *link, uint16_t slot, wv_call_kind kind,
                           bool counts) {
    wv_push_call(profile, link, slot, kind);
    wv_open_call *call = profile->calls.innermost;
    if (!counts) {
        link->count--;
        wv_leave_unmeasured(call, WV_IS_UNMEASURED, wv_task_clock(profile));
    }
    if (WV_UNLIKELY(wv_stack_depth(&profile->calls) - 1 == profile->stop_depth)) {
        wv_profile_stop_after_calls(profile, profile->stop_depth);
    }
    if (wv_is_followed(profile)) {
        wv_tell_of_beginnings(profile, call, 1U << WV_SCOPE_CALL);
    }
}

void wv_begin_call_at(wv_profile *profile, uint16_t site, uint16_t address, uint16_t slot,
                      wv_call_kind kind) {
    wv_link *link =
        kind == WV_CALL_PLAIN ? familiar_link(profile, site, address, WV_BY_CALL) : NULL;
    bool counts = !profile->is_paused;
    if (link == NULL) {
        wv_move move = {.site = site, .address = address, .arrival = WV_BY_CALL};
        counts = visit(profile, &move, profile->node->part);
        link = wv_tree_link(&profile->tree, profile->map,
                            kind == WV_CALL_PLAIN ? profile->node : profile->tree.nodes, move);
    }
    push_generally(profile, link, slot, kind, counts);
}

// Events

void wv_follow_call(wv_profile *profile, uint16_t from, uint16_t to, uint16_t slot, wv_cost now) {
    wv_ledger_book(profile, now);
    wv_make_room(profile);
    wv_open_call *survivor = wv_find_survivor(profile, (uint16_t)(slot + 2));
    if (survivor != profile->calls.innermost) {
        wv_unwind_callers(profile, survivor);
    }
    wv_begin_call_at(profile, from, to, slot, WV_CALL_PLAIN);
}

static void on_software_interrupt(wv_meter *meter, size_t from, size_t to, uint64_t cycles,
                                  uint64_t ticks) {
    uint16_t slot = (uint16_t)(meter->s + WV_REGISTERS_BELOW_PC);
    wv_follow_call(profile_of(meter), (uint16_t)from, (uint16_t)to, slot, (wv_cost){cycles, ticks});
}

void wv_come_back(wv_profile *profile, uint16_t to) {
    const wv_open_call *call = profile->calls.innermost + 1;
    if (call->kind != WV_CALL_INTERRUPT || to != call->site) {
        arrive_as_before(profile, call->site, to, WV_BY_FALLING);
    } else if (!wv_is_interrupt_row(profile->node->part)) {
        wv_arrive(profile, 0, to, WV_BY_RESUMING);
    }
}

void wv_follow_return(wv_profile *profile, uint16_t from, uint16_t to, wv_cost now) {
    wv_call_stack *calls = &profile->calls;
    wv_ledger_book(profile, now);
    wv_open_call *survivor = calls->innermost;
    if (survivor > calls->calls && profile->meter.s == (uint16_t)(survivor->slot + 2)) {
        wv_stack_rejoin(calls);
        survivor -= wv_shares_return_address(survivor) ? 2 : 1;
    } else {
        survivor = wv_find_survivor_at(profile, to);
    }

    if (survivor == calls->innermost) {
        // With no call open, it may be going back to a caller from before the profile began.
        bool surfaces = survivor == calls->calls && wv_follows_call(profile->target, to);
        arrive_as_before(profile, from, to, surfaces ? WV_BY_RESUMING : WV_BY_JUMP);
        return;
    }
    wv_pop_to(profile, survivor);
    if (wv_call_resumes_at(survivor + 1, to)) {
        if (profile->meter.zone_at[to] != profile->meter.zone) {
            wv_come_back(profile, to);
        }
    } else {
        arrive_as_before(profile, from, to, WV_BY_UNWINDING);
    }
}

// Whether a move leaves the routine that is running, whose call has lost its return address. The
// caller has a claim too, on what follows arguments in its code.
static bool leaves_routine(wv_profile *profile, const wv_open_call *outermost, uint16_t to,
                           wv_arrival arrival) {
    wv_routine_map *map = profile->map;
    uint32_t zone = profile->meter.zone_at[to];
    if (zone == 0 || (zone & WV_ZONE_UNCONFIRMED)) {
        wv_routine_id caller = wv_map_routine_of(map, outermost->caller->part);
        wv_routine_id from = wv_map_routine_at(map, to) == caller ? caller : profile->node->part;
        zone = wv_map_visit(
            map, (wv_visit){to, arrival, from, wv_node_call(profile->node)->part, false});
    }
    wv_routine_id running = wv_map_routine_of(map, profile->node->part);
    wv_routine_id reached = wv_map_routine_of(map, zone & WV_ZONE_PART);
    return reached != running && (wv_map_head_of(map, reached) != wv_map_head_of(map, running) ||
                                  reached == wv_map_routine_of(map, outermost->caller->part));
}

// A move to another routine ends the calls whose return addresses have gone.
void wv_cross(wv_profile *profile, uint16_t site, uint16_t to, wv_arrival arrival, wv_cost now) {
    wv_ledger_book(profile, now);
    const wv_open_call *survivor = wv_find_survivor_at(profile, to);
    if (survivor != profile->calls.innermost) {
        const wv_open_call *outermost = survivor + 1;
        bool goes_back =
            wv_call_resumes_at(outermost, to) && to == wv_word_at(profile->target, outermost->slot);
        if (leaves_routine(profile, outermost, to, goes_back ? WV_BY_FALLING : arrival)) {
            if (!goes_back && outermost->kind == WV_CALL_PLAIN) {
                profile->detour = (wv_detour){outermost->caller, outermost->entries[WV_SCOPE_CALL]};
            }
            wv_pop_to(profile, survivor);
            arrival = goes_back ? WV_BY_FALLING : WV_BY_UNWINDING;
        }
    }
    arrive_as_before(profile, site, to, arrival);
}

static void on_load_s(wv_meter *meter, size_t from, size_t s, uint64_t cycles, uint64_t ticks) {
    wv_profile *profile = profile_of(meter);
    const wv_open_call *call = profile->calls.innermost;
    uint16_t old_s = meter->s, locals = (uint16_t)(call->slot - old_s);
    meter->s = (uint16_t)s;
    bool drops_locals = call >= profile->calls.floor && locals < WV_LARGEST_LOCALS &&
                        (uint16_t)(call->slot - s) <= locals;
    if (!drops_locals) {
        wv_follow_s(profile, (int32_t)from, old_s, (wv_cost){cycles, ticks});
    }
}

static void on_begin_wait(wv_meter *meter, uint64_t cycles, uint64_t ticks) {
    wv_ledger_book(profile_of(meter), (wv_cost){cycles, ticks});
}

WV_INLINE wv_link *link_to_row(wv_profile *profile, wv_routine_id row) {
    wv_call_tree *tree = &profile->tree;
    wv_move move = wv_move_to_row(row);
    wv_link *link = wv_tree_recent_link(tree, tree->nodes, move);
    return link != NULL ? link : wv_tree_link(tree, profile->map, tree->nodes, move);
}

static void on_wait(wv_meter *meter, uint64_t cycles, uint64_t ticks) {
    wv_profile *profile = profile_of(meter);
    wv_make_room(profile);
    wv_node *waiter = profile->node;
    uint64_t waited = cycles - profile->booked.cycles;
    profile->node = link_to_row(profile, WV_ROUTINE_WAIT)->to;
    profile->node->in_interrupt = waiter->in_interrupt;
    wv_ledger_book(profile, (wv_cost){cycles, ticks});
    profile->excluded += waited;
    profile->node = waiter;
}

void wv_follow_interrupt(wv_profile *profile, const wv_step *step) {
    wv_meter *meter = &profile->meter;
    wv_call_stack *calls = &profile->calls;
    wv_cost now = {step->end_cycles, step->end_ticks};
    wv_ledger_book(profile, (wv_cost){now.cycles - step->cycles, now.ticks - step->ticks});
    wv_make_room(profile);

    // A handler that has dropped its frame and never left its routine is over by now.
    if (wv_call_is_gone(calls, calls->innermost, meter->s)) {
        wv_open_call *survivor = wv_find_survivor(profile, meter->s);
        if (survivor[1].kind == WV_CALL_INTERRUPT) {
            wv_unwind_under(profile, survivor);
        }
    }
    meter->s = step->s;

    uint16_t site = wv_interrupted_site(step), slot = wv_interrupt_slot(step);
    unsigned line = step->kind - WV_STEP_IRQ;
    profile->map->vectors[line] = step->to;
    push_generally(profile, link_to_row(profile, WV_ROUTINE_IRQ + line), slot, WV_CALL_INTERRUPT,
                   !profile->is_paused);
    calls->innermost->site = site;

    // Code that has run as a routine is no vector's.
    uint32_t zone = meter->zone_at[step->to];
    if (zone == 0 ? !wv_map_is_vector(profile->map, step->to) : zone != WV_ZONE_OF_VECTOR) {
        wv_ledger_book(profile, now);
        wv_begin_call_at(profile, 0, step->to, slot, WV_CALL_PLAIN);
        calls->innermost->site = site;
    }
}

void wv_steps_attach(wv_meter *meter) {
    meter->software_interrupt = on_software_interrupt;
    meter->load_s = on_load_s;
    meter->begin_wait = on_begin_wait;
    meter->wait = on_wait;
}
