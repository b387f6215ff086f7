#include "run/run_command.h"

#include <stdlib.h>
#include <string.h>

extern const command run_command;

// A run that was meant to stop somewhere must not end in silence.
static void report_missed_stops(const session *program) {
    const wv_breakpoint *point;
    for (size_t i = 0; (point = wv_debugger_breakpoint_at(program->debugger, i)) != NULL; i++) {
        if (*point->request.message == '\0') {
            report("the run ended without stopping at %s", point->request.place);
        }
    }
}

static int run_headless(const run_settings *settings) {
    session *program = session_open(&settings->session);
    if (program == NULL) {
        return EXIT_FAILURE;
    }
    session_start_debugger(program,
                           (wv_debugger_options){.is_light = true, .log = print_log_message});
    bool ok = session_add_stops(program, &settings->stops);
    if (ok) {
        ok = session_run(program, NULL, NULL);
        if (program->end == SESSION_FRAMES_DONE || program->end == SESSION_RETURNED) {
            report_missed_stops(program);
        }
        ok = session_finish(program) && ok;
    }
    session_close(program);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

void read_run_arguments(int argc, char **argv, run_settings *settings) {
    static const window_settings untouched;
    session_options *options = &settings->session;
    memset(settings, 0, sizeof *settings);
    options->only_plays = true;
    option_group groups[] = {
        PROGRAM_OPTION_GROUPS(options),
        {"Running", running_options, options},
        {"Debugging", debugging_options, &settings->stops},
        {"Window", window_options, &settings->window},
        {0},
    };
    options->file = parse_arguments(&run_command, groups, argc, argv)[0];
    check_session_options(&run_command, options);
    if (options->headless &&
        memcmp((const char *)&settings->window, (const char *)&untouched, sizeof untouched) != 0) {
        usage_error(&run_command, "the window's options cannot be used with --headless");
    }
}

static int run(int argc, char **argv) {
    run_settings settings;
    read_run_arguments(argc, argv, &settings);
    settings.session.defers_symbols = settings.session.headless;
    return settings.session.headless
               ? run_headless(&settings)
               : run_in_window(&settings.session, &settings.stops, &settings.window, NULL);
}

const command run_command = {
    .name = "run",
    .operands = "[FILE]",
    .summary = "Run a program, cartridge, disk, tape, source file or snapshot",
    .description = "With no FILE, it runs the demo. The format is told from the content, and "
                   "symbols are read from the listing, map or symbol file beside FILE. Without a "
                   "window, the run ends when the program returns, at a breakpoint, or after "
                   "--frames.",
    .max_operands = 1,
    .run = run,
};
