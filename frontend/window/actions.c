#include "window/actions.h"

#include "window/loading.h"
#include "window/saving.h"
#include "window/transport.h"
#include "window/views/views.h"

bool action_is_on(const workbench *bench, action_id id) {
    const view_state *view = &bench->view;
    switch (id) {
    case DO_PAUSE:
        return bench->is_paused;
    case DO_REWIND:
        return bench->winding == WIND_BACK;
    case DO_FAST_FORWARD:
        return bench->winding == WIND_FORWARD;
    case DO_SHOW_CYCLES:
    case DO_SHOW_CODE:
    case DO_SHOW_MEMORY:
    case DO_SHOW_STOPS:
    case DO_SHOW_VALUES:
    case DO_SHOW_PAST:
        return view->panel == (panel_kind)(id - DO_SHOW_CYCLES);
    case DO_BARS:
        return view->shows_bars;
    case DO_BEAM:
        return view->shows_beam;
    case DO_GRID:
        return view->shows_grid;
    default:
        return false;
    }
}

static void back_a_field(workbench *bench) {
    transport_pause(bench);
    uint64_t field = guest_field(bench->guest);
    transport_rewind_to(bench, guest_is_mid_field(bench->guest) || field == 0 ? field : field - 1);
}

static void press_reset(workbench *bench) {
    guest_reset(bench->guest);
    clear_problem(bench);
    transport_moved(bench);
    transport_go_on(bench);
    announce(bench, "Reset the machine");
}

static void change_keyboard_mode(workbench *bench) {
    keyboard *keys = &bench->input.keys;
    keys->mode = keys->mode == KEYBOARD_BY_SYMBOL ? KEYBOARD_BY_POSITION : KEYBOARD_BY_SYMBOL;
    tell(bench, "Keyboard by %s",
         keys->mode == KEYBOARD_BY_SYMBOL
             ? "symbol: a key types what is printed on it"
             : "position: a key is the one in its place on the machine");
}

static void change_joystick(workbench *bench, bool swaps_ports) {
    static const char *const sources[JOYSTICK_SOURCE_COUNT] = {"the keypad, with 0 to fire",
                                                               "the arrow keys, with Space to fire",
                                                               "the mouse over the picture"};
    joysticks *sticks = &bench->input.sticks;
    if (swaps_ports) {
        sticks->first_port =
            sticks->first_port == WV_JOYSTICK_LEFT ? WV_JOYSTICK_RIGHT : WV_JOYSTICK_LEFT;
    } else {
        sticks->source = (sticks->source + 1) % JOYSTICK_SOURCE_COUNT;
    }
    tell(bench, "The %s joystick is %s", sticks->first_port == WV_JOYSTICK_LEFT ? "left" : "right",
         sources[sticks->source]);
}

static void toggle(bool *setting) {
    *setting = !*setting;
}

static void toggle_picture_only(workbench *bench) {
    toggle(&bench->view.is_picture_only);
    if (bench->view.is_picture_only) {
        tell(bench, "%s brings the panels back", action_shortcut(DO_PICTURE_ONLY).text);
    } else {
        bench->view.notice.text[0] = '\0';
    }
}

static void toggle_mute(workbench *bench) {
    toggle(&bench->is_muted);
    tell(bench, "%s",
         bench->sound.is_missing ? "There is no sound device"
         : bench->is_muted       ? "Sound off"
                                 : "Sound on");
}

void action_perform(workbench *bench, action_id id) {
    view_state *view = &bench->view;
    bench->needs_redraw = true;
    // clang-format off
    switch (id) {
    case DO_PAUSE:           transport_toggle_pause(bench); break;
    case DO_STEP:            transport_step(bench, WV_GOAL_INTO); break;
    case DO_STEP_OVER:       transport_step(bench, WV_GOAL_OVER); break;
    case DO_STEP_OUT:        transport_step(bench, WV_GOAL_OUT); break;
    case DO_STEP_BACK:       transport_step_back(bench); break;
    case DO_STEP_LINE:       transport_step(bench, WV_GOAL_SCAN_LINE); break;
    case DO_STEP_FIELD:      transport_step_field(bench); break;
    case DO_BACK_A_FIELD:    back_a_field(bench); break;
    case DO_REWIND:          transport_wind(bench, WIND_BACK); break;
    case DO_FAST_FORWARD:    transport_wind(bench, WIND_FORWARD); break;
    case DO_BREAK:           open_prompt(bench, PROMPT_BREAK); break;
    case DO_WATCH:           open_prompt(bench, PROMPT_WATCH_WRITES); break;
    case DO_WATCH_READS:     open_prompt(bench, PROMPT_WATCH_READS); break;
    case DO_RUN_BACK:        transport_run_back(bench); break;
    case DO_BACK_TO_WRITE:   open_prompt(bench, PROMPT_BACK_TO_WRITE); break;
    case DO_EDIT:            open_prompt(bench, PROMPT_EDIT); break;
    case DO_DISPLAY:         open_prompt(bench, PROMPT_DISPLAY); break;
    case DO_GO_TO:           open_prompt(bench, PROMPT_GO_TO); break;
    case DO_NEXT_DEMO:       load_demo(bench, 1); break;
    case DO_PREVIOUS_DEMO:   load_demo(bench, -1); break;
    case DO_RESTART:         load_again(bench); break;
    case DO_RESET:           press_reset(bench); break;
    case DO_QUIT:            bench->is_closing = true; break;
    case DO_SHOW_CYCLES:
    case DO_SHOW_CODE:
    case DO_SHOW_MEMORY:
    case DO_SHOW_STOPS:
    case DO_SHOW_VALUES:
    case DO_SHOW_PAST:       show_panel(view, (panel_kind)(id - DO_SHOW_CYCLES)); break;
    case DO_BARS:            toggle(&view->shows_bars); break;
    case DO_BEAM:            toggle(&view->shows_beam); break;
    case DO_GRID:            toggle(&view->shows_grid); break;
    case DO_PICTURE_ONLY:    toggle_picture_only(bench); break;
    case DO_FULLSCREEN:      display_toggle_fullscreen(&bench->screen); break;
    case DO_HELP:            toggle(&view->shows_help); break;
    case DO_SCREENSHOT:      save_screenshot(bench); break;
    case DO_CLIP:            toggle_clip(bench); break;
    case DO_SAVE_STATE:      save_state(bench); break;
    case DO_LOAD_STATE:      load_latest_state(bench); break;
    case DO_SAVE_INPUT:      save_recording(bench); break;
    case DO_KEYBOARD_MODE:   change_keyboard_mode(bench); break;
    case DO_JOYSTICK_SOURCE: change_joystick(bench, false); break;
    case DO_JOYSTICK_PORT:   change_joystick(bench, true); break;
    case DO_MUTE:            toggle_mute(bench); break;
    case ACTION_COUNT:       break;
    }
    // clang-format on
}
