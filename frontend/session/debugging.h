// A session's debugger, and the options that set its breakpoints.
#ifndef FRONTEND_SESSION_DEBUGGING_H
#define FRONTEND_SESSION_DEBUGGING_H

#include "session/session.h"

#include <wyvern/crash.h>
#include <wyvern/debugger.h>

typedef struct stop_options {
    text_list breakpoints, write_watches, read_watches;
} stop_options;

extern const option debugging_options[];

// Makes `self->debugger`, with the session's symbols and input. session_run then goes through it.
wv_debugger *session_start_debugger(session *self, wv_debugger_options options);

// Reports a failure.
bool session_add_stops(const session *self, const stop_options *stops);

// For wv_debugger_options.log: a line on standard error.
void print_log_message(void *context, const char *message);

// As session_run_field, and it reports a breakpoint or watchpoint that stops it.
wv_stop session_debug_field(session *self);

// For a caller with a loop of its own: runs to a pause or the end of the field, and records it for
// --video and --audio.
wv_pause session_run_and_record(session *self);

// Finds the first cause by running the program a second time, so the first run pays nothing.
wv_explanation session_explain_crash(const session *self);

#endif
