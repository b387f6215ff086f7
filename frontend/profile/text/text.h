// The reports for people to read, on standard output.
#ifndef FRONTEND_PROFILE_TEXT_TEXT_H
#define FRONTEND_PROFILE_TEXT_TEXT_H

#include "profile/comparison.h"
#include "profile/findings.h"

// summary.c
void print_summary(const findings *found);
void print_routines(const findings *found);

// calls.c
void print_tree(const findings *found);
void print_callers(const findings *found, wv_routine_id routine);
void print_annotation(const wv_profile *profile, wv_routine_id routine, const wv_annotation *lines);

// beam.c. The label is NULL for fields.
void print_laps(const findings *found, const char *label, const wv_laps *laps);
void print_tears(const findings *found);

// checks.c
void print_budgets(const findings *found);
void print_comparison(const comparison *changes);

#endif
