// The options that say what to compare and when, and what they mean in one build.
#ifndef FRONTEND_COMPARE_SUBJECT_H
#define FRONTEND_COMPARE_SUBJECT_H

#include "cli/values.h"

#include <wyvern/compare.h>

typedef struct compare_settings {
    const char *at;
    text_list memory;
} compare_settings;

extern const option comparison_options[];

value_parser range_value; // text_list, of ADDR:LEN

// Reads one of those. It reports nothing.
bool find_range(const char *text, const wv_symbols *symbols, wv_machine *machine,
                wv_memory_range *range, wv_error *error);

// Fills in the `at` and `ranges` of a build that has its machine and symbols, and the options that
// go with them. `name` is for messages. Returns false, having reported why, if a place is unknown.
bool find_build(const compare_settings *settings, const char *name, wv_build *build,
                wv_memory_range ranges[MAX_REPEATS], wv_compare_options *options);

#endif
