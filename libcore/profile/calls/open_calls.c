#include "support/scalar_options.h"

#include "profile/calls/open_calls.h"

void wv_pop_to(wv_profile *profile, const wv_open_call *survivor) {
    while (profile->calls.innermost > survivor) {
        if (profile->is_paused) {
            profile->calls.innermost->pending |= WV_IS_UNMEASURED;
        }
        wv_pop_call(profile);
        wv_tell_of_ends(profile, 1U << WV_SCOPE_CALL);
    }
}

wv_open_call *wv_find_survivor(wv_profile *profile, uint16_t s) {
    wv_open_call *call = profile->calls.innermost;
    while (wv_call_is_gone(&profile->calls, call, s)) {
        call--;
    }
    return call;
}

static wv_routine_id head_of_part(wv_routine_map *map, wv_routine_id part) {
    return wv_map_head_of(map, wv_map_routine_of(map, part));
}

wv_open_call *wv_find_survivor_at(wv_profile *profile, uint16_t to) {
    wv_routine_map *map = profile->map;
    wv_open_call *call = profile->calls.innermost;
    while (wv_call_is_gone(&profile->calls, call, profile->meter.s)) {
        call--;
        if (wv_call_is_gone(&profile->calls, call, (uint16_t)(call[1].slot + 2)) &&
            head_of_part(map, wv_map_routine_at(map, to)) ==
                head_of_part(map, call[1].caller->part)) {
            break;
        }
    }
    return call;
}

void wv_drop_calls(wv_profile *profile) {
    wv_note_open_entries(profile, profile->calls.calls);
    wv_tell_all_end(profile);
    profile->detour.caller = NULL;
    profile->calls.innermost = profile->calls.calls;
    *profile->calls.innermost = (wv_open_call){0};
    wv_move_to(profile, profile->tree.nodes);
}

void wv_resume_in_zone(wv_profile *profile, wv_node *from, uint32_t zone) {
    wv_move_to(profile, wv_tree_neighbour(&profile->tree, profile->map, from, zone));
}

void wv_free_room(wv_profile *profile) {
    if (wv_tree_is_full(&profile->tree, 2)) {
        wv_renew_tree(profile);
    }
    if (!wv_has_room_for_calls(profile)) {
        uint32_t zone = profile->node->zone;
        profile->abandoned_calls += wv_stack_depth(&profile->calls);
        wv_drop_calls(profile);
        wv_stack_reset(&profile->calls, profile->meter.s);
        wv_resume_in_zone(profile, profile->node, zone);
    }
}

// A routine that was jumped to takes its entries along. One that was called has none left, and
// what it does from here is an entry that is not counted.
void wv_unwind_under(wv_profile *profile, wv_open_call *survivor) {
    wv_open_call *innermost = profile->calls.innermost;
    const wv_open_call running = *innermost;
    unsigned carried = running.pending & WV_ANY_JUMP;
    uint32_t zone = profile->node->zone;
    uint64_t clock = wv_task_clock(profile);
    wv_tell_of_ends(profile, carried);
    innermost->pending &= (uint8_t)~carried;
    wv_pop_to(profile, survivor);

    wv_move move = {.zone = zone, .arrival = WV_BY_RESUMING};
    wv_link *link = wv_tree_link(&profile->tree, profile->map, profile->node, move);
    wv_plan_link(profile->map, link);
    wv_end_entries(profile, survivor, carried != 0 ? WV_ANY_JUMP : link->ends);
    wv_move_to(profile, link->to);

    unsigned fresh = link->begins & ~carried;
    wv_leave_unmeasured(survivor, fresh | (running.unmeasured & carried), wv_task_clock(profile));
    for (wv_scope scope = WV_SCOPE_PART; scope < WV_SCOPE_CALL; scope++) {
        if ((carried | fresh) >> scope & 1) {
            wv_open_entry *entry = &survivor->entries[scope];
            *entry = carried >> scope & 1 ? running.entries[scope] : (wv_open_entry){link, clock};
            entry->start += wv_task_clock(profile) - clock;
        }
    }
    survivor->pending |= (uint8_t)(carried | fresh);
    wv_tell_of_beginnings(profile, survivor, carried | fresh);
}

static bool innermost_goes_on(wv_profile *profile, const wv_open_call *survivor) {
    wv_routine_id running = head_of_part(profile->map, profile->node->part);
    for (const wv_open_call *call = profile->calls.innermost; call > survivor; call--) {
        if (call->kind != WV_CALL_PLAIN ||
            head_of_part(profile->map, call->caller->part) == running) {
            return false;
        }
    }
    return true;
}

void wv_unwind_callers(wv_profile *profile, wv_open_call *survivor) {
    wv_call_stack *calls = &profile->calls;
    if (!innermost_goes_on(profile, survivor)) {
        wv_unwind_under(profile, survivor);
        return;
    }
    if (calls->innermost == survivor + 1) {
        return;
    }
    // It becomes a call by the survivor, and has been counted already.
    wv_open_call kept = *calls->innermost--;
    uint32_t zone = profile->node->zone;
    wv_tell_of_ends(profile, (kept.pending & WV_ANY_JUMP) | 1U << WV_SCOPE_CALL);
    wv_pop_to(profile, survivor);
    kept.caller = profile->node;
    kept.site = survivor[1].site;
    wv_link *link =
        wv_tree_link(&profile->tree, profile->map, kept.caller, wv_call_link(&kept)->move);
    kept.entries[WV_SCOPE_CALL].link = link;
    *++calls->innermost = kept;
    wv_resume_in_zone(profile, link->to, zone);
    wv_tell_of_beginnings(profile, calls->innermost,
                          (kept.pending & WV_ANY_JUMP) | 1U << WV_SCOPE_CALL);
}
