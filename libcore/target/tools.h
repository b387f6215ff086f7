// What the library's own tools may use of a target, beyond <wyvern/target.h>.
#ifndef WV_TARGET_TOOLS_H
#define WV_TARGET_TOOLS_H

#include "target/meter.h"

#include <wyvern/target.h>

// Sets or, with NULL, removes the target's one meter. False if it has another already. It is safe
// between runs only.
bool wv_target_set_meter(wv_target *target, wv_meter *meter);

// Between runs: makes the CPU wait before the instruction at PC, as if after a SYNC, or ends that
// wait. Time passes and interrupts are served, and no memory is needed for a loop.
void wv_target_doze(wv_target *target, bool dozes);

#endif
