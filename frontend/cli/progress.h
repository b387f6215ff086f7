// For work that may take long: a line of progress on a terminal, and a clean stop on Ctrl-C.
#ifndef FRONTEND_CLI_PROGRESS_H
#define FRONTEND_CLI_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

// From now on a first Ctrl-C only sets `interrupted`; a second one ends the program.
void begin_progress(void);
bool interrupted(void);

// Shows "UNIT 120 of 500" once a second has passed, if standard error is a terminal. It is cheap
// enough to call for every field.
void show_progress(const char *unit, uint64_t done, uint64_t total);

// Takes the line away.
void end_progress(void);

// Ends the program as Ctrl-C would have, so that a script does not take a part for the whole.
void die_if_interrupted(void);

#endif
