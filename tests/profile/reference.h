// The profile's rules, applied in the plainest way: each step is charged to every routine that is
// open. It is told where routines start, and takes each 4K of memory for a stack of its own.
#ifndef TESTS_PROFILE_REFERENCE_H
#define TESTS_PROFILE_REFERENCE_H

#include <wyvern/debug.h>
#include <wyvern/profile_report.h>

typedef struct reference_row {
    uint64_t calls, jumps, self, self_ticks, inclusive, ended, ended_cycles, min, max;
    uint64_t charged_at; // the last step that its inclusive cycles hold
    bool was_jumped_to;
} reference_row;

typedef struct reference_frame {
    wv_routine_id called, running;
    uint16_t return_slot;
    bool is_interrupt;
    uint64_t cycles;
    wv_routine_id entered; // by a jump, or WV_NO_ROUTINE
    uint64_t entered_at;   // `cycles` then
    bool is_counted;
} reference_frame;

typedef struct reference {
    wv_routine_id routine_at[0x10000];
    reference_row rows[WV_NO_ROUTINE];
    uint64_t runs[0x10000], cycles[0x10000], taken[0x10000];
    reference_frame frames[256]; // the first is of no call
    size_t depth;
    uint64_t steps;
} reference;

// PC is at a routine that has just been called. `routine_at` has been filled in.
void reference_begin(reference *self, const wv_machine *machine);

// For a wv_observer.
void reference_step(void *context, wv_machine *machine, const wv_step *step);

// Takes account of the calls that are still open.
void reference_end(reference *self);

#endif
