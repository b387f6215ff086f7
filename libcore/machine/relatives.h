// Signs that the program is for a CoCo 3 or a 6309, which are not emulated. They belong to the
// host, so snapshots leave them out. Only paths that are already slow look for them.
#ifndef WV_MACHINE_RELATIVES_H
#define WV_MACHINE_RELATIVES_H

#include <wyvern/machine.h>

typedef struct wv_relatives {
    uint16_t coco3_register; // that turned the CoCo 3's own display on, or 0
    uint16_t bank_register;  // the last of the CoCo 3's that it wrote, as a test for one may too
    bool writes_at_random;   // a runaway loop went through all the registers
    bool needs_6309;
    uint16_t first_6309_instruction;
} wv_relatives;

const wv_relatives *wv_machine_relatives(const wv_machine *m);

// Of a write to $FF40-$FFBF that no device takes.
void wv_note_port_write(wv_machine *m, uint16_t address, uint8_t value);

// Of an instruction that has just run as an opcode with no prefix.
void wv_note_plain_opcode(wv_machine *m, uint16_t address);

// Whether an opcode with a prefix is one that only the 6309 has.
bool wv_is_6309_opcode(uint8_t prefix, uint8_t code);

#endif
