// A booted machine with one of the built-in cartridges, whose routines a test calls by name.
// Everything here fails the test instead of returning an error.
#ifndef TESTS_ENGINE_RIG_H
#define TESTS_ENGINE_RIG_H

#include "support/test.h"

#include <wyvern/machine.h>
#include <wyvern/roms.h>
#include <wyvern/sprite.h>

typedef struct rig {
    wv_machine *machine;
    const wv_rom *rom;
    wv_assembly *loaded; // by the last rig_assemble
    uint64_t seed;
    wv_screen_mode mode;
    wv_assembly *engine; // by rig_open_mode, in place of the ROM's
} rig;

// Plugs in the cartridge without starting it, and masks interrupts.
rig rig_open(wv_model model, const char *rom);

// The engine's cartridge, after engine_init.
rig rig_open_engine(wv_model model);

// A Dragon 32 after engine_init, with the modules for sprites, still backgrounds, maps and text
// assembled for `mode` as a cartridge. For 128x96 that is the engine's own.
rig rig_open_mode(wv_screen_mode mode);

// A demo, at its first instruction.
rig rig_open_demo(wv_model model, const char *name);

void rig_close(rig *bench);

// Assembles `source`, after an `org` to `address`, into RAM. It may include "engine/engine.inc".
void rig_assemble(rig *bench, uint16_t address, const char *source);

// A label or constant of the cartridge, or else of what rig_assemble last loaded.
uint16_t rig_symbol(const rig *bench, const char *name);

uint16_t rig_word(const rig *bench, uint16_t address);
void rig_set_word(rig *bench, uint16_t address, uint16_t value);

// Random A, B, X, Y, U and flags, with DP = 0, a good S and interrupts masked.
wv_registers rig_junk(rig *bench);

// Calls a routine with `*registers`, and updates them. Returns the cycles through its return.
uint64_t rig_call_at(rig *bench, uint16_t routine, wv_registers *registers);
uint64_t rig_call(rig *bench, const char *routine, wv_registers *registers);

static inline void set_d(wv_registers *registers, uint16_t value) {
    registers->a = (uint8_t)(value >> 8);
    registers->b = (uint8_t)value;
}

static inline uint16_t get_d(const wv_registers *registers) {
    return (uint16_t)(registers->a << 8 | registers->b);
}

#endif
