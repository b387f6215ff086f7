#include "profile/call_stack.h"

#include <string.h>

static void enter_stack(wv_call_stack *calls, uint16_t top) {
    if (calls->stack_count == WV_MAX_STACKS) {
        calls->stack_count--;
        memmove(calls->stacks, calls->stacks + 1, calls->stack_count * sizeof *calls->stacks);
    }
    calls->floor = calls->innermost + 1;
    calls->stacks[calls->stack_count++] = (wv_stack){.first = calls->floor, .top = top};
}

void wv_stack_reset(wv_call_stack *calls, uint16_t top) {
    calls->innermost = calls->frames;
    calls->stack_count = 0;
    calls->spare.first = NULL;
    enter_stack(calls, top);
}

static void raise_top(wv_stack *stack, uint16_t s) {
    if ((uint16_t)(s - stack->top) < 0x8000) {
        stack->top = s;
    }
}

static bool holds(const wv_stack *stack, uint16_t s) {
    return (uint16_t)(stack->top - s) <= (uint16_t)(stack->top - stack->left_at) + WV_SLACK_BELOW;
}

static void leave_stack(wv_call_stack *calls, uint16_t s) {
    wv_stack *stack = &calls->stacks[calls->stack_count - 1];
    stack->left_at = s;
    raise_top(stack, s);
    if (stack->first <= calls->innermost) {
        raise_top(stack, (uint16_t)(stack->first->slot + 2));
        return;
    }
    // The frame of the last call that ended is still there, and shows whether it was made here.
    bool has_room = stack->first <= calls->frames + WV_MAX_FRAMES;
    if (has_room && (uint16_t)(stack->top - stack->first->slot - 1) < WV_LARGEST_FRAME) {
        calls->spare = *stack;
    }
    calls->stack_count--;
}

wv_frame *wv_stack_load(wv_call_stack *calls, uint16_t old_s, uint16_t s) {
    leave_stack(calls, old_s);
    wv_frame *innermost = calls->innermost;
    for (size_t i = calls->stack_count; i-- > 0;) {
        if (holds(&calls->stacks[i], s)) {
            calls->stack_count = i + 1;
            calls->floor = calls->stacks[i].first;
            while (wv_frame_is_gone(calls, innermost, s)) {
                innermost--;
            }
            return innermost;
        }
        innermost = calls->stacks[i].first - 1;
    }
    bool is_spare = calls->spare.first != NULL && holds(&calls->spare, s);
    enter_stack(calls, is_spare ? calls->spare.top : s);
    return calls->innermost;
}

void wv_stack_rejoin(wv_call_stack *calls) {
    while (calls->floor > calls->innermost && calls->stack_count > 1) {
        calls->floor = calls->stacks[--calls->stack_count - 1].first;
    }
    if (calls->floor > calls->innermost) {
        calls->floor = calls->stacks[0].first = calls->innermost;
    }
}
