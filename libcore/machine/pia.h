// The two MC6821 PIAs, as four sides. wiring.h says what their pins are connected to.
#ifndef WV_MACHINE_PIA_H
#define WV_MACHINE_PIA_H

#include "support/compiler.h"

#include <wyvern/machine.h>

typedef enum wv_side {
    WV_PIA0_A,
    WV_PIA0_B,
    WV_PIA1_A,
    WV_PIA1_B,
    WV_PIA_SIDES,
} wv_side;

// Bits of a control register. Nothing drives C2 as an input, so its flag, bit 6, is never set.
enum {
    WV_PIA_C1_ENABLE = 0x01,
    WV_PIA_C1_RISING = 0x02,
    WV_PIA_SELECT_DATA = 0x04,
    WV_PIA_C2_MODE = 0x38,
    WV_PIA_C1_FLAG = 0x80,
};

// Values of WV_PIA_C2_MODE that can take C2 low.
enum { WV_PIA_C2_HANDSHAKE = 0x20, WV_PIA_C2_PULSE = 0x28, WV_PIA_C2_LOW = 0x30 };

typedef struct wv_pia_side {
    uint64_t flag_at;      // the C1 flag reads as set from this time on
    uint64_t c2_low_until; // WV_NEVER while it is held low
    uint8_t output, direction, control;
} wv_pia_side;

void wv_pia_reset(wv_machine *m);

// `is_control` is A0: the control register, or else the data or direction register.
uint8_t wv_pia_peek(const wv_machine *m, wv_side side, bool is_control);

typedef struct wv_pia_access {
    uint8_t (*read)(wv_machine *m);
    void (*write)(wv_machine *m, uint8_t value);
} wv_pia_access;

// By the bits of an address that choose a PIA and a register.
enum { WV_PIA_ADDRESS_LINES = 0x23 };
extern const wv_pia_access wv_pia_accesses[WV_PIA_ADDRESS_LINES + 1];

// As wv_bus_steady_until.
uint64_t wv_pia_steady_until(const wv_machine *m, wv_side side, bool is_control);

// The signal on C1, or the edge that counts, is no longer what it was.
void wv_pia_c1_changed(wv_machine *m, wv_side side);

// C1 has just risen or fallen, unforeseen. wv_pia_c1_changed must follow.
void wv_pia_c1_edge(wv_machine *m, wv_side side, bool rising);

WV_INLINE uint8_t wv_pia_read_control(const wv_pia_side *pia, uint64_t ticks) {
    return ticks >= pia->flag_at ? pia->control | WV_PIA_C1_FLAG : pia->control;
}

// What the side drives, with inputs as 1.
WV_INLINE uint8_t wv_pia_pulled_up(const wv_pia_side *pia) {
    return pia->output | (uint8_t)~pia->direction;
}

// The same, with inputs as 0.
WV_INLINE uint8_t wv_pia_driven_high(const wv_pia_side *pia) {
    return pia->output & pia->direction;
}

#endif
