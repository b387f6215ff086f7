// The keys and joysticks, as one value.
#include "optimise/compare/parts.h"

#include <string.h>

enum { CONTROL_PORT = 0xFF00, PIA_SIZE = 4, PIA1 = 0xFF20 };

static wv_controls read_controls(const wv_machine *machine) {
    wv_controls controls = {0};
    for (wv_key key = WV_KEY_0; key < WV_KEY_COUNT; key++) {
        controls.buttons |= (uint64_t)wv_machine_key(machine, key) << key;
    }
    for (size_t port = 0; port < 2; port++) {
        wv_joystick stick = wv_machine_joystick(machine, (wv_joystick_port)port);
        controls.buttons |= (uint64_t)stick.fire << (WV_KEY_COUNT + port);
        controls.axes[2 * port] = stick.x;
        controls.axes[2 * port + 1] = stick.y;
    }
    return controls;
}

void wv_set_controls(wv_machine *machine, const wv_controls *controls) {
    for (wv_key key = WV_KEY_0; key < WV_KEY_COUNT; key++) {
        wv_machine_set_key(machine, key, controls->buttons >> key & 1);
    }
    for (size_t port = 0; port < 2; port++) {
        wv_joystick stick = {controls->axes[2 * port], controls->axes[2 * port + 1],
                             controls->buttons >> (WV_KEY_COUNT + port) & 1};
        wv_machine_set_joystick(machine, (wv_joystick_port)port, stick);
    }
}

void wv_list_control_changes(const wv_input *script, uint64_t fields, wv_machine *machine,
                             wv_buffer *changes) {
    const wv_controls first = read_controls(machine);
    wv_controls last = first;
    for (uint64_t field = wv_input_next_field(script, 0); field < fields;
         field = wv_input_next_field(script, field + 1)) {
        wv_input_apply(script, field, machine);
        wv_control_change change = {.field = field, .controls = read_controls(machine)};
        if (change.controls.buttons != last.buttons ||
            memcmp(change.controls.axes, last.axes, sizeof last.axes) != 0) {
            wv_buffer_append(changes, &change, sizeof change);
            last = change.controls;
        }
    }
    wv_set_controls(machine, &first);
}

void wv_trap_control_reads(wv_machine *machine, bool traps) {
    for (unsigned mirror = CONTROL_PORT; mirror < PIA1; mirror += PIA_SIZE) {
        wv_set_traps(machine, (uint16_t)mirror, traps ? WV_TRAP_READ : 0);
    }
}
