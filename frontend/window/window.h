// The workbench: the picture, the live profile and the debugger, in an SDL2 window.
//
//     host/    the display, the speaker, the clock, input devices and watched files
//     run/     the machine as the window runs it: with its debugger and its figures
//     draw/    pixels, text and widgets
//     views/   what each part of the window shows
#ifndef WINDOW_WINDOW_H
#define WINDOW_WINDOW_H

#include "modules/modules.h"
#include "session/debugging.h"

typedef struct profiling_choices {
    text_list idle;
    bool by_calls, checks;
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
    profiling_choices profiling;
    const char *record;
    window_size size;
    int keyboard;      // a keyboard_mode
    int joystick;      // a joystick_source
    int joystick_port; // a wv_joystick_port
    bool paused, fullscreen, picture_only, mute, no_reload;
} window_settings;

extern const option window_options[];

typedef enum remote_order {
    REMOTE_NOTHING,
    REMOTE_RUN,   // towards the goal that the remote has given the debugger
    REMOTE_PAUSE, // the remote may have moved or changed the machine, too
    REMOTE_CLOSE,
} remote_order;

// Someone beside the user who drives the debugger: an editor.
typedef struct remote_control {
    void *context;
    void (*opened)(void *context, session *program); // at the start, and after each restart
    remote_order (*serve)(void *context);            // called often; it must not wait
    void (*resumed)(void *context);                  // by the user
    void (*paused)(void *context, wv_pause pause);   // by the user or the program
    void (*log)(void *context, const char *message);
} remote_control;

// Opens the session, runs it until the window closes, finishes it, and returns the exit status.
// `remote` may be NULL.
int run_in_window(const session_options *options, const stop_options *stops,
                  const window_settings *settings, const remote_control *remote);

#ifndef MODULE_WINDOW
#define run_in_window FROM_MODULE(window, run_in_window)
#endif

#endif
