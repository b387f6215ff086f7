// A comparison's outcome, for people and for programs.
#ifndef FRONTEND_COMPARE_VERDICT_H
#define FRONTEND_COMPARE_VERDICT_H

#include "session/session.h"

#include <wyvern/compare.h>

typedef struct outcome {
    session *runs[2]; // as the comparison left them
    const wv_compare_options *options;
    wv_comparison result;
} outcome;

// verdict.c
void print_outcome(const outcome *self);
void print_outcome_json(const outcome *self);

// picture.c: both screens, and the pixels that differ. Returns false, having reported why.
bool write_comparison_picture(const outcome *self, const char *path);

#endif
