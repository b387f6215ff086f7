// Labels made from users' text.
#ifndef WV_SPRITE_LABELS_H
#define WV_SPRITE_LABELS_H

#include "support/buffer.h"

#include <wyvern/sprite.h>

#define MIRRORED "_mirrored"

typedef struct wv_label_word {
    char text[WV_SPRITE_MAX_NAME + 24];
} wv_label_word;

// Whether a name can start labels. If not, it is WV_ERROR_ARGUMENT.
wv_status wv_check_name(const char *name, wv_error *error);

// Makes any text into the end of a label, and adds that to `taken`, a buffer of wv_label_word. It
// starts with no digit, and it differs from the others there, with or without MIRRORED after it.
wv_label_word wv_new_label_word(wv_buffer *taken, const char *text);

#endif
