// Splits a text file into lines, however it was saved: LF, CRLF or CR, with or without a byte-order
// mark, and with or without NUL or Ctrl-Z padding at its end.
#ifndef WV_SUPPORT_LINES_H
#define WV_SUPPORT_LINES_H

#include <wyvern/status.h>

// Part of a text; not NUL-terminated.
typedef struct wv_span {
    const char *start, *end;
} wv_span;

typedef struct wv_lines {
    wv_span rest;
    uint32_t number; // of the line last returned, from 1
} wv_lines;

// Borrows `text`. Refuses UTF-16, with a message that says how to save the file.
wv_status wv_lines_open(wv_lines *lines, const void *text, size_t size, wv_error *error);

// The next line without its ending, or false after the last.
bool wv_lines_next(wv_lines *lines, wv_span *line);

#endif
