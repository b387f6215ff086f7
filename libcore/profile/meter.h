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
    struct {
        uint64_t runs, cycles;
    } cost[0x10000];
    uint64_t taken[0x10000];
} wv_meter;

// Sets or, with NULL, removes the machine's one meter. It is safe between runs only.
void wv_machine_set_meter(wv_machine *machine, wv_meter *meter);

// Each takes the step's `from` and `to` and the clocks after it, and finds S in the meter.
typedef void wv_meter_event(wv_meter *meter, uint16_t from, uint16_t to, uint64_t cycles,
                            uint64_t ticks);
wv_meter_event wv_meter_call, wv_meter_software_interrupt, wv_meter_return, wv_meter_jump,
    wv_meter_fall;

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

WV_INLINE void wv_meter_instruction(wv_meter *meter, wv_step step, unsigned opcode) {
    meter->cost[step.from].runs++;
    meter->cost[step.from].cycles += step.cycles;
    bool branched = step.flow == WV_FLOW_BRANCH && step.taken;
    if (branched) {
        meter->taken[step.from]++;
    }
    if (wv_opcode_may_load_s(opcode) && step.s != meter->s) {
        wv_meter_load_s(meter, step.from, step.s, step.end_cycles, step.end_ticks);
    }
    meter->s = step.s;

    wv_meter_event *event = NULL;
    if (opcode == WV_OPCODE_SYNC || opcode == WV_OPCODE_CWAI) {
        wv_meter_begin_wait(meter, step.end_cycles, step.end_ticks);
        return;
    }
    if (step.flow == WV_FLOW_CALL) {
        bool is_swi = (opcode & 0xFF) == WV_OPCODE_SWI || (opcode & 0xFF) == WV_OPCODE_SWI - 1;
        event = is_swi ? wv_meter_software_interrupt : wv_meter_call;
    } else if (step.flow == WV_FLOW_RETURN) {
        event = wv_meter_return;
    } else if (WV_UNLIKELY(meter->zone_at[step.to] != meter->zone)) {
        event = step.flow == WV_FLOW_JUMP || branched ? wv_meter_jump : wv_meter_fall;
    } else {
        return;
    }
    event(meter, step.from, step.to, step.end_cycles, step.end_ticks);
}

// Called after every step while a meter is set, inlined into each opcode's code. `kind`, and for
// nearly all opcodes `flow` and `opcode`, are constants there, and unused fields cost nothing.
// `opcode` has its prefix in the high byte, and is 0 for a step that is no instruction. The
// machine's own registers and clocks are stale here; wv_peek and wv_request_stop work.
WV_INLINE void wv_meter_step(wv_meter *meter, wv_step step, unsigned opcode) {
    if (step.kind == WV_STEP_INSTRUCTION) {
        wv_meter_instruction(meter, step, opcode);
    } else if (step.kind == WV_STEP_WAIT) {
        wv_meter_wait(meter, step.end_cycles, step.end_ticks);
    } else if (step.kind == WV_STEP_WAKE) {
        uint16_t sync = (uint16_t)(step.from - 1);
        meter->cost[sync].cycles += step.cycles;
        wv_meter_fall(meter, sync, step.to, step.end_cycles, step.end_ticks);
    } else {
        wv_step entry = step; // a copy, so that no other step need have an address
        wv_meter_interrupt(meter, &entry);
    }
}

#endif
