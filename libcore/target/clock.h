// A target's time.
#ifndef WV_TARGET_CLOCK_H
#define WV_TARGET_CLOCK_H

#include "support/compiler.h"

#include <wyvern/status.h>

typedef struct wv_clock {
    uint64_t cycles;
    uint64_t ticks;          // at the end of the last cycle
    uint64_t previous_ticks; // at the end of the one before, when the CPU sampled its interrupts
} wv_clock;

WV_INLINE uint64_t wv_earlier(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

#endif
