// Takes junk through the instruction at PC, before the CPU runs it.
#include "debug/check/checker.h"

#include <string.h>

enum {
    PC_IN_LIST = 0x80,
    CC_IN_LIST = 0x01,
    WHOLE_LIST = 0xFF,
    RESULT_FLAGS = WV_CC_H | WV_CC_N | WV_CC_Z | WV_CC_V | WV_CC_C,
};

// Registers. A set here is one register, or D.

unsigned wv_check_value_of(const wv_registers *registers, wv_register_number number) {
    switch (number) {
    case WV_A:
        return registers->a;
    case WV_B:
        return registers->b;
    case WV_DP:
        return registers->dp;
    case WV_X:
        return registers->x;
    case WV_Y:
        return registers->y;
    case WV_U:
        return registers->u;
    case WV_S:
        return registers->s;
    default:
        return registers->cc;
    }
}

static wv_register_number number_of(wv_register_set set) {
    static const uint8_t numbers[0x80] = {
        [WV_REGISTER_B] = WV_B, [WV_REGISTER_DP] = WV_DP, [WV_REGISTER_X] = WV_X,
        [WV_REGISTER_Y] = WV_Y, [WV_REGISTER_U] = WV_U,   [WV_REGISTER_S] = WV_S,
    };
    return set == WV_REGISTER_CC ? WV_CC : (wv_register_number)numbers[set];
}

static unsigned value_in(const wv_checker *self, wv_register_set set) {
    return set == WV_REGISTER_D ? (unsigned)self->now.a << 8 | self->now.b
           : set == 0           ? 0
                                : wv_check_value_of(&self->now, number_of(set));
}

static wv_origin either_origin(wv_junk first, wv_junk second) {
    return first.bits != 0 ? first.origin : second.origin;
}

static wv_junk junk_in_flags(const wv_checker *self, unsigned flags) {
    wv_junk cc = self->registers[WV_CC];
    cc.bits &= flags;
    return (wv_junk){cc.bits, cc.bits == WV_CC_C ? self->carry_origin : cc.origin};
}

static wv_junk junk_in(const wv_checker *self, wv_register_set set) {
    const wv_junk *all = self->registers;
    if ((self->junk_registers & set) == 0) {
        return (wv_junk){0};
    }
    if (set == WV_REGISTER_D) {
        return (wv_junk){all[WV_A].bits << 8 | all[WV_B].bits, either_origin(all[WV_A], all[WV_B])};
    }
    return set == WV_REGISTER_CC ? junk_in_flags(self, 0xFF) : all[number_of(set)];
}

static void put_flags(wv_checker *self, unsigned flags, wv_junk junk) {
    wv_junk *cc = &self->registers[WV_CC];
    junk.bits &= flags & RESULT_FLAGS;
    cc->bits = (cc->bits & ~flags) | junk.bits;
    cc->origin = (junk.bits & ~(unsigned)WV_CC_C) != 0 ? junk.origin : cc->origin;
    self->carry_origin = (junk.bits & WV_CC_C) != 0 ? junk.origin : self->carry_origin;
    self->junk_registers =
        (self->junk_registers & ~(unsigned)WV_REGISTER_CC) | cc->bits << WV_FLAG_SHIFT;
}

static void put_register(wv_checker *self, wv_register_set set, wv_junk junk) {
    self->registers[number_of(set)] = junk;
    self->junk_registers = (self->junk_registers & ~set) | (junk.bits != 0 ? set : 0);
}

static void put(wv_checker *self, wv_register_set set, wv_junk junk) {
    if (set == WV_REGISTER_CC) {
        put_flags(self, 0xFF, junk);
    } else if (set == WV_REGISTER_D) {
        put_register(self, WV_REGISTER_A, (wv_junk){junk.bits >> 8, junk.origin});
        put_register(self, WV_REGISTER_B, (wv_junk){junk.bits & 0xFF, junk.origin});
    } else if (set != 0) {
        put_register(self, set, junk);
    }
}

static void blame_junk(wv_checker *self, wv_junk junk, const char *what) {
    wv_finding *found =
        wv_check_blame(self, WV_FINDING_UNSET_READ, (wv_suspect_id)(junk.origin >> 16));
    if (found != NULL) {
        wv_check_say(found, "reads %s, which was never set, and that decides %s at %s",
                     wv_check_name_data(self, (uint16_t)junk.origin).text, what,
                     wv_check_name_code(self, self->now.pc).text);
    }
}

// Junk is no mistake until it decides something.
WV_INLINE void decide(wv_checker *self, wv_junk junk, const char *what) {
    if (junk.bits != 0) {
        blame_junk(self, junk, what);
    }
}

// Addresses

typedef struct reach {
    uint16_t address;
    wv_junk junk; // in the address
    wv_access_way way;
} reach;

static wv_junk sum_of(wv_junk first, wv_junk second) {
    return (wv_junk){wv_junk_of_sum(first.bits | second.bits), either_origin(first, second)};
}

// In the instruction's own operand, which the program may have patched.
static wv_junk junk_in_code(wv_checker *self, const wv_seen *seen) {
    unsigned size = seen->decoded.size - seen->opcode_size;
    return seen->has_junk ? wv_check_load(self, (uint16_t)(self->now.pc + seen->opcode_size), size,
                                          WV_BY_POINTER)
                          : (wv_junk){0};
}

WV_INLINE reach index_from_base(const wv_checker *self, const wv_decoded *decoded) {
    unsigned offset = value_in(self, decoded->offset);
    if (decoded->offset != WV_REGISTER_D) {
        offset = (offset ^ 0x80) - 0x80;
    }
    int32_t constant = decoded->value + (decoded->step < 0 ? decoded->step : 0);
    bool is_frame = decoded->base == WV_REGISTER_S ||
                    (decoded->base == WV_REGISTER_U && decoded->step == 0 && decoded->offset == 0);
    return (reach){
        .address = (uint16_t)(value_in(self, decoded->base) + offset + (unsigned)constant),
        .junk = sum_of(junk_in(self, decoded->base), junk_in(self, decoded->offset)),
        .way = decoded->base == WV_REGISTER_S && decoded->step < 0 ? WV_BY_PUSH
               : is_frame                                          ? WV_BY_FRAME
                                                                   : WV_BY_POINTER,
    };
}

WV_INLINE reach find_operand(wv_checker *self, const wv_seen *seen) {
    const wv_decoded *decoded = &seen->decoded;
    reach at = {decoded->address, {0}, WV_BY_NAME};
    if (decoded->mode == WV_MODE_DIRECT) {
        at.address = (uint16_t)(self->now.dp << 8 | decoded->value);
        at.junk = junk_in(self, WV_REGISTER_DP);
    } else if (decoded->base != 0) {
        at = index_from_base(self, decoded);
    }
    if (seen->has_junk) {
        at.junk = sum_of(at.junk, junk_in_code(self, seen));
    }
    if (decoded->is_indirect) {
        decide(self, at.junk, "an address");
        at = (reach){wv_word_at(self->target, at.address),
                     wv_check_load(self, at.address, 2, at.way), WV_BY_POINTER};
    }
    return at;
}

// Stacks

// In the order of a post-byte, from its lowest bit. PC, the last, is no register.
static wv_register_set listed(wv_register_number stack, unsigned bit) {
    static const uint16_t sets[8] = {WV_REGISTER_CC, WV_REGISTER_A, WV_REGISTER_B, WV_REGISTER_DP,
                                     WV_REGISTER_X,  WV_REGISTER_Y, WV_REGISTER_U};
    return bit == 6 && stack == WV_U ? WV_REGISTER_S : sets[bit];
}

static unsigned size_of(unsigned list) {
    static const uint8_t bits_in[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    return bits_in[list & 15] + 2U * bits_in[list >> 4 & 15];
}

void wv_check_push(wv_checker *self, wv_register_number stack, unsigned list) {
    unsigned top = stack == WV_S ? self->now.s : self->now.u;
    if (self->junk_registers == 0 &&
        wv_check_is_quiet(self, (uint16_t)(top - size_of(list)), size_of(list), true)) {
        return;
    }
    decide(self, self->registers[stack], "an address");
    for (unsigned bit = 8; bit-- > 0;) {
        if ((list >> bit & 1) != 0) {
            unsigned size = bit < 4 ? 1 : 2;
            top -= size;
            wv_check_store(self, (uint16_t)top, size, junk_in(self, listed(stack, bit)),
                           stack == WV_S ? WV_BY_PUSH : WV_BY_POINTER);
        }
    }
}

// Returns where it finds PC.
static uint16_t pull(wv_checker *self, wv_register_number stack, unsigned list) {
    unsigned top = stack == WV_S ? self->now.s : self->now.u;
    if (self->junk_registers == 0 && wv_check_is_quiet(self, (uint16_t)top, size_of(list), false)) {
        return (uint16_t)(top + size_of(list & ~(unsigned)PC_IN_LIST));
    }
    decide(self, self->registers[stack], "an address");
    for (unsigned bit = 0; (list & ~(unsigned)PC_IN_LIST) >> bit != 0; bit++) {
        if ((list >> bit & 1) != 0) {
            unsigned size = bit < 4 ? 1 : 2;
            put(self, listed(stack, bit), wv_check_load(self, (uint16_t)top, size, WV_BY_FRAME));
            top += size;
        }
    }
    if (stack == WV_U && (list & PC_IN_LIST) != 0) {
        decide(self, wv_check_load(self, (uint16_t)top, 2, WV_BY_FRAME), "a jump");
    }
    return (uint16_t)top;
}

static void follow_rti(wv_checker *self) {
    bool is_whole = (wv_target_peek(self->target, self->now.s) & WV_CC_E) != 0;
    uint16_t slot = pull(self, WV_S, is_whole ? WHOLE_LIST : CC_IN_LIST);
    wv_check_end_interrupt(self, slot);
}

static void follow_call(wv_checker *self, unsigned list) {
    wv_check_prove_stack(self);
    wv_check_push(self, WV_S, list);
}

// Instructions

// A load, a store, or arithmetic: on a register, on memory or on both.
static void follow_arithmetic(wv_checker *self, const wv_seen *seen) {
    const wv_decoded *decoded = &seen->decoded;
    wv_operation operation = decoded->operation;
    wv_register_set left_set = decoded->subject, right_set = 0, result_set = decoded->subject;
    if (operation == WV_OP_mul) {
        left_set = WV_REGISTER_A, right_set = WV_REGISTER_B, result_set = WV_REGISTER_D;
    } else if (operation == WV_OP_sex || operation == WV_OP_daa) {
        right_set = operation == WV_OP_sex ? WV_REGISTER_B : WV_REGISTER_A;
        result_set = WV_REGISTER_A;
    } else if (decoded->mode == WV_MODE_INHERENT || decoded->writes_memory) {
        left_set = 0, right_set = operation == WV_OP_clr ? 0 : decoded->subject;
    } else if (operation == WV_OP_ld8 || operation == WV_OP_ld16) {
        left_set = 0;
    }
    bool only_tests = operation == WV_OP_cmp8 || operation == WV_OP_cmp16 ||
                      operation == WV_OP_bit8 || operation == WV_OP_tst;

    reach at = {0};
    if (decoded->reads_memory || decoded->writes_memory) {
        at = find_operand(self, seen);
        decide(self, at.junk, "an address");
    }
    bool is_immediate = decoded->mode == WV_MODE_IMMEDIATE8 || decoded->mode == WV_MODE_IMMEDIATE16;
    wv_junk left = junk_in(self, left_set);
    wv_junk right = decoded->reads_memory ? wv_check_load(self, at.address, decoded->width, at.way)
                    : is_immediate        ? junk_in_code(self, seen)
                                          : junk_in(self, right_set);
    wv_junk flags = junk_in_flags(self, decoded->reads >> WV_FLAG_SHIFT);

    wv_junk_result result = {0};
    if ((left.bits | right.bits | flags.bits) != 0) {
        unsigned value = is_immediate             ? (unsigned)decoded->value
                         : !decoded->reads_memory ? value_in(self, right_set)
                         : decoded->width == 2    ? wv_word_at(self->target, at.address)
                                                  : wv_target_peek(self->target, at.address);
        result = wv_junk_of(
            operation, decoded->width, (wv_operand){value_in(self, left_set), left.bits},
            (wv_operand){value, right.bits}, (wv_operand){self->now.cc & WV_CC_C, flags.bits != 0});
    }
    wv_origin origin = left.bits != 0 ? left.origin : either_origin(right, flags);
    put_flags(self, decoded->writes >> WV_FLAG_SHIFT, (wv_junk){result.flags, origin});
    if (decoded->writes_memory) {
        wv_check_store(self, at.address, decoded->width, (wv_junk){result.bits, origin}, at.way);
    } else if (!only_tests) {
        put(self, result_set, (wv_junk){result.bits, origin});
    }
}

static void follow_lea(wv_checker *self, const wv_seen *seen) {
    const wv_decoded *decoded = &seen->decoded;
    reach at = find_operand(self, seen);
    put(self, decoded->subject, at.junk);
    put_flags(self, decoded->writes >> WV_FLAG_SHIFT,
              (wv_junk){at.junk.bits != 0 ? WV_CC_Z : 0, at.junk.origin});
    if (decoded->subject == WV_REGISTER_S && decoded->base == WV_REGISTER_S) {
        wv_check_move_stack(self, at.address);
    }
}

static void follow_pair(wv_checker *self, const wv_decoded *decoded) {
    wv_junk first = junk_in(self, decoded->source), second = junk_in(self, decoded->destination);
    if (decoded->flow == WV_FLOW_JUMP) {
        decide(self, decoded->destination == 0 ? first : second, "a jump");
    }
    put(self, decoded->destination, first);
    if (decoded->operation == WV_OP_exg) {
        put(self, decoded->source, second);
    }
}

static void follow_branch(wv_checker *self, const wv_seen *seen) {
    unsigned tested = seen->decoded.reads >> WV_FLAG_SHIFT;
    wv_junk junk = junk_in_flags(self, tested);
    if (wv_junk_decides(tested, self->now.cc, junk.bits)) {
        decide(self, junk, "a branch");
        put_flags(self, tested, (wv_junk){0});
    }
}

void wv_check_follow(wv_checker *self, const wv_seen *seen) {
    const wv_decoded *decoded = &seen->decoded;
    wv_register_number stack = decoded->subject == WV_REGISTER_U ? WV_U : WV_S;
    unsigned list = (unsigned)decoded->value;
    switch (decoded->operation) {
    case WV_OP_undocumented: // it may do anything, so nothing is held against what follows
        memset(self->registers, 0, sizeof self->registers);
        self->junk_registers = 0;
        break;
    case WV_OP_nop:
    case WV_OP_sync:
        break;
    case WV_OP_branch:
        follow_branch(self, seen);
        break;
    case WV_OP_jmp:
        decide(self, find_operand(self, seen).junk, "a jump");
        break;
    case WV_OP_jsr:
        decide(self, find_operand(self, seen).junk, "a call");
        follow_call(self, PC_IN_LIST);
        break;
    case WV_OP_bsr:
        follow_call(self, PC_IN_LIST);
        break;
    case WV_OP_swi:
        follow_call(self, WHOLE_LIST);
        break;
    case WV_OP_cwai:
        put_flags(self, ~list, (wv_junk){0});
        wv_check_push(self, WV_S, WHOLE_LIST);
        break;
    case WV_OP_rts:
        wv_check_return(self, pull(self, WV_S, PC_IN_LIST));
        break;
    case WV_OP_rti:
        follow_rti(self);
        break;
    case WV_OP_psh:
        wv_check_push(self, stack, list);
        break;
    case WV_OP_pul: {
        uint16_t slot = pull(self, stack, list);
        if (decoded->flow == WV_FLOW_RETURN) {
            wv_check_return(self, slot);
        }
        break;
    }
    case WV_OP_tfr:
    case WV_OP_exg:
        follow_pair(self, decoded);
        break;
    case WV_OP_lea:
        follow_lea(self, seen);
        break;
    case WV_OP_abx:
        put(self, WV_REGISTER_X, sum_of(self->registers[WV_X], self->registers[WV_B]));
        break;
    case WV_OP_andcc:
    case WV_OP_orcc:
        put_flags(self, decoded->writes >> WV_FLAG_SHIFT, (wv_junk){0});
        break;
    default:
        follow_arithmetic(self, seen);
        break;
    }
}
