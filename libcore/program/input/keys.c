#include "program/input/input.h"

#include <string.h>

// What the keys type, in the order of wv_key. A space stands for nothing.
static const char plain[] = "0123456789:;,-./@abcdefghijklmnopqrstuvwxyz^";
static const char with_shift[] = " !\"#$%&'()*+<=>?                           _[ ]  \\";

static const char *const names[WV_KEY_COUNT] = {
    [WV_KEY_COLON] = "colon",   [WV_KEY_SEMICOLON] = "semicolon",
    [WV_KEY_COMMA] = "comma",   [WV_KEY_MINUS] = "minus",
    [WV_KEY_PERIOD] = "period", [WV_KEY_SLASH] = "slash",
    [WV_KEY_AT] = "at",         [WV_KEY_UP] = "up",
    [WV_KEY_DOWN] = "down",     [WV_KEY_LEFT] = "left",
    [WV_KEY_RIGHT] = "right",   [WV_KEY_SPACE] = "space",
    [WV_KEY_ENTER] = "enter",   [WV_KEY_CLEAR] = "clear",
    [WV_KEY_BREAK] = "break",   [WV_KEY_SHIFT] = "shift",
};

bool wv_key_for_character(char character, wv_key *key, bool *shifted) {
    *shifted = false;
    switch (character) {
    case '\0':
        return false;
    case ' ':
        *key = WV_KEY_SPACE;
        return true;
    case '\n':
    case '\r':
        *key = WV_KEY_ENTER;
        return true;
    default:
        break;
    }
    const char *row = strchr(plain, wv_to_lower(character)) != NULL ? plain : with_shift;
    const char *found = strchr(row, wv_to_lower(character));
    if (found == NULL) {
        return false;
    }
    *key = (wv_key)(found - row);
    *shifted = row == with_shift;
    return true;
}

const char *wv_key_name(wv_key key, char name[2]) {
    if (names[key] != NULL || key >= WV_KEY_UP) {
        return names[key];
    }
    name[0] = plain[key];
    name[1] = '\0';
    return name;
}

bool wv_key_named(wv_span name, wv_key *key) {
    if (wv_span_length(name) == 1) {
        bool shifted;
        return wv_key_for_character(*name.start, key, &shifted) && !shifted;
    }
    for (*key = WV_KEY_0; *key < WV_KEY_COUNT; (*key)++) {
        if (names[*key] != NULL && wv_word_is(name, names[*key])) {
            return true;
        }
    }
    return false;
}
