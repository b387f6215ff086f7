// Words and numbers in a line of text, for the readers of hex records, symbols and input scripts.
#ifndef WV_PROGRAM_WORDS_H
#define WV_PROGRAM_WORDS_H

#include "support/lines.h"

static inline size_t wv_span_length(wv_span text) {
    return (size_t)(text.end - text.start);
}

static inline bool wv_span_is_empty(wv_span text) {
    return text.start == text.end;
}

static inline bool wv_is_blank(char character) {
    return character == ' ' || character == '\t';
}

// These ignore the locale, which a library's caller may have changed.
static inline char wv_to_lower(char character) {
    return (char)(character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character);
}

static inline char wv_to_upper(char character) {
    return (char)(character >= 'a' && character <= 'z' ? character - 'a' + 'A' : character);
}

// From 0 to 15, or 16 for anything but a hexadecimal digit.
static inline unsigned wv_digit_value(char character) {
    char lower = wv_to_lower(character);
    if (lower >= '0' && lower <= '9') {
        return (unsigned)(lower - '0');
    }
    return lower >= 'a' && lower <= 'f' ? (unsigned)(lower - 'a' + 10) : 16;
}

wv_span wv_span_of(const char *text);
wv_span wv_span_trim(wv_span text);

// Takes the next run of characters other than blanks from `text`. It is empty at the end.
wv_span wv_take_word(wv_span *text);

// Takes `prefix`, in any letter case, if `text` starts with it.
bool wv_take_prefix(wv_span *text, const char *prefix);

// Each in any letter case. `words` has a space between one word and the next.
bool wv_word_is(wv_span word, const char *other);
bool wv_word_is_among(wv_span word, const char *words);

// Whether `digits` is a whole number in `base`, and below 2^63.
bool wv_parse_digits(wv_span digits, unsigned base, uint64_t *value);

// The same for 31, 0x1F or $1F.
bool wv_parse_number(wv_span text, uint64_t *value);

// For quoting a word in a message: the precision of a "%.*s".
static inline int wv_quoted_length(wv_span word) {
    return wv_span_length(word) < 40 ? (int)wv_span_length(word) : 40;
}

#endif
