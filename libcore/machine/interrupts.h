// The CPU's interrupt lines. Nothing here is ticked: each line has the time from which it will be
// asserted, if the guest does nothing about it.
#ifndef WV_MACHINE_INTERRUPTS_H
#define WV_MACHINE_INTERRUPTS_H

#include "cpu/processor.h"
#include "machine/clock.h"

#include <wyvern/device.h>

typedef struct wv_line_times {
    uint64_t irq, firq;
} wv_line_times;

typedef struct wv_interrupts {
    wv_line_times current;

    // The CPU samples a cycle behind, so it may not have seen the last two changes yet.
    struct {
        uint64_t until;
        wv_line_times times;
    } former[2];

    uint64_t nmi_edge; // the next one that the CPU has not been told of
} wv_interrupts;

void wv_interrupts_init(wv_interrupts *interrupts);

// Works the lines out again from the PIAs and the devices.
void wv_interrupts_update(wv_machine *m);

// WV_LINE_ bits, for a sample taken at `ticks`.
WV_INLINE unsigned wv_interrupts_at(const wv_interrupts *interrupts, uint64_t ticks) {
    const wv_line_times *times = &interrupts->current;
    if (WV_UNLIKELY(ticks <= interrupts->former[0].until)) {
        times = &interrupts->former[ticks <= interrupts->former[1].until ? 1 : 0].times;
    }
    return (ticks >= times->irq ? WV_LINE_IRQ : 0U) | (ticks >= times->firq ? WV_LINE_FIRQ : 0U) |
           (ticks >= interrupts->nmi_edge ? WV_LINE_NMI : 0U);
}

// The same, for the CPU, which hears of each NMI edge once.
WV_INLINE unsigned wv_interrupts_sample(wv_interrupts *interrupts, uint64_t ticks) {
    unsigned lines = wv_interrupts_at(interrupts, ticks);
    if (WV_UNLIKELY((lines & WV_LINE_NMI) != 0)) {
        interrupts->nmi_edge = WV_NEVER;
    }
    return lines;
}

// When a line that `masks` lets through is next asserted, or `limit` if that is sooner.
WV_INLINE uint64_t wv_interrupts_first(const wv_interrupts *interrupts, unsigned masks,
                                       uint64_t limit) {
    uint64_t first = wv_earlier(interrupts->nmi_edge, limit);
    if ((masks & WV_CC_I) == 0) {
        first = wv_earlier(first, interrupts->current.irq);
    }
    if ((masks & WV_CC_F) == 0) {
        first = wv_earlier(first, interrupts->current.firq);
    }
    return first;
}

// No instruction boundary before this time can find such a line. Never later than `limit`.
WV_INLINE uint64_t wv_interrupts_quiet_until(const wv_interrupts *interrupts, unsigned masks,
                                             uint64_t limit) {
    uint64_t first = wv_interrupts_first(interrupts, masks, limit);
    return first < limit ? first + 1 : limit;
}

#endif
