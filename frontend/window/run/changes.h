// How each routine's cost has changed since the build before. Both builds start afresh, so they are
// compared after the same number of fields: what the edit did not touch then shows no change.
#ifndef WINDOW_RUN_CHANGES_H
#define WINDOW_RUN_CHANGES_H

#include "window/run/figures.h"

enum {
    MILESTONE_COUNT = 12 // after 25 fields, 50, 100 and so on
};

// One build's totals as it ran. Starts zeroed.
typedef struct build_record {
    tally milestones[MILESTONE_COUNT];
    size_t milestone_count;

    // Set by build_record_close.
    tally last;
    struct named_routine {
        char *name;
        wv_routine_id id;
    } * names; // of those in `last`, in order
} build_record;

void build_record_note(build_record *build, const figures *costs);

// Makes the record outlast the profile.
void build_record_close(build_record *build, const figures *costs);
void build_record_free(build_record *build);

// Whether the running build has come far enough to be compared.
bool build_is_measured(const build_record *build, const figures *costs);

typedef struct cost_change {
    enum {
        CHANGE_UNKNOWN,
        CHANGE_NEW,
        CHANGE_PER_CALL,  // inclusive cycles
        CHANGE_PER_FIELD, // self cycles, for a main loop
    } kind;
    double before, now;
} cost_change;

// Whether it is large enough to show in figures with one decimal.
static inline bool change_shows(cost_change change) {
    return change.now - change.before >= 0.05 || change.before - change.now >= 0.05;
}

cost_change change_since(const build_record *before, const build_record *now, const figures *costs,
                         wv_routine_id routine);

#endif
