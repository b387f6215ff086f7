// A profile for other programs to read.
#ifndef FRONTEND_PROFILE_EXPORT_EXPORT_H
#define FRONTEND_PROFILE_EXPORT_EXPORT_H

#include "profile/comparison.h"
#include "profile/findings.h"

#include <jansson.h>

enum {
    PROFILE_VERSION = 2 // of the JSON, which users keep for --compare
};

// json.c. Each json_t is the caller's.
json_t *profile_json(const findings *found);
json_t *comparison_json(const comparison *changes);
json_t *annotation_json(const wv_profile *profile, wv_routine_id routine,
                        const wv_annotation *lines);
json_t *text_json(const char *text); // any bytes
void write_json(FILE *stream, const json_t *value);

// formats.c
void write_csv(FILE *stream, const findings *found);
void write_folded(FILE *stream, const findings *found);

// callgrind.c
void write_callgrind(FILE *stream, const findings *found);

// A user's text as print_safely shows it. The caller frees it.
char *harmless_text(const char *text);

// trace_events.c: writes while the machine runs, from when it begins to when it ends.
typedef struct trace_writer trace_writer;
trace_writer *begin_trace_events(FILE *stream, const findings *found);
void end_trace_events(trace_writer *self); // accepts NULL

#endif
