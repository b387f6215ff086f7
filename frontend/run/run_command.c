#include "session/session.h"
#include "window/window.h"

#include <stdlib.h>
#include <string.h>

extern const command run_command;

static int run_headless(const session_options *options) {
    session *run = session_open(options);
    if (run == NULL) {
        return EXIT_FAILURE;
    }
    bool ran = session_run(run, NULL, NULL);
    bool written = session_finish(run);
    session_close(run);
    return ran && written ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int run(int argc, char **argv) {
    session_options options = {.only_plays = true};
    static window_settings window;
    static const window_settings untouched;
    option_group groups[] = {
        PROGRAM_OPTION_GROUPS(&options),
        {"Running", running_options, &options},
        {"Window", window_options, &window},
        {0},
    };
    options.file = parse_arguments(&run_command, groups, argc, argv)[0];
    check_session_options(&run_command, &options);
    if (!options.headless) {
        return run_in_window(&options, &window);
    }
    if (memcmp((const char *)&window, (const char *)&untouched, sizeof window) != 0) {
        usage_error(&run_command, "the window's options cannot be used with --headless");
    }
    return run_headless(&options);
}

const command run_command = {
    .name = "run",
    .operands = "[FILE]",
    .summary = "Run a program, cartridge, disk, tape, source file or snapshot",
    .description = "With no FILE, it runs the demo. The format is told from the content, and "
                   "symbols are read from the listing, map or symbol file beside FILE. Without a "
                   "window, the run ends when the program returns, or after --frames.",
    .max_operands = 1,
    .run = run,
};
