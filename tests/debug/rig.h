// A program from source, with its symbols, on a machine or on the CPU alone.
#ifndef TESTS_DEBUG_RIG_H
#define TESTS_DEBUG_RIG_H

#include "support/test.h"

#include <wyvern/debugger.h>
#include <wyvern/expression.h>

typedef struct rig {
    wv_machine *machine;
    wv_cpu *cpu;
    wv_target *target;
    wv_symbols *symbols;
    wv_debugger *debugger; // after rig_debug
    uint8_t *ram;          // of the CPU alone
} rig;

// The source is "game.asm", and must start with its `org`. PC is at the label `start`, S is $0400
// and interrupts are masked. The machine is a Dragon 64 with no ROM.
rig rig_on_machine(const char *source);
rig rig_on_cpu(const char *source);
// Adds a source's symbols, and copies its bytes to `image`, which stands for memory from `base` on.
void rig_assemble(rig *self, const char *source, uint8_t *image, uint16_t base);

void rig_close(rig *self);

// Fails the test unless the expression is sound.
int64_t rig_value(const rig *self, const char *expression);

void rig_debug(rig *self, wv_debugger_options options);
uint32_t rig_break(const rig *self, unsigned traps, const char *text);
void rig_run_to(const rig *self, const char *place);

// Runs for up to 100 fields.
wv_pause rig_step(const rig *self, wv_goal goal, wv_step_size size);

#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        if (strstr(text, part) == NULL) {                                                          \
            fail_msg("'%s' lacks '%s'", text, part);                                               \
        }                                                                                          \
    } while (0)

#endif
