#include "window/host/controls.h"

void controls_apply(controls *input, wv_machine *machine) {
    key_set down = keyboard_next_field(&input->keys);
    for (int key = 0; key < WV_KEY_COUNT; key++) {
        if ((down | input->keys_to_set) >> key & 1) {
            wv_machine_set_key(machine, (wv_key)key, down >> key & 1);
        }
    }
    input->keys_to_set = down;
    input->keys_used |= down;

    wv_joystick sticks[JOYSTICK_COUNT];
    joysticks_next_field(&input->sticks, sticks);
    for (int port = 0; port < JOYSTICK_COUNT; port++) {
        wv_joystick stick = sticks[port];
        bool moved = stick.fire || stick.x != WV_JOYSTICK_CENTRE || stick.y != WV_JOYSTICK_CENTRE;
        if (moved || input->sticks_to_set[port]) {
            wv_machine_set_joystick(machine, (wv_joystick_port)port, stick);
        }
        input->sticks_to_set[port] = moved;
        input->sticks_used[port] |= moved;
    }
}

void controls_take_over(controls *input, bool has_script) {
    input->keys_to_set = has_script ? input->keys_used : ~(key_set)0;
    for (int port = 0; port < JOYSTICK_COUNT; port++) {
        input->sticks_to_set[port] = !has_script || input->sticks_used[port];
    }
}
