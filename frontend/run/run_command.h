// The options of `wyvern run`, which the debug adapter takes too.
#ifndef FRONTEND_RUN_RUN_COMMAND_H
#define FRONTEND_RUN_RUN_COMMAND_H

#include "window/window.h"

typedef struct run_settings {
    session_options session;
    stop_options stops;
    window_settings window;
} run_settings;

// `settings` points into `argv`. Exits after --help or wrong usage.
void read_run_arguments(int argc, char **argv, run_settings *settings);

#endif
