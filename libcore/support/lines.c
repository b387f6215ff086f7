#include "support/lines.h"

#include "support/error.h"

#include <string.h>

enum { CONTROL_Z = 0x1A };

static bool starts_with(wv_span text, const char *prefix) {
    size_t length = strlen(prefix);
    return (size_t)(text.end - text.start) >= length && memcmp(text.start, prefix, length) == 0;
}

wv_status wv_lines_open(wv_lines *lines, const void *text, size_t size, wv_error *error) {
    const char *start = size > 0 ? text : "";
    wv_span rest = {start, start + size};
    *lines = (wv_lines){.rest = {start, start}};
    if (starts_with(rest, "\xFF\xFE") || starts_with(rest, "\xFE\xFF")) {
        return wv_fail(error, WV_ERROR_INPUT, 1, "the text is UTF-16; save it as UTF-8 or ASCII");
    }
    if (starts_with(rest, "\xEF\xBB\xBF")) {
        rest.start += 3;
    }
    while (rest.end > rest.start && (rest.end[-1] == '\0' || rest.end[-1] == CONTROL_Z)) {
        rest.end--;
    }
    lines->rest = rest;
    return WV_OK;
}

// A stretch at a time, or a file with no LF would be searched to its end for every line.
static const char *find_ending(const char *at, const char *end) {
    enum { STRETCH = 256 };
    while (at < end) {
        size_t size = end - at < STRETCH ? (size_t)(end - at) : STRETCH;
        const char *lf = memchr(at, '\n', size);
        const char *cr = memchr(at, '\r', lf != NULL ? (size_t)(lf - at) : size);
        if (cr != NULL || lf != NULL) {
            return cr != NULL ? cr : lf;
        }
        at += size;
    }
    return end;
}

bool wv_lines_next(wv_lines *lines, wv_span *line) {
    const char *at = lines->rest.start;
    const char *end = lines->rest.end;
    if (at == end) {
        return false;
    }
    line->start = at;
    line->end = at = find_ending(at, end);
    if (at < end && *at == '\r') {
        at++;
    }
    if (at < end && *at == '\n') {
        at++;
    }
    lines->rest.start = at;
    lines->number++;
    return true;
}
