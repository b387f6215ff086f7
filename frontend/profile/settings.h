// The options of `wyvern profile`.
#ifndef FRONTEND_PROFILE_SETTINGS_H
#define FRONTEND_PROFILE_SETTINGS_H

#include "session/session.h"

typedef enum sort_order {
    SORT_SELF,
    SORT_INCLUSIVE,
    SORT_CALLS,
    SORT_MAX,
    SORT_ADDRESS,
} sort_order;

typedef enum export_kind {
    EXPORT_JSON,
    EXPORT_CSV,
    EXPORT_CALLGRIND,
    EXPORT_FOLDED,
    EXPORT_LCOV,
    EXPORT_TRACE_EVENTS,
    EXPORT_RASTER,
    EXPORT_COUNT,
} export_kind;

typedef struct optional_number {
    bool given;
    uint32_t value;
} optional_number;

typedef struct profile_settings {
    session_options session;

    uint32_t from_field;
    const char *start, *stop, *subtree;
    bool by_calls;
    text_list idle, ranges; // ranges are NAME=FIRST..LAST

    uint32_t top; // 0 for all
    sort_order sort;
    bool tree, fields, tears, json, totals;
    text_list callers, annotate, laps, histograms, opened;

    text_list budgets; // ROUTINE=CYCLES
    const char *compare;

    const char *exports[EXPORT_COUNT]; // paths, or NULL
    optional_number raster_field;

    bool prints_text; // standard output is not taken by JSON or an export
} profile_settings;

extern const command profile_command;

// Exits after --help or wrong usage.
void read_profile_settings(profile_settings *settings, int argc, char **argv);

#endif
