// A small program in source form, assembled, launched and profiled.
#ifndef TESTS_PROFILE_SUBJECT_H
#define TESTS_PROFILE_SUBJECT_H

#include "support/test.h"

#include <wyvern/profile.h>

typedef enum naming {
    WITH_SOURCE,       // labels and lines
    WITH_BARE_SYMBOLS, // global labels and constants, which cannot be told apart
    WITHOUT_SYMBOLS,
    WITH_LISTING,
} naming;

typedef struct subject {
    wv_assembly *assembly;
    wv_symbols *symbols;
    wv_machine *machine;
    wv_profile *profile;
    wv_report *report;
} subject;

// The source goes at $4000, and is called at `start` with interrupts masked and S at $7F00 before
// the call.
subject subject_load(const char *source, naming names);
void subject_free(subject *self);

// Fills in the options' symbols and `in_call`.
void subject_profile(subject *self, wv_profile_options options);

// Runs to the program's return, and reports.
void subject_finish(subject *self);

// Takes a new report, and checks that its parts add up.
void subject_report(subject *self, wv_routine_id subtree);

uint16_t subject_address(const subject *self, const char *label);

// Fails if the report has no routine of that name.
const wv_figures *subject_figures(const subject *self, const char *name);

// Checks every routine that ran against a line of "name calls jumps self inclusive min max", where
// the last two are left out if it was never called.
void assert_rows(const subject *self, const char *rows);

#endif
