#include "dap/framing.h"

#include <stdbool.h>
#include <string.h>
#include <strings.h>

#define LENGTH_FIELD "Content-Length:"

enum { FIELD_SIZE = sizeof LENGTH_FIELD - 1, LONGEST_HEADER = 1024 };

// The first place where the field starts, or where it may once more has been read.
static size_t find_field(const char *bytes, size_t size) {
    size_t at = 0;
    while (at < size && strncasecmp(bytes + at, LENGTH_FIELD,
                                    size - at < FIELD_SIZE ? size - at : FIELD_SIZE) != 0) {
        at++;
    }
    return at;
}

static bool is_among(char character, const char *set) {
    return character != '\0' && strchr(set, character) != NULL;
}

static size_t skip(const char *bytes, size_t at, size_t size, const char *set) {
    while (at < size && is_among(bytes[at], set)) {
        at++;
    }
    return at;
}

// Just past the first blank line, or 0.
static size_t find_body(const char *bytes, size_t size) {
    for (size_t at = 2; at < size && at < LONGEST_HEADER; at++) {
        if (bytes[at] == '\n' && bytes[at - (bytes[at - 1] == '\r' ? 2 : 1)] == '\n') {
            return at + 1;
        }
    }
    return 0;
}

// Blank lines, and the one other field that clients send, may come before the length.
static piece skip_to_field(const char *bytes, size_t size) {
    static const char TYPE_FIELD[] = "Content-Type:";
    size_t at = skip(bytes, 0, size, " \t\r\n");
    if (at > 0) {
        return (piece){.size = at};
    }
    size_t common = size < sizeof TYPE_FIELD ? size : sizeof TYPE_FIELD - 1;
    const char *end = memchr(bytes, '\n', size < LONGEST_HEADER ? size : LONGEST_HEADER);
    if ((end != NULL || size < LONGEST_HEADER) && strncasecmp(bytes, TYPE_FIELD, common) == 0) {
        return (piece){.size = end != NULL ? find_field(bytes, (size_t)(end + 1 - bytes)) : 0};
    }
    return (piece){.size = find_field(bytes, size),
                   .fault = "a message must start with Content-Length"};
}

piece next_piece(const char *bytes, size_t size) {
    if (size > 0 && find_field(bytes, size) > 0) {
        return skip_to_field(bytes, size);
    }
    size_t body = find_body(bytes, size);
    if (body == 0) {
        return size < LONGEST_HEADER
                   ? (piece){0}
                   : (piece){.size = FIELD_SIZE, .fault = "the header has no end"};
    }
    size_t first = skip(bytes, FIELD_SIZE, body, " \t");
    size_t end = skip(bytes, first, body, "0123456789");
    if (end == first || !is_among(bytes[skip(bytes, end, body, " \t")], "\r\n")) {
        return (piece){.size = body, .fault = "Content-Length must be a number"};
    }
    size_t length = 0;
    for (size_t at = first; at < end && length <= LONGEST_MESSAGE; at++) {
        length = 10 * length + (size_t)(bytes[at] - '0');
    }
    if (length > LONGEST_MESSAGE) {
        return (piece){.size = body, .fault = "a message may have at most 16 MiB"};
    }
    return size - body < length ? (piece){0} : (piece){body + length, bytes + body, length, NULL};
}
