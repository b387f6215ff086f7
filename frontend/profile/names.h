// What the names on the command line stand for. A function that returns false has reported why.
#ifndef FRONTEND_PROFILE_NAMES_H
#define FRONTEND_PROFILE_NAMES_H

#include "profile/findings.h"

enum { MOST_NAMES = 8 * MAX_REPEATS };

// The arrays behind a profile's options.
typedef struct named_places {
    uint16_t idle[MAX_REPEATS], laps[MAX_REPEATS], routines[MAX_REPEATS];
    const wv_symbol *labels[MOST_NAMES];
} named_places;

// Checks every name in the settings, and puts what they mean in `options`.
bool read_names(findings *self, named_places *places, wv_profile_options *options);

// Once the run has ended. An instruction that ran stands for its routine.
bool find_routine(const findings *self, const char *text, wv_routine_id *routine);

// A row that is no code's own, or else an address.
typedef struct named_routine {
    wv_routine_id row;
    uint16_t address;
    const wv_symbol *symbol; // that has this very address, or NULL
} named_routine;

// For a name that has been checked.
named_routine find_named_routine(const findings *self, const char *text);

// An address means the routine of every bank that has one there.
bool is_named(const findings *self, named_routine found, const wv_routine *routine);

#endif
