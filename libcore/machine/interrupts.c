#include "machine/machine.h"

// The PIA takes a microsecond to pass an edge on.
enum { PIA_DELAY_TICKS = 14 };

void wv_interrupts_init(wv_interrupts *interrupts) {
    wv_line_times never = {WV_NEVER, WV_NEVER};
    *interrupts = (wv_interrupts){never, {{0, never}, {0, never}}, WV_NEVER};
}

static uint64_t side_request(const wv_pia_side *side) {
    bool requests = (side->control & WV_PIA_C1_ENABLE) != 0 && side->flag_at != WV_NEVER;
    return requests ? side->flag_at + PIA_DELAY_TICKS : WV_NEVER;
}

void wv_interrupts_update(wv_machine *m) {
    wv_interrupts *interrupts = &m->interrupts;
    wv_line_times old = interrupts->current;
    wv_line_times times = {
        wv_earlier(side_request(&m->pia[WV_PIA0_A]), side_request(&m->pia[WV_PIA0_B])),
        wv_earlier(side_request(&m->pia[WV_PIA1_A]), side_request(&m->pia[WV_PIA1_B])),
    };
    for (unsigned i = 0; i < m->devices.count; i++) {
        times.irq = wv_earlier(times.irq, m->devices.slots[i].requests[WV_IRQ]);
        times.firq = wv_earlier(times.firq, m->devices.slots[i].requests[WV_FIRQ]);
    }
    if (times.irq == old.irq && times.firq == old.firq) {
        return;
    }
    if (m->clock.ticks > interrupts->former[0].until) {
        interrupts->former[1] = interrupts->former[0];
        interrupts->former[0].until = m->clock.ticks;
        interrupts->former[0].times = old;
    }
    interrupts->current = times;
    if (times.irq < old.irq || times.firq < old.firq) {
        m->slice.deadline = 0;
    }
}
