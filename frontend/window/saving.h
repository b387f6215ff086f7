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

// Starts the clip of --video and --audio, if they are given. Returns false after a report.
bool start_asked_clip(workbench *bench);

// Starts a clip under a new name, or ends it.
void toggle_clip(workbench *bench);

// Adds the picture to the clip if `field` has just ended. Returns the clip for its sound, or NULL.
clip *record_field(workbench *bench, uint64_t field);

// Writes the clip, if there is one. Returns false after a report.
bool finish_clip(workbench *bench);

#endif
