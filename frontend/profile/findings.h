// A profiled run, from the names on the command line to all that the reports draw on. A function
// that returns false has reported why.
#ifndef FRONTEND_PROFILE_FINDINGS_H
#define FRONTEND_PROFILE_FINDINGS_H

#include "profile/settings.h"

#include <wyvern/annotate.h>
#include <wyvern/budget.h>
#include <wyvern/tears.h>

typedef struct budget {
    char *name;
    uint64_t limit;
    wv_budget_result result;
} budget;

typedef struct findings {
    const profile_settings *settings;
    session *run;
    const wv_model_info *model;
    wv_profile *profile;
    wv_named_range ranges[MAX_REPEATS];
    const wv_symbol *idle_labels[MAX_REPEATS];
    wv_tear_finder *tear_finder; // with --tears

    // After the run.
    wv_cost elapsed; // all that was measured, whatever the subtree
    wv_game_pace pace;
    wv_report *report, *grouped; // of the subtree

    // For the table of routines: of whole game frames only, unless `game_frames` is NULL.
    const wv_report *rows, *labels;
    const wv_laps *game_frames;
    wv_report *in_game_frames[2];

    wv_routine_id callers[MAX_REPEATS], annotated[MAX_REPEATS], spread[MAX_REPEATS];
    wv_annotation *annotations[MAX_REPEATS], *group_annotations[MAX_REPEATS];
    budget budgets[MAX_REPEATS];
} findings;

// Checks every name in the settings, and starts profiling. `self` starts as {0}.
bool begin_findings(findings *self, const profile_settings *settings, session *run);

// Takes the figures, once the run has ended.
bool complete_findings(findings *self);

void free_findings(findings *self);

// Reports each budget that is not kept.
bool check_budgets(const findings *self);

// The fields that were measured.
uint64_t measured_frames(const findings *self);

// The share of a field that some of the measured time takes on average.
double field_share(const findings *self, uint64_t ticks);

// Where a moment of the run is, with fields counted from its start.
wv_beam beam_in_run(const findings *self, uint64_t ticks);

// Whether it has a cost for one entry.
bool was_entered(const wv_figures *figures);

// False for the rows of interrupts and waits.
bool is_code(const wv_routine *routine);

// The name of the routine that a part is in, and of its row in the tables. The caller frees them.
char *routine_name(const wv_profile *profile, wv_routine_id part);
char *group_name(const wv_profile *profile, wv_routine_id part);

#endif
