// Checks a 6809 routine against the header above it, by running it.
//
//     ; put_rows: copy rows to the screen.
//     ; in:       U = pixels, B = rows
//     ; out:      U = the next row
//     ; clobbers: D, CC
//     ; cycles:   14 + 22*rows, and any prose after a comma or semicolon
//
// A register is kept unless `clobbers` lists it or `out` gives it a value with " =". The cycles are
// a sum of numbers and NUMBER*name terms, or two such sums with "to" between them. Time spent
// waiting in SYNC or CWAI is not counted.
//
//     contract put_rows = contract_read(&bench, "roms/engine/rows.inc", "put_rows");
//     wv_registers registers = rig_junk(&bench);
//     registers.b = 7;
//     contract_call(&put_rows, &registers, TERMS({"rows", 7}));
//     contract_finish(&put_rows);
#ifndef TESTS_ENGINE_CONTRACT_H
#define TESTS_ENGINE_CONTRACT_H

#include "engine/rig.h"

// The value of a name in a formula. The name "" is for cycles that the header leaves out, such as
// those of a routine that is called back.
typedef struct term {
    const char *name;
    long value;
} term;

#define TERMS(...) ((const term[]){__VA_ARGS__, {NULL, 0}})

typedef struct contract {
    rig *bench;
    const char *name;
    uint16_t address;
    unsigned may_change; // a bit for each register
    char cycles[128];
    long nearest_least, nearest_most; // how close a call has come to each bound; -1 before any
} contract;

// `path` is relative to the project's root. `name` is borrowed.
contract contract_read(rig *bench, const char *path, const char *name);

// Calls the routine with `*registers`, and updates them. `terms` may be NULL. Returns the cycles.
long contract_call(contract *routine, wv_registers *registers, const term *terms);

// Fails unless some call took exactly the least that the header says, and some call the most.
void contract_finish(const contract *routine);

#endif
