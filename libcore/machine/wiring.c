#include "machine/pins.h"

#include <limits.h>

// What the multiplexer selects, and how loud the tape is on the DAC's scale.
enum { SOURCE_DAC = 0, SOURCE_TAPE = 1, TAPE_LEVEL = 32 };

// The columns whose keys are down on the row wired to pin `row`.
static unsigned keys_on_row(const wv_machine *m, unsigned row) {
    unsigned dragon_row = m->model == WV_COCO2 && row < 6 ? (row + 2) % 6 : row;
    return (uint8_t)(m->inputs.keys >> dragon_row * 8);
}

// A key joins its row to its column. The matrix has no diodes, so a low level spreads through any
// chain of keys, and three corners of a rectangle press the fourth.
low_lines wv_spread_through_keys(const wv_machine *m, low_lines low) {
    for (unsigned columns_before = UINT_MAX; low.columns != columns_before;) {
        columns_before = low.columns;
        for (unsigned row = 0; row < KEY_ROWS; row++) {
            unsigned keys = keys_on_row(m, row);
            if ((low.rows >> row & 1) != 0 || (keys & low.columns) != 0) {
                low.rows |= 1U << row;
                low.columns |= keys;
            }
        }
    }
    return low;
}

uint64_t wv_wiring_steady_until(const wv_machine *m, wv_side side) {
    uint64_t until = WV_NEVER;
    if (side == WV_PIA1_A) {
        tape_is_high(m, &until);
    }
    for (wv_side select = WV_PIA0_A; side == WV_PIA0_A && select <= WV_PIA0_B; select++) {
        until = c2_is_high(m, select) ? until : wv_earlier(until, m->pia[select].c2_low_until);
    }
    return until;
}

static bool motor_is_on(const wv_machine *m) {
    return (m->pia[WV_PIA1_A].control & WV_PIA_C2_MODE) == WV_PIA_C2_MODE;
}

// Whether the tape is high at the speaker. A timer brings the next change.
static WV_NOINLINE bool listen_to_tape(wv_machine *m) {
    uint64_t until = WV_NEVER;
    bool is_heard =
        m->devices.tape != NULL && c2_is_high(m, WV_PIA1_B) && multiplexer_select(m) == SOURCE_TAPE;
    bool is_high = is_heard && tape_is_high(m, &until);
    until = until > m->clock.ticks ? until : m->clock.ticks + 1;
    if (until != m->devices.tape_changes) {
        m->devices.tape_changes = until;
        wv_devices_review(m);
    }
    return is_high;
}

void wv_wiring_resume(wv_machine *m) {
    m->devices.motor = motor_is_on(m);
    m->devices.dac = dac_value(m);
    listen_to_tape(m);
}

void wv_wiring_route_sound(wv_machine *m) {
    if (WV_UNLIKELY(m->devices.has_tape_output)) {
        wv_devices_tape_output(m, motor_is_on(m), dac_value(m));
    }
    uint8_t other_level = m->devices.tape != NULL && listen_to_tape(m) ? TAPE_LEVEL : 0;

    // While sound is off, a capacitor holds the last level, so reading a joystick makes no noise.
    if (c2_is_high(m, WV_PIA1_B)) {
        m->sound.source_level = multiplexer_select(m) == SOURCE_DAC ? dac_value(m) : other_level;
    }
    if (m->sound.rate != 0) {
        wv_sound_update(m);
    }
}

void wv_wiring_drive(wv_machine *m, wv_side side) {
    drive_pins(m, side);
}

bool wv_wiring_one_bit_sound(const wv_machine *m) {
    return (wv_pia_driven_high(&m->pia[WV_PIA1_B]) & ONE_BIT_SOUND) != 0;
}

uint64_t wv_wiring_next_cart_edge(const wv_machine *m, bool rising) {
    // A cartridge that starts itself ties CART to the Q clock, which has edges in every cycle.
    if (m->inputs.cart_pulses) {
        return m->clock.ticks + 1;
    }

    // A device gives notice only of a rise.
    uint64_t rise = wv_devices_cart_high_from(&m->devices);
    return rising && rise > m->clock.ticks ? rise : WV_NEVER;
}

static uint64_t key_bit(wv_key key) {
    bool exists = (unsigned)key <= WV_KEY_BREAK || key == WV_KEY_SHIFT;
    return exists ? (uint64_t)1 << key : 0;
}

void wv_machine_set_key(wv_machine *m, wv_key key, bool pressed) {
    m->inputs.keys = pressed ? m->inputs.keys | key_bit(key) : m->inputs.keys & ~key_bit(key);
}

bool wv_machine_key(const wv_machine *m, wv_key key) {
    return (m->inputs.keys & key_bit(key)) != 0;
}

void wv_machine_set_joystick(wv_machine *m, wv_joystick_port port, wv_joystick stick) {
    stick.x = (uint8_t)wv_earlier(stick.x, WV_JOYSTICK_MAX);
    stick.y = (uint8_t)wv_earlier(stick.y, WV_JOYSTICK_MAX);
    m->inputs.joysticks[port & 1] = stick;
}

wv_joystick wv_machine_joystick(const wv_machine *m, wv_joystick_port port) {
    return m->inputs.joysticks[port & 1];
}
