// The state of the whole window, and the ways in which it speaks to the user.
#ifndef WINDOW_WORKBENCH_H
#define WINDOW_WORKBENCH_H

#include "clips/clip.h"
#include "window/draw/ui.h"
#include "window/host/controls.h"
#include "window/host/display.h"
#include "window/host/pacer.h"
#include "window/host/speaker.h"
#include "window/host/watcher.h"
#include "window/run/guest.h"
#include "window/views/view_state.h"
#include "window/window.h"

typedef enum winding {
    WIND_NONE,
    WIND_BACK,
    WIND_FORWARD,
} winding;

typedef struct workbench {
    const window_settings *settings;
    const remote_control *remote; // or NULL
    display screen;
    ui ui;
    speaker sound;
    pacer clock;
    controls input;
    watcher files;

    guest *guest;
    build_record last_build; // of the same program, before it was reloaded
    bool owes_changes;       // since that build, and will say so when it knows them

    // The user's own program, kept as it was while a demo is on show.
    guest *parked;
    watcher parked_files;

    bool is_paused;
    wv_pause pause;  // why, for the remote
    bool owes_pause; // the remote has yet to hear of it
    winding winding; // while its key or button is held
    SDL_Scancode winding_key;
    bool is_muted;
    bool is_closing, has_failed;

    clip *clip;      // being recorded, or NULL
    char *clip_name; // without its extension, if the key started it

    uint64_t fields_run;
    uint64_t loading_fields; // which --frames does not count
    double speed;            // 1 is the real machine's; 0 until it has been measured

    view_state view;
    bool needs_redraw, needs_figures;
} workbench;

// A line in the status bar, for a few seconds.
PRINTF_LIKE(2, 3) void tell(workbench *bench, const char *format, ...);

// The same, and on standard error too: for what is worth finding again.
PRINTF_LIKE(2, 3) void announce(workbench *bench, const char *format, ...);

// Shows what has been reported since forget_reports: in the status bar, or over the picture until
// it is dismissed or put right.
void tell_failure(workbench *bench);
void show_problem(workbench *bench, const char *title);
void clear_problem(workbench *bench);

#endif
