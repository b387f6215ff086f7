#include "program/words.h"

#include <string.h>

wv_span wv_span_of(const char *text) {
    return (wv_span){text, text + strlen(text)};
}

// A listing is largely runs of spaces, so they are passed four at a time.
static const char *after_blanks(wv_span text) {
    const char *at = text.start;
    while (text.end - at >= 4 && memcmp(at, "    ", 4) == 0) {
        at += 4;
    }
    while (at < text.end && wv_is_blank(*at)) {
        at++;
    }
    return at;
}

wv_span wv_span_trim(wv_span text) {
    text.start = after_blanks(text);
    while (text.start < text.end && wv_is_blank(text.end[-1])) {
        text.end--;
    }
    return text;
}

wv_span wv_take_word(wv_span *text) {
    const char *at = after_blanks(*text);
    wv_span word = {at, at};
    while (word.end < text->end && !wv_is_blank(*word.end)) {
        word.end++;
    }
    text->start = word.end;
    return word;
}

bool wv_take_prefix(wv_span *text, const char *prefix) {
    const char *at = text->start;
    for (; *prefix != '\0'; prefix++, at++) {
        if (at == text->end || wv_to_lower(*at) != wv_to_lower(*prefix)) {
            return false;
        }
    }
    text->start = at;
    return true;
}

bool wv_word_is(wv_span word, const char *other) {
    return wv_take_prefix(&word, other) && wv_span_is_empty(word);
}

static bool starts_with_word(const char *words, wv_span word) {
    while (word.start<word.end && * words> ' ' && wv_to_lower(*words) == wv_to_lower(*word.start)) {
        words++;
        word.start++;
    }
    return wv_span_is_empty(word) && *words <= ' ';
}

static bool is_among_those_with(char initial, wv_span word, const char *words) {
    for (const char *at = words; (at = strchr(at, initial)) != NULL; at++) {
        if ((at == words || at[-1] == ' ') && starts_with_word(at, word)) {
            return true;
        }
    }
    return false;
}

// Each line of a listing is tried against long lists, which `strchr` passes over quickly.
bool wv_word_is_among(wv_span word, const char *words) {
    if (wv_span_is_empty(word) || *word.start == '\0') {
        return false;
    }
    char lower = wv_to_lower(*word.start);
    return is_among_those_with(lower, word, words) ||
           is_among_those_with(wv_to_upper(lower), word, words);
}

bool wv_parse_digits(wv_span digits, unsigned base, uint64_t *value) {
    uint64_t total = 0;
    for (const char *at = digits.start; at < digits.end; at++) {
        unsigned digit = wv_digit_value(*at);
        if (digit >= base || total >> 59 != 0) {
            return false;
        }
        total = total * base + digit;
    }
    *value = total;
    return !wv_span_is_empty(digits);
}

bool wv_parse_number(wv_span text, uint64_t *value) {
    bool is_hex = wv_take_prefix(&text, "$") || wv_take_prefix(&text, "0x");
    return wv_parse_digits(text, is_hex ? 16 : 10, value);
}
