// The instructions as a threaded interpreter, with memory reached inline and the working registers
// and the clock in locals. It takes whatever has no mark against it (see pages.h).
//
// The includer defines METERED, true to tell the meter of every step, PAGE_BITS, and the type
// `bus_owner`, with the members `cpu`, `clock` and `target`. It then defines the functions declared
// below, and those of cpu/core.h that are not defined here.
#ifndef WV_TARGET_FAST_CPU_H
#define WV_TARGET_FAST_CPU_H

#include "target/target.h"

typedef struct bus_locals {
    bus_owner *owner;
    wv_clock clock;
    wv_page_base code; // of the page that PC is in
    wv_page_base span; // of the bytes that bus_is_plain last vouched for
} bus_locals;

#include "cpu/instructions/control.h"
#include "cpu/instructions/undocumented.h"
#include "target/steps.h"

#include <string.h>

_Static_assert((int)LONGEST_SPAN <= (int)WV_LONGEST_WRITE, "the watched range is too narrow");

WV_INLINE wv_page_base read_base(const core *c, size_t address);

// Spends a cycle on a read of memory.
WV_INLINE void spend_on_memory(core *c, size_t address);

// The whole clock, where the local one may have only its cycles.
WV_INLINE wv_clock whole_clock(const core *c);

// Takes up the owner's clock.
WV_INLINE void take_clock(core *c);

// Hands the clock back to the owner, and says whether to go on.
WV_INLINE bool catch_up(core *c);

// A call or a jump has led to another page.
WV_INLINE void check_entry(core *c);

// Runs one instruction on the observed CPU.
WV_INLINE void run_slowly(bus_owner *owner);

WV_INLINE void set_deadline(core *c);
WV_INLINE bool is_past_deadline(const core *c);

WV_INLINE const uint8_t *marks_at(const core *c, size_t address) {
    return &c->bus.owner->target.marks[address];
}

// `size` is at most 16. The marks are tested several at a time, in the host's own byte order.
WV_INLINE bool is_marked(const core *c, size_t address, unsigned size, unsigned mark) {
    static const uint8_t sieve[32] = {255, 255, 255, 255, 255, 255, 255, 255,
                                      255, 255, 255, 255, 255, 255, 255, 255};
    const uint8_t *marks = marks_at(c, address);
    if (WV_IS_CONSTANT(size) && size == 1) {
        return (*marks & mark) != 0;
    }
    if (WV_IS_CONSTANT(size) && size == 2) {
        uint16_t both;
        memcpy(&both, marks, sizeof both);
        return (both & mark * 0x0101U) != 0;
    }
    uint64_t low, high, low_kept, high_kept;
    memcpy(&low, marks, 8);
    memcpy(&high, marks + 8, 8);
    memcpy(&low_kept, &sieve[16 - size], 8);
    memcpy(&high_kept, &sieve[24 - size], 8);
    return (((low & low_kept) | (high & high_kept)) & mark * 0x0101010101010101U) != 0;
}

WV_INLINE unsigned bus_plain_read(core *c, size_t address) {
    spend_on_memory(c, address);
    return *wv_byte_at(c->bus.span, address);
}

WV_INLINE void store(core *c, size_t address, unsigned value) {
    if (METERED) {
        wv_meter *meter = c->bus.owner->target.meter;
        if (wv_meter_watches(meter, address)) {
            wv_meter_write(meter, c->from, address, (uint8_t)value, whole_clock(c).ticks);
        }
    }
    *wv_byte_at(c->bus.span, address) = (uint8_t)value;
}

WV_INLINE unsigned code_at(const core *c, size_t address) {
    return *wv_byte_at(c->bus.code, address);
}

// An instruction starts at an address with no mark, so all of it is in one piece of memory.
WV_INLINE unsigned bus_fetch(core *c) {
    spend_on_memory(c, c->r->pc);
    return code_at(c, c->r->pc++);
}

WV_INLINE void bus_look_ahead(core *c, unsigned offset) {
    spend_on_memory(c, c->r->pc + offset);
}

WV_INLINE void bus_jumped(core *c, bool is_chosen) {
    if (WV_UNLIKELY((c->r->pc ^ c->from) >= 1U << PAGE_BITS)) {
        WV_KEEP_BRANCH();
        c->bus.code = read_base(c, c->r->pc);
        if (is_chosen) {
            check_entry(c);
        }
    }
}

WV_INLINE void end_step(core *c, wv_step_kind kind, unsigned opcode, wv_clock start) {
    if (!METERED) {
        return;
    }

    // Counting needs no ticks, so they are only worked out for the few steps that it follows up.
    wv_meter *meter = c->bus.owner->target.meter;
    if (wv_meter_count(meter, describe_step(c, kind, start, c->bus.clock), opcode)) {
        wv_meter_follow(meter, describe_step(c, kind, start, whole_clock(c)), opcode);
    }
}

WV_INLINE bool must_look_up(const core *c) {
    return WV_UNLIKELY(is_past_deadline(c)) ||
           WV_UNLIKELY(is_marked(c, c->r->pc, 1, WV_MARKS_CODE | WV_MARK_LOOP));
}

WV_INLINE bool is_probed(const core *c) {
    return METERED && wv_is_probed(c->bus.owner->target.probe, c->r->pc);
}

#ifdef __GNUC__

// Labels as values, and a table that is filled and then overridden, are not standard C.
#pragma GCC diagnostic ignored "-Wpedantic"
#pragma GCC diagnostic ignored "-Woverride-init"

// The three pages of opcodes, one after another.
#define SLOT(code) ((code) < 0x100 ? (code) : (code)-0x0F00)

// Returns early, and perhaps at once, at an instruction that is marked.
static void run_slice(bus_owner *owner) {
    static const void *const handlers[0x300] = {
        [0 ... 0x2FF] = &&decline,
        [0x10] = &&page_2,
        [0x11] = &&page_3,
#define UNDOCUMENTED(code, mode, operation, argument)             [SLOT(code)] = &&op_##code,
#define OPCODE(code, mnemonic, mode, cycles, operation, argument) [SLOT(code)] = &&op_##code,
#include "cpu/opcode_table.h"
    };
    wv_working registers;
    wv_copy_working(&registers, &owner->cpu.working);
    core locals = {.cpu = &owner->cpu, .r = &registers, .bus = {.owner = owner}};
    core *const c = &locals;
    take_clock(c);

look_up:
    if (!catch_up(c) || c->cpu->state != WV_CPU_RUNNING ||
        is_marked(c, c->r->pc, 1, WV_MARKS_CODE)) {
        goto leave;
    }
    c->bus.code = read_base(c, c->r->pc);
    unsigned lines = wv_unmasked_lines(c->cpu, requesting_lines(c));
    if (lines != 0) {
        if (METERED && owner->target.probe != NULL) {
            c->cpu->working = *c->r;
            wv_target_probe_interrupt(&owner->target, lines, c->bus.clock.cycles);
            *c->r = c->cpu->working;
        }
        wv_clock start = whole_clock(c);
        begin_step(c);
        wv_step_kind kind = enter_interrupt(c, lines);
        end_step(c, kind, 0, start);
    }
    set_deadline(c);
    if (lines != 0 && must_look_up(c)) {
        goto look_up;
    }
    if (is_probed(c)) {
    probe:
        c->cpu->working = *c->r;
        owner->target.probe->instruction(owner->target.probe, c->bus.clock.cycles);
        *c->r = c->cpu->working;
    }
    goto *handlers[code_at(c, c->r->pc)];

    // Choosing a handler only peeks at the opcode. The handler itself spends the cycles to fetch
    // it, so that they fold into its others, and so that declining leaves nothing to undo.
page_2:
    goto *handlers[0x100 + code_at(c, c->r->pc + 1)];
page_3:
    goto *handlers[0x200 + code_at(c, c->r->pc + 1)];

#define UNDOCUMENTED(code, mode, operation, argument)                                              \
    op_##code : {                                                                                  \
        wv_clock start = whole_clock(c);                                                           \
        begin_step(c);                                                                             \
        bus_fetch(c);                                                                              \
        if ((code) > 0xFF) {                                                                       \
            bus_fetch(c);                                                                          \
        }                                                                                          \
        op_##operation(c, WV_MODE_##mode, ARG_##argument);                                         \
        end_step(c, WV_STEP_INSTRUCTION, code, start);                                             \
        if (must_look_up(c)) {                                                                     \
            goto look_up;                                                                          \
        }                                                                                          \
        if (is_probed(c)) {                                                                        \
            goto probe;                                                                            \
        }                                                                                          \
        goto *handlers[code_at(c, c->r->pc)];                                                      \
    }
#define OPCODE(code, mnemonic, mode, cycles, operation, argument)                                  \
    UNDOCUMENTED(code, mode, operation, argument)
#include "cpu/opcode_table.h"

decline:
    catch_up(c);
    wv_copy_working(&c->cpu->working, c->r);
    run_slowly(owner);
    wv_copy_working(c->r, &c->cpu->working);
    take_clock(c);
    goto look_up;
leave:
    wv_copy_working(&c->cpu->working, c->r);
}

#else

// Without labels as values, the observed CPU runs everything.
static void run_slice(bus_owner *owner) {
    (void)owner;
}

#endif

#endif
