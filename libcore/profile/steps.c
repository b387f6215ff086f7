// Each event has a general form, and in front of it a quick one for a step that has been taken
// before, ends no call by surprise and comes before the ledger's deadline.
#include "profile/code.h"
#include "profile/frames.h"

enum {
    FAST_INTERRUPT_CYCLES = 10, // such an entry pushes only PC and CC
    WAKING_INTERRUPT_CYCLES = 4,
    REGISTERS_BELOW_PC = 10, // bytes, when all are pushed
};

static wv_profile *profile_of(wv_meter *meter) {
    return (wv_profile *)meter;
}

// Arrivals

// Returns whether the arrival is itself measured, which the one at the stop is not.
static bool pass_mark(wv_profile *profile, uint16_t address) {
    const wv_profile_options *options = &profile->options;
    bool is_due = profile->booked.ticks >= options->not_before;
    bool stops =
        is_due && profile->phase == WV_MEASURING && options->has_stop && address == options->stop;
    if (is_due && profile->phase == WV_BEFORE_START && address == options->start) {
        wv_ledger_clear(profile);
        wv_ledger_set_phase(profile, WV_MEASURING);
    }
    for (size_t i = 0; i < options->lap_count; i++) {
        if (profile->lap_addresses[i] == address) {
            wv_ledger_post(profile);
            wv_series_turn(&profile->laps[i], profile->booked.ticks);
        }
    }
    if (stops) {
        wv_ledger_set_phase(profile, WV_STOPPED);
        wv_request_stop(profile->machine);
    }
    return !stops;
}

// The link for a step that has been taken before and needs no other work, or NULL.
WV_INLINE wv_link *familiar_link(const wv_profile *profile, uint16_t address, wv_arrival arrival) {
    uint32_t zone = profile->meter.zone_at[address];
    if (WV_UNLIKELY(zone & (WV_ZONE_POLLING | WV_ZONE_MARKED))) {
        return NULL;
    }
    return wv_tree_find_link(&profile->tree, wv_link_key(profile->node, address, zone, arrival));
}

// Moves to an address without a call.
WV_NOINLINE static void arrive(wv_profile *profile, uint16_t address, wv_arrival arrival) {
    if (address == WV_RETURN_ADDRESS) {
        return; // to the host
    }
    wv_make_room(profile);
    uint32_t zone = wv_map_visit(&profile->map, address, arrival, profile->node->part);
    bool counts =
        !(zone & WV_ZONE_MARKED) || arrival == WV_BY_RESUMING || pass_mark(profile, address);
    if (zone != profile->node->zone || arrival == WV_BY_UNWINDING) {
        wv_link *link =
            wv_tree_link(&profile->tree, &profile->map, profile->node, address, zone, arrival);
        link->count += counts;
        wv_move_to(profile, link->to);
    }
}

WV_INLINE void arrive_quickly(wv_profile *profile, uint16_t address, wv_arrival arrival) {
    wv_link *link = familiar_link(profile, address, arrival);
    if (WV_UNLIKELY(link == NULL)) {
        arrive(profile, address, arrival);
        return;
    }
    link->count++;
    wv_move_to(profile, link->to);
}

// The caller has made room.
WV_INLINE void begin_call(wv_profile *profile, uint16_t site, uint16_t address, uint16_t slot) {
    wv_link *link = familiar_link(profile, address, WV_BY_CALL);
    bool counts = true;
    if (link == NULL) {
        uint32_t zone = wv_map_visit(&profile->map, address, WV_BY_CALL, profile->node->part);
        counts = !(zone & WV_ZONE_MARKED) || pass_mark(profile, address);
        link =
            wv_tree_link(&profile->tree, &profile->map, profile->node, address, zone, WV_BY_CALL);
    }
    wv_push_frame(profile, link, site, slot);
    link->count -= !counts;
    profile->calls.innermost->is_uncounted = !counts;
    wv_tell_of_call(profile);
}

// Events

WV_NOINLINE static void call(wv_profile *profile, uint16_t from, uint16_t to, uint16_t slot,
                             wv_cost now) {
    wv_ledger_book(profile, now);
    const wv_frame *survivor = wv_find_survivor(profile, (uint16_t)(slot + 2));
    if (survivor != profile->calls.innermost) {
        wv_unwind_under(profile, survivor);
    }
    wv_make_room(profile);
    begin_call(profile, from, to, slot);
}

static void on_call(wv_meter *meter, uint16_t from, uint16_t to, uint64_t cycles, uint64_t ticks) {
    wv_profile *profile = profile_of(meter);
    const wv_call_stack *calls = &profile->calls;
    wv_link *link = familiar_link(profile, to, WV_BY_CALL);
    if (WV_UNLIKELY(link == NULL || ticks >= profile->deadline || !wv_has_room_for_calls(profile) ||
                    wv_frame_is_gone(calls, calls->innermost, (uint16_t)(meter->s + 2)))) {
        call(profile, from, to, meter->s, (wv_cost){cycles, ticks});
        return;
    }
    wv_ledger_add(profile, (wv_cost){cycles, ticks});
    wv_push_frame(profile, link, from, meter->s);
}

static void on_software_interrupt(wv_meter *meter, uint16_t from, uint16_t to, uint64_t cycles,
                                  uint64_t ticks) {
    uint16_t slot = (uint16_t)(meter->s + REGISTERS_BELOW_PC);
    call(profile_of(meter), from, to, slot, (wv_cost){cycles, ticks});
}

// A handler that its interrupt entered directly has a frame of its own, on the same return address.
WV_INLINE bool shares_return_address(const wv_frame *frame) {
    return frame[-1].is_interrupt && frame[-1].slot == frame->slot;
}

// Arrives where the frame that was popped last had left off.
WV_NOINLINE static void come_back(wv_profile *profile, uint16_t to) {
    const wv_frame *frame = profile->calls.innermost + 1;
    if (!frame->is_interrupt || to != frame->site) {
        arrive_quickly(profile, to, WV_BY_FALLING);
    } else if (!wv_is_interrupt_row(profile->node->part)) {
        arrive_quickly(profile, to, WV_BY_RESUMING);
    }
}

WV_NOINLINE static void leave(wv_profile *profile, uint16_t to, wv_cost now) {
    wv_call_stack *calls = &profile->calls;
    wv_ledger_book(profile, now);
    wv_frame *survivor = calls->innermost;
    if (survivor > calls->frames && profile->meter.s == (uint16_t)(survivor->slot + 2)) {
        wv_stack_rejoin(calls);
        survivor -= shares_return_address(survivor) ? 2 : 1;
    } else {
        survivor = wv_find_survivor(profile, profile->meter.s);
    }

    bool ends_calls = survivor != calls->innermost;
    wv_pop_to(profile, survivor);
    if (ends_calls && wv_frame_resumes_at(survivor + 1, to)) {
        come_back(profile, to);
    } else {
        arrive_quickly(profile, to, ends_calls ? WV_BY_UNWINDING : WV_BY_JUMP);
    }
}

static void on_return(wv_meter *meter, uint16_t to, uint64_t cycles, uint64_t ticks) {
    wv_profile *profile = profile_of(meter);
    const wv_frame *frame = profile->calls.innermost;
    if (WV_UNLIKELY(ticks >= profile->deadline || frame < profile->calls.floor ||
                    meter->s != (uint16_t)(frame->slot + 2) || !wv_frame_resumes_at(frame, to))) {
        leave(profile, to, (wv_cost){cycles, ticks});
        return;
    }
    wv_ledger_add(profile, (wv_cost){cycles, ticks});
    wv_pop_frame(profile);
    if (WV_UNLIKELY(shares_return_address(frame))) {
        wv_pop_frame(profile);
    }
    if (WV_UNLIKELY(meter->zone_at[to] != meter->zone)) {
        come_back(profile, to);
    }
}

// A move to another routine ends the calls whose return addresses have gone.
WV_NOINLINE static void cross(wv_profile *profile, uint16_t to, wv_arrival arrival, wv_cost now) {
    wv_ledger_book(profile, now);
    const wv_frame *survivor = wv_find_survivor(profile, profile->meter.s);
    if (survivor != profile->calls.innermost) {
        wv_routine_map *map = &profile->map;
        const wv_frame *outermost = survivor + 1;
        bool goes_back = wv_frame_resumes_at(outermost, to) &&
                         to == wv_word_at(profile->machine, outermost->slot);
        uint32_t zone = profile->meter.zone_at[to];
        if (zone == 0 || (zone & WV_ZONE_UNCONFIRMED)) {
            // The caller has a claim too, on what follows arguments in its code.
            wv_routine_id caller = wv_map_routine_of(map, outermost->caller->part);
            zone =
                wv_map_visit(map, to, goes_back ? WV_BY_FALLING : arrival,
                             wv_map_routine_at(map, to) == caller ? caller : profile->node->part);
        }
        if (wv_map_routine_of(map, zone & WV_ZONE_PART) !=
            wv_map_routine_of(map, profile->node->part)) {
            wv_pop_to(profile, survivor);
            arrival = goes_back ? WV_BY_FALLING : WV_BY_UNWINDING;
        }
    }
    arrive_quickly(profile, to, arrival);
}

WV_INLINE void cross_quickly(wv_profile *profile, uint16_t to, wv_arrival arrival, wv_cost now) {
    const wv_call_stack *calls = &profile->calls;
    if (WV_UNLIKELY(now.ticks >= profile->deadline ||
                    wv_frame_is_gone(calls, calls->innermost, profile->meter.s))) {
        cross(profile, to, arrival, now);
        return;
    }
    wv_ledger_add(profile, now);
    arrive_quickly(profile, to, arrival);
}

static void on_jump(wv_meter *meter, uint16_t to, uint64_t cycles, uint64_t ticks) {
    cross_quickly(profile_of(meter), to, WV_BY_JUMP, (wv_cost){cycles, ticks});
}

static void on_fall(wv_meter *meter, uint16_t to, uint64_t cycles, uint64_t ticks) {
    cross_quickly(profile_of(meter), to, WV_BY_FALLING, (wv_cost){cycles, ticks});
}

static void on_load_s(wv_meter *meter, uint16_t from, uint16_t s, uint64_t cycles, uint64_t ticks) {
    wv_profile *profile = profile_of(meter);
    uint16_t old_s = meter->s;
    meter->s = s;
    bool is_near = (uint16_t)(s - old_s + WV_LARGEST_FRAME) <= 2 * WV_LARGEST_FRAME;
    if (wv_stays_in_frame(&profile->calls, old_s, s) ||
        (is_near && wv_offsets_s(profile->machine, from))) {
        return;
    }
    const wv_frame *survivor = wv_stack_load(&profile->calls, old_s, s);
    if (survivor != profile->calls.innermost) {
        wv_ledger_book(profile, (wv_cost){cycles, ticks});
        wv_unwind_under(profile, survivor);
    }
}

static void on_begin_wait(wv_meter *meter, uint64_t cycles, uint64_t ticks) {
    wv_ledger_book(profile_of(meter), (wv_cost){cycles, ticks});
}

// The link from the root to one of the rows that no routine is charged for.
WV_INLINE wv_link *link_to_row(wv_profile *profile, wv_routine_id row) {
    wv_call_tree *tree = &profile->tree;
    uint32_t zone = WV_ZONE_KNOWN | row;
    wv_link *link = wv_tree_find_link(tree, wv_link_key(tree->nodes, 0, zone, WV_BY_INTERRUPT));
    return link != NULL ? link
                        : wv_tree_link(tree, &profile->map, tree->nodes, 0, zone, WV_BY_INTERRUPT);
}

static void on_wait(wv_meter *meter, uint64_t cycles, uint64_t ticks) {
    wv_profile *profile = profile_of(meter);
    wv_make_room(profile);
    wv_node *waiter = profile->node;
    profile->excluded += cycles - profile->booked.cycles;
    profile->node = link_to_row(profile, WV_ROUTINE_WAIT)->to;
    wv_ledger_book(profile, (wv_cost){cycles, ticks});
    profile->node = waiter;
}

static void on_interrupt(wv_meter *meter, const wv_step *step) {
    wv_profile *profile = profile_of(meter);
    wv_cost now = {step->end_cycles, step->end_ticks};
    wv_ledger_book(profile, (wv_cost){now.cycles - step->cycles, now.ticks - step->ticks});

    // A handler that has dropped its frame and never left its routine is over by now.
    const wv_frame *survivor = wv_frame_is_gone(&profile->calls, profile->calls.innermost, meter->s)
                                   ? wv_find_survivor(profile, meter->s)
                                   : NULL;
    if (survivor != NULL && survivor[1].is_interrupt) {
        wv_unwind_under(profile, survivor);
    }
    wv_make_room(profile);
    meter->s = step->s;

    // Out of CWAI, control has yet to arrive at the next instruction.
    uint16_t site = (uint16_t)(step->from - (step->cycles == WAKING_INTERRUPT_CYCLES));
    bool is_fast = step->kind == WV_STEP_FIRQ && step->cycles == FAST_INTERRUPT_CYCLES;
    uint16_t slot = (uint16_t)(step->s + (is_fast ? 1 : REGISTERS_BELOW_PC));
    unsigned line = step->kind - WV_STEP_IRQ;
    profile->map.vectors[line] = step->to;
    wv_push_frame(profile, link_to_row(profile, WV_ROUTINE_IRQ + line), site, slot);
    profile->calls.innermost->is_interrupt = true;
    wv_tell_of_call(profile);

    if (!wv_map_is_vector(&profile->map, step->to)) {
        wv_ledger_book(profile, now);
        begin_call(profile, site, step->to, slot);
    }
}

void wv_steps_restart(wv_profile *profile, bool in_call, wv_arrival arrival) {
    wv_drop_calls(profile);
    wv_ledger_restart(profile);
    wv_registers registers = wv_machine_registers(profile->machine);
    profile->meter.s = registers.s;
    wv_stack_reset(&profile->calls, registers.s);
    if (in_call) {
        wv_make_room(profile);
        begin_call(profile, WV_RETURN_ADDRESS - 1, registers.pc, registers.s);
        return;
    }
    arrive(profile, registers.pc, arrival);
}

void wv_steps_connect(wv_meter *meter) {
    meter->call = on_call;
    meter->software_interrupt = on_software_interrupt;
    meter->load_s = on_load_s;
    meter->leave = on_return;
    meter->jump = on_jump;
    meter->fall = on_fall;
    meter->begin_wait = on_begin_wait;
    meter->wait = on_wait;
    meter->interrupt = on_interrupt;
}
