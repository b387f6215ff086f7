// Branches, jumps, calls and returns.
#ifndef WV_CPU_INSTRUCTIONS_CONTROL_H
#define WV_CPU_INSTRUCTIONS_CONTROL_H

#include "cpu/instructions/stack.h"

// Branch conditions, in opcode order: each odd one is the opposite of the one before.
enum {
    ARG_RA,
    ARG_RN,
    ARG_HI,
    ARG_LS,
    ARG_CC,
    ARG_CS,
    ARG_NE,
    ARG_EQ,
    ARG_VC,
    ARG_VS,
    ARG_PL,
    ARG_MI,
    ARG_GE,
    ARG_LT,
    ARG_GT,
    ARG_LE,
};

WV_INLINE bool even_condition_holds(const core *c, unsigned condition) {
    bool zero = (uint16_t)whole(c->cpu->nz, UINT32_MAX) == 0;
    bool carry = (whole(c->cpu->carry, UINT32_MAX) & 0x100) != 0;
    bool less = ((c->cpu->nz >> 24 ^ c->cpu->overflow) & 0x80) != 0;
    switch (condition) {
    case ARG_HI:
        return !carry && !zero;
    case ARG_CC:
        return !carry;
    case ARG_NE:
        return !zero;
    case ARG_VC:
        return (c->cpu->overflow & 0x80) == 0;
    case ARG_PL:
        return (c->cpu->nz & WV_NEGATIVE) == 0;
    case ARG_GE:
        return !less;
    case ARG_GT:
        return !less && !zero;
    default:
        return true;
    }
}

WV_INLINE size_t relative_target(core *c, wv_mode mode) {
    uint32_t offset = mode == WV_MODE_RELATIVE8 ? extend8(bus_fetch(c)) : fetch16(c);
    bus_idle(c, 1);
    return (uint16_t)(*c->pc + offset);
}

OPERATION(branch) {
    size_t target = relative_target(c, mode);
    bool taken = even_condition_holds(c, argument & ~1U) != ((argument & 1) != 0);
    c->flow = argument == ARG_RA ? WV_FLOW_JUMP : WV_FLOW_BRANCH;
    if (!taken) {
        return;
    }
    c->flow |= FLOW_TAKEN;
    if (mode == WV_MODE_RELATIVE8) {
        *c->pc = target;
        bus_jumped(c, false);
    } else {
        bus_idle(c, 1);
        jump(c, target, c->flow, argument == ARG_RA);
    }
}

OPERATION(jmp) {
    jump(c, effective_address(c, mode), WV_FLOW_JUMP, true);
}

WV_INLINE void call(core *c, size_t target) {
    bus_dummy_read(c, target);
    bus_idle(c, 1);
    push(c, ARG_S, STACK_PC);
    jump(c, target, WV_FLOW_CALL, true);
}

OPERATION(jsr) {
    call(c, effective_address(c, mode));
}

OPERATION(bsr) {
    size_t target = relative_target(c, mode);
    bus_idle(c, mode == WV_MODE_RELATIVE16 ? 1 : 0);
    call(c, target);
}

OPERATION(rts) {
    bus_look_ahead(c, 0);
    pull(c, ARG_S, STACK_PC);
    bus_jumped(c, true);
    bus_idle(c, 1);
}

#endif
