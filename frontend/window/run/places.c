#include "window/run/places.h"

#include <stdio.h>

enum { FURTHEST_OFFSET = 1023 };

place_name name_place(const wv_symbols *symbols, uint16_t address) {
    place_name name;
    const wv_symbol *label = wv_symbols_before(symbols, address);
    int length = -1;
    if (label != NULL && address - label->value <= FURTHEST_OFFSET) {
        length = label->value == address ? snprintf(name.text, sizeof name.text, "%s", label->name)
                                         : snprintf(name.text, sizeof name.text, "%s+%d",
                                                    label->name, address - label->value);
    }
    if (length < 0 || (size_t)length >= sizeof name.text) {
        snprintf(name.text, sizeof name.text, "$%04X", address);
    }
    return name;
}

place_name name_data(const wv_symbols *symbols, uint16_t address) {
    place_name name = name_place(symbols, address);
    const wv_symbol *exact = wv_symbols_at(symbols, address);
    if (exact != NULL && exact->kind == WV_SYMBOL_CONSTANT) {
        snprintf(name.text, sizeof name.text, "$%04X (%s)", address, exact->name);
    }
    return name;
}

place_name name_routine(const wv_profile *profile, wv_routine_id routine) {
    place_name name;
    wv_profile_name(profile, routine, name.text, sizeof name.text);
    return name;
}

wv_instruction instruction_at(const wv_machine *machine, uint16_t address) {
    uint8_t bytes[WV_LONGEST_INSTRUCTION];
    wv_peek_bytes(machine, address, bytes, sizeof bytes);
    return wv_disassemble(bytes, address);
}
