// The window's life: open, loop, close.
#include "window/window.h"

#include "window/events.h"
#include "window/loading.h"
#include "window/memory.h"
#include "window/saving.h"
#include "window/transport.h"
#include "window/views/views.h"

#include <signal.h>

// In seconds. Figures that changed with every field could not be read.
static const double CHORE_PERIOD = 0.2;
static const double FIGURE_PERIOD = 0.5;
static const double SPEED_PERIOD = 1;
static const double SOUND_LINGERS = 2;
static const double REMOTE_PERIOD = 0.01;

// While the window runs. What it has recorded must be written however it ends.
static workbench *open_bench;
static volatile sig_atomic_t is_told_to_close;

typedef struct timers {
    double next_chores, next_figures;
    double last_motion;
    double speed_since;
    uint64_t speed_fields;
} timers;

static void measure_speed(workbench *bench, timers *times, double now) {
    double seconds = now - times->speed_since;
    bool is_normal = !bench->is_paused && bench->winding == WIND_NONE;
    if (!is_normal || seconds >= SPEED_PERIOD) {
        const wv_model_info *model = bench->guest->model;
        double ticks = (double)(bench->fields_run - times->speed_fields) * model->ticks_per_field;
        bench->speed = is_normal ? ticks / model->ticks_per_second / seconds : 0;
        times->speed_since = now;
        times->speed_fields = bench->fields_run;
    }
}

static void do_chores(workbench *bench, timers *times, double now) {
    times->next_chores = now + CHORE_PERIOD;
    if (!bench->settings->no_reload && bench->remote == NULL) {
        load_changes(bench);
    }
    announce_changes(bench);
    notice_state *notice = &bench->view.notice;
    if (transport_is_moving(bench)) {
        times->last_motion = now;
        bench->needs_redraw = true;
    } else if (now > times->last_motion + SOUND_LINGERS) {
        speaker_close(&bench->sound);
    }
    // While paused, the status bar goes on saying why.
    bool may_expire = !bench->is_paused || bench->view.is_picture_only;
    if (may_expire && notice->text[0] != '\0' && now > notice->until) {
        notice->text[0] = '\0';
        bench->needs_redraw = true;
    }
}

static void draw_what_changed(workbench *bench, timers *times, bool moved, double now) {
    if (moved && now >= times->next_figures) {
        times->next_figures = now + FIGURE_PERIOD;
        bench->needs_figures = true;
    }
    // While fields are passing, the pointer's changes wait for the next of them.
    if ((bench->needs_redraw || bench->needs_figures) && (moved || !transport_is_moving(bench))) {
        draw_window(bench);
    } else if (moved) {
        draw_stage_only(bench);
    }
}

static void wait_for_events(workbench *bench, const timers *times) {
    double until = transport_is_moving(bench) ? bench->clock.next : times->next_chores;
    until = bench->remote != NULL ? SDL_min(until, pacer_now() + REMOTE_PERIOD) : until;
    int milliseconds = (int)SDL_ceil((until - pacer_now()) * 1000);
    SDL_Event event;
    bool has_event = SDL_WaitEventTimeout(&event, SDL_max(milliseconds, 0));
    for (; has_event; has_event = !bench->is_closing && SDL_PollEvent(&event)) {
        handle_event(bench, &event);
    }
}

// Tells the remote what the user and the program have done, and then does what it asks.
static void serve_remote(workbench *bench, bool *knows_of_motion) {
    const remote_control *remote = bench->remote;
    if (transport_is_moving(bench) && !*knows_of_motion) {
        remote->resumed(remote->context);
    } else if (!transport_is_moving(bench) && (*knows_of_motion || bench->owes_pause)) {
        remote->paused(remote->context, bench->pause);
    }
    remote_order order = remote->serve(remote->context);
    if (order == REMOTE_RUN) {
        transport_go_on(bench);
    } else if (order == REMOTE_PAUSE) {
        transport_pause(bench);
        transport_moved(bench);
        clear_problem(bench);
    }
    bench->is_closing |= order == REMOTE_CLOSE;
    bench->owes_pause = false;
    *knows_of_motion = transport_is_moving(bench);
}

static void run_loop(workbench *bench) {
    timers times = {.speed_since = pacer_now()};
    pacer_start(&bench->clock, times.speed_since);
    bool remote_knows_of_motion = false;
    while (!bench->is_closing && !is_told_to_close) {
        bool moved = transport_tick(bench);
        if (bench->remote != NULL) {
            serve_remote(bench, &remote_knows_of_motion);
        }
        double now = pacer_now();
        measure_speed(bench, &times, now);
        if (now >= times.next_chores) {
            do_chores(bench, &times, now);
        }
        draw_what_changed(bench, &times, moved, now);
        if (!bench->is_closing) {
            wait_for_events(bench, &times);
        }
    }
}

static workbench *create_workbench(const window_settings *settings) {
    workbench *bench = allocate(1, sizeof *bench);
    bench->settings = settings;
    bench->is_paused = settings->paused;
    bench->is_muted = settings->mute;
    bench->input.keys.mode = (keyboard_mode)settings->keyboard;
    bench->ui.pointer = bench->ui.held_from = NOWHERE;
    view_state_start(&bench->view, settings->picture_only);
    return bench;
}

static bool open_host(workbench *bench) {
    const window_settings *settings = bench->settings;
    if (!display_open(&bench->screen, settings->size.width, settings->size.height)) {
        return false;
    }
    if (settings->fullscreen) {
        display_toggle_fullscreen(&bench->screen);
    }
    joysticks_open(&bench->input.sticks, (joystick_source)settings->joystick,
                   (wv_joystick_port)settings->joystick_port);
    return true;
}

static void destroy_workbench(workbench *bench) {
    speaker_close(&bench->sound);
    ui_close(&bench->ui);
    display_close(&bench->screen);
    view_state_free(&bench->view);
    watcher_clear(&bench->files);
    watcher_clear(&bench->parked_files);
    build_record_free(&bench->last_build);
    guest_close(bench->guest);
    guest_close(bench->parked);
    free(bench);
}

static bool finish_outputs(void) {
    workbench *bench = open_bench;
    open_bench = NULL;
    const guest *run = bench->parked != NULL ? bench->parked : bench->guest;
    const char *path = bench->settings->record;
    output_file recording = {0};
    bool ok = path == NULL || (output_open(&recording, path) && write_recording(run, &recording) &&
                               output_commit(&recording));
    ok = finish_clip(bench) && ok;
    return session_finish(run->session) && ok;
}

// Xlib calls exit when the display goes.
static void finish_outputs_at_exit(void) {
    if (open_bench != NULL) {
        finish_outputs();
    }
}

static void note_signal(int number) {
    is_told_to_close = true;
    if (number != SIGHUP) {
        signal(number, SIG_DFL); // a second one is not kept waiting
    }
}

static void keep_outputs_safe(workbench *bench) {
    static const int endings[] = {SIGHUP, SIGINT, SIGTERM};
    for (size_t i = 0; i < SDL_arraysize(endings); i++) {
        struct sigaction current;
        if (sigaction(endings[i], NULL, &current) == 0 && current.sa_handler != SIG_IGN) {
            sigaction(endings[i],
                      &(struct sigaction){.sa_handler = note_signal, .sa_flags = SA_RESTART}, NULL);
        }
    }
    open_bench = bench;
    atexit(finish_outputs_at_exit);
}

int run_in_window(const session_options *options, const stop_options *stops,
                  const window_settings *settings, const remote_control *remote) {
    workbench *bench = create_workbench(settings);
    bench->remote = remote;
    bench->is_paused |= remote != NULL;
    // The recording's file is checked first, so that a bad path costs no one a game.
    bool ok = load_first(bench, options, stops) && reserve_output(settings->record, NULL) &&
              open_host(bench) && start_asked_clip(bench);
    if (ok) {
        keep_outputs_safe(bench);
        if (remote != NULL) {
            remote->opened(remote->context, bench->guest->session);
        }
        run_loop(bench);
        ok = finish_outputs() && !bench->has_failed;
    }
    destroy_workbench(bench);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
