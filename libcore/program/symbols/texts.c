#include "program/symbols/texts.h"

#include <stdlib.h>
#include <string.h>

enum { BLOCK_SIZE = 0x10000 };

typedef struct wv_text_block {
    struct wv_text_block *previous;
    size_t used, size;
    char text[];
} text_block;

const char *wv_texts_keep(wv_texts *texts, wv_span text) {
    if (wv_span_is_empty(text)) {
        return "";
    }
    size_t length = wv_span_length(text);
    text_block *block = texts->latest;
    if (block == NULL || block->size - block->used <= length) {
        size_t size = length + BLOCK_SIZE;
        block = malloc(sizeof *block + size);
        if (block == NULL) {
            return NULL;
        }
        *block = (text_block){.previous = texts->latest, .size = size};
        texts->latest = block;
    }
    char *copy = memcpy(block->text + block->used, text.start, length);
    copy[length] = '\0';
    block->used += length + 1;
    return copy;
}

void wv_texts_free(wv_texts *texts) {
    while (texts->latest != NULL) {
        text_block *block = texts->latest;
        texts->latest = block->previous;
        free(block);
    }
}
