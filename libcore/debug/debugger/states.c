#include "debug/debugger/states.h"

#include <stdlib.h>
#include <string.h>

enum { BLOCK_SIZE = 128 };

// An exclusive or, which leads from either state to the other.
typedef struct difference {
    uint32_t offset;
    uint8_t bits[BLOCK_SIZE];
} difference;

static wv_buffer *differences_after(wv_states *states, size_t number) {
    return &states->differences[number % WV_MOST_STATES];
}

static void forget_differences_after(wv_states *states, size_t number) {
    free(differences_after(states, number)->data);
    *differences_after(states, number) = (wv_buffer){0};
}

void wv_states_clear(wv_states *states) {
    for (size_t number = states->first; number < states->end; number++) {
        forget_differences_after(states, number);
    }
    free(states->whole);
    free(states->draft);
    memset(states, 0, sizeof *states);
}

uint8_t *wv_states_draft(wv_states *states, size_t size) {
    if (states->size == 0) {
        states->size = size;
        states->whole = calloc(size / BLOCK_SIZE + 1, BLOCK_SIZE);
        states->draft = calloc(size / BLOCK_SIZE + 1, BLOCK_SIZE);
    }
    return states->whole != NULL && size == states->size ? states->draft : NULL;
}

static void toggle(uint8_t *restrict block, const uint8_t *restrict bits) {
    for (size_t i = 0; i < BLOCK_SIZE; i++) {
        block[i] ^= bits[i];
    }
}

const uint8_t *wv_states_get(wv_states *states, size_t number) {
    while (states->current != number) {
        size_t earlier = states->current < number ? states->current++ : --states->current;
        const wv_buffer *list = differences_after(states, earlier);
        const difference *blocks = list->data;
        for (size_t i = 0; i < list->size / sizeof *blocks; i++) {
            toggle(states->whole + blocks[i].offset, blocks[i].bits);
        }
    }
    return states->whole;
}

static bool note_differences(wv_states *states) {
    const uint8_t *newest = wv_states_get(states, states->end - 1);
    wv_buffer *list = differences_after(states, states->end - 1);
    for (size_t offset = 0; offset < states->size; offset += BLOCK_SIZE) {
        if (memcmp(newest + offset, states->draft + offset, BLOCK_SIZE) != 0) {
            difference block = {.offset = (uint32_t)offset};
            memcpy(block.bits, newest + offset, BLOCK_SIZE);
            toggle(block.bits, states->draft + offset);
            wv_buffer_append(list, &block, sizeof block);
        }
    }
    void *fitted = list->size > 0 ? realloc(list->data, list->size) : NULL;
    list->data = fitted != NULL ? fitted : list->data;
    return !list->failed;
}

bool wv_states_add(wv_states *states) {
    if (states->end > states->first && !note_differences(states)) {
        return false;
    }
    if (states->end - states->first == WV_MOST_STATES) {
        forget_differences_after(states, states->first++);
    }
    uint8_t *spare = states->whole;
    states->whole = states->draft;
    states->draft = spare;
    states->current = states->end++;
    return true;
}

void wv_states_truncate(wv_states *states, size_t end) {
    if (end > states->first && states->current >= end) {
        wv_states_get(states, end - 1);
    }
    while (states->end > end) {
        if (--states->end > states->first) {
            forget_differences_after(states, states->end - 1);
        }
    }
}
