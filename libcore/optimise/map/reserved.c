// Finds the space that a listing reserves. Such lines give no bytes, so the symbols lack them.
#include "optimise/map/mapper.h"
#include "program/words.h"

#include <wyvern/expression.h>

#include <stdio.h>

enum { ADDRESS_DIGITS = 4, LONGEST_WORD = 256, IO_PAGE = 0xFF00 };

typedef struct reservation {
    uint64_t address;
    wv_span before; // the word before the directive, which may be a label
    unsigned unit;  // in bytes
    wv_span count;
} reservation;

static unsigned unit_of(wv_span word) {
    return wv_word_is_among(word, "rmb .ds .rs .blkb") ? 1
           : wv_word_is_among(word, "rmd rmw")         ? 2
           : wv_word_is(word, "rmq")                   ? 4
                                                       : 0;
}

static bool read_row(const wv_mapper *self, wv_span row, reservation *found) {
    const char *start = row.start;
    wv_span word = wv_take_word(&row);
    if (word.start != start || wv_span_length(word) != ADDRESS_DIGITS ||
        !wv_parse_digits(word, 16, &found->address)) {
        return false;
    }
    const wv_source_line *line = wv_symbols_line_at(self->symbols, (uint16_t)found->address);
    if (line != NULL && !line->is_system) {
        return false; // the row gave bytes, whatever its comment says
    }
    do {
        found->before = word;
        word = wv_take_word(&row);
        if (wv_span_is_empty(word) || *word.start == ';' || *word.start == '*') {
            return false;
        }
        found->unit = unit_of(word);
    } while (found->unit == 0);
    found->count = wv_take_word(&row);
    return true;
}

static void copy_up_to(char text[LONGEST_WORD], wv_span word, char end) {
    int length = 0;
    while (word.start + length < word.end && length < LONGEST_WORD && word.start[length] != end) {
        length++;
    }
    snprintf(text, LONGEST_WORD, "%.*s", length, word.start);
}

// False if its size cannot be worked out, or if a linker has put it elsewhere.
static bool note_reservation(wv_mapper *self, const reservation *space) {
    char text[LONGEST_WORD];
    copy_up_to(text, space->before, ':');
    const wv_symbol *label = wv_symbols_find(self->symbols, text);
    copy_up_to(text, space->count, ';');
    int64_t count;
    if ((label != NULL && label->value != space->address) ||
        wv_evaluate(self->symbols, NULL, text, &count, NULL) != WV_OK || count < 0 ||
        count > WV_MOST_RAM) {
        return false;
    }
    uint16_t address = (uint16_t)space->address;
    if (address < IO_PAGE &&
        wv_target_locate(self->target, address).memory != WV_MEMORY_CARTRIDGE) {
        wv_mapper_note_loaded(self, WV_MEMORY_RAM, address, (uint32_t)count * space->unit);
    }
    return true;
}

void wv_mapper_note_listing(wv_mapper *mapper, const void *text, size_t size) {
    wv_lines rows;
    if (mapper->symbols == NULL || wv_lines_open(&rows, text, size, NULL) != WV_OK) {
        return;
    }
    bool has_any = false, knows_all = true;
    reservation space;
    for (wv_span row; wv_lines_next(&rows, &row);) {
        if (read_row(mapper, row, &space)) {
            has_any = true;
            knows_all &= note_reservation(mapper, &space);
        }
    }
    mapper->knows_reserved = has_any && knows_all;
}
