// Interrupts, and the instructions that raise them, wait for them and return from them.
#ifndef WV_CPU_INSTRUCTIONS_INTERRUPTS_H
#define WV_CPU_INSTRUCTIONS_INTERRUPTS_H

#include "cpu/instructions/arithmetic.h"
#include "cpu/instructions/stack.h"

enum {
    ARG_SWI3 = 0xFFF2,
    ARG_SWI2 = 0xFFF4,
    ARG_FIRQ = 0xFFF6,
    ARG_IRQ = 0xFFF8,
    ARG_SWI = 0xFFFA,
    ARG_NMI = 0xFFFC,
    ARG_RESET = 0xFFFE,
};

WV_INLINE void push_entire_state(core *c) {
    c->cpu->masks |= WV_CC_E;
    bus_idle(c, 1);
    push(c, ARG_S, STACK_ALL);
}

WV_INLINE void take_vector(core *c, unsigned vector, uint8_t masks) {
    c->cpu->masks |= masks;
    bus_idle(c, 1);
    unsigned high = bus_read_vector(c, vector);
    jump(c, high << 8 | bus_read_vector(c, vector + 1), WV_FLOW_CALL, false);
    bus_idle(c, 1);
}

// The lines that ask for an interrupt at this instruction boundary, masked or not.
WV_INLINE unsigned requesting_lines(core *c) {
    unsigned lines = bus_sample_lines(c);
    if ((lines & WV_LINE_NMI) != 0 && c->cpu->nmi_armed) {
        c->cpu->nmi_pending = true;
    }
    return (lines & ~(unsigned)WV_LINE_NMI) | (c->cpu->nmi_pending ? WV_LINE_NMI : 0U);
}

// Enters the handler of the most urgent of `lines`, and says which that was.
WV_INLINE wv_step_kind enter_interrupt(core *c, unsigned lines) {
    bool is_nmi = (lines & WV_LINE_NMI) != 0;
    bool is_firq = !is_nmi && (lines & WV_LINE_FIRQ) != 0;
    if (c->cpu->state == WV_CPU_IN_CWAI) {
        c->cpu->state = WV_CPU_RUNNING; // CWAI has pushed everything already
    } else {
        bus_look_ahead(c, 0);
        bus_look_ahead(c, 0);
        if (is_firq) {
            c->cpu->masks &= (uint8_t)~WV_CC_E;
            bus_idle(c, 1);
            push(c, ARG_S, STACK_PC | STACK_CC);
        } else {
            push_entire_state(c);
        }
    }
    if (is_nmi || is_firq) {
        c->cpu->nmi_pending = false;
        take_vector(c, is_nmi ? ARG_NMI : ARG_FIRQ, WV_CC_F | WV_CC_I);
        return is_nmi ? WV_STEP_NMI : WV_STEP_FIRQ;
    }
    take_vector(c, ARG_IRQ, WV_CC_I);
    return WV_STEP_IRQ;
}

OPERATION(swi) {
    bus_look_ahead(c, 0);
    push_entire_state(c);
    take_vector(c, argument, argument == ARG_SWI ? WV_CC_F | WV_CC_I : 0);
}

OPERATION(rti) {
    bus_look_ahead(c, 0);
    pull(c, ARG_S, STACK_CC);
    if ((c->cpu->masks & WV_CC_E) != 0) {
        pull(c, ARG_S, STACK_ALL & ~STACK_CC);
    } else {
        pull(c, ARG_S, STACK_PC);
    }
    bus_dummy_read(c, get_register(c, ARG_S));
}

WV_INLINE void stop_running(core *c, wv_cpu_state state) {
    c->cpu->state = (uint8_t)state;
    c->cpu->cwai_waited = false;
    bus_alert(c);
}

OPERATION(sync) {
    bus_look_ahead(c, 0);
    stop_running(c, WV_CPU_IN_SYNC);
}

OPERATION(cwai) {
    op_andcc(c, mode, argument);
    push_entire_state(c);
    stop_running(c, WV_CPU_IN_CWAI);
}

#endif
