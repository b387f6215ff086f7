// The profiler's hook in the CPU loop. It counts each instruction by address, and calls out to
// the profiler only when control calls, returns, leaves its zone or loads S.
#ifndef WV_TARGET_METER_H
#define WV_TARGET_METER_H

#include "support/compiler.h"

#include <wyvern/debug.h>

typedef struct wv_meter wv_meter;

// The events, each with the clocks after its step. wv_target_peek works in all of them.
typedef void wv_meter_move_event(wv_meter *meter, size_t from, size_t to, uint64_t cycles,
                                 uint64_t ticks);
typedef void wv_meter_wait_event(wv_meter *meter, uint64_t cycles, uint64_t ticks);

typedef enum wv_host_move {
    WV_MOVE_SET_REGISTERS,
    WV_MOVE_RESET,
    WV_MOVE_RESTORE, // of a snapshot or a checkpoint, which changes memory too
    WV_MOVE_BEGIN_CALL,
    WV_MOVE_END_CALL, // PC has gone back to where it was before the call
} wv_host_move;

// Bits of `watched`.
enum { WV_WATCH_CODE = 1, WV_WATCH_DATA = 2, WV_WATCH_UNCHANGED = 4 };

enum { WV_BY_THE_HOST = 0x10000 }; // in place of the instruction that makes a write

// The bytes that one instruction wrote, or one byte of them. They are side by side in memory.
typedef struct wv_logged_write {
    uint64_t ticks;   // that end the cycle of the lowest
    uint32_t subject; // its address
    uint16_t instruction;
    int8_t stride; // ticks from each byte to the one above it; 0 only for a write by the host
    uint8_t size;  // the log's owner may put other events between the writes, with a size of 0
} wv_logged_write;

// A count is one word, so that an instruction costs one addition: cycles, and above them runs. The
// counts are collected before the cycles can carry, in runs of at most WV_LONGEST_METERED_RUN.
enum { WV_ONE_RUN = 1 << 30, WV_LONGEST_METERED_RUN = WV_ONE_RUN / 4 };

struct wv_meter {
    // A zone is a run of code whose cycles all go to one place; the profiler chooses the values.
    uint32_t zone;
    uint16_t s;            // after the last step, as far as an event can see
    uint16_t wait_address; // of the last SYNC or CWAI

    wv_meter_move_event *call, *software_interrupt, *leave, *jump, *fall;
    wv_meter_move_event *load_s; // `to` is the new S
    wv_meter_wait_event *begin_wait, *wait;
    void (*interrupt)(wv_meter *meter, const wv_step *step);

    // Before a write that is `watched` lands, unless it has gone straight into the log.
    void (*written)(wv_meter *meter, wv_logged_write write, uint8_t value);
    wv_logged_write *log_next, *log_end;
    uint64_t log_until; // in ticks; an instruction that begins before this may be logged

    void (*collect)(wv_meter *meter); // between steps; it must take every count
    uint64_t uncollected_cycles;

    // These may be NULL. The first two bracket each change that the host makes to PC, S, the CPU's
    // state or the clock. `map_changed` may come in the middle of an instruction.
    void (*host_will_move)(wv_meter *meter);
    void (*host_moved)(wv_meter *meter, wv_host_move why);
    void (*map_changed)(wv_meter *meter);   // an address now leads to another location
    void (*memory_loaded)(wv_meter *meter); // the host has written in bulk

    uint8_t watched[0x10000];
    uint32_t zone_at[0x10000];
    uint64_t counts[2][0x10000]; // the second is of the branches that were taken
};

WV_INLINE uint64_t wv_meter_count_at(const wv_meter *meter, size_t address) {
    return meter->counts[false][address] + meter->counts[true][address];
}

WV_INLINE void wv_meter_after_run(wv_meter *meter, uint64_t cycles) {
    meter->uncollected_cycles += cycles;
    if (WV_UNLIKELY(meter->uncollected_cycles >= WV_LONGEST_METERED_RUN)) {
        meter->uncollected_cycles = 0;
        meter->collect(meter);
    }
}

WV_INLINE void wv_meter_repeat(wv_meter *meter, const wv_step *step, uint64_t times) {
    bool is_taken = step->flow == WV_FLOW_BRANCH && step->taken;
    meter->counts[is_taken][(size_t)step->from] += times * (WV_ONE_RUN + (uint64_t)step->cycles);
}

// Whether an instruction that has just run, moved no stack and made no call would raise no event if
// it ran in the same way again.
WV_INLINE bool wv_meter_can_repeat(const wv_meter *meter, const wv_step *step) {
    return meter->zone_at[step->to] == meter->zone;
}

WV_INLINE void wv_meter_watch(wv_meter *meter, size_t first, size_t count, unsigned bit,
                              bool watches) {
    for (size_t at = first; at < first + count; at++) {
        meter->watched[at] = (uint8_t)((meter->watched[at] & ~bit) | (watches ? bit : 0));
    }
}

WV_INLINE bool wv_meter_watches(const wv_meter *meter, size_t address) {
    return WV_UNLIKELY(meter->watched[address] != 0);
}

// Whether an instruction that writes only WV_WATCH_DATA may go straight into the log.
WV_INLINE bool wv_meter_can_log(const wv_meter *meter, uint64_t ticks) {
    return WV_LIKELY(meter->log_next < meter->log_end) && WV_LIKELY(ticks < meter->log_until);
}

// Before one watched byte is written, in a cycle that ends at `ticks`.
WV_INLINE void wv_meter_write(wv_meter *meter, size_t instruction, size_t address, uint8_t value,
                              uint64_t ticks) {
    wv_logged_write write = {ticks, (uint32_t)address, (uint16_t)instruction,
                             (int8_t)(instruction != WV_BY_THE_HOST), 1};
    if (meter->watched[address] == WV_WATCH_DATA && wv_meter_can_log(meter, ticks)) {
        *meter->log_next++ = write;
    } else {
        meter->written(meter, write, value);
    }
}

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
// are stale here; wv_target_peek and wv_target_request_stop work.

// For every step; it reads no ticks, which take time to work out. Returns whether wv_meter_follow
// must be called next.
WV_INLINE bool wv_meter_count(wv_meter *meter, wv_step step, unsigned opcode) {
    if (step.kind != WV_STEP_INSTRUCTION) {
        return true;
    }
    wv_meter_repeat(meter, &step, 1);
    return wv_step_loads_s(meter, step, opcode) || step.flow == WV_FLOW_CALL ||
           step.flow == WV_FLOW_RETURN || wv_opcode_waits(opcode) ||
           WV_UNLIKELY(meter->zone_at[(size_t)step.to] != meter->zone);
}

WV_INLINE void wv_meter_follow_instruction(wv_meter *meter, wv_step step, unsigned opcode) {
    uint64_t cycles = step.end_cycles, ticks = step.end_ticks;
    if (wv_step_loads_s(meter, step, opcode)) {
        meter->load_s(meter, step.from, step.s, cycles, ticks);
        if (meter->zone_at[step.to] == meter->zone) {
            return;
        }
    }
    meter->s = step.s;
    if (wv_opcode_waits(opcode)) {
        meter->wait_address = step.from;
        meter->begin_wait(meter, cycles, ticks);
    } else if (step.flow == WV_FLOW_CALL && (opcode & 0xFE) == (WV_OPCODE_SWI & 0xFE)) {
        meter->software_interrupt(meter, step.from, step.to, cycles, ticks);
    } else if (step.flow == WV_FLOW_CALL) {
        meter->call(meter, step.from, step.to, cycles, ticks);
    } else if (step.flow == WV_FLOW_RETURN) {
        meter->leave(meter, step.from, step.to, cycles, ticks);
    } else if (step.flow == WV_FLOW_JUMP || (step.flow == WV_FLOW_BRANCH && step.taken)) {
        meter->jump(meter, step.from, step.to, cycles, ticks);
    } else {
        meter->fall(meter, step.from, step.to, cycles, ticks);
    }
}

WV_INLINE void wv_meter_follow(wv_meter *meter, wv_step step, unsigned opcode) {
    if (step.kind == WV_STEP_INSTRUCTION) {
        wv_meter_follow_instruction(meter, step, opcode);
    } else if (step.kind == WV_STEP_WAIT) {
        meter->wait(meter, step.end_cycles, step.end_ticks);
    } else if (step.kind == WV_STEP_WAKE) {
        meter->counts[false][(uint16_t)(step.from - 1)] += step.cycles;
        meter->fall(meter, meter->wait_address, step.to, step.end_cycles, step.end_ticks);
    } else {
        wv_step entry = step; // a copy, so that no other step need have an address
        meter->interrupt(meter, &entry);
    }
}

// Both, for a step whose ticks are at hand.
WV_INLINE void wv_meter_step(wv_meter *meter, const wv_step *step, unsigned opcode) {
    if (wv_meter_count(meter, *step, opcode)) {
        wv_meter_follow(meter, *step, opcode);
    } else {
        meter->s = step->s;
    }
}

#endif
