// Setting the chips up from outside, as a program would from inside.
#ifndef TESTS_MACHINE_RIG_H
#define TESTS_MACHINE_RIG_H

#include "support/machines.h"
#include "support/test.h"

enum {
    KEY_ROWS = 0xFF00,
    KEY_COLUMNS = 0xFF02,
    DAC = 0xFF20,
    VDG_MODE = 0xFF22,
    C2_LOW = 0x34, // control values that select the data register
    C2_HIGH = 0x3C,
    HANDLER = 0x5000,
};

static inline void set_up_port(wv_machine *machine, uint16_t port, uint8_t outputs,
                               uint8_t control) {
    wv_poke(machine, port + 1, 0);
    wv_poke(machine, port, outputs);
    wv_poke(machine, port + 1, control);
}

static inline wv_machine *idle_machine(wv_model model) {
    return test_machine_with_source(model, " bra *");
}

// A ROM whose vectors, from SWI3 to reset, lead to HANDLER plus 16 times their low four bits.
static inline void install_vectors(wv_machine *machine) {
    static uint8_t rom[WV_ROM_SIZE];
    for (unsigned vector = 2; vector < 16; vector += 2) {
        rom[WV_ROM_SIZE - 16 + vector] = HANDLER >> 8;
        rom[WV_ROM_SIZE - 15 + vector] = (uint8_t)(vector * 16);
    }
    assert_int_equal(wv_machine_set_rom(machine, rom, sizeof rom), WV_OK);
}

enum {
    FIRQ_HANDLER = HANDLER + 0x60,
    IRQ_HANDLER = HANDLER + 0x80,
    NMI_HANDLER = HANDLER + 0xC0,
    RESET_HANDLER = HANDLER + 0xE0,
};

static inline uint16_t pc_of(const wv_machine *machine) {
    return wv_machine_registers(machine).pc;
}

#endif
