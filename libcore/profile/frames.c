#include "profile/frames.h"

#include <stdlib.h>

void wv_pop_to(wv_profile *profile, const wv_frame *survivor) {
    while (profile->calls.innermost > survivor) {
        wv_pop_frame(profile);
        wv_ledger_call_ends(profile);
    }
}

wv_frame *wv_find_survivor(wv_profile *profile, uint16_t s) {
    wv_frame *frame = profile->calls.innermost;
    while (wv_frame_is_gone(&profile->calls, frame, s)) {
        frame--;
    }
    return frame;
}

void wv_drop_calls(wv_profile *profile) {
    wv_call_stack *calls = &profile->calls;
    while (calls->innermost > calls->frames) {
        wv_frame *frame = calls->innermost;
        uint64_t cycles = profile->booked.cycles - profile->excluded - frame->start;
        if (!frame->is_uncounted && cycles > frame->link->max) {
            frame->link->max = cycles;
        }
        frame->is_uncounted = true;
        wv_pop_to(profile, frame - 1);
    }
    wv_move_to(profile, profile->tree.nodes);
}

static void resume_in_zone(wv_profile *profile, uint32_t zone) {
    wv_call_tree *tree = &profile->tree;
    wv_move_to(profile,
               wv_tree_link(tree, &profile->map, profile->node, 0, zone, WV_BY_RESUMING)->to);
}

static void abandon_calls(wv_profile *profile) {
    profile->abandoned_calls += (uint64_t)(profile->calls.innermost - profile->calls.frames);
    wv_drop_calls(profile);
    wv_stack_reset(&profile->calls, profile->meter.s);
}

// Puts a full tree's figures by, and grows the paths of the open calls afresh.
static void renew_tree(wv_profile *profile) {
    wv_call_stack *calls = &profile->calls;
    wv_call_tree *tree = &profile->tree;
    uint32_t zone = profile->node->zone;
    struct {
        uint32_t caller_zone, zone;
        uint16_t address;
    } *path = malloc((size_t)(calls->innermost - calls->frames + 1) * sizeof *path);
    if (path == NULL) {
        abandon_calls(profile);
    }
    size_t depth = path == NULL ? 0 : (size_t)(calls->innermost - calls->frames);
    for (size_t i = 1; i <= depth; i++) {
        path[i].caller_zone = calls->frames[i].caller->zone;
        path[i].zone = calls->frames[i].link->to->zone & ~(uint32_t)WV_ZONE_POLLING;
        path[i].address = calls->frames[i].link->address;
    }
    wv_ledger_post(profile);
    wv_report_carry(profile);
    wv_tree_empty(tree);

    // Each frame adds two nodes and two links, and one more node if it interrupted a polling loop.
    wv_move_to(profile, tree->nodes);
    for (size_t i = 1; i <= depth; i++) {
        wv_frame *frame = &calls->frames[i];
        resume_in_zone(profile, path[i].caller_zone);
        frame->caller = profile->node;
        frame->link = wv_tree_link(
            tree, &profile->map, frame->is_interrupt ? tree->nodes : profile->node, path[i].address,
            path[i].zone, frame->is_interrupt ? WV_BY_INTERRUPT : WV_BY_CALL);
        wv_move_to(profile, frame->link->to);
    }
    resume_in_zone(profile, zone);
    free(path);
}

void wv_free_room(wv_profile *profile) {
    if (wv_tree_is_full(&profile->tree)) {
        renew_tree(profile);
    }
    if (!wv_has_room_for_calls(profile)) {
        uint32_t zone = profile->node->zone;
        abandon_calls(profile);
        resume_in_zone(profile, zone);
    }
}

void wv_unwind_under(wv_profile *profile, const wv_frame *survivor) {
    uint32_t zone = profile->node->zone;
    wv_pop_to(profile, survivor);
    wv_make_room(profile);
    resume_in_zone(profile, zone);
}
