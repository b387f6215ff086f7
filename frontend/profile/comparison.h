// What has changed since a saved profile. Routines are matched by name, since edits move them.
#ifndef FRONTEND_PROFILE_COMPARISON_H
#define FRONTEND_PROFILE_COMPARISON_H

#include <jansson.h>
#include <stdbool.h>

// A routine that did not run is not present, and one that was not entered has no `mean` or `max`.
typedef struct compared_figures {
    bool is_present, has_costs;
    double calls, entries, busy, mean, max; // `busy` is self cycles less waiting
} compared_figures;

typedef struct change {
    const char *name; // it is borrowed from one of the profiles
    compared_figures before, after;
} change;

// What calls and busy cycles are counted by.
typedef enum comparison_unit { PER_RUN, PER_FIELD, PER_LAP, PER_GAME_FRAME } comparison_unit;

typedef struct comparison {
    const char *path;
    comparison_unit unit;
    double busy_before, busy_after;
    change *changes; // the caller frees them; the largest first
    size_t count;
} comparison;

// NULL, having reported why, if the file is not a profile that this release can read.
json_t *read_saved_profile(const char *path);

// False, having reported why, if the two measured different things.
bool are_comparable(const char *path, const json_t *before, const json_t *after);

comparison compare_profiles(const char *path, const json_t *before, const json_t *after);

#endif
