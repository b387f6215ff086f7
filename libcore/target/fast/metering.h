// How a handler of the fast CPU ends: it counts its instruction, if there is a meter, and goes on.
#ifndef WV_TARGET_FAST_METERING_H
#define WV_TARGET_FAST_METERING_H

#include "target/fast/chain.h"
#include "target/steps.h"

// A handler makes no call itself, which spares it saving host registers. It leaves its step in the
// target, for one of the handlers that are made from this.
WV_INLINE void follow(unsigned flow, unsigned opcode, HANDLER_PARAMETERS) {
    core c;
    open_core(&c, &pc, HANDLER_ARGUMENTS);
    c.from = owner->target.unfollowed.from;
    c.flow = flow;
    WV_ASSUME(c.from <= UINT16_MAX);
    WV_ASSUME(pc <= UINT16_MAX);
    wv_clock now = whole_clock(&c);
    wv_meter_follow(owner->target.meter, describe_step(&c, WV_STEP_INSTRUCTION, now, now), opcode);
    go_on(HANDLER_ARGUMENTS);
}

enum { ORDINARY_OPCODE = 0x12 };

static WV_NOINLINE void follow_call(HANDLER_PARAMETERS) {
    follow(WV_FLOW_CALL, ORDINARY_OPCODE, HANDLER_ARGUMENTS);
}

static WV_NOINLINE void follow_return(HANDLER_PARAMETERS) {
    follow(WV_FLOW_RETURN, ORDINARY_OPCODE, HANDLER_ARGUMENTS);
}

static WV_NOINLINE void follow_jump(HANDLER_PARAMETERS) {
    follow(WV_FLOW_JUMP, ORDINARY_OPCODE, HANDLER_ARGUMENTS);
}

static WV_NOINLINE void follow_fall(HANDLER_PARAMETERS) {
    follow(WV_FLOW_NEXT, ORDINARY_OPCODE, HANDLER_ARGUMENTS);
}

static WV_NOINLINE void follow_other(HANDLER_PARAMETERS) {
    follow(owner->target.unfollowed.flow, owner->target.unfollowed.opcode, HANDLER_ARGUMENTS);
}

WV_INLINE void follow_up(core *c, unsigned opcode, bool loads_s) {
    wv_unfollowed_step *step = &c->bus.owner->target.unfollowed;
    step->from = (unsigned)c->from;
    bool is_swi = (opcode & 0xFE) == (WV_OPCODE_SWI & 0xFE);
    if (loads_s || wv_opcode_waits(opcode) || is_swi) {
        step->flow = c->flow;
        step->opcode = opcode;
        HAND_OVER(c, follow_other);
    } else if (c->flow == WV_FLOW_CALL) {
        HAND_OVER(c, follow_call);
    } else if (c->flow == WV_FLOW_RETURN) {
        HAND_OVER(c, follow_return);
    } else if (c->flow == WV_FLOW_JUMP || c->flow >= FLOW_TAKEN) {
        HAND_OVER(c, follow_jump);
    } else {
        HAND_OVER(c, follow_fall);
    }
}

// A plain pass writes one byte, a word upwards, or pushes downwards from the end of its span.
WV_INLINE void log_writes(const core *c) {
    wv_meter *meter = c->bus.owner->target.meter;
    size_t last = c->bus.last_written, size = c->bus.written_end - last;
    if (size == 0 || !wv_meter_watches(meter, last)) {
        return;
    }
    core then = *c;
    then.bus.clock = c->bus.last_write_clock;
    wv_clock clock = whole_clock(&then);
    int period = (int)(clock.ticks - clock.previous_ticks);
    uint16_t from = (uint16_t)c->from;
    *meter->log_next++ =
        c->bus.is_word && size == 1
            ? (wv_logged_write){clock.previous_ticks, (uint32_t)last - 1, from, (int8_t)period, 2}
            : (wv_logged_write){clock.ticks, (uint32_t)last, from,
                                (int8_t)(size == 1 ? 1 : -period), (uint8_t)size};
}

// Counting needs no ticks, so they are only worked out for the few steps that are followed up.
WV_INLINE void end_instruction(core *c, unsigned opcode, passed_clock start) {
    WV_ASSUME(!METERED || c->from <= UINT16_MAX);
    WV_ASSUME(!METERED || *c->pc <= UINT16_MAX);
    wv_step step = describe_step(c, WV_STEP_INSTRUCTION, (wv_clock){.cycles = start.cycles},
                                 (wv_clock){.cycles = c->bus.clock.cycles});
    if (METERED) {
        log_writes(c);
    }
    if (METERED && wv_meter_count(c->bus.owner->target.meter, step, opcode)) {
        follow_up(c, opcode, wv_step_loads_s(c->bus.owner->target.meter, step, opcode));
    } else if (step.taken) {
        WV_KEEP_BRANCH(); // so that the host predicts what follows each way apart
        HAND_OVER(c, go_on);
    } else {
        HAND_OVER(c, go_on);
    }
}

#endif
