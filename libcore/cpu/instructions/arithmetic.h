// Loads, stores, arithmetic and logic.
#ifndef WV_CPU_INSTRUCTIONS_ARITHMETIC_H
#define WV_CPU_INSTRUCTIONS_ARITHMETIC_H

#include "cpu/instructions/operands.h"

WV_INLINE unsigned carry_bit(const core *c) {
    return c->cpu->carry >> 8 & 1;
}

// These set the flags for a result, and return it.

WV_INLINE unsigned result8(core *c, unsigned result) {
    c->cpu->nz = extend8(result);
    return (uint8_t)result;
}

WV_INLINE unsigned logic8(core *c, unsigned result) {
    c->cpu->overflow = 0;
    return result8(c, result);
}

WV_INLINE unsigned logic16(core *c, unsigned result) {
    c->cpu->overflow = 0;
    c->cpu->nz = extend16(result);
    return result;
}

WV_INLINE unsigned sum8(core *c, unsigned left, unsigned right, unsigned carry) {
    unsigned result = left + right + carry;
    c->cpu->half_carry = (uint8_t)(left ^ right ^ result);
    c->cpu->overflow = (left ^ result) & (right ^ result);
    c->cpu->carry = result;
    return result8(c, result);
}

WV_INLINE unsigned difference8(core *c, unsigned left, unsigned right, unsigned borrow) {
    unsigned result = left - right - borrow;
    c->cpu->overflow = (left ^ right) & (left ^ result);
    c->cpu->carry = result;
    return result8(c, result);
}

// The 16-bit ALU passes take one more cycle.
WV_INLINE unsigned result16(core *c, unsigned result, unsigned overflow) {
    bus_idle(c, 1);
    c->cpu->overflow = overflow >> 8;
    c->cpu->carry = result >> 8;
    c->cpu->nz = extend16(result);
    return result;
}

WV_INLINE unsigned sum16(core *c, unsigned left, unsigned right) {
    unsigned result = left + right;
    return result16(c, result, (left ^ result) & (right ^ result));
}

WV_INLINE unsigned difference16(core *c, unsigned left, unsigned right) {
    unsigned result = left - right;
    return result16(c, result, (left ^ right) & (left ^ result));
}

// An accumulator or register, `left`, with an operand, `right`. The operand comes first, because
// its addressing mode may step the register.
#define BINARY(name, bits, keeps_result, expression)                                               \
    OPERATION(name##bits) {                                                                        \
        unsigned right = operand##bits(c, mode);                                                   \
        WV_MAYBE_UNUSED unsigned left =                                                            \
            (bits) == 8 ? get_accumulator(c, argument) : get_register(c, argument);                \
        unsigned result = (expression);                                                            \
        if (keeps_result) {                                                                        \
            set_register(c, argument, result);                                                     \
        }                                                                                          \
    }

// clang-format off
BINARY(ld,   8,  true,  logic8(c, right))
BINARY(and,  8,  true,  logic8(c, left & right))
BINARY(bit,  8,  false, logic8(c, left & right))
BINARY(or,   8,  true,  logic8(c, left | right))
BINARY(eor,  8,  true,  logic8(c, left ^ right))
BINARY(add,  8,  true,  sum8(c, left, right, 0))
BINARY(adc,  8,  true,  sum8(c, left, right, carry_bit(c)))
BINARY(sub,  8,  true,  difference8(c, left, right, 0))
BINARY(sbc,  8,  true,  difference8(c, left, right, carry_bit(c)))
BINARY(cmp,  8,  false, difference8(c, left, right, 0))
BINARY(ld,   16, true,  logic16(c, right))
BINARY(add,  16, true,  sum16(c, left, right))
BINARY(sub,  16, true,  difference16(c, left, right))
BINARY(cmp,  16, false, difference16(c, left, right))
// clang-format on

OPERATION(st8) {
    size_t address = effective_address(c, mode);
    write8(c, address, logic8(c, get_accumulator(c, argument)));
}

OPERATION(st16) {
    size_t address = effective_address(c, mode);
    write16(c, address, logic16(c, get_register(c, argument)));
}

OPERATION(lea) {
    unsigned address = (unsigned)effective_address(c, mode);
    bus_idle(c, 1);
    set_register(c, argument, address);
    if (argument == ARG_X || argument == ARG_Y) {
        c->cpu->nz = (c->cpu->nz & WV_NEGATIVE) | address;
    }
}

WV_INLINE unsigned shift_right(core *c, unsigned value, unsigned top_bit) {
    c->cpu->carry = value << 8;
    return result8(c, top_bit | value >> 1);
}

WV_INLINE unsigned shift_left(core *c, unsigned value, unsigned low_bit) {
    unsigned result = value << 1 | low_bit;
    c->cpu->overflow = value ^ result;
    c->cpu->carry = result;
    return result8(c, result);
}

WV_INLINE unsigned logic8_with_carry(core *c, unsigned result, unsigned carry) {
    c->cpu->carry = carry << 8;
    return logic8(c, result);
}

WV_INLINE unsigned decrement(core *c, unsigned value) {
    c->cpu->overflow = value & ~(value - 1);
    return result8(c, value - 1);
}

WV_INLINE unsigned increment(core *c, unsigned value) {
    c->cpu->overflow = ~value & (value + 1);
    return result8(c, value + 1);
}

// Replaces `value`, in an accumulator or in memory. Even CLR reads memory first.
#define UNARY(name, expression)                                                                    \
    OPERATION(name) {                                                                              \
        if (argument == ARG_MEMORY) {                                                              \
            size_t address = effective_address(c, mode);                                           \
            WV_MAYBE_UNUSED unsigned value = read8(c, address);                                    \
            bus_idle(c, 1);                                                                        \
            write8(c, address, (expression));                                                      \
        } else {                                                                                   \
            WV_MAYBE_UNUSED unsigned value = get_accumulator(c, argument);                         \
            bus_look_ahead(c, 0);                                                                  \
            set_register(c, argument, (expression));                                               \
        }                                                                                          \
    }

// clang-format off
UNARY(neg, difference8(c, 0, value, 0))
UNARY(com, logic8_with_carry(c, ~value, 1))
UNARY(clr, logic8_with_carry(c, 0, 0))
UNARY(lsr, shift_right(c, value, 0))
UNARY(asr, shift_right(c, value, value & 0x80))
UNARY(ror, shift_right(c, value, carry_bit(c) << 7))
UNARY(asl, shift_left(c, value, 0))
UNARY(rol, shift_left(c, value, carry_bit(c)))
UNARY(dec, decrement(c, value))
UNARY(inc, increment(c, value))
// clang-format on

OPERATION(tst) {
    if (argument == ARG_MEMORY) {
        logic8(c, operand8(c, mode));
        bus_idle(c, 2);
    } else {
        logic8(c, get_accumulator(c, argument));
        bus_look_ahead(c, 0);
    }
}

OPERATION(daa) {
    bus_look_ahead(c, 0);
    bool low_digit_over = (c->cpu->a & 0x0F) > 9 || (c->cpu->half_carry & 0x10) != 0;
    bool high_digit_over = c->cpu->a > 0x99 || carry_bit(c) != 0;
    unsigned result = c->cpu->a + (low_digit_over ? 0x06U : 0) + (high_digit_over ? 0x60U : 0);
    c->cpu->carry |= result & 0x100;
    c->cpu->overflow =
        c->cpu->carry >> 1 ^ result; // Motorola leaves V undefined; the chip does this
    c->cpu->a = result8(c, result);
}

OPERATION(sex) {
    bus_look_ahead(c, 0);
    c->cpu->nz = extend8(c->cpu->b);
    c->cpu->a = c->cpu->nz >> 24;
}

OPERATION(abx) {
    bus_look_ahead(c, 0);
    bus_idle(c, 1);
    set_register(c, ARG_X, get_register(c, ARG_X) + c->cpu->b);
}

OPERATION(mul) {
    bus_look_ahead(c, 0);
    bus_idle(c, 9);
    unsigned product = c->cpu->a * c->cpu->b;
    set_register(c, ARG_D, product);
    c->cpu->nz = (c->cpu->nz & WV_NEGATIVE) | product;
    c->cpu->carry = product << 1;
}

OPERATION(tfr) {
    unsigned pair = bus_fetch(c);
    bus_idle(c, 4);
    set_register(c, pair & 0x0F, get_register(c, pair >> 4));
}

OPERATION(exg) {
    unsigned pair = bus_fetch(c);
    bus_idle(c, 6);
    unsigned first = pair >> 4;
    unsigned second = pair & 0x0F;
    unsigned first_value = get_register(c, first);

    // Only the first register is doubled into both halves, if it is CC or DP.
    unsigned second_value = get_register(c, second) | (second >= ARG_A ? 0xFF00U : 0);
    set_register(c, second, first_value);
    set_register(c, first, second_value);
}

OPERATION(orcc) {
    set_cc(c, get_cc(c) | bus_fetch(c));
    bus_look_ahead(c, 0);
}

OPERATION(andcc) {
    set_cc(c, get_cc(c) & bus_fetch(c));
    bus_look_ahead(c, 0);
}

OPERATION(nop) {
    bus_look_ahead(c, 0);
}

#endif
