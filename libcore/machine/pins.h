// What is on the PIAs' pins. It is inline, so that each side's accesses are compiled on their own.
#ifndef WV_MACHINE_PINS_H
#define WV_MACHINE_PINS_H

#include "machine/machine.h"

enum {
    KEY_ROWS = 7,
    COMPARATOR = 0x80,     // PIA0 A
    RAM_SIZE_PROBE = 0x40, // PIA0 B
    TAPE_INPUT = 0x01,     // PIA1 A
    ONE_BIT_SOUND = 0x02,  // PIA1 B, as are the rest
    RAM_TYPE = 0x04,       // on the Dragon 64, the ROM select
    VDG_MODE_LINES = 0xF8,
};

WV_INLINE bool c2_is_high(const wv_machine *m, wv_side side) {
    return m->clock.ticks >= m->pia[side].c2_low_until;
}

// Chooses both the joystick axis and the sound source.
WV_INLINE unsigned multiplexer_select(const wv_machine *m) {
    return (c2_is_high(m, WV_PIA0_A) ? 1U : 0U) | (c2_is_high(m, WV_PIA0_B) ? 2U : 0U);
}

WV_INLINE uint8_t dac_value(const wv_machine *m) {
    return wv_pia_pulled_up(&m->pia[WV_PIA1_A]) >> 2;
}

typedef struct low_lines {
    unsigned rows, columns;
} low_lines;

// In wiring.c.
low_lines wv_spread_through_keys(const wv_machine *m, low_lines low);

WV_INLINE low_lines scan_keyboard(const wv_machine *m) {
    low_lines low = {
        .rows = (uint8_t)~wv_pia_pulled_up(&m->pia[WV_PIA0_A]) |
                (m->inputs.joysticks[WV_JOYSTICK_RIGHT].fire ? 1U : 0U) |
                (m->inputs.joysticks[WV_JOYSTICK_LEFT].fire ? 2U : 0U),
        .columns = (uint8_t)~wv_pia_pulled_up(&m->pia[WV_PIA0_B]),
    };
    return WV_UNLIKELY(m->inputs.keys != 0) ? wv_spread_through_keys(m, low) : low;
}

WV_INLINE bool stick_is_above_dac(const wv_machine *m) {
    unsigned select = multiplexer_select(m);
    const wv_joystick *stick = &m->inputs.joysticks[select >> 1];

    // The stick rests half way between two DAC steps, so a search finds its own value.
    return ((select & 1) != 0 ? stick->y : stick->x) >= dac_value(m);
}

WV_INLINE bool ram_type_is_high(const wv_machine *m) {
    if (m->model == WV_COCO2) {
        return (wv_pia_driven_high(&m->pia[WV_PIA0_B]) & RAM_SIZE_PROBE) != 0;
    }
    return m->model == WV_DRAGON64;
}

WV_INLINE bool tape_is_high(const wv_machine *m, uint64_t *until) {
    const wv_device *tape = m->devices.tape;
    *until = WV_NEVER;
    return tape == NULL || tape->tape_input(tape->context, m->clock.ticks, until);
}

// The level that the outside puts on a side's pins.
WV_INLINE uint8_t sense_pins(const wv_machine *m, wv_side side) {
    switch (side) {
    case WV_PIA0_A:
        return (uint8_t) ~(scan_keyboard(m).rows | (stick_is_above_dac(m) ? 0U : COMPARATOR));
    case WV_PIA0_B:
        return (uint8_t)~scan_keyboard(m).columns;
    case WV_PIA1_B:
        return ram_type_is_high(m) ? RAM_TYPE : 0; // the printer is never busy
    default:
        return tape_is_high(m, &(uint64_t){0}) ? 0xFF : (uint8_t)~TAPE_INPUT;
    }
}

// As wv_wiring_drive.
WV_INLINE void drive_pins(wv_machine *m, wv_side side) {
    const wv_pia_side *pia = &m->pia[side];
    if (side == WV_PIA1_B) {
        uint8_t mode = wv_pia_driven_high(pia) & VDG_MODE_LINES;
        if (mode != m->video.mode) {
            wv_video_set_mode(m, mode);
        }
        if (m->memory.has_second_rom) {
            wv_memory_select_rom(m, (wv_pia_pulled_up(pia) & RAM_TYPE) == 0);
        }
    }
    if (side >= WV_PIA1_A) {
        wv_wiring_route_sound(m);
    }
}

#endif
