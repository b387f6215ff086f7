// Pushes and pulls.
#ifndef WV_CPU_INSTRUCTIONS_STACK_H
#define WV_CPU_INSTRUCTIONS_STACK_H

#include "cpu/instructions/operands.h"

// Bits of a PSH or PUL post-byte.
enum {
    STACK_CC = 0x01,
    STACK_A = 0x02,
    STACK_B = 0x04,
    STACK_DP = 0x08,
    STACK_X = 0x10,
    STACK_Y = 0x20,
    STACK_OTHER = 0x40, // U on the S stack, and S on the U stack
    STACK_PC = 0x80,
    STACK_ALL = 0xFF,
};

WV_INLINE unsigned other_stack(unsigned stack) {
    return stack == ARG_S ? ARG_U : ARG_S;
}

WV_INLINE unsigned exact_size(unsigned mask) {
    const uint64_t bits_in_nibble = 0x4332322132212110;
    return (unsigned)((bits_in_nibble >> (mask & 15) * 4 & 15) +
                      (bits_in_nibble >> (mask >> 4) * 4 & 15) * 2);
}

// It is quicker to ask the bus about the most that could move than to count. The count is for a
// stack that lies just beside I/O, a watchpoint or the end of its memory.
WV_INLINE unsigned rough_size(unsigned mask) {
    return WV_IS_CONSTANT(mask) ? exact_size(mask) : LONGEST_SPAN;
}

// A word is pushed low byte first.
WV_INLINE size_t push_word(core *c, size_t top, unsigned value, bool plain) {
    write_byte(c, top - 1, value, plain);
    write_byte(c, top - 2, value >> 8, plain);
    return top - 2;
}

WV_INLINE void push_each(core *c, unsigned stack, size_t top, unsigned mask, bool plain) {
    if ((mask & (STACK_PC | STACK_OTHER)) != 0) {
        if ((mask & STACK_PC) != 0) {
            top = push_word(c, top, get_register(c, ARG_PC), plain);
        }
        if ((mask & STACK_OTHER) != 0) {
            top = push_word(c, top, get_register(c, other_stack(stack)), plain);
        }
    }
    if ((mask & STACK_Y) != 0) {
        top = push_word(c, top, get_register(c, ARG_Y), plain);
    }
    if ((mask & STACK_X) != 0) {
        top = push_word(c, top, get_register(c, ARG_X), plain);
    }
    if ((mask & STACK_DP) != 0) {
        write_byte(c, --top, c->cpu->dp, plain);
    }
    if ((mask & STACK_B) != 0) {
        write_byte(c, --top, c->cpu->b, plain);
    }
    if ((mask & STACK_A) != 0) {
        write_byte(c, --top, c->cpu->a, plain);
    }
    if ((mask & STACK_CC) != 0) {
        write_byte(c, --top, get_cc(c), plain);
    }
    c->cpu->index[stack - ARG_X] = (uint16_t)top;
}

// An S of 0 stands for the end of memory.
WV_INLINE bool can_push_plainly(core *c, size_t *top, unsigned size) {
    size_t bottom = (uint16_t)(*top - size);
    *top = bottom + size;
    return bus_is_plain(c, bottom, size, true);
}

WV_INLINE void push(core *c, unsigned stack, unsigned mask) {
    size_t top = get_register(c, stack);
    if (WV_LIKELY(can_push_plainly(c, &top, rough_size(mask))) ||
        can_push_plainly(c, &top, exact_size(mask))) {
        push_each(c, stack, top, mask, true);
    } else {
        push_each(c, stack, top, mask, false);
    }
}

WV_INLINE size_t pull_word(core *c, size_t top, unsigned number, bool plain) {
    set_register(c, number, read_word(c, top, plain));
    return top + 2;
}

WV_INLINE void pull_each(core *c, unsigned stack, size_t top, unsigned mask, bool plain) {
    if ((mask & STACK_CC) != 0) {
        set_cc(c, read_byte(c, top++, plain));
    }
    if ((mask & STACK_A) != 0) {
        c->cpu->a = read_byte(c, top++, plain);
    }
    if ((mask & STACK_B) != 0) {
        c->cpu->b = read_byte(c, top++, plain);
    }
    if (mask >= STACK_DP) {
        if ((mask & STACK_DP) != 0) {
            set_register(c, ARG_DP, read_byte(c, top++, plain));
        }
        if ((mask & STACK_X) != 0) {
            top = pull_word(c, top, ARG_X, plain);
        }
        if ((mask & STACK_Y) != 0) {
            top = pull_word(c, top, ARG_Y, plain);
        }
        if ((mask & STACK_OTHER) != 0) {
            top = pull_word(c, top, other_stack(stack), plain);
        }
        if ((mask & STACK_PC) != 0) {
            top = pull_word(c, top, ARG_PC, plain);
            c->flow = stack == ARG_S ? WV_FLOW_RETURN : WV_FLOW_JUMP;
        }
    }
    c->cpu->index[stack - ARG_X] = (uint16_t)top;
}

WV_INLINE void pull(core *c, unsigned stack, unsigned mask) {
    size_t top = get_register(c, stack);
    if (WV_LIKELY(bus_is_plain(c, top, rough_size(mask), false)) ||
        bus_is_plain(c, top, exact_size(mask), false)) {
        pull_each(c, stack, top, mask, true);
    } else {
        pull_each(c, stack, top, mask, false);
    }
}

OPERATION(psh) {
    unsigned mask = bus_fetch(c);
    bus_idle(c, 2);
    bus_dummy_read(c, get_register(c, argument));
    push(c, argument, mask);
}

OPERATION(pul) {
    unsigned mask = bus_fetch(c);
    bus_idle(c, 2);
    pull(c, argument, mask);
    if (argument == ARG_S && (mask & (STACK_PC | STACK_CC)) == STACK_PC) {
        bus_jumped(c, true);
    }
    bus_dummy_read(c, get_register(c, argument));
}

#endif
