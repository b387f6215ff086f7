// What the two targets share, and what each must supply. Tools use target/tools.h instead.
#ifndef WV_TARGET_TARGET_H
#define WV_TARGET_TARGET_H

#include "cpu/processor.h"
#include "target/clock.h"
#include "target/pages.h"
#include "target/probe.h"
#include "target/tools.h"

#include <wyvern/device.h>

typedef struct wv_target_kind {
    uint8_t (*peek)(const wv_target *target, uint16_t address);
    void (*poke)(wv_target *target, uint16_t address, uint8_t value);
    int32_t (*ram_address)(const wv_target *target, uint16_t address); // as in wv_access
    wv_location (*locate)(const wv_target *target, uint16_t address);
    uint8_t (*peek_at)(const wv_target *target, wv_location location);

    // Takes at least one step, and starts none once either limit is reached.
    void (*advance)(wv_target *target, uint64_t ticks, uint64_t cycles);
    void (*end_advance)(wv_target *target); // makes `advance` return after the present step
    void (*end_run)(wv_target *target);

    // Whether the next step is something other than the instruction at PC.
    bool (*is_diverted)(const wv_target *target);

    size_t (*ram_size)(const wv_target *target);
    size_t (*state_size)(const wv_target *target);
    wv_status (*save)(wv_target *target, uint8_t *bytes, size_t capacity);
    wv_status (*restore)(wv_target *target, const uint8_t *bytes, size_t size, wv_error *error);

    // Each kind has its own form of checkpoint, in one allocation. NULL if memory ran out.
    void *(*take_checkpoint)(wv_target *target);
    void (*restore_checkpoint)(wv_target *target, const void *checkpoint, uint64_t ram_blocks);
} wv_target_kind;

typedef struct wv_call_in_progress {
    bool is_open;
    uint16_t resume_pc;
} wv_call_in_progress;

typedef struct wv_added_observer {
    const wv_observer *callbacks;
    size_t first_write, write_count; // the addresses at which it hears of writes
} wv_added_observer;

// An instruction of the fast CPU, on its way to the meter.
typedef struct wv_unfollowed_step {
    unsigned from, flow, opcode;
} wv_unfollowed_step;

enum { WV_MOST_ACCESSES = 12 }; // of data, in one step

struct wv_target {
    const wv_target_kind *kind;
    wv_machine *machine; // the owner is one of these two
    wv_cpu *alone;
    wv_processor *cpu;
    const wv_clock *clock;
    uint32_t ticks_per_field;
    wv_call_in_progress call;
    bool is_halted; // by a device

    // What the host has hung on it.
    wv_meter *meter;
    wv_probe *probe;
    wv_added_observer observers[WV_MAX_OBSERVERS];
    unsigned observer_count;
    bool need_every_step;
    wv_unfollowed_step unfollowed;
    wv_stop stop; // WV_STOP_DONE until something asks for one
    wv_access hits[WV_MOST_ACCESSES];
    size_t hit_count;
    struct {
        uint64_t cycles;
        size_t pc;
    } passed_breakpoint;
    wv_page_base code_base; // of the page that the fast CPU is running in
    uint8_t marks[WV_MARKED_ADDRESSES];
    void (*handlers[WV_MOST_HANDLERS])(void);
    uint16_t handler_at[WV_MARKED_ADDRESSES];
    uint8_t given[0x10000 / 8]; // see wv_target_was_given
    bool is_all_given;
};

// On a target that is all zeros.
void wv_target_init(wv_target *target, const wv_target_kind *kind, wv_processor *cpu,
                    const wv_clock *clock);

WV_INLINE void wv_target_mark(wv_target *target, size_t address, unsigned mark, bool is_set) {
    uint8_t *marks = &target->marks[address];
    *marks = (uint8_t)(is_set ? *marks | mark : *marks & ~mark);
    target->handler_at[address] = WV_NO_HANDLER;
}

// Marks or clears a seam just before `address`.
WV_INLINE void wv_mark_seam(wv_target *target, size_t address, bool is_seam) {
    for (size_t at = address - WV_INSTRUCTION_REACH; at <= address; at++) {
        wv_target_mark(target, at, at == address ? WV_MARK_SEAM : WV_MARK_NEAR_SEAM, is_seam);
    }
}

// These bracket each change that the host makes to PC, S, the CPU's state or the clock.
void wv_target_will_move(wv_target *target);
void wv_target_moved(wv_target *target, wv_host_move why);

// Some address now leads to another location.
void wv_target_map_changed(wv_target *target);

// The host has written to memory in bulk.
void wv_target_memory_loaded(wv_target *target);

// The host has put something that means something in RAM, or has filled it all with junk.
void wv_target_give_ram(wv_target *target, size_t offset, size_t size);
void wv_target_forget_given(wv_target *target);

// Beside a probe's own bits in its marks, there is the host's trap on reads.
enum { WV_PROBED_READ = WV_TRAP_READ << 2, WV_PROBED_WRITE = WV_TRAP_WRITE << 2 };

WV_INLINE bool wv_is_probed(const wv_probe *probe, size_t pc) {
    return WV_UNLIKELY(probe != NULL) && (probe->concerns[pc] & probe->alert) != 0;
}

// `lines` are those that the CPU is about to answer.
void wv_target_probe_interrupt(wv_target *target, unsigned lines, uint64_t cycles);

// Before a step of an observed CPU: the instruction at PC or, with `lines`, an interrupt.
WV_INLINE void wv_target_probe_step(wv_target *target, unsigned lines) {
    if (lines != 0 && target->probe != NULL) {
        wv_target_probe_interrupt(target, lines, target->clock->cycles);
    } else if (wv_is_probed(target->probe, target->cpu->pc)) {
        target->probe->instruction(target->probe, target->clock->cycles);
    }
}

// Tells the traps and the observers of a data access that has just been made.
void wv_target_tell_of_access(wv_target *target, size_t instruction, size_t address, uint8_t value,
                              bool is_write);

WV_INLINE bool wv_target_watches_read(const wv_target *target, size_t address) {
    return WV_UNLIKELY(target->need_every_step || (target->marks[address] & WV_TRAP_READ) != 0);
}

// Whether either of the two that bracket a write has anything to do.
WV_INLINE bool wv_target_watches_write(const wv_target *target, size_t address) {
    return WV_UNLIKELY((target->marks[address] & (WV_TRAP_WRITE | WV_MARK_OBSERVED)) != 0) ||
           (target->meter != NULL && wv_meter_watches(target->meter, address));
}

WV_INLINE void wv_target_after_read(wv_target *target, size_t instruction, size_t address,
                                    uint8_t value) {
    if (wv_target_watches_read(target, address)) {
        wv_target_tell_of_access(target, instruction, address, value, false);
    }
}

WV_INLINE void wv_target_before_write(wv_target *target, size_t instruction, size_t address,
                                      uint8_t value) {
    if (target->meter != NULL && wv_meter_watches(target->meter, address)) {
        wv_meter_write(target->meter, instruction, address, value, target->clock->ticks);
    }
}

WV_INLINE void wv_target_after_write(wv_target *target, size_t instruction, size_t address,
                                     uint8_t value) {
    if (WV_UNLIKELY((target->marks[address] & (WV_TRAP_WRITE | WV_MARK_OBSERVED)) != 0)) {
        wv_target_tell_of_access(target, instruction, address, value, true);
    }
}

void wv_target_meter_step(wv_target *target, const wv_step *step, unsigned opcode);

// Tells the meter and the observers of a step that has just been taken.
WV_INLINE void wv_target_tell_of_step(wv_target *target, const wv_step *step, unsigned opcode) {
    if (target->meter != NULL) {
        wv_target_meter_step(target, step, opcode);
    }
    for (unsigned i = 0; i < target->observer_count; i++) {
        const wv_observer *observer = target->observers[i].callbacks;
        if (observer->step != NULL) {
            observer->step(observer->context, target->machine, step);
        }
    }
}

// Whether the run loop would have no reason to stop before the next instruction, but for its time
// and the stops that end an advance.
WV_INLINE bool wv_target_can_go_on(const wv_target *target) {
    size_t pc = target->cpu->pc;
    return target->cpu->state == WV_CPU_RUNNING && pc != WV_RETURN_ADDRESS &&
           (target->marks[pc] & WV_TRAP_EXECUTE) == 0;
}

#endif
