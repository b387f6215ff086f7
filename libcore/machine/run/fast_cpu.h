// The instructions compiled with the bus inline and the clock in locals, as a threaded interpreter.
// The includer defines:
//
//     RUN_SLICE   the name of the function to make
//     BY_ADDRESS  true for WV_RATE_BY_ADDRESS, where each cycle is priced as it happens; false for
//                 the uniform rates, where only cycles are counted and ticks follow from them
//     METERED     true to tell the profiler of every step

// These passes merge the handlers' jumps, or move values between them, at a loss. As command-line
// flags they would stop Clang's tools from reading a GCC build.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("no-gcse", "no-crossjumping", "no-tree-slp-vectorize")
#endif

#include "machine/bus.h"

typedef struct bus_locals {
    wv_machine *m;
    wv_clock clock; // at the uniform rates, only `cycles` is used
} bus_locals;

#include "cpu/instructions/control.h"
#include "cpu/instructions/interrupts.h"
#include "target/steps.h"

_Static_assert((int)LONGEST_SPAN <= (int)WV_LONGEST_WRITE, "the watched range is too narrow");

// An instruction that changes the rate has only cycles at $FFC0 and above left to make, and those
// are fast at any rate but the slow one. So whichever build is running, they can be priced in bulk.
WV_INLINE wv_clock clock_now(const wv_machine *m, wv_clock local) {
    if (BY_ADDRESS && WV_LIKELY(m->sam.rate == WV_RATE_BY_ADDRESS)) {
        return local;
    }
    wv_clock clock = m->clock;
    if (local.cycles != clock.cycles) {
        wv_clock_pass(&clock, local.cycles - clock.cycles, m->sam.rate != WV_RATE_SLOW);
    }
    clock.cycles = local.cycles; // true already, but this way the compiler knows it
    return clock;
}

// The clock's fields travel one by one, so that they can stay in host registers.
static WV_NOINLINE unsigned slow_read(wv_machine *m, size_t address, uint64_t cycles,
                                      uint64_t ticks, uint64_t previous_ticks) {
    m->clock = clock_now(m, (wv_clock){cycles, ticks, previous_ticks});
    return wv_bus_read(m, address);
}

static WV_NOINLINE void slow_write(wv_machine *m, size_t instruction, size_t address,
                                   unsigned value, uint64_t cycles, uint64_t ticks,
                                   uint64_t previous_ticks) {
    m->clock = clock_now(m, (wv_clock){cycles, ticks, previous_ticks});
    wv_bus_cpu_write(m, instruction, address, (uint8_t)value);
}

WV_INLINE void spend(core *c, unsigned cycles, bool fast) {
    if (!BY_ADDRESS) {
        c->bus.clock.cycles += cycles;
    } else if (cycles > 0) {
        wv_clock_pass(&c->bus.clock, cycles, fast);
    }
}

WV_INLINE void spend_on_memory(core *c, size_t address) {
    if (BY_ADDRESS && address >= c->bus.m->sam.ram_top) {
        spend(c, 1, true);
    } else {
        spend(c, 1, false);
    }
}

WV_INLINE unsigned bus_read(core *c, size_t address) {
    const wv_clock *clock = &c->bus.clock;
    spend(c, 1, !wv_sam_is_slow_address(&c->bus.m->sam, address));
    return slow_read(c->bus.m, address, clock->cycles, clock->ticks, clock->previous_ticks);
}

WV_INLINE void bus_write(core *c, size_t address, unsigned value) {
    const wv_clock *clock = &c->bus.clock;
    spend(c, 1, !wv_sam_is_slow_address(&c->bus.m->sam, address));
    slow_write(c->bus.m, c->from, address, value, clock->cycles, clock->ticks,
               clock->previous_ticks);
    if (BY_ADDRESS) {
        c->bus.clock = c->bus.m->clock; // one instruction can leave this rate and come back to it
    }
}

WV_INLINE bool bus_is_plain(const core *c, size_t address, unsigned size, bool writing) {
    const wv_slice *slice = &c->bus.m->slice;
    if (!writing) {
        return address + (size - 1) < slice->read_limit;
    }
    return address + (size - 1) < slice->write_limit &&
           address - slice->watch_start >= slice->watch_size;
}

WV_INLINE unsigned bus_plain_read(core *c, size_t address) {
    spend_on_memory(c, address);
    return c->bus.m->memory.bytes[address];
}

WV_INLINE void bus_plain_write(core *c, size_t address, unsigned value) {
    spend(c, 1, false);
    if (METERED) {
        wv_meter_write(c->bus.m->target.meter, address, (uint8_t)value);
    }
    c->bus.m->memory.bytes[address] = (uint8_t)value;
}

WV_INLINE void bus_dummy_read(core *c, size_t address) {
    if (WV_LIKELY(address < WV_IO_START)) {
        spend_on_memory(c, address);
    } else {
        bus_read(c, address);
    }
}

WV_INLINE unsigned bus_read_vector(core *c, size_t address) {
    spend(c, 1, true);
    return c->bus.m->memory.bytes[wv_rom_offset(&c->bus.m->memory, address)];
}

// An instruction starts below `code_limit`, so all of it is plain memory.
WV_INLINE unsigned bus_fetch(core *c) {
    return bus_plain_read(c, c->r.pc++);
}

WV_INLINE void bus_look_ahead(core *c, unsigned offset) {
    spend_on_memory(c, c->r.pc + offset);
}

WV_INLINE void bus_idle(core *c, unsigned cycles) {
    spend(c, cycles, true);
}

WV_INLINE unsigned bus_sample_lines(core *c) {
    return wv_interrupts_sample(&c->bus.m->interrupts, c->bus.m->clock.previous_ticks);
}

// The machine's clock may lag the local one: any time since the slice began gives the same answer.
WV_INLINE uint64_t next_deadline(const wv_machine *m) {
    uint64_t ticks = wv_interrupts_quiet_until(&m->interrupts, m->cpu.masks, m->slice.end);
    if (BY_ADDRESS) {
        return ticks;
    }
    return m->clock.cycles + wv_cycles_until(m->clock.ticks, ticks, m->sam.rate != WV_RATE_SLOW);
}

WV_INLINE void bus_alert(core *c) {
    wv_machine *m = c->bus.m;
    bool is_running = m->cpu.state == WV_CPU_RUNNING;
    m->slice.deadline = is_running ? wv_earlier(m->slice.deadline, next_deadline(m)) : 0;
}

WV_INLINE void end_step(core *c, wv_step_kind kind, unsigned opcode, wv_clock start) {
    if (!METERED) {
        return;
    }
    wv_machine *m = c->bus.m;
    wv_meter *meter = m->target.meter;

    // Counting needs no ticks, so they are only worked out for the few steps that it follows up.
    if (wv_meter_count(meter, describe_step(c, kind, start, c->bus.clock), opcode)) {
        wv_meter_follow(meter, describe_step(c, kind, start, clock_now(m, c->bus.clock)), opcode);
    }
}

WV_INLINE bool must_look_up(const core *c) {
    const wv_slice *slice = &c->bus.m->slice;
    uint64_t now = BY_ADDRESS ? c->bus.clock.ticks : c->bus.clock.cycles;
    return WV_UNLIKELY(now >= slice->deadline) || WV_UNLIKELY(c->r.pc >= slice->code_limit);
}

#ifdef __GNUC__

// Labels as values, and a table that is filled and then overridden, are not standard C.
#pragma GCC diagnostic ignored "-Wpedantic"
#pragma GCC diagnostic ignored "-Woverride-init"

// The three pages of opcodes, one after another.
#define SLOT(code) ((code) < 0x100 ? (code) : (code)-0x0F00)

bool RUN_SLICE(wv_machine *m) {
    static const void *const handlers[0x300] = {
        [0 ... 0x2FF] = &&decline,
        [0x10] = &&page_2,
        [0x11] = &&page_3,
#define OPCODE(code, mnemonic, mode, cycles, operation, argument) [SLOT(code)] = &&op_##code,
#define UNDOCUMENTED(code, mode, operation, argument)
#include "cpu/opcode_table.h"
    };
    core locals = {.cpu = &m->cpu, .r = m->cpu.working, .bus = {m, {.cycles = m->clock.cycles}}};
    core *const c = &locals;
    if (BY_ADDRESS) {
        c->bus.clock = m->clock;
    }
    bool finished = true;

look_up:
    m->clock = clock_now(m, c->bus.clock);
    if (m->clock.ticks >= m->slice.end || m->cpu.state != WV_CPU_RUNNING) {
        goto leave;
    }
    if (c->r.pc >= m->slice.code_limit) {
        goto decline;
    }
    unsigned lines = wv_unmasked_lines(c->cpu, requesting_lines(c));
    if (lines != 0) {
        wv_clock start = m->clock;
        begin_step(c);
        wv_step_kind kind = enter_interrupt(c, lines);
        end_step(c, kind, 0, start);
    }
    m->slice.deadline = next_deadline(m);
    if (lines != 0 && must_look_up(c)) {
        goto look_up;
    }
    goto *handlers[m->memory.bytes[c->r.pc]];

    // Choosing a handler only peeks at the opcode. The handler itself spends the cycles to fetch
    // it, so that they fold into its others, and so that declining leaves nothing to undo.
page_2:
    goto *handlers[0x100 + m->memory.bytes[c->r.pc + 1]];
page_3:
    goto *handlers[0x200 + m->memory.bytes[c->r.pc + 1]];

#define OPCODE(code, mnemonic, mode, cycles_, operation, argument)                                 \
    op_##code : {                                                                                  \
        wv_clock start = clock_now(m, c->bus.clock);                                               \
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
        goto *handlers[m->memory.bytes[c->r.pc]];                                                  \
    }
#define UNDOCUMENTED(code, mode, operation, argument)
#include "cpu/opcode_table.h"

decline:
    m->clock = clock_now(m, c->bus.clock);
    finished = false;
leave:
    m->cpu.working = c->r;
    return finished;
}

#else

// Without labels as values, the observed build runs everything.
bool RUN_SLICE(wv_machine *m) {
    (void)m;
    return false;
}

#endif
