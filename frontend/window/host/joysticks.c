#include "window/host/joysticks.h"

#include "window/memory.h"

enum {
    DEAD_ZONE = 6000, // of a controller's 32,767
    TAP_FIELDS = 3,
};

static const wv_joystick AT_REST = {WV_JOYSTICK_CENTRE, WV_JOYSTICK_CENTRE, false};

// A key with no direction is the fire button.
static const struct {
    joystick_source source;
    SDL_Scancode scancode;
    int x, y;
} stick_keys[] = {
    {JOYSTICK_KEYPAD, SDL_SCANCODE_KP_7, -1, -1}, {JOYSTICK_KEYPAD, SDL_SCANCODE_KP_8, 0, -1},
    {JOYSTICK_KEYPAD, SDL_SCANCODE_KP_9, 1, -1},  {JOYSTICK_KEYPAD, SDL_SCANCODE_KP_4, -1, 0},
    {JOYSTICK_KEYPAD, SDL_SCANCODE_KP_6, 1, 0},   {JOYSTICK_KEYPAD, SDL_SCANCODE_KP_1, -1, 1},
    {JOYSTICK_KEYPAD, SDL_SCANCODE_KP_2, 0, 1},   {JOYSTICK_KEYPAD, SDL_SCANCODE_KP_3, 1, 1},
    {JOYSTICK_KEYPAD, SDL_SCANCODE_KP_0, 0, 0},   {JOYSTICK_KEYPAD, SDL_SCANCODE_KP_5, 0, 0},
    {JOYSTICK_ARROWS, SDL_SCANCODE_UP, 0, -1},    {JOYSTICK_ARROWS, SDL_SCANCODE_DOWN, 0, 1},
    {JOYSTICK_ARROWS, SDL_SCANCODE_LEFT, -1, 0},  {JOYSTICK_ARROWS, SDL_SCANCODE_RIGHT, 1, 0},
    {JOYSTICK_ARROWS, SDL_SCANCODE_SPACE, 0, 0},
};

void joysticks_open(joysticks *sticks, joystick_source source, wv_joystick_port first_port) {
    *sticks = (joysticks){.source = source, .first_port = first_port, .mouse = AT_REST};
    // Left to itself, SDL polls a controller every millisecond. Once a field is enough.
    SDL_SetHint(SDL_HINT_AUTO_UPDATE_JOYSTICKS, "0");
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
}

const char *joysticks_plug(joysticks *sticks) {
    const char *name = NULL;
    for (int slot = 0; slot < JOYSTICK_COUNT; slot++) {
        SDL_GameController **controller = &sticks->controllers[slot];
        if (*controller != NULL && !SDL_GameControllerGetAttached(*controller)) {
            SDL_GameControllerClose(*controller);
            *controller = NULL;
        }
        for (int device = 0; *controller == NULL && device < SDL_NumJoysticks(); device++) {
            if (!SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(device))) {
                *controller = SDL_GameControllerOpen(device);
                name = *controller != NULL ? SDL_GameControllerName(*controller) : name;
            }
        }
    }
    return name;
}

bool joysticks_key(joysticks *sticks, SDL_Scancode scancode, bool pressed) {
    for (size_t i = 0; i < COUNT_OF(stick_keys); i++) {
        if (stick_keys[i].scancode != scancode) {
            continue;
        }
        sticks->held &= ~(1U << i);
        if (pressed && stick_keys[i].source == sticks->source) {
            sticks->held |= 1U << i;
            sticks->tapped |= 1U << i;
            sticks->tap_fields = TAP_FIELDS;
            return true;
        }
    }
    return false;
}

static uint8_t travel(int position, int length) {
    int scaled = position * (WV_JOYSTICK_MAX + 1) / SDL_max(length, 1);
    return (uint8_t)SDL_clamp(scaled, 0, WV_JOYSTICK_MAX);
}

void joysticks_point(joysticks *sticks, SDL_Point pointer, SDL_Rect picture) {
    sticks->mouse.x = travel(pointer.x - picture.x, picture.w);
    sticks->mouse.y = travel(pointer.y - picture.y, picture.h);
}

void joysticks_click(joysticks *sticks, bool pressed) {
    sticks->mouse.fire = pressed;
    sticks->click_fields = pressed ? TAP_FIELDS : sticks->click_fields;
}

// Pushes an axis to one end, or for a direction of 0 leaves it.
static void push(uint8_t *axis, int direction) {
    *axis = direction < 0 ? 0 : direction > 0 ? WV_JOYSTICK_MAX : *axis;
}

static void add_keys(wv_joystick *stick, uint32_t keys) {
    int x = 0;
    int y = 0;
    for (size_t i = 0; i < COUNT_OF(stick_keys); i++) {
        if (keys >> i & 1) {
            x += stick_keys[i].x;
            y += stick_keys[i].y;
            stick->fire |= stick_keys[i].x == 0 && stick_keys[i].y == 0;
        }
    }
    push(&stick->x, x);
    push(&stick->y, y);
}

static void add_axis(uint8_t *axis, int value) {
    if (SDL_abs(value) > DEAD_ZONE) {
        *axis = travel(value - INT16_MIN, UINT16_MAX + 1);
    }
}

static void add_controller(wv_joystick *stick, SDL_GameController *pad) {
    add_axis(&stick->x, SDL_GameControllerGetAxis(pad, SDL_CONTROLLER_AXIS_LEFTX));
    add_axis(&stick->y, SDL_GameControllerGetAxis(pad, SDL_CONTROLLER_AXIS_LEFTY));
    push(&stick->x, SDL_GameControllerGetButton(pad, SDL_CONTROLLER_BUTTON_DPAD_RIGHT) -
                        SDL_GameControllerGetButton(pad, SDL_CONTROLLER_BUTTON_DPAD_LEFT));
    push(&stick->y, SDL_GameControllerGetButton(pad, SDL_CONTROLLER_BUTTON_DPAD_DOWN) -
                        SDL_GameControllerGetButton(pad, SDL_CONTROLLER_BUTTON_DPAD_UP));
    for (int button = SDL_CONTROLLER_BUTTON_A; button <= SDL_CONTROLLER_BUTTON_Y; button++) {
        stick->fire |= SDL_GameControllerGetButton(pad, (SDL_GameControllerButton)button);
    }
}

void joysticks_next_field(joysticks *sticks, wv_joystick positions[JOYSTICK_COUNT]) {
    SDL_GameControllerUpdate();
    wv_joystick mouse = sticks->mouse;
    if (sticks->click_fields > 0) {
        sticks->click_fields--;
        mouse.fire = true;
    }
    for (int slot = 0; slot < JOYSTICK_COUNT; slot++) {
        wv_joystick *stick = &positions[(slot + (int)sticks->first_port) % JOYSTICK_COUNT];
        *stick = slot == 0 && sticks->source == JOYSTICK_MOUSE ? mouse : AT_REST;
        if (sticks->controllers[slot] != NULL) {
            add_controller(stick, sticks->controllers[slot]);
        }
    }
    add_keys(&positions[sticks->first_port], sticks->held | sticks->tapped);
    if (sticks->tap_fields > 0 && --sticks->tap_fields == 0) {
        sticks->tapped = 0;
    }
}
