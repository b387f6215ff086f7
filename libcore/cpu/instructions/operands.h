// Registers, memory and addressing modes, as the instructions see them.
#ifndef WV_CPU_INSTRUCTIONS_OPERANDS_H
#define WV_CPU_INSTRUCTIONS_OPERANDS_H

#include "cpu/core.h"
#include "cpu/opcodes.h"

// Registers have their numbers in a TFR post-byte.
enum {
    ARG_NONE = 0,
    ARG_D = 0,
    ARG_X,
    ARG_Y,
    ARG_U,
    ARG_S,
    ARG_PC,
    ARG_A = 8,
    ARG_B,
    ARG_CC_REGISTER,
    ARG_DP,
    ARG_MEMORY = 16,
};

// Hosts pass a value from a store to a load soonest if both are of the same whole word.
WV_INLINE unsigned whole(unsigned value, unsigned most) {
    size_t held = value;
    WV_HOLD(held);
    WV_ASSUME(held <= most);
    return (unsigned)held;
}

WV_INLINE uint32_t extend5(unsigned value) {
    return (uint32_t)((int32_t)(value << 27) >> 27);
}

WV_INLINE uint32_t extend8(unsigned value) {
    return (uint32_t)(int32_t)(int8_t)value;
}

WV_INLINE uint32_t extend16(unsigned value) {
    return (uint32_t)(int32_t)(int16_t)value;
}

WV_INLINE unsigned get_cc(const core *c) {
    return wv_pack_cc(c->cpu);
}

WV_INLINE void set_cc(core *c, unsigned cc) {
    bool unmasks = (c->cpu->masks & ~cc & (WV_CC_F | WV_CC_I)) != 0;
    wv_unpack_cc(c->cpu, cc);
    if (unmasks) {
        bus_alert(c);
    }
}

// Leaves PC for somewhere that a short branch could not reach.
WV_INLINE void jump(core *c, size_t target, unsigned flow, bool is_chosen) {
    c->cpu->last_jump = (uint16_t)c->from;
    *c->pc = (uint16_t)target;
    c->flow = flow;
    bus_jumped(c, is_chosen);
}

// A register that does not exist reads as all ones, as does the top half of A or B.
WV_INLINE unsigned get_register(const core *c, unsigned number) {
    switch (number) {
    case ARG_D:
        return c->cpu->a << 8 | c->cpu->b;
    case ARG_X:
    case ARG_Y:
    case ARG_U:
    case ARG_S:
        return whole(c->cpu->index[number - ARG_X], 0xFFFF);
    case ARG_PC:
        return (unsigned)*c->pc;
    case ARG_A:
        return 0xFF00 | c->cpu->a;
    case ARG_B:
        return 0xFF00 | c->cpu->b;
    case ARG_CC_REGISTER:
        return get_cc(c) * 0x0101;
    case ARG_DP:
        return c->cpu->dp * 0x0101U;
    default:
        return 0xFFFF;
    }
}

WV_INLINE unsigned get_accumulator(const core *c, unsigned number) {
    return whole(number == ARG_A ? c->cpu->a : c->cpu->b, 0xFF);
}

WV_INLINE void set_register(core *c, unsigned number, unsigned value) {
    switch (number) {
    case ARG_D:
        c->cpu->a = (uint8_t)(value >> 8);
        c->cpu->b = (uint8_t)value;
        break;
    case ARG_S:
        c->cpu->nmi_armed = true;
        // fall through
    case ARG_X:
    case ARG_Y:
    case ARG_U:
        c->cpu->index[number - ARG_X] = (uint16_t)value;
        break;
    case ARG_PC:
        jump(c, value, WV_FLOW_JUMP, false);
        break;
    case ARG_A:
        c->cpu->a = (uint8_t)value;
        break;
    case ARG_B:
        c->cpu->b = (uint8_t)value;
        break;
    case ARG_CC_REGISTER:
        set_cc(c, (uint8_t)value);
        break;
    case ARG_DP:
        c->cpu->dp = (uint8_t)value;
        break;
    default:
        break;
    }
}

// `plain` says that the bus has vouched for the address, which then cannot have wrapped.
WV_INLINE unsigned read_byte(core *c, size_t address, bool plain) {
    return plain ? bus_plain_read(c, address) : bus_read(c, (uint16_t)address);
}

WV_INLINE void write_byte(core *c, size_t address, unsigned value, bool plain) {
    if (plain) {
        bus_plain_write(c, address, value);
    } else {
        bus_write(c, (uint16_t)address, value);
    }
}

// The host must load a word's bytes apart, or it stalls when the guest has just stored one of them.
WV_INLINE unsigned read_word(core *c, size_t address, bool plain) {
    unsigned high = whole(read_byte(c, address, plain), 0xFF);
    return high << 8 | read_byte(c, address + 1, plain);
}

WV_INLINE void write_word(core *c, size_t address, unsigned value, bool plain) {
    write_byte(c, address, value >> 8, plain);
    write_byte(c, address + 1, value, plain);
}

WV_INLINE unsigned read8(core *c, size_t address) {
    return read_byte(c, address, WV_LIKELY(bus_is_plain(c, address, 1, false)));
}

WV_INLINE void write8(core *c, size_t address, unsigned value) {
    write_byte(c, address, value, WV_LIKELY(bus_is_plain(c, address, 1, true)));
}

WV_INLINE unsigned read16(core *c, size_t address) {
    if (WV_LIKELY(bus_is_plain(c, address, 2, false))) {
        return read_word(c, address, true);
    }
    return read_word(c, address, false);
}

WV_INLINE void write16(core *c, size_t address, unsigned value) {
    if (WV_LIKELY(bus_is_plain(c, address, 2, true))) {
        write_word(c, address, value, true);
    } else {
        write_word(c, address, value, false);
    }
}

WV_INLINE unsigned fetch16(core *c) {
    unsigned high = whole(bus_fetch(c), 0xFF);
    return high << 8 | bus_fetch(c);
}

// The spare cycles of most indexed forms: one that reads ahead, then idle ones.
WV_INLINE void spend_indexing(core *c, unsigned idle_cycles) {
    bus_look_ahead(c, 0);
    bus_idle(c, idle_cycles);
}

// The forms with bit 7 of the post-byte set, before any indirection.
WV_INLINE unsigned long_form_address(core *c, unsigned form, unsigned index) {
    unsigned address = whole(c->bases[index], 0xFFFF);
    switch (form) {
    case 0x0:   // ,R+
    case 0x1: { // ,R++
        unsigned step = form + 1;
        c->cpu->index[index] = (uint16_t)(address + step);
        spend_indexing(c, step + 1);
        return address;
    }
    case 0x2:   // ,-R
    case 0x3: { // ,--R
        unsigned step = form - 1;
        c->cpu->index[index] = (uint16_t)(address - step);
        spend_indexing(c, step + 1);
        return address - step;
    }
    case 0x4: // ,R
        spend_indexing(c, 0);
        return address;
    case 0x5: // B,R
    case 0x6: // A,R
    case 0x7: // undocumented, the same as A,R
        spend_indexing(c, 1);
        return address + extend8(get_accumulator(c, form == 0x5 ? ARG_B : ARG_A));
    case 0x8: // n8,R
        address += extend8(bus_fetch(c));
        bus_idle(c, 1);
        return address;
    case 0x9: // n16,R
        address += fetch16(c);
        spend_indexing(c, 2);
        return address;
    case 0xA: // undocumented
        spend_indexing(c, 3);
        return (unsigned)*c->pc | 0xFF;
    case 0xB: // D,R
        bus_look_ahead(c, 0);
        bus_look_ahead(c, 1);
        bus_look_ahead(c, 2);
        bus_idle(c, 2);
        return address + get_register(c, ARG_D);
    case 0xC: // n8,PC
        address = extend8(bus_fetch(c));
        bus_idle(c, 1);
        return address + (unsigned)*c->pc;
    case 0xD: // n16,PC
        address = fetch16(c);
        spend_indexing(c, 3);
        return address + (unsigned)*c->pc;
    case 0xE: // undocumented
        spend_indexing(c, 4);
        return 0xFFFF;
    default: // [n16]
        address = fetch16(c);
        spend_indexing(c, 0);
        return address;
    }
}

WV_INLINE size_t indexed_address(core *c) {
    unsigned post_byte = bus_fetch(c);
    unsigned index = post_byte >> 5 & 3;
    if (post_byte < 0x80) {
        spend_indexing(c, 1);
        return (uint16_t)(whole(c->bases[index], 0xFFFF) + extend5(post_byte));
    }
    size_t address = (uint16_t)long_form_address(c, post_byte & 0x0F, index);
    if ((post_byte & 0x10) != 0) {
        address = read16(c, address);
        bus_idle(c, 1);
    }
    return address;
}

WV_INLINE size_t effective_address(core *c, wv_mode mode) {
    if (mode == WV_MODE_INDEXED) {
        return indexed_address(c);
    }
    size_t address = mode == WV_MODE_DIRECT ? (unsigned)c->cpu->dp << 8 | bus_fetch(c) : fetch16(c);
    bus_idle(c, 1);
    return address;
}

WV_INLINE unsigned operand8(core *c, wv_mode mode) {
    return mode == WV_MODE_IMMEDIATE8 ? bus_fetch(c) : read8(c, effective_address(c, mode));
}

WV_INLINE unsigned operand16(core *c, wv_mode mode) {
    return mode == WV_MODE_IMMEDIATE16 ? fetch16(c) : read16(c, effective_address(c, mode));
}

// Every operation has the same parameters, which the opcode table fills with constants.
#define OPERATION(name)                                                                            \
    WV_INLINE void op_##name(core *c, WV_MAYBE_UNUSED wv_mode mode,                                \
                             WV_MAYBE_UNUSED unsigned argument)

#endif
