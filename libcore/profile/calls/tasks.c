// Follows S from stack to stack. A stack that is new may be borrowed, or be another task's. It is
// taken to be borrowed, until the program saves S there and leaves with calls still open: those are
// then a task's, which is parked, and the calls below it are given back the time that it took.
#include "support/scalar_options.h"

#include "profile/calls/parking.h"
#include "profile/map/code.h"

#include <stdlib.h>
#include <string.h>

enum {
    DEEPEST_TASK = 1024, // calls; a task switch copies them
    LOOK_AHEAD = 24,     // instructions
    LOOK_BACK = 256,     // bytes
    MOST_PULLED = 16,    // bytes, between where a task's S was saved and where it is loaded
};

// What the code around an instruction that loads S shows.
enum {
    IS_KNOWN = 1 << 0,
    ONLY_OFFSETS_S = 1 << 1, // LEAS n,S
    SAVES_S = 1 << 2,        // before it, to come back to
    GOES_ON = 1 << 3,        // to a call, a jump or a return, with nothing pushed
    RETURNS = 1 << 4,
    RESTORES_ALL = 1 << 5, // that return is an RTI
    IS_FIRST_SINCE_SAVING = 1 << 6,
    HABIT_BITS = 7, // above them goes the zone for which they hold
};

static bool saves_s(const wv_decoded *code) {
    bool copies = code->mode == WV_MODE_PAIR ||
                  (code->mode == WV_MODE_STACK_U && code->operation == WV_OP_psh);
    return (code->operation == WV_OP_st16 && code->subject == WV_REGISTER_S) ||
           (code->operation == WV_OP_lea && code->base == WV_REGISTER_S &&
            code->subject != WV_REGISTER_S) ||
           (copies && (code->reads & WV_REGISTER_S));
}

static bool is_lds(const wv_decoded *code) {
    return code->operation == WV_OP_ld16 && code->subject == WV_REGISTER_S;
}

static unsigned look_back(wv_profile *profile, uint16_t site) {
    const wv_layer *layer = wv_map_resident(profile->map, site, profile->node->part);
    unsigned found = SAVES_S | IS_FIRST_SINCE_SAVING;
    for (int32_t at = site; at >= 0 && site - at < LOOK_BACK;
         at = wv_find_down(layer, at - 1, WV_RAN)) {
        wv_decoded code = wv_decode_at(profile->target, (uint16_t)at);
        if (saves_s(&code)) {
            return found;
        }
        found = at != site && is_lds(&code) ? SAVES_S : found;
        bool is_called = wv_flags_at(layer, at) & WV_CALL_TARGET;
        if (is_called) {
            break;
        }
    }
    return 0;
}

static unsigned look_ahead(const wv_target *target, uint16_t at) {
    for (unsigned i = 0; i < LOOK_AHEAD; i++) {
        wv_decoded code = wv_decode_at(target, at);
        if (code.operation == WV_OP_psh || is_lds(&code)) {
            break;
        }
        if (code.flow != WV_FLOW_NEXT && code.flow != WV_FLOW_BRANCH) {
            return GOES_ON | (code.flow == WV_FLOW_RETURN ? RETURNS : 0U) |
                   (code.operation == WV_OP_rti ? RESTORES_ALL : 0U);
        }
        at = (uint16_t)(at + code.size);
    }
    return 0;
}

static unsigned habits_of(wv_profile *profile, int32_t site) {
    if (site < 0) {
        return 0;
    }
    uint32_t *known = &profile->stack_sites[site];
    uint32_t key = profile->meter.zone_at[site] << HABIT_BITS | IS_KNOWN;
    if ((*known & (UINT32_MAX << HABIT_BITS | IS_KNOWN)) != key) {
        wv_decoded code = wv_decode_at(profile->target, (uint16_t)site);
        bool offsets =
            code.operation == WV_OP_lea && code.base == WV_REGISTER_S && !code.is_indirect;
        *known = key | (offsets ? ONLY_OFFSETS_S : 0U) | look_back(profile, (uint16_t)site) |
                 look_ahead(profile->target, (uint16_t)(site + code.size));
    }
    return *known % (1U << HABIT_BITS);
}

// Parked tasks

static const wv_stack *stack_of(const wv_parked *task) {
    return &task->stacks[task->stack_count - 1];
}

static wv_parked *take_task(wv_profile *profile, size_t index) {
    wv_parked *task = profile->tasks[index];
    profile->task_count--;
    if (index < profile->task_count) {
        memmove((void *)&profile->tasks[index], (const void *)&profile->tasks[index + 1],
                (profile->task_count - index) * sizeof(wv_parked *));
    }
    return task;
}

void wv_forget_tasks(wv_profile *profile) {
    while (profile->task_count > 0) {
        free(profile->tasks[--profile->task_count]);
    }
    free(profile->spare_task);
    profile->spare_task = NULL;
}

void wv_visit_parked_calls(wv_profile *profile, void (*visit)(wv_open_call *call, uint64_t clock)) {
    for (size_t i = 0; i < profile->task_count; i++) {
        wv_parked *task = profile->tasks[i];
        uint64_t clock = task->clock;
        for (size_t depth = task->depth + 1; depth-- > 0;) {
            wv_open_call *call = &task->calls[depth].call;
            visit(call, clock);
            clock = call->kind == WV_CALL_PLAIN ? clock : call->entries[WV_SCOPE_CALL].start;
        }
    }
}

// The index of the newest task that S would be resuming, or -1.
static ptrdiff_t find_task(const wv_profile *profile, uint16_t s, unsigned most_pulled,
                           unsigned slack) {
    for (size_t i = profile->task_count; i-- > 0;) {
        const wv_stack *stack = stack_of(profile->tasks[i]);
        if (wv_stack_holds(stack, s, slack) && (uint16_t)(s - stack->left_at) <= most_pulled) {
            return (ptrdiff_t)i;
        }
    }
    return -1;
}

static wv_parked *allocate_task(wv_profile *profile, size_t depth) {
    wv_parked *spare = profile->spare_task;
    if (spare == NULL || spare->depth < depth) {
        return malloc(wv_parked_size(depth));
    }
    profile->spare_task = NULL;
    return spare;
}

// Returns the task's base, which has the entries that it took along, or NULL if it was not kept.
static const wv_open_call *park_task(wv_profile *profile, size_t first_stack) {
    wv_call_stack *calls = &profile->calls;
    size_t first = first_stack == 0 ? 0 : calls->stacks[first_stack].first;
    size_t depth = wv_stack_depth(calls) - (first == 0 ? 0 : first - 1);
    wv_note_open_entries(profile, calls->calls + first);
    wv_parked *task = depth <= DEEPEST_TASK ? allocate_task(profile, depth) : NULL;
    if (task == NULL) {
        profile->abandoned_calls += depth;
        return NULL;
    }
    wv_park(profile, first_stack, task);
    for (size_t i = profile->task_count; i-- > 0;) {
        if (wv_stack_holds(stack_of(profile->tasks[i]), stack_of(task)->left_at, 0)) {
            free(take_task(profile, i)); // it is over, since its stack is this one's now
        }
    }
    if (profile->task_count == WV_MAX_TASKS) {
        free(take_task(profile, 0));
    }
    profile->tasks[profile->task_count++] = task;
    return &task->calls[0].call;
}

// What has run since S went to a stack was another task.
static void split_task(wv_profile *profile, size_t first_stack) {
    wv_call_stack *calls = &profile->calls;
    const wv_stack *stack = &calls->stacks[first_stack];
    wv_open_call *outside = &calls->calls[stack->first - 1];
    wv_node *node = wv_node_call(outside[1].caller);
    if (stack->has_node && node->kind == WV_NODE_NEW_STACK) {
        node->is_task = true;
        node = node->parent;
    }
    const wv_open_call *base = park_task(profile, first_stack);
    outside->pending &= (uint8_t) ~(base == NULL ? WV_ANY_JUMP : base->pending);
    profile->excluded += wv_task_clock(profile) - stack->entered;
    calls->innermost = outside;
    wv_stack_return_to(calls, first_stack - 1);
    wv_resume_in_zone(profile, node, profile->node->zone);
}

// Parks the tasks that have been started from the stacks up to `last_kept`. The first stack above
// it starts one if `is_bound`; any other only if it was entered as tasks are.
static void split_tasks(wv_profile *profile, size_t last_kept, bool is_bound) {
    for (size_t i = profile->calls.stack_count; --i > last_kept;) {
        if (profile->calls.stacks[i].was_returned_on || (is_bound && i == last_kept + 1)) {
            split_task(profile, i);
        }
    }
}

static void end_gone_calls(wv_profile *profile, wv_open_call *survivor) {
    bool is_on_same_stack = survivor == profile->calls.innermost;
    while (wv_call_is_gone(&profile->calls, survivor, profile->meter.s)) {
        survivor--;
    }
    const wv_open_call *call = profile->calls.innermost;
    if (survivor == call) {
        return;
    }
    // A routine that was called may reset S and go on. One that was jumped to has left that call.
    if (is_on_same_stack && !(call->pending & 1U << WV_SCOPE_HEAD)) {
        wv_unwind_callers(profile, survivor);
    } else {
        wv_unwind_under(profile, survivor);
    }
}

static void switch_task(wv_profile *profile, size_t index) {
    wv_call_stack *calls = &profile->calls;
    wv_parked *task = take_task(profile, index);
    task->zone = profile->node->zone;
    wv_tell_all_end(profile);
    if (calls->stacks[calls->stack_count - 1].was_saved) {
        split_tasks(profile, 0, false);
        park_task(profile, 0);
    } else {
        wv_note_open_entries(profile, calls->calls); // the task is over
    }
    wv_unpark(profile, task);
    free(profile->spare_task);
    profile->spare_task = task;
    wv_tell_all_begin(profile);
    end_gone_calls(profile, calls->innermost);
}

// Moving S

static void leave_new_stack_node(wv_profile *profile) {
    wv_node *call = wv_node_call(profile->node);
    if (call->kind == WV_NODE_NEW_STACK) {
        wv_resume_in_zone(profile, call->parent, profile->node->zone);
    }
}

static void return_to_stack(wv_profile *profile, size_t index) {
    wv_call_stack *calls = &profile->calls;
    wv_open_call *survivor = calls->innermost;
    bool has_node = false;
    if (index + 1 < calls->stack_count && calls->stacks[calls->stack_count - 1].was_saved) {
        wv_tell_all_end(profile);
        split_tasks(profile, index, true);
        wv_tell_all_begin(profile);
        survivor = calls->innermost;
    } else if (index + 1 < calls->stack_count) {
        survivor = calls->calls + calls->stacks[index + 1].first - 1;
        has_node = calls->stacks[index + 1].has_node;
    }
    wv_stack_return_to(calls, index);
    end_gone_calls(profile, survivor);
    if (has_node) {
        leave_new_stack_node(profile);
    }
}

static void enter_new_stack(wv_profile *profile, uint16_t site, unsigned habits, uint64_t clock) {
    wv_stack *stack = wv_stack_enter(&profile->calls, profile->meter.s, clock);
    stack->was_returned_on = habits & RETURNS;
    wv_node *call = wv_node_call(profile->node);
    if ((habits & GOES_ON) && call->kind == WV_NODE_CALLED && call->parent != NULL) {
        stack->has_node = true;
        wv_resume_in_zone(profile, wv_tree_new_stack(&profile->tree, profile->map, call, site),
                          profile->node->zone);
    }
}

static bool is_in_handler(const wv_call_stack *calls) {
    const wv_open_call *call = calls->innermost;
    return call > calls->calls &&
           (call->kind == WV_CALL_INTERRUPT || call[-1].kind == WV_CALL_INTERRUPT);
}

// Takes S to the newest stack that holds it: the running task's, or else another's.
static bool go_to_known_stack(wv_profile *profile, unsigned slack) {
    const wv_call_stack *calls = &profile->calls;
    for (size_t i = calls->stack_count; i-- > 0;) {
        if (wv_stack_holds(&calls->stacks[i], profile->meter.s, slack)) {
            return_to_stack(profile, i);
            return true;
        }
    }
    ptrdiff_t task = find_task(profile, profile->meter.s, UINT16_MAX, slack);
    if (task >= 0) {
        switch_task(profile, (size_t)task);
    }
    return task >= 0;
}

// A routine that saves S, and then points it just above its own return address, is after the data
// that lies above the stack.
static bool borrows_above(const wv_profile *profile, unsigned habits) {
    const wv_call_stack *calls = &profile->calls;
    const wv_stack *stack = &calls->stacks[calls->stack_count - 1];
    return (habits & IS_FIRST_SINCE_SAVING) && !(habits & RETURNS) &&
           !(calls->innermost->pending & 1U << WV_SCOPE_HEAD) && profile->meter.s == stack->top &&
           wv_call_is_gone(calls, calls->innermost, profile->meter.s);
}

void wv_follow_s(wv_profile *profile, int32_t site, uint16_t old_s, wv_cost now) {
    wv_call_stack *calls = &profile->calls;
    uint16_t s = profile->meter.s;
    unsigned habits = habits_of(profile, site);
    if ((habits & ONLY_OFFSETS_S) &&
        (uint16_t)(s - old_s + WV_LARGEST_LOCALS) <= 2 * WV_LARGEST_LOCALS) {
        return;
    }
    wv_ledger_book(profile, now);
    wv_make_room(profile);
    size_t count = calls->stack_count;
    bool had_node = calls->stacks[count - 1].has_node;
    wv_stack_leave(calls, old_s, (habits & SAVES_S) || is_in_handler(calls));
    if (had_node && calls->stack_count < count) {
        leave_new_stack_node(profile);
    }

    ptrdiff_t task = find_task(profile, s, MOST_PULLED, 0);
    if (task >= 0) {
        switch_task(profile, (size_t)task);
        return;
    }
    // Only a routine that has borrowed S comes back below where it left. A task that is resumed
    // does not, so what lies there is the next task's stack.
    bool has_left_calls = calls->stack_count == count;
    bool resumes = (habits & RESTORES_ALL) || ((habits & RETURNS) && has_left_calls);
    bool is_known =
        !(has_left_calls && borrows_above(profile, habits)) &&
        (go_to_known_stack(profile, 0) || (!resumes && go_to_known_stack(profile, WV_SLACK_BELOW)));
    if (!is_known) {
        enter_new_stack(profile, (uint16_t)site, habits, wv_task_clock(profile));
    }
}
