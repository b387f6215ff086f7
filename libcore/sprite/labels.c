#include "sprite/labels.h"

#include "support/error.h"

#include <stdio.h>
#include <string.h>

static const char allowed[] = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

wv_status wv_check_name(const char *name, wv_error *error) {
    size_t length = name != NULL ? strspn(name, allowed) : 0;
    if (length == 0 || length > WV_SPRITE_MAX_NAME || name[length] != '\0' || name[0] <= '9') {
        return wv_fail(error, WV_ERROR_ARGUMENT, 0,
                       "a name is up to %d letters, digits and _, with no digit first",
                       WV_SPRITE_MAX_NAME);
    }
    return WV_OK;
}

static bool extends(const char *word, const char *start) {
    size_t length = strlen(start);
    return strncmp(word, start, length) == 0 &&
           (word[length] == '\0' || strcmp(word + length, MIRRORED) == 0);
}

static bool is_taken(const wv_buffer *taken, const char *word) {
    const wv_label_word *words = taken->data;
    for (size_t i = 0; i < taken->size / sizeof *words; i++) {
        if (extends(word, words[i].text) || extends(words[i].text, word)) {
            return true;
        }
    }
    return false;
}

wv_label_word wv_new_label_word(wv_buffer *taken, const char *text) {
    wv_label_word word = {""};
    bool needs_letter = text[0] == '\0' || (text[0] >= '0' && text[0] <= '9');
    size_t length = (size_t)snprintf(word.text, sizeof word.text, "%s%.*s",
                                     needs_letter ? "tag_" : "", WV_SPRITE_MAX_NAME, text);
    for (char *at = word.text; *(at += strspn(at, allowed)) != '\0';) {
        *at = '_';
    }
    for (unsigned copy = 2; is_taken(taken, word.text); copy++) {
        snprintf(word.text + length, sizeof word.text - length, "_%u", copy);
    }
    wv_buffer_append(taken, &word, sizeof word);
    return word;
}
