// CPU cycles, priced in crystal ticks as the SAM prices them.
#ifndef WV_MACHINE_CLOCK_H
#define WV_MACHINE_CLOCK_H

#include "target/clock.h"

// Slow cycles end on a 16-tick grid and fast ones a tick before an 8-tick grid. Moving from one
// grid to the other gives the SAM's changeovers: 15 ticks for a first fast cycle, and 17 or 25 for
// the slow one that ends the run.
WV_INLINE uint64_t wv_ticks_after(uint64_t ticks, uint64_t cycles, bool fast) {
    return fast ? (ticks | 7) + cycles * 8 : ((ticks + 15) & ~(uint64_t)15) + cycles * 16;
}

// The fewest cycles that take `ticks` to `target` or past it.
WV_INLINE uint64_t wv_cycles_until(uint64_t ticks, uint64_t target, bool fast) {
    uint64_t first = wv_ticks_after(ticks, 1, fast);
    if (target <= first) {
        return target > ticks ? 1 : 0;
    }
    return 2 + ((target - first - 1) >> (fast ? 3 : 4));
}

// `cycles` is at least 1.
WV_INLINE void wv_clock_pass(wv_clock *clock, uint64_t cycles, bool fast) {
    uint64_t start = clock->ticks;
    clock->cycles += cycles;
    clock->ticks = wv_ticks_after(start, cycles, fast);
    clock->previous_ticks = cycles > 1 ? clock->ticks - (fast ? 8 : 16) : start;
}

#endif
