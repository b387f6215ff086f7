// The machine's memory as lines of code, to be read in either direction.
#ifndef WINDOW_RUN_LISTING_H
#define WINDOW_RUN_LISTING_H

#include "window/run/guest.h"

typedef struct listing_line {
    uint16_t address, next;
    wv_instruction instruction;
    const wv_symbol *label;       // or NULL
    const wv_source_line *source; // or NULL
    const char *statement;        // the line of C that starts here, or NULL
    char mnemonic[16], operand[128], comment[128];
} listing_line;

// In the words of the source, if that is wanted and known; otherwise disassembled, with symbols.
listing_line listing_at(const guest *run, uint16_t address, bool wants_source);

// The address of the line before.
uint16_t listing_before(const guest *run, uint16_t address);

#endif
