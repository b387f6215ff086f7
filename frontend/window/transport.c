#include "window/transport.h"

#include "window/run/places.h"
#include "window/saving.h"

#include <stdlib.h>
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
    bench->needs_figures = true;
}

void transport_pause(workbench *bench) {
    guest_forget_aim(bench->guest);
    bench->is_paused = true;
    bench->winding = WIND_NONE;
    bench->view.code.follows_pc = true;
    bench->needs_figures = true;
}

static void leave(workbench *bench) {
    bench->is_leaving = true;
    bench->view.notice.text[0] = '\0';
    if (bench->is_paused) {
        keyboard_skip_queue(&bench->input.keys);
    }
}

void transport_resume(workbench *bench) {
    leave(bench);
    bench->is_paused = false;
    pacer_start(&bench->clock, pacer_now());
}

static void pause_in_code(workbench *bench) {
    transport_pause(bench);
    if (bench->view.panel != PANEL_MEMORY) {
        bench->view.panel = PANEL_CODE;
    }
}

static void announce_watchpoint(workbench *bench) {
    const wv_symbols *symbols = bench->guest->session->symbols;
    wv_access hit = wv_last_watch_hit(bench->guest->machine);
    announce(bench, "Watchpoint: %s %s $%02X %s %s", name_place(symbols, hit.instruction).text,
             hit.is_write ? "wrote" : "read", hit.value, hit.is_write ? "to" : "from",
             name_data(symbols, hit.address).text);
}

static void show_lock_up(workbench *bench) {
    char *cause = session_explain_stop(bench->guest->session, WV_STOP_LOCKED);
    forget_reports();
    report("%s", cause);
    free(cause);
    show_problem(bench, "The machine has stopped. Rewind to see how it came here.");
    if (bench->guest->options.frames > 0) {
        bench->is_closing = bench->has_failed = true; // that field will never come
    }
}

static void react_to(workbench *bench, wv_stop stop) {
    const guest *run = bench->guest;
    switch (stop) {
    case WV_STOP_DONE:
        return;
    case WV_STOP_RETURNED: // the machine runs on, to show what the program left on the screen
        announce(bench, "The program returned after %s cycles",
                 format_number((double)run->costs.final.total.cycles).text);
        bench->needs_figures = true;
        return;
    case WV_STOP_LOCKED:
        show_lock_up(bench);
        break;
    case WV_STOP_BREAKPOINT:
        announce(bench, "Breakpoint at %s",
                 name_place(run->session->symbols, wv_machine_registers(run->machine).pc).text);
        break;
    case WV_STOP_WATCHPOINT:
        announce_watchpoint(bench);
        break;
    case WV_STOP_REQUESTED:
        break;
    }
    pause_in_code(bench);
}

static void advance(workbench *bench, run_extent extent) {
    guest *run = bench->guest;
    // The last field's figures must be there at any pause.
    run->costs.is_thorough =
        bench->is_paused || bench->stops.count > 0 || bench->view.table.span == SPAN_LAST_FIELD;
    uint64_t ticks = wv_machine_ticks(run->machine);
    uint64_t field = guest_field(run);
    if (bench->clip != NULL) {
        wv_machine_set_sample_rate(run->machine, CLIP_SAMPLE_RATE);
    }
    wv_stop stop = guest_run(run, extent);
    if (stop == WV_STOP_BREAKPOINT && bench->is_leaving &&
        wv_machine_ticks(run->machine) == ticks) {
        stop = guest_run(run, extent);
    }
    bench->is_leaving = false;
    react_to(bench, stop);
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
}

void transport_step(workbench *bench, run_extent extent) {
    if (!bench->guest->is_mid_field) {
        figures_mark(&bench->guest->costs);
    }
    leave(bench);
    if (extent == RUN_INSTRUCTION) {
        pause_in_code(bench);
    } else {
        transport_pause(bench);
    }
    advance(bench, extent);
}

// It pauses at the end of the next field, which can then be measured by itself.
void transport_toggle_pause(workbench *bench) {
    if (bench->is_paused) {
        transport_resume(bench);
    } else {
        transport_step(bench, RUN_FIELD);
    }
}

void transport_step_over(workbench *bench) {
    if (bench->is_paused && guest_aim_past_call(bench->guest)) {
        transport_resume(bench);
    } else {
        transport_step(bench, RUN_INSTRUCTION);
    }
}

void transport_step_out(workbench *bench) {
    guest_aim_at_return(bench->guest);
    transport_resume(bench);
}

void transport_rewind_to(workbench *bench, uint64_t field) {
    bool was_locked = wv_machine_cpu_state(bench->guest->machine) == WV_CPU_LOCKED;
    wv_machine_set_sample_rate(bench->guest->machine, 0);
    if (!guest_rewind(bench->guest, field)) {
        tell(bench, "That is as far back as the rewind goes");
        return;
    }
    if (was_locked) {
        clear_problem(bench);
    }
    bench->view.notice.text[0] = '\0';
    transport_moved(bench);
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
        advance(bench, RUN_FIELD);
        bench->fields_run++;
    } while ((--due > 0 || session_is_loading(bench->guest->session)) &&
             transport_is_moving(bench) && !bench->is_closing &&
             pacer_now() < start + LONGEST_BURST);
    return true;
}
