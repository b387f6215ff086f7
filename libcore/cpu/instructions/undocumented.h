// What the chip does with the opcodes that Motorola left out, as David Banks worked it out from
// bus captures. Their names start with x.
#ifndef WV_CPU_INSTRUCTIONS_UNDOCUMENTED_H
#define WV_CPU_INSTRUCTIONS_UNDOCUMENTED_H

#include "cpu/instructions/interrupts.h"

WV_INLINE unsigned decrement_with_carry(core *c, unsigned value) {
    c->cpu->carry = value != 0 ? 0x100 : 0;
    return decrement(c, value);
}

// clang-format off
UNARY(xnc, difference8(c, 0, value, carry_bit(c))) // NEG, or COM if C is set
UNARY(xdec, decrement_with_carry(c, value))
UNARY(xclr, logic8(c, 0))                          // CLR that keeps C
// clang-format on

// An addition that sets the flags only.
OPERATION(xadd16) {
    unsigned right = operand16(c, mode);
    sum16(c, get_register(c, argument) | (argument == ARG_U ? 0xFF00U : 0), right);
}

// "Store immediate": the 8-bit form stores nothing, and the 16-bit form only its low byte.
OPERATION(xst8) {
    bus_fetch(c);
    logic8(c, 0x80);
}

OPERATION(xst16) {
    op_xst8(c, mode, argument);
    write8(c, *c->pc, get_register(c, argument));
    *c->pc = (uint16_t)(*c->pc + 1);
}

// Shifts CC left, masked by the next opcode; Z moves into V as well as N.
OPERATION(xshcc) {
    unsigned shifted = (get_cc(c) & read8(c, *c->pc)) << 1;
    set_cc(c, (uint8_t)(shifted | (shifted >> 2 & WV_CC_V)));
    bus_idle(c, 1);
}

OPERATION(xandcc) {
    op_andcc(c, mode, argument);
    bus_idle(c, 1);
}

// A software interrupt that sets neither E nor a mask.
OPERATION(xswi) {
    bus_look_ahead(c, 0);
    bus_idle(c, 1);
    push(c, ARG_S, STACK_ALL);
    take_vector(c, argument, 0);
}

// The chip counts through all addresses until it is reset.
OPERATION(xlock) {
    *c->pc = c->from;
    stop_running(c, WV_CPU_LOCKED);
}

#endif
