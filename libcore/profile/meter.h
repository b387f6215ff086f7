// The profiler's hook in the CPU loop.
#ifndef WV_PROFILE_METER_H
#define WV_PROFILE_METER_H

#include "support/compiler.h"

#include <wyvern/debug.h>

typedef struct wv_meter wv_meter;

// Sets or, with NULL, removes the machine's one meter. It is safe between runs only.
void wv_machine_set_meter(wv_machine *machine, wv_meter *meter);

// Called after every step while a meter is set, inlined into each opcode's code. `kind`, and for
// nearly all opcodes `flow` and `opcode`, are constants there, and unused fields cost nothing.
// `opcode` has its prefix in the high byte, and is 0 for a step that is no instruction. The
// machine's own registers and clocks are stale here; wv_peek and wv_request_stop work.
WV_INLINE void wv_meter_step(wv_meter *meter, wv_step step, unsigned opcode) {
    (void)meter;
    (void)step;
    (void)opcode;
}

#endif
