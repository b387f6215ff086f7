// The user's keys and joysticks, as the guest gets them at the start of each field.
#ifndef WINDOW_HOST_CONTROLS_H
#define WINDOW_HOST_CONTROLS_H

#include "window/host/joysticks.h"
#include "window/host/keyboard.h"

// What the user leaves alone is left to an input script.
typedef struct controls {
    keyboard keys;
    joysticks sticks;
    key_set keys_to_set, keys_used;
    bool sticks_to_set[JOYSTICK_COUNT], sticks_used[JOYSTICK_COUNT];
} controls;

void controls_apply(controls *input, wv_machine *machine);

// After a rewind or a loaded state, lets go of what the user was holding back then.
void controls_take_over(controls *input, bool has_script);

#endif
