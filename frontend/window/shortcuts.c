// The table of actions. Neither machine has function keys, Tab or Ctrl, so no guest can miss them.
#include "window/actions.h"

// clang-format off
const action actions[ACTION_COUNT] = {
    [DO_PAUSE]        = {SDLK_F5,  0, "Pause", "Pause, or run on"},
    [DO_STEP]         = {SDLK_F8,  0, "Step", "Step one instruction"},
    [DO_STEP_OVER]    = {SDLK_F10, 0, "Over", "Step over a call"},
    [DO_STEP_OUT]     = {SDLK_F10, WITH_SHIFT, "Out", "Run until this routine returns"},
    [DO_STEP_BACK]    = {SDLK_F8,  WITH_SHIFT, "Back", "Step back one instruction"},
    [DO_STEP_LINE]    = {SDLK_F7,  0, "Line", "Step to the next scan line"},
    [DO_STEP_FIELD]   = {SDLK_F6,  0, "Field", "Step to the next field"},
    [DO_BACK_A_FIELD] = {SDLK_F6,  WITH_SHIFT, NULL, "Step back a field"},
    [DO_REWIND]       = {SDLK_F4,  0, "Rewind", "Rewind while held"},
    [DO_FAST_FORWARD] = {SDLK_TAB, 0, "Fast", "Fast forward while held"},

    [DO_BREAK]       = {SDLK_F9, 0, "Break at…", "Add a breakpoint"},
    [DO_WATCH]       = {SDLK_w, WITH_CTRL, "Watch writes…", "Stop at writes to an address"},
    [DO_WATCH_READS] = {SDLK_w, WITH_CTRL | WITH_SHIFT, "Watch reads…", "Stop at reads of an address"},
    [DO_RUN_BACK]    = {SDLK_F9, WITH_SHIFT, NULL, "Run back to the last stop"},
    [DO_BACK_TO_WRITE] = {SDLK_b, WITH_CTRL, "Last write…", "Run back to a byte's last write"},
    [DO_EDIT]        = {SDLK_e, WITH_CTRL, "Edit…", "Set a register or memory"},
    [DO_DISPLAY]     = {SDLK_d, WITH_CTRL, "Add…", "Keep an expression on display"},
    [DO_GO_TO]       = {SDLK_g, WITH_CTRL, "Go to…", "Show a label or an address"},

    [DO_NEXT_DEMO]     = {SDLK_F2, 0, "Next demo", "Open the next demo"},
    [DO_PREVIOUS_DEMO] = {SDLK_F2, WITH_SHIFT, NULL, "Open the demo before"},
    [DO_RESTART]       = {SDLK_r, WITH_CTRL, "Restart", "Load and start the program again"},
    [DO_RESET]         = {SDLK_r, WITH_CTRL | WITH_SHIFT, NULL, "Press the reset button"},
    [DO_QUIT]          = {SDLK_q, WITH_CTRL, NULL, "Quit"},

    [DO_SHOW_CYCLES]  = {SDLK_1, WITH_CTRL, "Cycles", "Cycles per routine"},
    [DO_SHOW_CODE]    = {SDLK_2, WITH_CTRL, "Code", "Registers and annotated code"},
    [DO_SHOW_MEMORY]  = {SDLK_3, WITH_CTRL, "Memory", "Memory"},
    [DO_SHOW_STOPS]   = {SDLK_4, WITH_CTRL, "Stops", "Breakpoints and watchpoints"},
    [DO_SHOW_VALUES]  = {SDLK_8, WITH_CTRL, "Values", "Variables, stack and chips"},
    [DO_SHOW_PAST]    = {SDLK_9, WITH_CTRL, "Past", "The last instructions run"},
    [DO_BARS]         = {SDLK_5, WITH_CTRL, "Bars", "Raster bars beside the picture"},
    [DO_BEAM]         = {SDLK_6, WITH_CTRL, "Beam", "Mark the beam on the picture"},
    [DO_GRID]         = {SDLK_7, WITH_CTRL, "Grid", "Byte grid over the picture"},
    [DO_PICTURE_ONLY] = {SDLK_F3,  0, NULL, "Show the picture alone"},
    [DO_FULLSCREEN]   = {SDLK_F11, 0, NULL, "Full screen"},
    [DO_HELP]         = {SDLK_F1,  0, "Help", "List the keys"},

    [DO_SCREENSHOT] = {SDLK_F12, 0, "Screenshot", "Save a screenshot"},
    [DO_CLIP]       = {SDLK_F12, WITH_CTRL, NULL, "Start or stop a clip"},
    [DO_SAVE_STATE] = {SDLK_s, WITH_CTRL, "Save", "Save the machine's state"},
    [DO_LOAD_STATE] = {SDLK_l, WITH_CTRL, "Load", "Load the latest state"},
    [DO_SAVE_INPUT] = {SDLK_i, WITH_CTRL, NULL, "Save input so far, for --input"},

    [DO_KEYBOARD_MODE]   = {SDLK_k, WITH_CTRL, NULL, "Keys by symbol or by position"},
    [DO_JOYSTICK_SOURCE] = {SDLK_j, WITH_CTRL, NULL, "Joystick: keypad, arrows, mouse"},
    [DO_JOYSTICK_PORT]   = {SDLK_j, WITH_CTRL | WITH_SHIFT, NULL, "Joystick: right or left port"},
    [DO_MUTE]            = {SDLK_m, WITH_CTRL, NULL, "Mute"},
};
// clang-format on

const char *action_heading(action_id id) {
    static const char *const headings[ACTION_COUNT] = {
        [DO_PAUSE] = "Running",      [DO_BREAK] = "Debugging",
        [DO_NEXT_DEMO] = "Programs", [DO_SHOW_CYCLES] = "Views",
        [DO_SCREENSHOT] = "Files",   [DO_KEYBOARD_MODE] = "Input and sound",
    };
    return headings[id];
}

bool action_repeats(action_id id) {
    return id >= DO_STEP && id <= DO_BACK_A_FIELD;
}

action_id action_for_key(const SDL_Keysym *key) {
    if (key->mod & (KMOD_ALT | KMOD_GUI)) {
        return ACTION_COUNT; // the desktop's, or AltGr
    }
    // Some layouts need Shift for digits, so those go by position.
    bool is_digit = key->scancode >= SDL_SCANCODE_1 && key->scancode <= SDL_SCANCODE_9;
    SDL_Keycode code = is_digit ? SDLK_1 + (SDL_Keycode)(key->scancode - SDL_SCANCODE_1) : key->sym;
    unsigned modifiers =
        (key->mod & KMOD_CTRL ? WITH_CTRL : 0) | (key->mod & KMOD_SHIFT ? WITH_SHIFT : 0);
    // Shift may be down for the guest's sake, so it only counts where it picks another action.
    action_id found = ACTION_COUNT;
    for (action_id id = 0; id < ACTION_COUNT; id++) {
        if (actions[id].key == code && actions[id].modifiers == modifiers) {
            return id;
        }
        if (actions[id].key == code && (actions[id].modifiers | WITH_SHIFT) == modifiers) {
            found = id;
        }
    }
    return found;
}

shortcut_name action_shortcut(action_id id) {
    shortcut_name name;
    snprintf(name.text, sizeof name.text, "%s%s%s",
             actions[id].modifiers & WITH_CTRL ? "Ctrl+" : "",
             actions[id].modifiers & WITH_SHIFT ? "Shift+" : "", SDL_GetKeyName(actions[id].key));
    return name;
}
