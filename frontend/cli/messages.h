// Messages on standard error. Control characters and broken UTF-8 in them are shown as \xNN, so a
// file or symbol name cannot drive the terminal.
#ifndef FRONTEND_CLI_MESSAGES_H
#define FRONTEND_CLI_MESSAGES_H

#include <wyvern/status.h>

#include <stdarg.h>
#include <stdio.h>

#define PRINTF_LIKE(format_at, from) __attribute__((format(printf, format_at, from)))

// One line, after "wyvern: ". Returns false, so that a failing function can end with it.
PRINTF_LIKE(1, 2) bool report(const char *format, ...);
PRINTF_LIKE(1, 0) void report_list(const char *format, va_list arguments);

// "wyvern: PATH:LINE: MESSAGE", for a failure in libcore. Returns false.
bool report_error(const char *path, const wv_error *error);

// The same line without "wyvern: ", for a message that names its own place.
PRINTF_LIKE(1, 2) void report_plainly(const char *format, ...);

// For a window to show: the first few thousand bytes reported since forget_reports, a line each,
// without "wyvern: " and not yet made harmless.
const char *recent_reports(void);
void forget_reports(void);

// While this is on, reports are dropped.
void silence_reports(bool on);

// Prints a user's text harmlessly, and returns the number of characters that it shows as. With no
// stream it only counts them.
size_t print_safely(FILE *stream, const char *text);

// Returns `memory`, or exits with a message if it is NULL.
void *allocated(void *memory);

// For a call into libcore that can fail only for want of memory: exits with a message if it did.
void check_memory(wv_status status);

// A new string, which the caller frees.
PRINTF_LIKE(1, 2) char *format_text(const char *format, ...);

#endif
