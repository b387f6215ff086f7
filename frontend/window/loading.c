#include "window/loading.h"

#include "cli/files.h"
#include "window/transport.h"

#include <string.h>
#include <wyvern/roms.h>

static void set_input(void *context, wv_machine *machine) {
    workbench *bench = context;
    controls_apply(&bench->input, machine);
}

static void log_message(void *context, const char *message) {
    workbench *bench = context;
    tell(bench, "%s", message);
    if (bench->remote != NULL) {
        bench->remote->log(bench->remote->context, message);
    } else {
        print_log_message(NULL, message);
    }
}

static guest *open_guest(workbench *bench, const session_options *options,
                         const profiling_choices *profiling) {
    forget_reports();
    return guest_open(options, profiling, (guest_host){bench, set_input, log_message});
}

static void watch_inputs(workbench *bench) {
    for (size_t i = 0; input_path(i) != NULL; i++) {
        watcher_add(&bench->files, input_path(i));
    }
}

static void close_guest(workbench *bench, guest *old) {
    if (old != NULL && old->options.trace != NULL) {
        bench->has_failed |= !session_finish(old->session); // a trace is of one run
    }
    guest_close(old);
}

static void show_guest(workbench *bench, guest *next) {
    bench->guest = next;
    bench->owes_changes = false;
    clear_problem(bench);
    transport_moved(bench);
}

static void look_at_entry(workbench *bench) {
    uint16_t entry = wv_machine_registers(bench->guest->machine).pc;
    bench->view.code.top = entry;
    bench->view.memory.top = entry;
    bench->view.table.first_row = 0;
}

bool load_first(workbench *bench, const session_options *options, const stop_options *stops) {
    bench->guest = open_guest(bench, options, &bench->settings->profiling);
    if (bench->guest == NULL) {
        return false;
    }
    watch_inputs(bench);
    look_at_entry(bench);
    transport_moved(bench);
    return session_add_stops(bench->guest->session, stops);
}

static bool is_demo(const guest *run) {
    return run->file == NULL && run->options.cartridge == NULL &&
           (run->options.demo != NULL || (run->options.roms.count == 0 && !run->options.engine));
}

// A demo leaves the user's program waiting in the ring, and another of the user's replaces it.
static void put_away(workbench *bench, bool for_demo) {
    if (!for_demo) {
        close_guest(bench, bench->parked);
        bench->parked = NULL;
        watcher_clear(&bench->parked_files);
    }
    if (for_demo && !is_demo(bench->guest)) {
        bench->parked = bench->guest;
        bench->parked_files = bench->files;
        bench->files = (watcher){0};
    } else {
        close_guest(bench, bench->guest);
        watcher_clear(&bench->files);
    }
    build_record_free(&bench->last_build);
}

static void return_to_parked(workbench *bench) {
    put_away(bench, true);
    bench->files = bench->parked_files;
    bench->parked_files = (watcher){0};
    show_guest(bench, bench->parked);
    bench->parked = NULL;
    look_at_entry(bench);
    transport_resume(bench);
    announce(bench, "Back in %s", bench->guest->session->name);
}

// The machine and the output files stay as they were asked for; what described the program goes.
static void load_other(workbench *bench, const char *file, const char *demo) {
    if (bench->remote != NULL) {
        tell(bench, "The editor chooses the program");
        return;
    }
    const session_options *old = &(bench->parked != NULL ? bench->parked : bench->guest)->options;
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
        .save_state = old->save_state,
    };
    static const profiling_choices usual;
    forget_inputs();
    guest *next = open_guest(bench, &options, &usual);
    if (next == NULL) {
        show_problem(bench, "That could not be opened. The last program is still running.");
        return;
    }
    put_away(bench, demo != NULL);
    watch_inputs(bench);
    show_guest(bench, next);
    look_at_entry(bench);
    transport_go_on(bench);
    const wv_rom *rom = demo != NULL ? wv_rom_find(demo) : NULL;
    announce(bench, "Opened %s%s%s", next->session->name, rom != NULL ? ": " : "",
             rom != NULL ? rom->description : "");
}

void load_file(workbench *bench, const char *path) {
    load_other(bench, path, NULL);
}

// The ring has a place for each built-in ROM, and after them one for the user's program.
void load_demo(workbench *bench, int step) {
    int count = 0;
    while (wv_rom_at((size_t)count) != NULL) {
        count++;
    }
    int at = 0;
    while (at < count && !(is_demo(bench->guest) &&
                           strcmp(wv_rom_at((size_t)at)->name, bench->guest->session->name) == 0)) {
        at++;
    }
    for (int tries = 0; tries <= count; tries++) {
        at = (at + count + 1 + step) % (count + 1);
        if (at == count && bench->parked != NULL) {
            return_to_parked(bench);
            return;
        }
        if (at < count && wv_rom_at((size_t)at)->is_demo) {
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
    check_memory(wv_debugger_copy_breakpoints(next->debugger, bench->guest->debugger));
    close_guest(bench, bench->guest);
    show_guest(bench, next);
    if (bench->remote != NULL) {
        bench->remote->opened(bench->remote->context, next->session);
    }
    if (stays_paused) {
        transport_pause(bench);
    } else {
        transport_go_on(bench);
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
    for (size_t i = 0; i < totals->routines.count; i++) {
        wv_routine_id id = totals->routines.items[i].id;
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
