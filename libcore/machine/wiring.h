// What the PIAs' pins are connected to: keyboard, joysticks, sync, the VDG's mode lines and sound.
#ifndef WV_MACHINE_WIRING_H
#define WV_MACHINE_WIRING_H

#include "machine/pia.h"

typedef struct wv_inputs {
    uint64_t keys; // a bit for each wv_key
    wv_joystick joysticks[2];
    bool cart_pulses;
    uint8_t acia_command, acia_control; // the Dragon 64's serial port, with nothing plugged in
} wv_inputs;

// The first time at which the level on a side's pins may change of its own accord.
uint64_t wv_wiring_steady_until(const wv_machine *m, wv_side side);

// Passes on a change in what a side drives.
void wv_wiring_drive(wv_machine *m, wv_side side);

// Passes on a change of the DAC, the one-bit output, or the C2 lines that select the source.
void wv_wiring_route_sound(wv_machine *m);

// Works out again what the cassette port has, and tells no device of it.
void wv_wiring_resume(wv_machine *m);

bool wv_wiring_one_bit_sound(const wv_machine *m);

// The time of the next such edge on CART, or WV_NEVER.
uint64_t wv_wiring_next_cart_edge(const wv_machine *m, bool rising);

#endif
