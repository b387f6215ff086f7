// The open calls of the running task, and the stacks on which their return addresses lie. A program
// may move S to a new stack, or point it at pixels, so how S compares with a return address means
// something only while S is on the same stack.
#ifndef WV_PROFILE_CALLS_CALL_STACK_H
#define WV_PROFILE_CALLS_CALL_STACK_H

#include "profile/calls/call_tree.h"

#include <wyvern/disassemble.h>

enum {
    WV_MAX_OPEN_CALLS = 0x8000, // as many return addresses as memory holds
    WV_MAX_STACKS = 32,
    WV_LARGEST_LOCALS = 1024, // bytes; S that moves further at once has gone to another stack

    // S may come back to a stack a little below where it left: saved, and then pulled from.
    WV_SLACK_BELOW = 32,
};

typedef enum wv_call_kind {
    WV_CALL_PLAIN,

    // Nothing that these break into is charged for them.
    WV_CALL_INTERRUPT,
    WV_CALL_BY_HOST,
} wv_call_kind;

// Bits of an open call's `pending`, above one for each wv_scope that a jump has entered.
enum {
    WV_ANY_JUMP = (1 << WV_SCOPE_CALL) - 1,
    WV_IS_UNMEASURED = 1 << WV_SCOPE_CALL,
    WV_STOPS_THE_RUN = 1 << WV_SCOPE_COUNT,
};

typedef struct wv_open_entry {
    wv_link *link;
    uint64_t start; // on the task's clock, which stands still in interrupts and waits
} wv_open_entry;

typedef struct wv_open_call {
    wv_node *caller;
    uint16_t slot; // where its return address is
    uint16_t site; // the calling instruction, or the one that the interrupt held up
    union {
        struct {
            uint8_t kind;    // a wv_call_kind
            uint8_t pending; // what there is to do when it ends, beyond tallying the call

            // By wv_scope: the entries that began before the figures were cleared, and those of
            // them whose beginning was never seen.
            uint8_t unmeasured, unseen;
        };
        uint32_t all_four; // to clear them with one store
    };
    uint64_t measured_from;

    // The call itself, and what has been jumped to within it.
    wv_open_entry entries[WV_SCOPE_COUNT];
} wv_open_call;

typedef struct wv_stack {
    size_t first; // the depth of the outermost call on it, or where that will be
    uint16_t top; // the highest that S is known to have been
    uint16_t left_at;
    uint64_t entered;     // on the task's clock
    bool was_saved;       // S was kept as it was left, so the program may come back to it
    bool has_node;        // a WV_NODE_NEW_STACK
    bool was_returned_on; // at once, as a task is started
} wv_stack;

typedef struct wv_call_stack {
    wv_open_call *innermost; // calls[0], which is no call, if none is open
    wv_open_call *floor;     // the first on the stack that S is on, which is the last of `stacks`
    wv_stack stacks[WV_MAX_STACKS];
    size_t stack_count;
    wv_stack spare; // the last one that was left with no call open, after having had some
    wv_open_call calls[1 + WV_MAX_OPEN_CALLS];
} wv_call_stack;

// Leaves no call open, and S on a stack with this top.
void wv_stack_reset(wv_call_stack *calls, uint16_t top);

// S leaves the stack that it is on, which is forgotten if no call is open there.
void wv_stack_leave(wv_call_stack *calls, uint16_t s, bool was_saved);

// S goes to a stack that has no open call.
wv_stack *wv_stack_enter(wv_call_stack *calls, uint16_t s, uint64_t clock);

// S goes back to `stacks[index]`.
void wv_stack_return_to(wv_call_stack *calls, size_t index);

// S has turned out to be on the stack of the innermost call.
void wv_stack_rejoin(wv_call_stack *calls);

WV_INLINE bool wv_stack_holds(const wv_stack *stack, uint16_t s, unsigned slack) {
    return (uint16_t)(stack->top - s) <= (uint16_t)(stack->top - stack->left_at) + slack;
}

WV_INLINE size_t wv_stack_depth(const wv_call_stack *calls) {
    return (size_t)(calls->innermost - calls->calls);
}

// What is open at a depth, as a bit for each wv_scope.
WV_INLINE unsigned wv_open_scopes(const wv_call_stack *calls, size_t depth) {
    return (calls->calls[depth].pending & WV_ANY_JUMP) | (depth > 0 ? 1U << WV_SCOPE_CALL : 0);
}

WV_INLINE wv_link *wv_call_link(const wv_open_call *call) {
    return call->entries[WV_SCOPE_CALL].link;
}

WV_INLINE bool wv_call_is_gone(const wv_call_stack *calls, const wv_open_call *call, uint16_t s) {
    return WV_UNLIKELY((uint16_t)(s - call->slot - 1) < 0x7FFF) && call >= calls->floor;
}

// Whether an address is just after the call, or is where its interrupt struck.
WV_INLINE bool wv_call_resumes_at(const wv_open_call *call, uint16_t address) {
    return (uint16_t)(address - call->site) <= WV_LONGEST_INSTRUCTION;
}

#endif
