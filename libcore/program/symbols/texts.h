// Copies of strings, which never move and are freed together. It starts as {0}.
#ifndef WV_PROGRAM_TEXTS_H
#define WV_PROGRAM_TEXTS_H

#include "program/words.h"

typedef struct wv_texts {
    struct wv_text_block *latest;
} wv_texts;

// A copy with a NUL after it, or NULL if memory ran out.
const char *wv_texts_keep(wv_texts *texts, wv_span text);
void wv_texts_free(wv_texts *texts);

#endif
