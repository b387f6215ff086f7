// Reads the guest's code.
#ifndef WV_PROFILE_CODE_H
#define WV_PROFILE_CODE_H

#include <wyvern/disassemble.h>
#include <wyvern/machine.h>

wv_instruction wv_instruction_at(const wv_machine *machine, uint16_t address);
uint16_t wv_word_at(const wv_machine *machine, uint16_t address);

// The size in bytes of the polling loop that starts at an address, or 0 if none does. Such a loop
// changes nothing from one turn to the next, so only a chip or an interrupt can end it. One that
// tests a PIA's sync flag may also count its turns.
unsigned wv_polling_loop_size(const wv_machine *machine, uint16_t address);

// Whether the instruction only moves S from where it was: LEAS with an offset from S.
bool wv_offsets_s(const wv_machine *machine, uint16_t address);

// Whether the instruction is a JMP or an LBRA, as the RAM vectors hold.
bool wv_is_long_jump(const wv_machine *machine, uint16_t address);

#endif
