// What the lines of a listing mean, once they have been split into their columns.
#ifndef WV_PROGRAM_LISTING_H
#define WV_PROGRAM_LISTING_H

#include "program/symbols/symbols.h"

typedef struct wv_listed_line {
    bool has_address;
    bool shows_value; // `address` is an equate's value
    uint16_t address;
    size_t size;
    wv_span file, text;
    uint32_t number;
    bool at_margin;    // the source starts in its first column
    bool margin_known; // if not, a label may seem to be indented
} wv_listed_line;

// A line is added once the next one shows that it has no more bytes.
typedef struct wv_listing {
    wv_symbols *symbols;
    wv_listed_line pending;
    size_t first_unplaced;   // the index of the first label that no code or data has followed yet
    bool dollars_are_global; // after lwasm's pragma dollarnotlocal
    wv_status status;
} wv_listing;

// Adds a line and the symbol that it defines.
void wv_listing_add(wv_listing *reader, const wv_listed_line *line);

// Adds a line alone.
void wv_listing_add_text(wv_listing *reader, const wv_listed_line *next);

wv_status wv_listing_finish(wv_listing *reader);

// Whether a word is an instruction or a directive; whether it is `equ` or the like.
bool wv_is_operation(wv_span word);
bool wv_is_equate(wv_span word);

#endif
