// Addresses as a programmer knows them.
#ifndef WINDOW_RUN_PLACES_H
#define WINDOW_RUN_PLACES_H

#include <wyvern/disassemble.h>
#include <wyvern/profile.h>

typedef struct place_name {
    char text[128];
} place_name;

// "draw", "draw+3", or with no label near, "$4003". session_find_address reads it back.
place_name name_place(const wv_symbols *symbols, uint16_t address);

// The same, but a constant with that very value will also do, as variables often have no label.
place_name name_data(const wv_symbols *symbols, uint16_t address);

place_name name_routine(const wv_profile *profile, wv_routine_id routine);

wv_instruction instruction_at(const wv_machine *machine, uint16_t address);

#endif
