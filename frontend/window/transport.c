#include "window/transport.h"

#include "window/run/places.h"
#include "window/saving.h"

#include <wyvern/crash.h>
#include <wyvern/sound.h>

enum {
    FORWARD_SPEED = 8,
    REWIND_SPEED = 2,
    REWIND_TAP_FIELDS = 10,
};

static const double LONGEST_BURST = 0.05; // seconds without a look at the user's input

bool transport_is_moving(const workbench *bench) {
    return !bench->is_paused || bench->winding != WIND_NONE;
}

void transport_moved(workbench *bench) {
    const session_options *options = &bench->guest->options;
    controls_take_over(&bench->input, options->input != NULL || options->type != NULL);
    bench->view.code.follows_pc = bench->is_paused;
    bench->view.raster.count = 0;
    bench->view.past.is_current = false;
    bench->needs_figures = true;
}

// A replay would play its sound again.
static void silence(const workbench *bench) {
    wv_machine_set_sample_rate(bench->guest->machine, 0);
}

void transport_pause(workbench *bench) {
    silence(bench);
    wv_debugger_forget_aim(bench->guest->debugger);
    bench->is_paused = bench->owes_pause = true;
    bench->pause = (wv_pause){.reason = WV_PAUSE_REQUESTED};
    bench->winding = WIND_NONE;
    bench->view.code.follows_pc = true;
    bench->needs_figures = true;
}

static void leave(workbench *bench) {
    bench->view.notice.text[0] = '\0';
    if (bench->is_paused) {
        keyboard_skip_queue(&bench->input.keys);
    }
}

void transport_go_on(workbench *bench) {
    leave(bench);
    bench->is_paused = bench->owes_pause = false;
    pacer_start(&bench->clock, pacer_now());
}

void transport_resume(workbench *bench) {
    if (bench->view.problem.is_finding) {
        clear_problem(bench);
    }
    wv_debugger_aim(bench->guest->debugger, WV_GOAL_NONE, WV_BY_INSTRUCTION);
    transport_go_on(bench);
}

// The panels that follow a step stay on show.
static void pause_for(workbench *bench, wv_pause pause) {
    transport_pause(bench);
    bench->pause = pause;
    if (bench->view.panel == PANEL_CYCLES || bench->view.panel == PANEL_STOPS) {
        bench->view.panel = PANEL_CODE;
    }
    if (pause.breakpoint != 0 || pause.access.ticks != 0 || pause.reason == WV_PAUSE_OLDEST) {
        wv_text said = wv_debugger_describe_pause(bench->guest->debugger, &pause);
        announce(bench, "%c%s", SDL_toupper((unsigned char)said.text[0]), said.text + 1);
    }
}

static void show_crash(workbench *bench) {
    silence(bench);
    wv_explanation cause = wv_debugger_explain_crash(bench->guest->debugger);
    forget_reports();
    report("%s", cause.text);
    show_problem(
        bench,
        "The machine has stopped. Shift+F9 runs back to the cause, and Shift+F8 steps back.");
    bench->view.problem.is_crash = true;
    if (bench->guest->options.frames > 0) {
        bench->is_closing = bench->has_failed = true; // that field will never come
    }
}

// False if there are no new ones.
static bool show_findings(workbench *bench) {
    guest *run = bench->guest;
    if (run->checker == NULL || run->findings_shown == wv_checker_count(run->checker)) {
        return false;
    }
    forget_reports();
    for (const wv_finding *found;
         (found = wv_checker_finding(run->checker, run->findings_shown)) != NULL;
         run->findings_shown++) {
        report("%s at %s: %s", wv_finding_kind_name(found->kind),
               wv_describe_place(run->session->symbols, run->target, found->at.address).text,
               found->text);
    }
    show_problem(bench, "The check has found a mistake. F5 runs on.");
    bench->view.problem.is_finding = true;
    return true;
}

// The machine runs on, to show what the program left on the screen.
static void note_return(workbench *bench, wv_pause pause) {
    figures *costs = &bench->guest->costs;
    figures_finish(costs);
    announce(bench, "The program returned after %s cycles",
             format_number((double)costs->final.total.cycles).text);
    bench->needs_figures = true;
    if (bench->remote != NULL) {
        pause_for(bench, pause);
    }
}

// Runs at most to the end of the field.
static wv_pause advance(workbench *bench) {
    guest *run = bench->guest;
    // The last field's figures must be there at any pause.
    run->costs.is_thorough = bench->is_paused ||
                             wv_debugger_breakpoint_at(run->debugger, 0) != NULL ||
                             bench->view.table.span == SPAN_LAST_FIELD;
    uint64_t field = guest_field(run);
    if (bench->clip != NULL) {
        wv_machine_set_sample_rate(run->machine, CLIP_SAMPLE_RATE);
    }
    wv_pause pause = wv_debugger_run(run->debugger, 1);
    bench->view.past.is_current = false;
    bool has_found = show_findings(bench);
    if (pause.reason == WV_PAUSE_LOCKED) {
        show_crash(bench);
    } else if (has_found && pause.reason == WV_PAUSE_NONE) {
        pause.reason = WV_PAUSE_REQUESTED;
    }
    if (pause.reason == WV_PAUSE_RETURNED) {
        note_return(bench, pause);
    } else if (pause.reason != WV_PAUSE_NONE) {
        pause_for(bench, pause);
    }
    bool is_loading = session_is_loading(run->session);
    bench->loading_fields += is_loading && guest_field(run) > field;
    speaker_take(&bench->sound, run->machine,
                 !bench->is_paused && !bench->is_muted && bench->winding == WIND_NONE &&
                     !is_loading,
                 record_field(bench, field));
    if (run->options.frames > 0 &&
        guest_field(run) >= run->options.frames + bench->loading_fields) {
        bench->is_closing = true;
    }
    return pause;
}

static void begin_step(workbench *bench, wv_goal goal) {
    if (!guest_is_mid_field(bench->guest)) {
        figures_mark(&bench->guest->costs);
    }
    leave(bench);
    transport_pause(bench);
    wv_debugger_aim(bench->guest->debugger, goal, WV_BY_INSTRUCTION);
}

// A step that does not end within this field goes on at the machine's own speed.
void transport_step(workbench *bench, wv_goal goal) {
    panel_kind panel = bench->view.panel;
    begin_step(bench, goal);
    wv_pause pause = advance(bench);
    if (pause.reason == WV_PAUSE_NONE) {
        transport_go_on(bench);
    } else if (pause.reason == WV_PAUSE_ARRIVED && goal == WV_GOAL_SCAN_LINE) {
        bench->view.panel = panel;
    }
}

void transport_step_field(workbench *bench) {
    begin_step(bench, WV_GOAL_NONE);
    advance(bench);
}

// It pauses at the end of the next field, which can then be measured by itself.
void transport_toggle_pause(workbench *bench) {
    if (bench->is_paused) {
        transport_resume(bench);
    } else {
        transport_step_field(bench);
    }
}

static void went_back(workbench *bench) {
    if (bench->view.problem.is_crash) {
        clear_problem(bench);
    }
    bench->view.notice.text[0] = '\0';
    bench->owes_pause = true;
    transport_moved(bench);
}

static void pause_in_past(workbench *bench, wv_pause pause) {
    went_back(bench);
    pause_for(bench, pause);
}

void transport_step_back(workbench *bench) {
    silence(bench);
    pause_in_past(bench, wv_debugger_step_back(bench->guest->debugger, WV_BY_INSTRUCTION));
}

void transport_run_back(workbench *bench) {
    silence(bench);
    if (wv_debugger_run_back_to_cause(bench->guest->debugger)) {
        pause_in_past(bench, (wv_pause){.reason = WV_PAUSE_ARRIVED});
        announce(bench, "Just before the cause of the crash");
        return;
    }
    if (wv_debugger_breakpoint_at(bench->guest->debugger, 0) == NULL) {
        tell(bench, wv_has_crashed(bench->guest->target)
                        ? "The cause is not known. Shift+F8 steps back"
                        : "There is no breakpoint or watchpoint to run back to");
        return;
    }
    pause_in_past(bench, wv_debugger_run_back(bench->guest->debugger));
}

void transport_run_back_to_write(workbench *bench, uint16_t address, uint32_t length) {
    transport_pause(bench);
    wv_pause pause = wv_debugger_run_back_to_write(bench->guest->debugger, address, length);
    if (pause.reason == WV_PAUSE_NONE) {
        announce(bench, "Nothing has written to %s as far back as the rewind goes",
                 name_data(bench->guest, address).text);
    } else {
        pause_in_past(bench, pause);
    }
}

void transport_rewind_to(workbench *bench, uint64_t field) {
    silence(bench);
    if (wv_debugger_rewind(bench->guest->debugger, field)) {
        went_back(bench);
    } else {
        tell(bench, "That is as far back as the rewind goes");
    }
}

static void rewind_by(workbench *bench, uint64_t fields) {
    uint64_t now = guest_field(bench->guest);
    transport_rewind_to(bench, now > fields ? now - fields : 0);
}

void transport_wind(workbench *bench, winding direction) {
    if (direction == WIND_BACK) {
        rewind_by(bench, REWIND_TAP_FIELDS);
    } else if (direction == WIND_FORWARD) {
        leave(bench);
        wv_debugger_aim(bench->guest->debugger, WV_GOAL_NONE, WV_BY_INSTRUCTION);
    }
    bench->winding = direction;
    bench->needs_figures = true;
    pacer_start(&bench->clock, pacer_now());
}

bool transport_tick(workbench *bench) {
    const wv_model_info *model = bench->guest->model;
    double start = pacer_now();
    int due = transport_is_moving(bench)
                  ? pacer_take(&bench->clock, start,
                               (double)model->ticks_per_field / model->ticks_per_second)
                  : 0;
    if (due == 0) {
        return false;
    }
    if (bench->winding == WIND_BACK) {
        rewind_by(bench, (uint64_t)due * REWIND_SPEED);
        return true;
    }
    due *= bench->winding == WIND_FORWARD ? FORWARD_SPEED : 1;
    do {
        advance(bench);
        bench->fields_run++;
    } while ((--due > 0 || session_is_loading(bench->guest->session)) &&
             transport_is_moving(bench) && !bench->is_closing &&
             pacer_now() < start + LONGEST_BURST);
    return true;
}
