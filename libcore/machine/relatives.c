#include "machine/machine.h"

enum {
    COCO3_INIT = 0xFF90, // bit 7 set: the display is a CoCo 2's
    COCO3_MODE = 0xFF98, // bit 7 set: graphics
    COCO3_FIRST_BANK = 0xFFA0,
    COCO3_LAST_BANK = 0xFFAF,
};

const wv_relatives *wv_machine_relatives(const wv_machine *m) {
    return &m->relatives;
}

void wv_note_port_write(wv_machine *m, uint16_t address, uint8_t value) {
    wv_relatives *signs = &m->relatives;
    bool is_set = (value & 0x80) != 0;
    signs->writes_at_random |= address == COCO3_INIT - 1;
    if (signs->writes_at_random || (address == COCO3_INIT && is_set)) {
        signs->coco3_register = 0;
    } else if (address == COCO3_INIT || (address == COCO3_MODE && is_set)) {
        signs->coco3_register = address;
    } else if (address >= COCO3_FIRST_BANK && address <= COCO3_LAST_BANK) {
        signs->bank_register = address;
    }
}

bool wv_is_6309_opcode(uint8_t prefix, uint8_t code) {
    // For each row of 16 opcodes, a bit for each column, from Hitachi's additions to the two pages.
    static const uint16_t page_2[16] = {0, 0,      0,      0x0FFF, 0xB7D9, 0xB658,
                                        0, 0,      0x0F77, 0x0FF7, 0x0FF7, 0x0FF7,
                                        0, 0x3000, 0x3000, 0x3000};
    static const uint16_t page_3[16] = {0,      0,      0,      0x3FFF, 0xB408, 0xB408,
                                        0,      0,      0xE843, 0xE8C3, 0xE8C3, 0xE8C3,
                                        0x0843, 0x08C3, 0x08C3, 0x08C3};
    unsigned row = prefix == 0x10 ? page_2[code >> 4] : prefix == 0x11 ? page_3[code >> 4] : 0;
    return (row >> (code & 15) & 1) != 0;
}

// A test for the 6309 runs one of its operations on a register, which a 6809 takes for another.
void wv_note_plain_opcode(wv_machine *m, uint16_t address) {
    uint8_t prefix = wv_peek(m, address);
    if ((prefix != 0x10 && prefix != 0x11) || m->relatives.needs_6309) {
        return;
    }
    uint8_t code = wv_peek(m, (uint16_t)(address + 1));
    if (wv_is_6309_opcode(prefix, code) && (code < 0x40 || code >= 0x60)) {
        m->relatives.needs_6309 = true;
        m->relatives.first_6309_instruction = address;
    }
}
