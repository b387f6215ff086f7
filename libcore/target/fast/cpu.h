// The instructions as a threaded interpreter, with a handler for each opcode and for its commonest
// post-bytes. The target remembers the handler of each address. That is only a guess, which the
// handler checks, so nothing need be done when code is written over or the map changes.
//
// The includer does as bus.h and chain.h ask, and defines the functions declared below.
#ifndef WV_TARGET_FAST_CPU_H
#define WV_TARGET_FAST_CPU_H

#include "target/fast/metering.h"

// Whether the slice goes on, by the owner's clock.
WV_INLINE bool can_go_on(bus_owner *owner);

// No later than LONGEST_CHAIN cycles after the owner's clock.
WV_INLINE void set_deadline(core *c);

// Whether the bytes are an opcode, and then a post-byte whose `mask` bits have `value`.
WV_INLINE bool is_instruction(const uint8_t *bytes, unsigned code, uint8_t mask, uint8_t value) {
    bool has_prefix = code > 0xFF;
    const uint8_t kept[4] = {0xFF, has_prefix ? 0xFF : mask, mask};
    const uint8_t wanted[4] = {(uint8_t)(has_prefix ? code >> 8 : code),
                               has_prefix ? (uint8_t)code : value, value};
    if (has_prefix && mask != 0) {
        return (four_at(bytes) & four_at(kept)) == four_at(wanted);
    }
    return has_prefix || mask != 0 ? (two_at(bytes) & two_at(kept)) == two_at(wanted)
                                   : *bytes == code;
}

#define IS_ON_IO(mode, mask) (LAST_PAGE_IS_IO && (mode) == WV_MODE_EXTENDED && (mask) != 0)

WV_INLINE void begin_pass(core *c, pass how, unsigned code, wv_mode mode, unsigned mask,
                          unsigned value) {
    c->bus.is_mid_page = mask == WV_MID_PAGE;
    c->bus.is_on_io = IS_ON_IO(mode, mask);
    c->bus.pass = how;
    c->bus.has_span = false;
    c->bus.post_mask = c->bus.post_value = 0;
    if (how != REHEARSAL && wv_opcode_may_load_s(code)) {
        show_s(c);
    }
    begin_step(c);
    bus_fetch(c);
    if (code > 0xFF) {
        bus_fetch(c);
    }
    c->bus.post_mask = (uint8_t)mask;
    c->bus.post_value = (uint8_t)value;
}

// After a rehearsal that found everything plain. Without the holds, the rehearsal's sums would be
// kept, in host registers that cannot be spared.
WV_INLINE void start_again(core *c, passed_clock *clock) {
    c->cpu = &c->bus.owner->cpu;
    *c->pc = c->from;
    WV_HOLD(*c->pc);
    WV_HOLD(clock->cycles);
    receive_clock(c, *clock);
}

// Each pass of an opcode is a function, which the compiler prunes once for all its variants.
#define PASS(name, how, code, mode, operation, argument)                                           \
    WV_INLINE void name(core *restrict c, unsigned mask, unsigned value) {                         \
        begin_pass(c, how, code, WV_MODE_##mode, mask, value);                                     \
        op_##operation(c, WV_MODE_##mode, ARG_##argument);                                         \
    }

#define HANDLER(code, ...)                                                                         \
    PASS(rehearse_##code, REHEARSAL, code, __VA_ARGS__)                                            \
    PASS(pass_##code##_plainly, PLAIN_PASS, code, __VA_ARGS__)                                     \
    PASS(pass_##code##_carefully, CAREFUL_PASS, code, __VA_ARGS__)                                 \
    static WV_NOINLINE void run_##code##_carefully(HANDLER_PARAMETERS) {                           \
        core c;                                                                                    \
        open_core(&c, &pc, HANDLER_ARGUMENTS);                                                     \
        pass_##code##_carefully(&c, 0, 0);                                                         \
        end_instruction(&c, code, clock);                                                          \
    }
#define VARIANT(...)
#include "target/fast/handler_list.h"

// I/O is never plain, and the indexed forms that have no variant are rare. Neither is rehearsed.
#define QUICK_HANDLER(name, mask, value, code, mode, ...)                                          \
    static void name(HANDLER_PARAMETERS) {                                                         \
        if (WV_UNLIKELY(                                                                           \
                !is_instruction(instruction_at(owner, pc), code, (mask)&0xFF, (value)&0xFF))) {    \
            choose(HANDLER_ARGUMENTS);                                                             \
            return;                                                                                \
        }                                                                                          \
        core c;                                                                                    \
        size_t own_pc = pc;                                                                        \
        open_core(&c, &own_pc, HANDLER_ARGUMENTS);                                                 \
        if (IS_ON_IO(WV_MODE_##mode, mask)) {                                                      \
            pass_##code##_carefully(&c, mask, value);                                              \
            end_instruction(&c, code, clock);                                                      \
            return;                                                                                \
        }                                                                                          \
        if (WV_MODE_##mode != WV_MODE_INDEXED || (mask) != 0) {                                    \
            wv_processor copy = owner->cpu;                                                        \
            c.cpu = &copy;                                                                         \
            rehearse_##code(&c, mask, value);                                                      \
            if (WV_LIKELY(c.bus.is_all_plain)) {                                                   \
                start_again(&c, &clock);                                                           \
                pass_##code##_plainly(&c, mask, value);                                            \
                end_instruction(&c, code, clock);                                                  \
                return;                                                                            \
            }                                                                                      \
        }                                                                                          \
        run_##code##_carefully(HANDLER_ARGUMENTS);                                                 \
    }
#define HANDLER(code, ...) QUICK_HANDLER(run_##code, 0, 0, code, __VA_ARGS__)
#define VARIANT(name, mask, value, code, ...)                                                      \
    QUICK_HANDLER(run_##code##_##name, mask, value, code, __VA_ARGS__)
#include "target/fast/handler_list.h"

WV_INLINE void answer_interrupt(core *c, unsigned lines) {
    if (!METERED) {
        enter_interrupt(c, lines);
        return;
    }
    wv_target *target = &c->bus.owner->target;
    wv_clock start = c->bus.owner->clock;
    if (target->probe != NULL) {
        wv_target_probe_interrupt(target, lines, start.cycles);
    }
    wv_step_kind kind = enter_interrupt(c, lines);
    wv_step step = describe_step(c, kind, start, whole_clock(c));
    wv_meter_step(target->meter, &step, 0);
}

// It runs whatever the deadline, and even at the head of a loop.
WV_INLINE void run_first(HANDLER_PARAMETERS) {
    if (is_probed(owner, pc)) {
        tell_probe(owner, pc, clock);
    }
    if (must_look_up(owner, pc)) {
        run_chosen(wv_general_handler(instruction_at(owner, pc)), HANDLER_ARGUMENTS);
    } else {
        run_remembered(HANDLER_ARGUMENTS);
    }
}

WV_INLINE void run_chain(core *c) {
    take_clock(c);
    c->bus.owner->target.code_base = read_base(c, *c->pc);
    unsigned lines = wv_unmasked_lines(c->cpu, requesting_lines(c));
    if (lines != 0) {
        answer_interrupt(c, lines);
        set_deadline(c);
        HAND_OVER(c, go_on);
    } else {
        set_deadline(c);
        HAND_OVER(c, run_first);
    }
}

// Returns early, and perhaps at once, at an instruction that is marked.
static void run_slice(bus_owner *owner) {
    keep_table(&owner->target);
    while (can_go_on(owner) && owner->cpu.state == WV_CPU_RUNNING &&
           (owner->target.marks[owner->cpu.pc] & WV_MARKS_CODE) == 0) {
        size_t pc = owner->cpu.pc;
        passed_clock clock = {0};
        core c;
        open_core(&c, &pc, HANDLER_ARGUMENTS);
        run_chain(&c);
    }
}

#endif
