// The profiler's hook in the CPU loop. It counts each instruction by address, and calls out to
// steps.c only when control calls, returns, leaves its zone or loads S.
#ifndef WV_PROFILE_METER_H
#define WV_PROFILE_METER_H

#include "support/compiler.h"

#include <wyvern/debug.h>

typedef struct wv_meter {
    // A zone is a run of code whose cycles all go to one place; routine_map.h has the values.
    uint32_t zone;
    uint16_t s; // after the last step
    uint32_t zone_at[0x10000];
    uint64_t runs[0x10000], cycles[0x10000], taken[0x10000];
} wv_meter;

// Sets or, with NULL, removes the machine's one meter. It is safe between runs only.
void wv_machine_set_meter(wv_machine *machine, wv_meter *meter);

// The events, each with the clocks after its step.
typedef void wv_meter_call_event(wv_meter *meter, uint16_t from, uint16_t to, uint64_t cycles,
                                 uint64_t ticks);
typedef void wv_meter_move_event(wv_meter *meter, uint16_t to, uint64_t cycles, uint64_t ticks);
wv_meter_call_event wv_meter_call, wv_meter_software_interrupt;
wv_meter_move_event wv_meter_return, wv_meter_jump, wv_meter_fall;
void wv_meter_load_s(wv_meter *meter, uint16_t from, uint16_t s, uint64_t cycles, uint64_t ticks);
void wv_meter_begin_wait(wv_meter *meter, uint64_t cycles, uint64_t ticks);
void wv_meter_wait(wv_meter *meter, uint64_t cycles, uint64_t ticks);
void wv_meter_interrupt(wv_meter *meter, const wv_step *step);

enum {
    WV_OPCODE_SYNC = 0x13,
    WV_OPCODE_EXG = 0x1E,
    WV_OPCODE_TFR = 0x1F,
    WV_OPCODE_LEAS = 0x32,
    WV_OPCODE_PULU = 0x37,
    WV_OPCODE_CWAI = 0x3C,
    WV_OPCODE_SWI = 0x3F,
};

WV_INLINE bool wv_opcode_may_load_s(unsigned opcode) {
    bool is_lds = (opcode & 0xFFCF) == 0x10CE;
    return is_lds || opcode == WV_OPCODE_LEAS || opcode == WV_OPCODE_TFR ||
           opcode == WV_OPCODE_EXG || opcode == WV_OPCODE_PULU;
}

WV_INLINE bool wv_step_loads_s(const wv_meter *meter, wv_step step, unsigned opcode) {
    return wv_opcode_may_load_s(opcode) && step.s != meter->s;
}

WV_INLINE bool wv_opcode_waits(unsigned opcode) {
    return opcode == WV_OPCODE_SYNC || opcode == WV_OPCODE_CWAI;
}

// The two hooks are inlined into each opcode's code, where `kind`, and for nearly all opcodes
// `flow` and `opcode`, are constants, and unused fields cost nothing. `opcode` has its prefix in
// the high byte, and is 0 for a step that is no instruction. The machine's own registers and clocks
// are stale here; wv_peek and wv_request_stop work.

// For every step; it reads no ticks, which take time to work out. Returns whether wv_meter_follow
// must be called next.
WV_INLINE bool wv_meter_count(wv_meter *meter, wv_step step, unsigned opcode) {
    if (step.kind != WV_STEP_INSTRUCTION) {
        return true;
    }
    meter->runs[step.from]++;
    meter->cycles[step.from] += step.cycles;
    if (step.flow == WV_FLOW_BRANCH) {
        meter->taken[step.from] += step.taken;
    }
    if (wv_step_loads_s(meter, step, opcode)) {
        return true;
    }
    meter->s = step.s;
    return step.flow == WV_FLOW_CALL || step.flow == WV_FLOW_RETURN || wv_opcode_waits(opcode) ||
           WV_UNLIKELY(meter->zone_at[step.to] != meter->zone);
}

WV_INLINE void wv_meter_follow_instruction(wv_meter *meter, wv_step step, unsigned opcode) {
    uint64_t cycles = step.end_cycles, ticks = step.end_ticks;
    if (wv_step_loads_s(meter, step, opcode)) {
        wv_meter_load_s(meter, step.from, step.s, cycles, ticks);
        if (meter->zone_at[step.to] == meter->zone) {
            return;
        }
    }
    if (wv_opcode_waits(opcode)) {
        wv_meter_begin_wait(meter, cycles, ticks);
    } else if (step.flow == WV_FLOW_CALL && (opcode & 0xFE) == (WV_OPCODE_SWI & 0xFE)) {
        wv_meter_software_interrupt(meter, step.from, step.to, cycles, ticks);
    } else if (step.flow == WV_FLOW_CALL) {
        wv_meter_call(meter, step.from, step.to, cycles, ticks);
    } else if (step.flow == WV_FLOW_RETURN) {
        wv_meter_return(meter, step.to, cycles, ticks);
    } else if (step.flow == WV_FLOW_JUMP || (step.flow == WV_FLOW_BRANCH && step.taken)) {
        wv_meter_jump(meter, step.to, cycles, ticks);
    } else {
        wv_meter_fall(meter, step.to, cycles, ticks);
    }
}

WV_INLINE void wv_meter_follow(wv_meter *meter, wv_step step, unsigned opcode) {
    if (step.kind == WV_STEP_INSTRUCTION) {
        wv_meter_follow_instruction(meter, step, opcode);
    } else if (step.kind == WV_STEP_WAIT) {
        wv_meter_wait(meter, step.end_cycles, step.end_ticks);
    } else if (step.kind == WV_STEP_WAKE) {
        meter->cycles[(uint16_t)(step.from - 1)] += step.cycles;
        wv_meter_fall(meter, step.to, step.end_cycles, step.end_ticks);
    } else {
        wv_step entry = step; // a copy, so that no other step need have an address
        wv_meter_interrupt(meter, &entry);
    }
}

// Both, for a step whose ticks are at hand.
WV_INLINE void wv_meter_step(wv_meter *meter, wv_step step, unsigned opcode) {
    if (wv_meter_count(meter, step, opcode)) {
        wv_meter_follow(meter, step, opcode);
    }
}

#endif
