// What has changed since a saved profile. Routines are matched by name, since edits move them.
#ifndef FRONTEND_PROFILE_COMPARISON_H
#define FRONTEND_PROFILE_COMPARISON_H

#include <jansson.h>
#include <stdbool.h>

// A routine that did not run is not present, and one that was not called has no `mean` or `max`.
typedef struct compared_figures {
    bool is_present, was_called;
    double calls, busy, mean, max; // `busy` is self cycles less waiting
} compared_figures;

typedef struct change {
    const char *name; // it is borrowed from one of the profiles
    compared_figures before, after;
} change;

typedef struct comparison {
    const char *path;
    bool is_per_field; // the runs were given different lengths, so calls and busy are means
    double busy_before, busy_after;
    change *changes; // the caller frees them; the largest first
    size_t count;
} comparison;

// NULL, having reported why, if the file is not a profile that this release can read.
json_t *read_saved_profile(const char *path);

comparison compare_profiles(const char *path, const json_t *before, const json_t *after);

#endif
