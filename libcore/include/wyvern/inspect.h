// What a paused program holds, in the programmer's terms: its variables, and the chips in words.
#ifndef WYVERN_INSPECT_H
#define WYVERN_INSPECT_H

#include <wyvern/debugger.h>
#include <wyvern/expression.h>

typedef struct wv_variable {
    const wv_symbol *symbol;
    uint16_t size; // in bytes, as far as the next label or instruction
} wv_variable;

// Writes up to `capacity` of the program's labelled data that is in RAM now, in the order of its
// symbols, and returns how many there are. After those come the constants by which its instructions
// read or write RAM.
WV_API size_t wv_list_variables(const wv_symbols *symbols, const wv_target *target,
                                wv_variable *variables, size_t capacity);

// The variable that the whole text names. Its symbol is NULL if there is none.
WV_API wv_variable wv_find_variable(const wv_symbols *symbols, const wv_target *target,
                                    const char *text);

// A byte or a word as wv_describe_value gives it; anything longer as its first bytes in hex.
WV_API wv_text wv_describe_variable(const wv_target *target, const wv_variable *variable);

// "200 ($C8, -56)", or "16387 ($4003, draw)" for a word. `size` is 1, 2, or 0 if it is not known.
// `symbols` may be NULL.
WV_API wv_text wv_describe_value(const wv_symbols *symbols, const wv_target *target, int64_t value,
                                 unsigned size);

// Evaluates an expression, and describes its value. The name of a variable is its address, so the
// description adds what it holds: "16387 ($4003, lives), which holds 3 ($03)".
WV_API wv_status wv_describe_expression(const wv_symbols *symbols, const wv_target *target,
                                        wv_scope scope, const char *text, wv_text *description,
                                        wv_error *error);

// The bytes that a user means by "[score].w", "[x+2]", a variable's name, or any other place.
WV_API wv_status wv_find_value(const wv_symbols *symbols, const wv_target *target, const char *text,
                               uint16_t *address, unsigned *size, wv_error *error);

// "a=01 b=02 x=4000 y=0000 u=0000 s=7F2B dp=00 cc=eFhInzvc".
WV_API wv_text wv_describe_registers(const wv_registers *registers);

// Its instruction, or such as "IRQ" or "waiting".
WV_API wv_text wv_describe_step(const wv_past_step *step);

// Where an open call was made to return to. Its `return_address` is what the stack holds now.
WV_API uint16_t wv_return_point(const wv_target *target, const wv_call_frame *call);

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
