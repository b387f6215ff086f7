#include "support/scalar_options.h"

#include "profile/calls/parking.h"

#include <stdlib.h>
#include <string.h>

enum {
    STEPS_OF_ROOM = 4096,
    SPARE_STEPS = 64,
    SHORTEST_TREE_LIFE = 3000, // fields; a tree that fills sooner is not worth growing again
};

size_t wv_parked_size(size_t depth) {
    return sizeof(wv_parked) + (depth + 1) * sizeof(wv_parked_call);
}

static void park_call(wv_parked_call *parked, const wv_open_call *call, unsigned scopes) {
    parked->call = *call;
    parked->caller_zone = scopes >> WV_SCOPE_CALL ? call->caller->zone : 0;
    for (wv_scope scope = WV_SCOPE_PART; scope < WV_SCOPE_COUNT; scope++) {
        if (scopes >> scope & 1) {
            parked->entries[scope].from_zone = call->entries[scope].link->from->zone;
            parked->entries[scope].move = call->entries[scope].link->move;
        }
    }
}

// The entries of the call below a stack that have begun since S went there.
static unsigned entries_since(const wv_open_call *call, const wv_stack *stack, uint64_t clock) {
    unsigned scopes = 0;
    for (wv_scope scope = WV_SCOPE_PART; scope < WV_SCOPE_CALL; scope++) {
        bool is_newer = (call->pending >> scope & 1) &&
                        clock - call->entries[scope].start <= clock - stack->entered;
        scopes |= (unsigned)is_newer << scope;
    }
    return scopes;
}

void wv_park(const wv_profile *profile, size_t first_stack, wv_parked *parked) {
    const wv_call_stack *calls = &profile->calls;
    size_t base = first_stack == 0 ? 0 : calls->stacks[first_stack].first - 1;
    parked->depth = wv_stack_depth(calls) - base;
    parked->size = wv_parked_size(parked->depth);
    parked->clock = wv_task_clock(profile);
    parked->tree_serial = profile->tree.serial;
    parked->zone = profile->node->zone;
    parked->stack_count = calls->stack_count - first_stack;
    for (size_t i = 0; i < parked->stack_count; i++) {
        parked->stacks[i] = calls->stacks[first_stack + i];
        parked->stacks[i].first -= base;
        parked->stacks[i].has_node = false;
    }

    const wv_open_call *outside = &calls->calls[base];
    unsigned scopes = first_stack == 0
                          ? outside->pending & WV_ANY_JUMP
                          : entries_since(outside, &calls->stacks[first_stack], parked->clock);
    park_call(&parked->calls[0], outside, scopes);
    parked->calls[0].call.kind = WV_CALL_PLAIN;
    parked->calls[0].call.pending = (uint8_t)scopes;
    parked->calls[0].call.unmeasured &= (uint8_t)scopes;
    for (size_t i = 1; i <= parked->depth; i++) {
        const wv_open_call *call = outside + i;
        park_call(&parked->calls[i], call, (call->pending & WV_ANY_JUMP) | 1U << WV_SCOPE_CALL);
    }
}

// `is_of_tree` says that the call's pointers still hold. They then spare a search, wherever they
// belong to the same path as before.
static void unpark_call(wv_profile *profile, const wv_parked_call *parked, uint64_t shift,
                        bool is_of_tree) {
    wv_call_tree *tree = &profile->tree;
    wv_open_call *call = profile->calls.innermost;
    *call = parked->call;
    call->measured_from += shift;
    if (call > profile->calls.calls) {
        if (!is_of_tree || wv_node_call(call->caller) != wv_node_call(profile->node)) {
            call->caller =
                wv_tree_neighbour(tree, profile->map, profile->node, parked->caller_zone);
        }
        wv_node *from = call->kind == WV_CALL_PLAIN ? call->caller : tree->nodes;
        wv_open_entry *entry = &call->entries[WV_SCOPE_CALL];
        if (!is_of_tree || entry->link->from != from) {
            entry->link =
                wv_tree_link(tree, profile->map, from, parked->entries[WV_SCOPE_CALL].move);
        }
        entry->start += shift;
        wv_move_to(profile, entry->link->to);
    }
    for (wv_scope scope = WV_SCOPE_PART; (call->pending & WV_ANY_JUMP) >> scope != 0; scope++) {
        wv_open_entry *entry = &call->entries[scope];
        if (!(call->pending >> scope & 1)) {
            continue;
        }
        if (!is_of_tree || wv_node_call(entry->link->from) != wv_node_call(profile->node)) {
            wv_node *from = wv_tree_neighbour(tree, profile->map, profile->node,
                                              parked->entries[scope].from_zone);
            entry->link = wv_tree_link(tree, profile->map, from, parked->entries[scope].move);
        }
        entry->start += shift;
    }
}

static void empty_tree(wv_profile *profile) {
    if (profile->flat != NULL) {
        wv_flat_end_all(profile->flat);
    }
    wv_ledger_post(profile);
    wv_game_frames_lose_tree(profile);
    uint64_t age =
        (profile->booked.ticks - profile->tree_began) / wv_target_ticks_per_field(profile->target);
    profile->tree_began = profile->booked.ticks;

    // They are large and sparse, so they come before the report has left used memory to be cleared.
    wv_flat_books *flat =
        profile->flat == NULL && age < SHORTEST_TREE_LIFE ? wv_flat_create() : NULL;
    wv_report_carry(profile);
    wv_tree_empty(&profile->tree);
    profile->last_link = NULL;
    if (profile->flat != NULL) {
        wv_flat_clear(profile->flat);
    } else if (flat != NULL) {
        profile->flat = flat;
        profile->tree.is_flat = true;
        wv_quick_steps_attach(&profile->meter, true);
        wv_ledger_set_deadline(profile);
    }
}

void wv_unpark(wv_profile *profile, const wv_parked *parked) {
    wv_call_stack *calls = &profile->calls;
    uint64_t shift = wv_task_clock(profile) - parked->clock;
    // Recursion folds, so a deep stack needs little room. One that does outgrow the tree is cut.
    size_t steps = parked->depth < STEPS_OF_ROOM ? parked->depth : STEPS_OF_ROOM;
    if (wv_tree_is_full(&profile->tree, steps + 2 * SPARE_STEPS)) {
        empty_tree(profile);
    }
    bool is_of_tree = parked->tree_serial == profile->tree.serial;
    profile->detour.caller = NULL;
    wv_move_to(profile, profile->tree.nodes);
    calls->innermost = calls->calls;
    unpark_call(profile, &parked->calls[0], shift, is_of_tree);
    while (wv_stack_depth(calls) < parked->depth && !wv_tree_is_full(&profile->tree, SPARE_STEPS)) {
        calls->innermost++;
        unpark_call(profile, &parked->calls[wv_stack_depth(calls)], shift, is_of_tree);
    }
    profile->abandoned_calls += parked->depth - wv_stack_depth(calls);
    wv_resume_in_zone(profile, profile->node, parked->zone);

    size_t kept = 0;
    for (; kept < parked->stack_count; kept++) {
        if (kept > 0 && parked->stacks[kept].first > wv_stack_depth(calls) + 1) {
            break;
        }
        calls->stacks[kept] = parked->stacks[kept];
        calls->stacks[kept].entered += shift;
    }
    wv_stack_return_to(calls, kept - 1);
}

void wv_renew_tree(wv_profile *profile) {
    wv_parked *parked = malloc(wv_parked_size(wv_stack_depth(&profile->calls)));
    uint32_t zone = profile->node->zone;
    if (parked == NULL) {
        profile->lost_figures = true;
        wv_drop_calls(profile);
        wv_stack_reset(&profile->calls, profile->meter.s);
        empty_tree(profile);
        wv_resume_in_zone(profile, profile->tree.nodes, zone);
        return;
    }
    wv_park(profile, 0, parked);
    empty_tree(profile);
    wv_unpark(profile, parked);
    free(parked);
    if (profile->flat != NULL) {
        wv_flat_begin_all(profile);
    }
}

// Saving for a rewind

struct wv_saved_calls {
    size_t task_count; // beside the running one, which comes first
    max_align_t tasks[];
};

wv_status wv_profile_save_calls(const wv_profile *profile, wv_saved_calls **saved) {
    size_t running = wv_parked_size(wv_stack_depth(&profile->calls)), size = running;
    for (size_t i = 0; i < profile->task_count; i++) {
        size += profile->tasks[i]->size;
    }
    *saved = malloc(sizeof **saved + size);
    if (*saved == NULL) {
        return WV_ERROR_MEMORY;
    }
    (*saved)->task_count = profile->task_count;
    wv_parked *first = (wv_parked *)(*saved)->tasks;
    wv_park(profile, 0, first);
    first->clock += wv_target_cycles(profile->target) - profile->booked.cycles;
    first->tree_serial = 0; // they may be restored to another profile
    char *next = (char *)first + running;
    for (size_t i = 0; i < profile->task_count; next += profile->tasks[i++]->size) {
        memcpy(next, profile->tasks[i], profile->tasks[i]->size);
        ((wv_parked *)(void *)next)->tree_serial = 0;
    }
    return WV_OK;
}

static void forget_stop(wv_open_call *call, uint64_t clock) {
    (void)clock;
    call->pending &= (uint8_t)~WV_STOPS_THE_RUN;
}

void wv_profile_stop_after_calls(wv_profile *profile, size_t open) {
    wv_call_stack *calls = &profile->calls;
    for (wv_open_call *call = calls->calls; call <= calls->innermost; call++) {
        forget_stop(call, 0);
    }
    wv_visit_parked_calls(profile, forget_stop);
    profile->stop_depth = open < wv_stack_depth(calls) ? WV_NO_CALL_STOP : open;
    if (open < wv_stack_depth(calls)) {
        calls->calls[open + 1].pending |= WV_STOPS_THE_RUN;
    }
    wv_ledger_set_deadline(profile);
}

void wv_profile_restore_calls(wv_profile *profile, const wv_saved_calls *saved) {
    wv_ledger_catch_up(profile);
    wv_drop_calls(profile);
    wv_forget_tasks(profile);
    const wv_parked *parked = (const wv_parked *)saved->tasks;
    wv_unpark(profile, parked);
    for (size_t i = 0; i < saved->task_count; i++) {
        parked = (const wv_parked *)(const void *)((const char *)parked + parked->size);
        wv_parked *copy = malloc(parked->size);
        profile->lost_figures |= copy == NULL;
        if (copy != NULL) {
            profile->tasks[profile->task_count++] = memcpy(copy, parked, parked->size);
        }
    }
    wv_leave_all_unmeasured(profile); // they were counted the first time round
    wv_profile_stop_after_calls(profile, WV_NO_CALL_STOP);
    wv_tell_all_begin(profile);
}
