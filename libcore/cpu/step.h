// Runs the CPU one step at a time, on a bus that wants to see every cycle. The includer defines
// the functions declared here, and those of core.h that are not defined here.
#ifndef WV_CPU_STEP_H
#define WV_CPU_STEP_H

#include "cpu/instructions/control.h"
#include "cpu/instructions/undocumented.h"

// One cycle that reads something other than an instruction's data.
WV_INLINE unsigned bus_read_code(core *c, size_t address);

// One or more idle cycles, but none past the point at which a line could end the wait.
static void bus_wait(core *c);

// The instruction at PC is about to run or, if there are `lines`, one of them to be answered.
WV_INLINE void bus_will_step(core *c, unsigned lines);

WV_INLINE unsigned bus_fetch(core *c) {
    size_t address = *c->pc;
    *c->pc = (uint16_t)(address + 1);
    return bus_read_code(c, address);
}

WV_INLINE unsigned bus_read_vector(core *c, size_t address) {
    return bus_read_code(c, address);
}

WV_INLINE void bus_dummy_read(core *c, size_t address) {
    bus_read_code(c, address);
}

WV_INLINE void bus_look_ahead(core *c, unsigned offset) {
    bus_dummy_read(c, (uint16_t)(*c->pc + offset));
}

WV_INLINE bool bus_is_plain(WV_MAYBE_UNUSED core *c, WV_MAYBE_UNUSED size_t address,
                            WV_MAYBE_UNUSED unsigned size, WV_MAYBE_UNUSED bool writing) {
    return false;
}

WV_INLINE unsigned bus_plain_read(core *c, size_t address) {
    return bus_read(c, address);
}

WV_INLINE void bus_plain_write(core *c, size_t address, unsigned value) {
    bus_write(c, address, value);
}

// Every step starts by looking at the lines and the state anyway.
WV_INLINE void bus_alert(WV_MAYBE_UNUSED core *c) {
}

// False if the table has no such code.
static bool execute(core *c, unsigned code) {
    switch (code) {
#define UNDOCUMENTED(code, mode, operation, argument)                                              \
    case code:                                                                                     \
        op_##operation(c, WV_MODE_##mode, ARG_##argument);                                         \
        return true;
#define OPCODE(code, mnemonic, mode, cycles, operation, argument)                                  \
    UNDOCUMENTED(code, mode, operation, argument)
#include "cpu/opcode_table.h"
    default:
        return false;
    }
}

WV_INLINE bool is_prefix(unsigned code) {
    return code == 0x10 || code == 0x11;
}

// Returns the opcode that it ran.
static unsigned run_instruction(core *c) {
    unsigned code = bus_fetch(c);
    if (is_prefix(code)) {
        // The first prefix counts. Memory that is all prefixes would never end the instruction.
        unsigned prefix = code;
        while (is_prefix(code) && *c->pc != c->from) {
            code = bus_fetch(c);
        }
        code |= prefix << 8;
    }
    if (execute(c, code)) {
        return code;
    }
    if (!execute(c, code & 0xFF)) {
        op_xlock(c, WV_MODE_INHERENT, ARG_NONE);
    }
    return code & 0xFF;
}

// Takes one step, on a CPU that is not locked up. `opcode` is set if that was an instruction.
static wv_step_kind run_step(core *c, unsigned *opcode) {
    wv_processor *cpu = c->cpu;
    c->bases = cpu->index;
    begin_step(c);

    unsigned lines = requesting_lines(c);
    if (cpu->state == WV_CPU_IN_SYNC && lines != 0) {
        bus_idle(c, 2);
        cpu->state = WV_CPU_RUNNING;
        return WV_STEP_WAKE;
    }
    lines = wv_unmasked_lines(cpu, lines);
    if (lines == 0 && cpu->state == WV_CPU_RUNNING) {
        bus_will_step(c, 0);
        *opcode = run_instruction(c);
        return WV_STEP_INSTRUCTION;
    }
    if (lines == 0) {
        cpu->cwai_waited = true;
        bus_wait(c);
        return WV_STEP_WAIT;
    }
    if (cpu->state == WV_CPU_IN_CWAI && cpu->cwai_waited) {
        // Once it has had to wait, CWAI takes one more cycle to start again.
        cpu->cwai_waited = false;
        bus_idle(c, 1);
        return WV_STEP_WAIT;
    }
    bus_will_step(c, lines);
    return enter_interrupt(c, lines);
}

#endif
