// The reports for people to read, on standard output.
#ifndef FRONTEND_PROFILE_TEXT_TEXT_H
#define FRONTEND_PROFILE_TEXT_TEXT_H

#include "profile/comparison.h"
#include "profile/findings.h"

// summary.c
void print_summary(const findings *found);

// routines.c
bool check_opened_rows(const findings *found); // it reports a name that is no row's
void print_routines(const findings *found);

// calls.c
void print_tree(const findings *found);
void print_callers(const findings *found, wv_routine_id routine);
void print_annotation(const wv_profile *profile, wv_routine_id routine, const wv_annotation *lines);

// beam.c. The unit is "field", "game frame" or, with its label, "lap".
void print_laps(const findings *found, const char *unit, const char *label, const wv_laps *laps);
void print_entry_costs(const findings *found, wv_routine_id routine);
void print_tears(const findings *found);

// checks.c
void print_budgets(const findings *found);
void print_comparison(const comparison *changes);

#endif
