// Opening, reloading and restarting programs. If one fails, the last goes on running.
#ifndef WINDOW_LOADING_H
#define WINDOW_LOADING_H

#include "window/workbench.h"

// The first program, with the command line's breakpoints. Reports a failure.
bool load_first(workbench *bench, const session_options *options, const stop_options *stops);

void load_file(workbench *bench, const char *path);

// The demo `step` places after this one, in a ring that also holds the user's program.
void load_demo(workbench *bench, int step);

void load_again(workbench *bench);

// Reloads if the program's files have changed.
void load_changes(workbench *bench);

// Says what the last reload changed, once the new build has run for long enough.
void announce_changes(workbench *bench);

#endif
