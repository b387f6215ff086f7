// What a paused program holds, in the programmer's terms: its variables, and the chips in words.
#ifndef WYVERN_INSPECT_H
#define WYVERN_INSPECT_H

#include <wyvern/place.h>

typedef struct wv_variable {
    const wv_symbol *symbol;
    uint16_t size; // in bytes, as far as the next label or instruction
} wv_variable;

// Writes up to `capacity` of the program's labelled data that is in RAM now, in the order of its
// symbols, and returns how many there are.
WV_API size_t wv_list_variables(const wv_symbols *symbols, const wv_target *target,
                                wv_variable *variables, size_t capacity);

// A byte or a word as wv_describe_value gives it; anything longer as its first bytes in hex.
WV_API wv_text wv_describe_variable(const wv_target *target, const wv_variable *variable);

// "200 ($C8, -56)", or "16387 ($4003, draw)" for a word. `size` is 1, 2, or 0 if it is not known.
// `symbols` may be NULL.
WV_API wv_text wv_describe_value(const wv_symbols *symbols, const wv_target *target, int64_t value,
                                 unsigned size);

// The condition codes, such as "eFhInzvc": those in capitals are set.
WV_API wv_text wv_describe_flags(uint8_t cc);

typedef struct wv_chip_fact {
    const char *chip; // "SAM", "VDG", "PIA0" or "PIA1"
    const char *name; // such as "screen"
    char value[80];   // such as "$0400"
} wv_chip_fact;

enum { WV_CHIP_FACTS = 20 };

// Fills in all of them, chip by chip. Looking has no side effect.
WV_API void wv_describe_chips(const wv_machine *machine, wv_chip_fact facts[WV_CHIP_FACTS]);

#endif
