// Screenshots, states and input recordings. They go in the current folder as NAME-001.png and so
// on, whole or not at all, and never in place of another file.
#ifndef WINDOW_SAVING_H
#define WINDOW_SAVING_H

#include "cli/files.h"
#include "window/workbench.h"

void save_screenshot(workbench *bench);
void save_state(workbench *bench);
void save_recording(workbench *bench);

// Goes back to the running program's highest-numbered state.
void load_latest_state(workbench *bench);

// For --record. A failed write shows when the output is committed.
bool write_recording(const guest *run, const output_file *output);

#endif
