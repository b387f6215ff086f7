// What happens between two instructions of the fast CPU. Each handler ends by calling the next, and
// an optimising compiler turns those calls into jumps.
//
// The includer does as bus.h asks, and defines the functions declared below and:
//
//     KEEPS_TABLE   false for a build that may often take turns with another
//     passed_clock  the time between instructions, with the member `cycles`
#ifndef WV_TARGET_FAST_CHAIN_H
#define WV_TARGET_FAST_CHAIN_H

#include "target/fast/bus.h"
#include "target/fast/handlers.h"

// A chain is cut after this many cycles, so that the stack is safe if the calls stay calls.
enum { LONGEST_CHAIN = WV_IS_OPTIMISED ? 4096 : 128 };

// Between handlers, the clock travels in a word or two.
WV_INLINE passed_clock pass_clock(core *c);
WV_INLINE void receive_clock(core *c, passed_clock clock);
WV_INLINE bool is_past_deadline(const bus_owner *owner, passed_clock clock);

// Takes up the owner's clock, and hands it back.
WV_INLINE void take_clock(core *c);
WV_INLINE void give_clock(core *c);

// Runs one instruction on the observed CPU.
WV_INLINE void run_slowly(bus_owner *owner);

#define HANDLER_PARAMETERS bus_owner *owner, size_t pc, passed_clock clock
#define HANDLER_ARGUMENTS  owner, pc, clock

typedef void handler(HANDLER_PARAMETERS);

static handler choose;
#define HANDLER(code, ...)                    static handler run_##code;
#define VARIANT(name, mask, value, code, ...) static handler run_##code##_##name;
#include "target/fast/handler_list.h"

static handler *const handlers[] = {
    [WV_NO_HANDLER] = choose,
#define HANDLER(code, ...)                    run_##code,
#define VARIANT(name, mask, value, code, ...) run_##code##_##name,
#include "target/fast/handler_list.h"
};

WV_INLINE const uint8_t *instruction_at(const bus_owner *owner, size_t pc) {
    return wv_byte_at(owner->target.code_base, pc);
}

// The target's copy of the table takes a host instruction less to reach.
WV_INLINE void keep_table(wv_target *target) {
    _Static_assert(sizeof handlers <= sizeof target->handlers, "WV_MOST_HANDLERS is too small");
    if (KEEPS_TABLE && (handler *)target->handlers[WV_NO_HANDLER] != choose) {
        memcpy(target->handlers, handlers, sizeof handlers);
    }
}

// Member by member, which leaves the compiler less to throw away.
WV_INLINE void open_core(core *c, size_t *own_pc, HANDLER_PARAMETERS) {
    c->cpu = &owner->cpu;
    c->bases = owner->cpu.index;
    c->pc = own_pc;
    c->bus.owner = owner;
    c->bus.instruction = instruction_at(owner, pc);
    c->bus.post_mask = c->bus.post_value = 0;
    c->bus.pass = CAREFUL_PASS;
    c->bus.is_mid_page = c->bus.is_on_io = false;
    c->bus.is_all_plain = true;
    c->bus.has_span = false;
    c->bus.first_span = c->bus.last_span = NULL;
    c->bus.written_end = c->bus.last_written = 0;
    receive_clock(c, clock);
    begin_step(c);
}

// The meter is shown S only when it is about to look, which spares most instructions a store.
WV_INLINE void show_s(const core *c) {
    if (METERED) {
        c->bus.owner->target.meter->s = (uint16_t)c->cpu->index[WV_INDEX_S];
    }
}

// Ends the chain.
static WV_NOINLINE void leave(HANDLER_PARAMETERS) {
    core c;
    open_core(&c, &pc, HANDLER_ARGUMENTS);
    owner->cpu.pc = pc;
    give_clock(&c);
    show_s(&c);
}

WV_INLINE bool must_look_up(const bus_owner *owner, size_t pc) {
    return (owner->target.marks[pc] & WV_MARKS_NO_HANDLER) != 0;
}

WV_INLINE void run_remembered(HANDLER_PARAMETERS) {
    unsigned number = owner->target.handler_at[pc];
    (KEEPS_TABLE ? (handler *)owner->target.handlers[number] : handlers[number])(HANDLER_ARGUMENTS);
}

WV_INLINE void run_chosen(unsigned chosen, HANDLER_PARAMETERS) {
    if (chosen != WV_NO_HANDLER) {
        handlers[chosen](HANDLER_ARGUMENTS);
    } else {
        leave(HANDLER_ARGUMENTS);
        run_slowly(owner);
    }
}

// For an address with no handler, or with one that has found another instruction there.
static WV_NOINLINE void choose(HANDLER_PARAMETERS) {
    if (must_look_up(owner, pc)) {
        leave(HANDLER_ARGUMENTS);
        return;
    }
    enum { FURTHEST_BACK = 126, FURTHEST_ON = 129 };
    bool is_mid_page = ((pc - FURTHEST_BACK) ^ (pc + FURTHEST_ON)) < 1U << PAGE_BITS;
    unsigned chosen = wv_best_handler(instruction_at(owner, pc), is_mid_page);
    owner->target.handler_at[pc] = (uint16_t)chosen;
    run_chosen(chosen, HANDLER_ARGUMENTS);
}

WV_INLINE bool is_probed(const bus_owner *owner, size_t pc) {
    return METERED && wv_is_probed(owner->target.probe, pc);
}

WV_INLINE void tell_probe(bus_owner *owner, size_t pc, passed_clock clock) {
    owner->cpu.pc = pc;
    owner->target.probe->instruction(owner->target.probe, clock.cycles);
}

static WV_NOINLINE void run_probed(HANDLER_PARAMETERS) {
    if (!must_look_up(owner, pc)) {
        tell_probe(owner, pc, clock);
    }
    run_remembered(HANDLER_ARGUMENTS);
}

WV_INLINE void go_on(HANDLER_PARAMETERS) {
    if (WV_UNLIKELY(is_past_deadline(owner, clock))) {
        leave(HANDLER_ARGUMENTS);
    } else if (is_probed(owner, pc)) {
        run_probed(HANDLER_ARGUMENTS);
    } else {
        run_remembered(HANDLER_ARGUMENTS);
    }
}

// Calls `next` with the core's place and time.
#define HAND_OVER(c, next)                                                                         \
    do {                                                                                           \
        bus_owner *owner = (c)->bus.owner;                                                         \
        size_t pc = *(c)->pc;                                                                      \
        passed_clock clock = pass_clock(c);                                                        \
        WV_HOLD(pc);                                                                               \
        next(HANDLER_ARGUMENTS);                                                                   \
    } while (false)

#endif
