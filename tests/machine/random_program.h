// Seeded guest programs that are dense in what is hard to emulate: I/O, interrupts, waits, changes
// of map and rate, and writes near the beam.
#ifndef TESTS_MACHINE_RANDOM_PROGRAM_H
#define TESTS_MACHINE_RANDOM_PROGRAM_H

#include <wyvern/machine.h>

typedef struct random_program {
    uint64_t seed;
    uint8_t rom[WV_ROM_SIZE];
    uint8_t ram[0x10000]; // with copies of the ROM, so that code runs on when the map changes
    size_t size;
    bool has_quiet_loops;
    uint16_t starts[WV_ROM_SIZE]; // where in the ROM each fragment begins
    size_t start_count;
} random_program;

void random_program_make(random_program *program, uint64_t seed);

// A machine with the program in place and PC at its set-up code.
wv_machine *random_program_load(const random_program *program, wv_model model);

// A fresh start, for a program that has locked up or wandered off.
wv_registers random_program_restart(random_program *program);

#endif
