// The open calls, and the stacks on which their return addresses lie. A program may move S to a new
// stack, or point it at pixels, so how S compares with a return address means something only while
// S is on the same stack.
#ifndef WV_PROFILE_CALL_STACK_H
#define WV_PROFILE_CALL_STACK_H

#include "profile/call_tree.h"

#include <wyvern/disassemble.h>

enum {
    WV_MAX_FRAMES = 0x8000, // as many return addresses as memory holds
    WV_MAX_STACKS = 32,
    WV_LARGEST_FRAME = 1024, // bytes; S that moves further at once has gone to another stack

    // S may come back to a stack a little below where it left: saved, and then pulled from.
    WV_SLACK_BELOW = 32,
};

typedef struct wv_frame {
    wv_link *link;
    wv_node *caller;
    uint64_t start; // on the clock that stands still in interrupts and waits
    uint16_t slot;  // where its return address is
    uint16_t site;  // the calling instruction, or the one that the interrupt held up
    bool is_interrupt;
    bool is_uncounted; // it began before the figures were cleared
} wv_frame;

typedef struct wv_stack {
    wv_frame *first; // the outermost frame on it, or where that will be
    uint16_t top;    // the highest that S is known to have been
    uint16_t left_at;
} wv_stack;

typedef struct wv_call_stack {
    wv_frame *innermost; // frames[0], which is no call, if none is open
    wv_frame *floor;     // `first` of the stack that S is on, which is the last of `stacks`
    wv_stack stacks[WV_MAX_STACKS];
    size_t stack_count;
    wv_stack spare; // the last one that was left with no call open, after having had some
    wv_frame frames[1 + WV_MAX_FRAMES];
} wv_call_stack;

// Leaves no call open, and S on a stack with this top.
void wv_stack_reset(wv_call_stack *calls, uint16_t top);

// S has been loaded. Returns the innermost frame that it leaves open; the caller pops the others.
wv_frame *wv_stack_load(wv_call_stack *calls, uint16_t old_s, uint16_t s);

// S has turned out to be on the stack of the innermost frame.
void wv_stack_rejoin(wv_call_stack *calls);

WV_INLINE bool wv_frame_is_gone(const wv_call_stack *calls, const wv_frame *frame, uint16_t s) {
    return (uint16_t)(s - frame->slot - 1) < 0x7FFF && frame >= calls->floor;
}

// Whether loading S would leave it on the same stack, and end no call.
WV_INLINE bool wv_stays_in_frame(const wv_call_stack *calls, uint16_t old_s, uint16_t s) {
    const wv_frame *frame = calls->innermost;
    uint16_t size = (uint16_t)(frame->slot - old_s);
    return frame >= calls->floor && size < WV_LARGEST_FRAME &&
           (uint16_t)(frame->slot - s) <= size + WV_SLACK_BELOW;
}

// Whether an address is just after the frame's call, or is where its interrupt struck.
WV_INLINE bool wv_frame_resumes_at(const wv_frame *frame, uint16_t address) {
    return (uint16_t)(address - frame->site) <= WV_LONGEST_INSTRUCTION;
}

#endif
