// A program from source, with its symbols, on a machine or on the CPU alone.
#ifndef TESTS_DEBUG_RIG_H
#define TESTS_DEBUG_RIG_H

#include "support/test.h"

#include <wyvern/expression.h>
#include <wyvern/place.h>

typedef struct rig {
    wv_machine *machine;
    wv_cpu *cpu;
    wv_target *target;
    wv_symbols *symbols;
    uint8_t *ram; // of the CPU alone
} rig;

// The source is "game.asm", and must start with its `org`. PC is at the label `start`, S is $0400
// and interrupts are masked. The machine is a Dragon 64 with no ROM.
rig rig_on_machine(const char *source);
rig rig_on_cpu(const char *source);
void rig_close(rig *self);

// Fails the test unless the expression is sound.
int64_t rig_value(const rig *self, const char *expression);

#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        if (strstr(text, part) == NULL) {                                                          \
            fail_msg("'%s' lacks '%s'", text, part);                                               \
        }                                                                                          \
    } while (0)

#endif
