#include "support/scalar_options.h"

#include "profile/calls/call_stack.h"

#include <string.h>

static void raise_top(wv_stack *stack, uint16_t s) {
    if ((uint16_t)(s - stack->top) < 0x8000) {
        stack->top = s;
    }
}

void wv_stack_reset(wv_call_stack *calls, uint16_t top) {
    calls->innermost = calls->calls;
    calls->stack_count = 0;
    calls->spare.first = 0;
    wv_stack_enter(calls, top, 0);
}

void wv_stack_leave(wv_call_stack *calls, uint16_t s, bool was_saved) {
    wv_stack *stack = &calls->stacks[calls->stack_count - 1];
    stack->left_at = s;
    stack->was_saved = was_saved;
    raise_top(stack, s);
    if (stack->first <= wv_stack_depth(calls)) {
        raise_top(stack, (uint16_t)(calls->calls[stack->first].slot + 2));
        return;
    }
    // The record of the last call that ended is still there, and shows whether it was made here.
    if (stack->first <= WV_MAX_OPEN_CALLS &&
        (uint16_t)(stack->top - calls->calls[stack->first].slot - 1) < WV_LARGEST_LOCALS) {
        calls->spare = *stack;
    }
    calls->stack_count -= calls->stack_count > 1;
}

wv_stack *wv_stack_enter(wv_call_stack *calls, uint16_t s, uint64_t clock) {
    if (calls->stack_count == WV_MAX_STACKS) {
        calls->stack_count--;
        memmove(calls->stacks, calls->stacks + 1, calls->stack_count * sizeof *calls->stacks);
    }
    bool is_spare = calls->spare.first != 0 && wv_stack_holds(&calls->spare, s, WV_SLACK_BELOW);
    wv_stack *stack = &calls->stacks[calls->stack_count++];
    *stack = (wv_stack){.first = wv_stack_depth(calls) + 1,
                        .top = is_spare ? calls->spare.top : s,
                        .entered = clock};
    calls->floor = calls->innermost + 1;
    return stack;
}

void wv_stack_return_to(wv_call_stack *calls, size_t index) {
    calls->stack_count = index + 1;
    calls->floor = calls->calls + calls->stacks[index].first;
}

void wv_stack_rejoin(wv_call_stack *calls) {
    while (calls->floor > calls->innermost && calls->stack_count > 1) {
        wv_stack_return_to(calls, calls->stack_count - 2);
    }
    if (calls->floor > calls->innermost) {
        calls->stacks[0].first = wv_stack_depth(calls);
        wv_stack_return_to(calls, 0);
    }
}
