#include "window/loading.h"

#include "cli/files.h"
#include "window/transport.h"

#include <string.h>
#include <wyvern/roms.h>

static guest *open_guest(workbench *bench, const session_options *options,
                         const profiling_choices *profiling) {
    forget_reports();
    return guest_open(options, profiling, (live_input){&bench->input, controls_apply});
}

static void watch_inputs(workbench *bench) {
    for (size_t i = 0; input_path(i) != NULL; i++) {
        watcher_add(&bench->files, input_path(i));
    }
}

static void switch_to(workbench *bench, guest *next) {
    if (bench->guest->options.trace != NULL) {
        bench->has_failed |= !session_finish(bench->guest->session); // a trace is of one run
    }
    guest_close(bench->guest);
    bench->guest = next;
    bench->is_leaving = bench->owes_changes = false;
    clear_problem(bench);
    stops_move_to(&bench->stops, next->session);
    transport_moved(bench);
}

static void look_at_entry(workbench *bench) {
    uint16_t entry = wv_machine_registers(bench->guest->machine).pc;
    bench->view.code.top = entry;
    bench->view.memory.top = entry;
    bench->view.table.first_row = 0;
}

static bool add_stops(workbench *bench, unsigned trap, const text_list *places) {
    for (size_t i = 0; i < places->count; i++) {
        if (!stops_add(&bench->stops, bench->guest->session, trap, places->items[i])) {
            return false;
        }
    }
    return true;
}

bool load_first(workbench *bench, const session_options *options) {
    bench->guest = open_guest(bench, options, &bench->settings->profiling);
    if (bench->guest == NULL) {
        return false;
    }
    watch_inputs(bench);
    look_at_entry(bench);
    transport_moved(bench);
    return add_stops(bench, WV_TRAP_EXECUTE, &bench->settings->breakpoints) &&
           add_stops(bench, WV_TRAP_WRITE, &bench->settings->write_watches) &&
           add_stops(bench, WV_TRAP_READ, &bench->settings->read_watches);
}

// The machine and the output files stay as they were asked for; what described the program goes.
static void load_other(workbench *bench, const char *file, const char *demo) {
    const session_options *old = &bench->guest->options;
    session_options options = {
        .file = file,
        .demo = demo,
        .assembler = old->assembler,
        .model = old->model,
        .roms = old->roms,
        .engine = old->engine && demo == NULL,
        .sprite_card = old->sprite_card,
        .frames = old->frames,
        .artifacts = old->artifacts,
        .dumps = old->dumps,
        .screenshot = old->screenshot,
    };
    static const profiling_choices usual;
    forget_inputs();
    guest *next = open_guest(bench, &options, &usual);
    if (next == NULL) {
        show_problem(bench, "That could not be opened. The last program is still running.");
        return;
    }
    watcher_clear(&bench->files);
    watch_inputs(bench);
    stops_clear(&bench->stops);
    build_record_free(&bench->last_build);
    switch_to(bench, next);
    look_at_entry(bench);
    transport_resume(bench);
    const wv_rom *rom = demo != NULL ? wv_rom_find(demo) : NULL;
    announce(bench, "Opened %s%s%s", next->session->name, rom != NULL ? ": " : "",
             rom != NULL ? rom->description : "");
}

void load_file(workbench *bench, const char *path) {
    load_other(bench, path, NULL);
}

void load_demo(workbench *bench, int step) {
    int count = 0;
    int at = -1;
    for (const wv_rom *rom; (rom = wv_rom_at((size_t)count)) != NULL; count++) {
        if (bench->guest->file == NULL && strcmp(rom->name, bench->guest->session->name) == 0) {
            at = count;
        }
    }
    for (int tries = 0; tries < count; tries++) {
        at = (at + count + step) % count;
        if (wv_rom_at((size_t)at)->is_demo) {
            load_other(bench, NULL, wv_rom_at((size_t)at)->name);
            return;
        }
    }
}

static guest *reopen(workbench *bench) {
    forget_inputs();
    session_options options = bench->guest->options;
    options.trace = NULL;
    guest *next = open_guest(bench, &options, bench->guest->profiling);
    watch_inputs(bench);
    if (next == NULL) {
        show_problem(bench, "This build failed. The last good one is still running.");
    }
    return next;
}

// A pause belonged to the old run. Breakpoints will stop the new one where it matters.
static void start_over(workbench *bench, guest *next, const char *verb) {
    bool stays_paused = bench->is_paused && bench->settings->paused;
    memcpy(next->costs.colours.owners, bench->guest->costs.colours.owners,
           sizeof next->costs.colours.owners);
    switch_to(bench, next);
    if (!stays_paused) {
        transport_resume(bench);
    }
    announce(bench, "%s %s", verb, next->session->name);
}

void load_again(workbench *bench) {
    guest *next = reopen(bench);
    if (next != NULL) {
        start_over(bench, next, "Restarted");
    }
}

void load_changes(workbench *bench) {
    guest *next = watcher_poll(&bench->files) ? reopen(bench) : NULL;
    if (next == NULL) {
        return;
    }
    // A build that was replaced at once, as when its symbols follow it, is no fair baseline.
    guest *old = bench->guest;
    if (build_is_measured(&old->build, &old->costs)) {
        build_record_free(&bench->last_build);
        build_record_close(&old->build, &old->costs);
        bench->last_build = old->build;
        old->build = (build_record){0};
    }
    start_over(bench, next, "Reloaded");
    bench->owes_changes = bench->last_build.names != NULL;
}

void announce_changes(workbench *bench) {
    const guest *run = bench->guest;
    if (!bench->owes_changes || !build_is_measured(&run->build, &run->costs)) {
        return;
    }
    bench->owes_changes = false;
    bench->needs_figures = true;
    char list[sizeof bench->view.notice.text] = "";
    const tally *totals = figures_latest(&run->costs);
    for (size_t i = 0; i < totals->count; i++) {
        wv_routine_id id = totals->routines[i].id;
        cost_change change = change_since(&bench->last_build, &run->build, &run->costs, id);
        if (change_shows(change)) {
            size_t used = strlen(list);
            snprintf(list + used, sizeof list - used, "%s%s %s to %s", used > 0 ? "; " : "",
                     name_routine(run->profile, id).text, format_number(change.before).text,
                     format_number(change.now).text);
        }
    }
    announce(bench, "Cycles changed: %s", list[0] != '\0' ? list : "none so far");
}
