// The last instructions that ran, the newest at the bottom.
#include "window/views/views.h"

#include <wyvern/inspect.h>

enum { PLACE_COLUMNS = 18 };

static void update(workbench *bench) {
    past_state *past = &bench->view.past;
    if (!past->is_current) {
        past->count = (int)wv_debugger_last_steps(bench->guest->debugger, past->steps, PAST_STEPS);
        past->first_row = past->count;
        past->is_current = true;
    }
}

static void draw_step(workbench *bench, rect line, const wv_past_step *step) {
    ui *u = &bench->ui;
    if (ui_row(u, line)) {
        show_code(&bench->view, step->registers.pc);
    }
    ui_hint(u, line, "Before it: %s", wv_describe_registers(&step->registers).text);
    ui_right(u, cut_right(&line, 6 * u->column), MUTED, "%u", (unsigned)step->cycles);
    rect place = cut_left(&line, SDL_max(PLACE_COLUMNS * u->column, line.w * 2 / 5));
    ui_left(u, cut_left(&place, place.w - u->column), ACCENT, "%s",
            wv_name_location(bench->guest->session->symbols, step->location).text);
    ui_left(u, line, step->kind == WV_STEP_INSTRUCTION ? INK : NOTE, "%s",
            wv_describe_step(step).text);
}

void draw_past(workbench *bench, rect area) {
    ui *u = &bench->ui;
    past_state *past = &bench->view.past;
    draw_registers(bench, &area);
    rect footer = ui_cut_footer(u, &area);
    draw_action_button(bench, cut_left(&footer, action_button_width(bench, DO_STEP_BACK)),
                       DO_STEP_BACK);
    draw_action_button(bench, cut_left(&footer, action_button_width(bench, DO_BACK_TO_WRITE)),
                       DO_BACK_TO_WRITE);
    if (!bench->is_paused || bench->winding != WIND_NONE) {
        ui_paragraph(u, &area, MUTED, "Pause to see the last instructions that ran.");
        return;
    }
    update(bench);
    rect heading = cut_top(&area, u->row);
    ui_left(u, heading, MUTED, past->count > 0 ? "The newest is last" : "Nothing has run yet");
    ui_right(u, heading, MUTED, "cycles");
    int shown = ui_list(u, area, past->count, &past->first_row);
    for (int row = past->first_row; row < past->first_row + shown; row++) {
        draw_step(bench, cut_top(&area, u->row), &past->steps[past->count - 1 - row]);
    }
}
