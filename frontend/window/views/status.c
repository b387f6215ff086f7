// Where the machine is and what has just happened: the status bar, problems and the title.
#include "cli/files.h"
#include "window/views/views.h"

#include <inttypes.h>
#include <string.h>

#define HIDE "Hide"

static const double SLOW = 0.9; // of the real machine's speed

static const char *const WINDINGS[] = {[WIND_BACK] = "rewinding", [WIND_FORWARD] = "fast forward"};

static void describe_motion(const workbench *bench, char *text, size_t size) {
    const wv_model_info *model = bench->guest->model;
    wv_beam beam = wv_machine_beam(bench->guest->machine);
    if (bench->winding != WIND_NONE) {
        snprintf(text, size, "%s", WINDINGS[bench->winding]);
    } else if (bench->is_paused) {
        snprintf(text, size, "line %u, cycle %u", beam.line, beam.tick / WV_TICKS_PER_CYCLE);
    } else if (bench->speed > 0 && bench->speed < SLOW) {
        snprintf(text, size, "%.0f%% of real speed", bench->speed * 100);
    } else {
        snprintf(text, size, "%.0f Hz%s", (double)model->ticks_per_second / model->ticks_per_field,
                 bench->is_muted ? ", muted" : "");
    }
}

void draw_status(workbench *bench, rect area) {
    ui *u = &bench->ui;
    const notice_state *notice = &bench->view.notice;
    area = inset(area, u->gap, 0);
    const char *message = u->hint[0] != '\0' ? u->hint : notice->text;
    colour ink = u->hint[0] != '\0' ? MUTED : notice->is_failure ? BAD : NOTE;
    char motion[64];
    describe_motion(bench, motion, sizeof motion);
    char clock[128];
    int length = snprintf(clock, sizeof clock, "%s · field %" PRIu64 " · %s",
                          bench->guest->model->name, guest_field(bench->guest), motion);
    if ((utf8_length(message) + length) * u->column <= area.w) {
        ui_right(u, cut_right(&area, length * u->column), MUTED, "%s", clock);
    }
    if (message[0] == '\0') {
        ui_next(u, &area, INK, "%s", path_name(bench->guest->session->name));
        ui_left(u, area, FAINT, "  F1 lists the keys");
    } else {
        ui_left(u, area, ink, "%s", message);
    }
}

void draw_floating_notice(workbench *bench, rect area) {
    ui *u = &bench->ui;
    const notice_state *notice = &bench->view.notice;
    const char *text = notice->text[0] == '\0' && bench->is_paused ? "Paused" : notice->text;
    if (text[0] != '\0') {
        area = inset(area, u->gap, u->gap);
        rect line = cut_top(&area, u->row + u->gap);
        line = cut_left(&line, utf8_length(text) * u->column + 2 * u->gap);
        ui_card(u, line, SEE_THROUGH(CARD, 24));
        ui_left(u, inset(line, u->gap, 0), notice->is_failure ? BAD : INK, "%s", text);
    }
}

static int title_height(const workbench *bench, rect box) {
    const ui *u = &bench->ui;
    return ui_paragraph_height(u, box.w - 2 * u->gap - ui_button_width(u, HIDE),
                               bench->view.problem.title);
}

int problem_height(const workbench *bench, rect area) {
    const ui *u = &bench->ui;
    const char *text = bench->view.problem.text;
    if (text == NULL) {
        return 0;
    }
    int height =
        title_height(bench, area) + ui_paragraph_height(u, area.w - 2 * u->gap, text) + 3 * u->gap;
    return SDL_min(height, area.h * 2 / 3);
}

void draw_problem(workbench *bench, rect box) {
    ui *u = &bench->ui;
    const problem_state *problem = &bench->view.problem;
    if (problem->text == NULL) {
        return;
    }
    int heading = title_height(bench, box);
    ui_card(u, box, BAD);
    ui_card(u, inset(box, u->hairline, u->hairline), ALARM);
    box = inset(box, u->gap, u->gap);
    rect title = cut_top(&box, heading);
    rect dismiss = cut_right(&title, ui_button_width(u, HIDE));
    ui_paragraph(u, &title, BAD, problem->title);
    cut_top(&box, u->gap);
    ui_paragraph(u, &box, INK, problem->text);
    if (ui_button(u, cut_top(&dismiss, u->row), HIDE, false)) {
        clear_problem(bench);
    }
}

void update_title(workbench *bench) {
    const guest *run = bench->guest;
    char state[256] = "";
    if (bench->winding != WIND_NONE) {
        snprintf(state, sizeof state, " (%s, field %" PRIu64 ")", WINDINGS[bench->winding],
                 guest_field(run));
    } else if (bench->is_paused) {
        snprintf(state, sizeof state, " (paused at %.128s, field %" PRIu64 ", line %u)",
                 name_place(run, wv_machine_registers(run->machine).pc).text, guest_field(run),
                 wv_machine_beam(run->machine).line);
    }
    char title[512];
    snprintf(title, sizeof title, "%.200s%s%s - wyvern", path_name(run->session->name),
             bench->view.problem.text != NULL ? " (error)" : "", state);
    if (strcmp(title, SDL_GetWindowTitle(bench->screen.window)) != 0) {
        SDL_SetWindowTitle(bench->screen.window, title);
    }
}
