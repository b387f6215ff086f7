// The workbench: the picture, the live profile and the debugger, in an SDL2 window.
//
//     host/    the display, the speaker, the clock, input devices and watched files
//     run/     the machine as the window runs it: stops, history and figures
//     draw/    pixels, text and widgets
//     views/   what each part of the window shows
#ifndef WINDOW_WINDOW_H
#define WINDOW_WINDOW_H

#include "modules/modules.h"
#include "session/session.h"

typedef struct profiling_choices {
    text_list idle;
    bool by_calls;
} profiling_choices;

enum {
    WINDOW_MIN_WIDTH = 640,
    WINDOW_MIN_HEIGHT = 480,
    WINDOW_MAX_SIZE = 16384,
};

typedef struct window_size {
    int width, height;
} window_size;

// Zero is the default for each.
typedef struct window_settings {
    text_list breakpoints, write_watches, read_watches;
    profiling_choices profiling;
    const char *record;
    window_size size;
    int keyboard;      // a keyboard_mode
    int joystick;      // a joystick_source
    int joystick_port; // a wv_joystick_port
    bool paused, fullscreen, picture_only, mute, no_reload;
} window_settings;

extern const option window_options[];

// Opens the session, runs it until the window closes, finishes it, and returns the exit status.
int run_in_window(const session_options *options, const window_settings *settings);

#ifndef MODULE_WINDOW
#define run_in_window FROM_MODULE(window, run_in_window)
#endif

#endif
