#include "machine/pins.h"

static bool is_side_b(wv_side side) {
    return (side & 1) != 0;
}

WV_INLINE uint64_t next_c1_edge(const wv_machine *m, wv_side side) {
    bool rising = (m->pia[side].control & WV_PIA_C1_RISING) != 0;
    switch (side) {
    case WV_PIA0_A:
        return wv_next_hs_edge(m->timing, m->clock.ticks, rising);
    case WV_PIA0_B:
        return wv_next_fs_edge(m->timing, m->clock.ticks, rising);
    case WV_PIA1_B:
        return wv_wiring_next_cart_edge(m, rising);
    default:
        return WV_NEVER;
    }
}

void wv_pia_reset(wv_machine *m) {
    for (wv_side side = 0; side < WV_PIA_SIDES; side++) {
        m->pia[side] = (wv_pia_side){0};
        m->pia[side].flag_at = next_c1_edge(m, side);
    }
    wv_wiring_drive(m, WV_PIA1_B);
    wv_interrupts_update(m);
}

void wv_pia_c1_changed(wv_machine *m, wv_side side) {
    if (m->pia[side].flag_at > m->clock.ticks) {
        m->pia[side].flag_at = next_c1_edge(m, side);
    }
    wv_interrupts_update(m);
}

void wv_pia_c1_edge(wv_machine *m, wv_side side, bool rising) {
    wv_pia_side *pia = &m->pia[side];
    if (rising == ((pia->control & WV_PIA_C1_RISING) != 0)) {
        pia->flag_at = wv_earlier(pia->flag_at, m->clock.ticks);
    }
}

// Reading side A's data, or writing side B's, takes C2 low in the two strobe modes.
WV_INLINE void strobe(wv_machine *m, wv_side side) {
    wv_pia_side *pia = &m->pia[side];
    unsigned mode = pia->control & WV_PIA_C2_MODE;
    if (mode == WV_PIA_C2_HANDSHAKE) {
        pia->c2_low_until = next_c1_edge(m, side);
    } else if (mode == WV_PIA_C2_PULSE) {
        pia->c2_low_until = m->clock.ticks + WV_TICKS_PER_CYCLE + 1;
    }
}

// Side A reads its pins, even where it drives them; side B reads its outputs back as written.
WV_INLINE uint8_t read_pins(const wv_machine *m, wv_side side) {
    const wv_pia_side *pia = &m->pia[side];
    uint8_t outside = sense_pins(m, side);
    if (is_side_b(side)) {
        return wv_pia_driven_high(pia) | (outside & (uint8_t)~pia->direction);
    }
    return wv_pia_pulled_up(pia) & outside;
}

uint8_t wv_pia_peek(const wv_machine *m, wv_side side, bool is_control) {
    const wv_pia_side *pia = &m->pia[side];
    if (is_control) {
        return wv_pia_read_control(pia, m->clock.ticks);
    }
    return (pia->control & WV_PIA_SELECT_DATA) != 0 ? read_pins(m, side) : pia->direction;
}

WV_INLINE uint8_t read_data(wv_machine *m, wv_side side) {
    wv_pia_side *pia = &m->pia[side];
    if ((pia->control & WV_PIA_SELECT_DATA) == 0) {
        return pia->direction;
    }
    if (pia->flag_at <= m->clock.ticks) {
        pia->flag_at = next_c1_edge(m, side);
        if ((pia->control & WV_PIA_C1_ENABLE) != 0) {
            wv_interrupts_update(m);
        }
    }
    uint8_t value = read_pins(m, side);
    if (!is_side_b(side)) {
        strobe(m, side);
    }
    return value;
}

WV_INLINE void write_data(wv_machine *m, wv_side side, uint8_t value) {
    wv_pia_side *pia = &m->pia[side];
    if ((pia->control & WV_PIA_SELECT_DATA) == 0) {
        pia->direction = value;
    } else {
        pia->output = value;
        if (is_side_b(side)) {
            strobe(m, side);
        }
    }
    drive_pins(m, side);
}

static void write_control(wv_machine *m, wv_side side, uint8_t value) {
    wv_pia_side *pia = &m->pia[side];
    unsigned changed = pia->control ^ value;
    pia->control = value & 0x3F;
    if ((changed & (WV_PIA_C1_ENABLE | WV_PIA_C1_RISING)) != 0) {
        wv_pia_c1_changed(m, side);
    }
    if ((changed & WV_PIA_C2_MODE) != 0) {
        pia->c2_low_until = (value & WV_PIA_C2_MODE) == WV_PIA_C2_LOW ? WV_NEVER : 0;
        wv_wiring_route_sound(m);
    }
}

// Each register gets its own copy, with the others' cases left out.
#define ACCESSES(name, side)                                                                       \
    static uint8_t read_##name##_data(wv_machine *m) {                                             \
        return read_data(m, side);                                                                 \
    }                                                                                              \
    static uint8_t read_##name##_control(wv_machine *m) {                                          \
        return wv_pia_read_control(&m->pia[side], m->clock.ticks);                                 \
    }                                                                                              \
    static void write_##name##_data(wv_machine *m, uint8_t value) {                                \
        write_data(m, side, value);                                                                \
    }                                                                                              \
    static void write_##name##_control(wv_machine *m, uint8_t value) {                             \
        write_control(m, side, value);                                                             \
    }

ACCESSES(0a, WV_PIA0_A)
ACCESSES(0b, WV_PIA0_B)
ACCESSES(1a, WV_PIA1_A)
ACCESSES(1b, WV_PIA1_B)

const wv_pia_access wv_pia_accesses[WV_PIA_ADDRESS_LINES + 1] = {
    [0x00] = {read_0a_data, write_0a_data}, [0x01] = {read_0a_control, write_0a_control},
    [0x02] = {read_0b_data, write_0b_data}, [0x03] = {read_0b_control, write_0b_control},
    [0x20] = {read_1a_data, write_1a_data}, [0x21] = {read_1a_control, write_1a_control},
    [0x22] = {read_1b_data, write_1b_data}, [0x23] = {read_1b_control, write_1b_control},
};

uint64_t wv_pia_steady_until(const wv_machine *m, wv_side side, bool is_control) {
    const wv_pia_side *pia = &m->pia[side];
    unsigned c2_mode = pia->control & WV_PIA_C2_MODE;
    if (is_control) {
        return pia->flag_at > m->clock.ticks ? pia->flag_at : WV_NEVER;
    }
    if (c2_mode == WV_PIA_C2_HANDSHAKE || c2_mode == WV_PIA_C2_PULSE) {
        return 0;
    }
    uint64_t until = wv_wiring_steady_until(m, side);
    return (pia->control & WV_PIA_C1_ENABLE) != 0 ? wv_earlier(until, pia->flag_at) : until;
}
