// All that the user can ask for. One table serves the shortcuts, the buttons and the help.
#ifndef WINDOW_ACTIONS_H
#define WINDOW_ACTIONS_H

#include "window/workbench.h"

// In the order of the help.
typedef enum action_id {
    DO_PAUSE,
    DO_STEP,
    DO_STEP_OVER,
    DO_STEP_OUT,
    DO_STEP_BACK,
    DO_STEP_LINE,
    DO_STEP_FIELD,
    DO_BACK_A_FIELD,
    DO_REWIND,
    DO_FAST_FORWARD,
    DO_BREAK,
    DO_WATCH,
    DO_WATCH_READS,
    DO_RUN_BACK,
    DO_BACK_TO_WRITE,
    DO_EDIT,
    DO_DISPLAY,
    DO_GO_TO,
    DO_NEXT_DEMO,
    DO_PREVIOUS_DEMO,
    DO_RESTART,
    DO_RESET,
    DO_QUIT,
    DO_SHOW_CYCLES,
    DO_SHOW_CODE,
    DO_SHOW_MEMORY,
    DO_SHOW_STOPS,
    DO_SHOW_VALUES,
    DO_SHOW_PAST,
    DO_BARS,
    DO_BEAM,
    DO_GRID,
    DO_PICTURE_ONLY,
    DO_FULLSCREEN,
    DO_HELP,
    DO_SCREENSHOT,
    DO_CLIP,
    DO_SAVE_STATE,
    DO_LOAD_STATE,
    DO_SAVE_INPUT,
    DO_KEYBOARD_MODE,
    DO_JOYSTICK_SOURCE,
    DO_JOYSTICK_PORT,
    DO_MUTE,
    ACTION_COUNT,
} action_id;

enum {
    WITH_CTRL = 1,
    WITH_SHIFT = 2,
};

typedef struct action {
    SDL_Keycode key;
    unsigned modifiers;
    const char *label; // on a button
    const char *summary;
} action;

extern const action actions[ACTION_COUNT];

// The title of the group that it starts in the help, or NULL.
const char *action_heading(action_id id);

// Whether holding its key does it again and again.
bool action_repeats(action_id id);

// ACTION_COUNT if the key is no shortcut.
action_id action_for_key(const SDL_Keysym *key);

typedef struct shortcut_name {
    char text[32];
} shortcut_name;
shortcut_name action_shortcut(action_id id);

// Whether what it switches is on.
bool action_is_on(const workbench *bench, action_id id);

void action_perform(workbench *bench, action_id id);

#endif
