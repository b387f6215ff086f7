// The window's command-line options.
#include "window/window.h"

#include <ctype.h>
#include <stdlib.h>

#define KEYBOARD_MODES   "symbol|position"
#define JOYSTICK_SOURCES "keypad|arrows|mouse"
#define JOYSTICK_PORTS   "right|left"

static const char *choose(int *field, const char *choices, const char *text) {
    *field = find_choice(choices, text);
    return *field < 0 ? choices : NULL;
}

static const char *keyboard_value(void *field, const char *text) {
    return choose(field, KEYBOARD_MODES, text);
}

static const char *joystick_value(void *field, const char *text) {
    return choose(field, JOYSTICK_SOURCES, text);
}

static const char *port_value(void *field, const char *text) {
    return choose(field, JOYSTICK_PORTS, text);
}

static const char *size_value(void *field, const char *text) {
    uint64_t width;
    uint64_t height;
    const char *rest = scan_number(text, WINDOW_MAX_SIZE, &width);
    if (rest == NULL || tolower((unsigned char)*rest) != 'x' ||
        !parse_number(rest + 1, WINDOW_MAX_SIZE, &height) || width < WINDOW_MIN_WIDTH ||
        height < WINDOW_MIN_HEIGHT) {
        return "a size from 640x480 to 16384x16384";
    }
    *(window_size *)field = (window_size){(int)width, (int)height};
    return NULL;
}

#define AT(field) offsetof(window_settings, field)

const option window_options[] = {
    {"idle", 0, "ROUTINE", "Count ROUTINE as waiting, as profile does; may be repeated",
     text_list_value, AT(profiling.idle)},
    {"by-calls", 0, NULL, "Find routines from calls and not from labels, as profile does",
     flag_value, AT(profiling.by_calls)},
    {"check", 0, NULL, "Pause at each new mistake that wyvern check would find", flag_value,
     AT(profiling.checks)},
    {"paused", 0, NULL, "Start paused, before the first instruction", flag_value, AT(paused)},
    {"record", 0, "FILE", "On closing, write the keys and joystick moves, for --input", text_value,
     AT(record)},
    {"no-reload", 0, NULL, "Do not reload when the program's files change", flag_value,
     AT(no_reload)},
    {"keyboard", 0, KEYBOARD_MODES,
     "Whether a key types its own symbol (the default) or the one in its place on the Dragon",
     keyboard_value, AT(keyboard)},
    {"joystick", 0, JOYSTICK_SOURCES,
     "What moves the joystick, beside a game controller; default keypad", joystick_value,
     AT(joystick)},
    {"joystick-port", 0, JOYSTICK_PORTS, "Where that joystick is plugged in; default right",
     port_value, AT(joystick_port)},
    {"size", 0, "WxH", "The window's size", size_value, AT(size)},
    {"fullscreen", 0, NULL, "Fill the screen", flag_value, AT(fullscreen)},
    {"picture-only", 0, NULL, "Show the picture without the panels", flag_value, AT(picture_only)},
    {"mute", 0, NULL, "Start with the sound off", flag_value, AT(mute)},
    {0},
};
