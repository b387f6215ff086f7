// Characters and spans of source text. These are ASCII's classes, whatever the host's locale.
#ifndef WV_ASM_TEXT_H
#define WV_ASM_TEXT_H

#include "support/lines.h"

#include <string.h>

// The arguments for "%.*s".
#define SPAN(span) (int)span_size(span), (span).start

static inline bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline char to_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline bool is_letter(char c) {
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

// What both tools allow in a symbol.
static inline bool is_word_character(char c) {
    return is_letter(c) || is_digit(c) || c == '_' || c == '.';
}

// What lwasm adds, to mark a local label.
static inline bool is_local_mark(char c) {
    return c == '@' || c == '?' || c == '$';
}

static inline bool ends_statement(char c) {
    return c == '\0' || c == ';';
}

static inline bool ends_field(char c) {
    return ends_statement(c) || is_space(c);
}

static inline const char *skip_spaces(const char *at) {
    while (is_space(*at)) {
        at++;
    }
    return at;
}

static inline const char *skip_digits(const char *at) {
    while (is_digit(*at)) {
        at++;
    }
    return at;
}

// The text from `at` up to a space, a comment or one of `stops`.
static inline wv_span field_at(const char *at, const char *stops) {
    wv_span field = {at, at};
    while (!ends_field(*field.end) &&
           (is_word_character(*field.end) || strchr(stops, *field.end) == NULL)) {
        field.end++;
    }
    return field;
}

static inline wv_span span_of(const char *text) {
    return (wv_span){text, text + strlen(text)};
}

static inline size_t span_size(wv_span span) {
    return (size_t)(span.end - span.start);
}

static inline bool is_empty(wv_span span) {
    return span.start == span.end;
}

static inline bool spans_equal(wv_span a, wv_span b) {
    return span_size(a) == span_size(b) && memcmp(a.start, b.start, span_size(a)) == 0;
}

// Equal but for letter case.
static inline bool spans_match(wv_span a, wv_span b) {
    if (span_size(a) != span_size(b)) {
        return false;
    }
    while (a.start < a.end && to_lower(*a.start) == to_lower(*b.start)) {
        a.start++;
        b.start++;
    }
    return is_empty(a);
}

static inline bool span_is(wv_span span, const char *word) {
    return spans_match(span, span_of(word));
}

// Takes the next word from a list that has single spaces between its words.
static inline bool next_word(const char **list, wv_span *word) {
    *word = field_at(*list, "");
    *list = skip_spaces(word->end);
    return !is_empty(*word);
}

#endif
