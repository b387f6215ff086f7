#include "program/words.h"

#include <string.h>

wv_span wv_span_of(const char *text) {
    return (wv_span){text, text + strlen(text)};
}

wv_span wv_span_trim(wv_span text) {
    while (text.start < text.end && wv_is_blank(*text.start)) {
        text.start++;
    }
    while (text.start < text.end && wv_is_blank(text.end[-1])) {
        text.end--;
    }
    return text;
}

wv_span wv_take_word(wv_span *text) {
    const char *at = text->start;
    while (at < text->end && wv_is_blank(*at)) {
        at++;
    }
    wv_span word = {at, at};
    while (word.end < text->end && !wv_is_blank(*word.end)) {
        word.end++;
    }
    text->start = word.end;
    return word;
}

static bool take_span(wv_span *text, wv_span prefix) {
    size_t length = wv_span_length(prefix);
    if (wv_span_length(*text) < length) {
        return false;
    }
    for (size_t i = 0; i < length; i++) {
        if (wv_to_lower(text->start[i]) != wv_to_lower(prefix.start[i])) {
            return false;
        }
    }
    text->start += length;
    return true;
}

bool wv_take_prefix(wv_span *text, const char *prefix) {
    return take_span(text, wv_span_of(prefix));
}

bool wv_word_is(wv_span word, const char *other) {
    return wv_take_prefix(&word, other) && wv_span_is_empty(word);
}

bool wv_word_is_among(wv_span word, const char *words) {
    for (wv_span rest = wv_span_of(words); !wv_span_is_empty(rest);) {
        wv_span other = wv_take_word(&rest);
        if (wv_span_length(other) == wv_span_length(word) && take_span(&other, word)) {
            return true;
        }
    }
    return false;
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
