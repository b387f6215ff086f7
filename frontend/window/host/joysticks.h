// The guest's two joysticks, from keys, the mouse and game controllers.
#ifndef WINDOW_HOST_JOYSTICKS_H
#define WINDOW_HOST_JOYSTICKS_H

#include <SDL.h>
#include <wyvern/machine.h>

// What moves the first joystick, beside the first game controller.
typedef enum joystick_source {
    JOYSTICK_KEYPAD,
    JOYSTICK_ARROWS,
    JOYSTICK_MOUSE,
    JOYSTICK_SOURCE_COUNT,
} joystick_source;

enum { JOYSTICK_COUNT = 2 };

typedef struct joysticks {
    joystick_source source;
    wv_joystick_port first_port;
    SDL_GameController *controllers[JOYSTICK_COUNT];
    uint32_t held, tapped; // a bit for each of the keys that move it
    int tap_fields;        // for how long `tapped` still counts
    wv_joystick mouse;
    int click_fields; // for how long a click still counts
} joysticks;

void joysticks_open(joysticks *sticks, joystick_source source, wv_joystick_port first_port);

// Opens and closes controllers to match those plugged in. Returns the name of a new one, or NULL.
const char *joysticks_plug(joysticks *sticks);

// Returns whether the key belongs to the joystick, and so not to the guest's keyboard.
bool joysticks_key(joysticks *sticks, SDL_Scancode scancode, bool pressed);

// The picture's edges are the ends of the stick's travel.
void joysticks_point(joysticks *sticks, SDL_Point pointer, SDL_Rect picture);
void joysticks_click(joysticks *sticks, bool pressed);

// Both sticks for the next field, by wv_joystick_port.
void joysticks_next_field(joysticks *sticks, wv_joystick positions[JOYSTICK_COUNT]);

#endif
