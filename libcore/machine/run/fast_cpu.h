// The machine's bus, for the fast CPU. The includer defines:
//
//     RUN_SLICE   the name of the function to make
//     BY_ADDRESS  true for WV_RATE_BY_ADDRESS, where each cycle is priced as it happens; false for
//                 the uniform rates, where only cycles are counted and ticks follow from them
//     METERED     true to tell the meter of every step
#include "support/scalar_options.h"

#include "machine/bus.h"

#define PAGE_BITS       WV_PAGE_BITS
#define LAST_PAGE_IS_IO true
#define KEEPS_TABLE     (!BY_ADDRESS)

typedef wv_machine bus_owner;

// Ticks are only kept BY_ADDRESS.
typedef struct bus_clock {
    uint64_t cycles, ticks, previous_ticks;

    // The last few of the cycles, which were all near one address, have no ticks yet.
    unsigned unpriced;
    bool is_on_span;
    size_t address;
} bus_clock;

typedef struct passed_clock {
    uint64_t cycles;
#if BY_ADDRESS
    uint64_t ticks;
#endif
} passed_clock;

#include "target/fast/cpu.h"

#include "machine/run/fast_clock.h"

// The clock's fields travel one by one, so that they can stay in host registers.
static WV_NOINLINE uint8_t slow_read(wv_machine *m, size_t instruction, size_t address,
                                     uint64_t cycles, uint64_t ticks, uint64_t previous_ticks) {
    m->clock = clock_now(m, (wv_clock){cycles, ticks, previous_ticks});
    return wv_bus_cpu_read(m, instruction, address);
}

static WV_NOINLINE void slow_dummy_read(wv_machine *m, size_t address, uint64_t cycles,
                                        uint64_t ticks, uint64_t previous_ticks) {
    m->clock = clock_now(m, (wv_clock){cycles, ticks, previous_ticks});
    wv_bus_read(m, address);
}

static WV_NOINLINE void slow_write(wv_machine *m, size_t instruction, size_t address,
                                   unsigned value, uint64_t cycles, uint64_t ticks,
                                   uint64_t previous_ticks) {
    m->clock = clock_now(m, (wv_clock){cycles, ticks, previous_ticks});
    wv_bus_cpu_write(m, instruction, address, (uint8_t)value);
}

// A device or an observer may look at the registers.
WV_INLINE wv_clock begin_slow_cycle(core *c, size_t address) {
    spend(c, 1, !wv_sam_is_slow_address(&c->bus.owner->sam, address));
    c->cpu->pc = *c->pc;
    return local_clock(c);
}

// Taking everything up again frees the compiler from keeping it through the call.
WV_INLINE void end_slow_cycle(core *c) {
    *c->pc = c->cpu->pc;
    take_clock(c);
}

WV_INLINE unsigned bus_read(core *c, size_t address) {
    wv_clock now = begin_slow_cycle(c, address);
    unsigned value =
        slow_read(c->bus.owner, c->from, address, now.cycles, now.ticks, now.previous_ticks);
    end_slow_cycle(c);
    return value;
}

WV_INLINE void bus_write(core *c, size_t address, unsigned value) {
    wv_clock now = begin_slow_cycle(c, address);
    slow_write(c->bus.owner, c->from, address, value, now.cycles, now.ticks, now.previous_ticks);
    end_slow_cycle(c);
}

WV_INLINE void bus_dummy_read(core *c, size_t address) {
    if (goes_quickly(c, address < WV_IO_START)) {
        spend(c, 1, address >= c->bus.owner->sam.ram_top);
    } else {
        wv_clock now = begin_slow_cycle(c, address);
        slow_dummy_read(c->bus.owner, address, now.cycles, now.ticks, now.previous_ticks);
        end_slow_cycle(c);
    }
}

WV_INLINE wv_page_base read_base(const core *c, size_t address) {
    return c->bus.owner->memory.map.read_base[address >> PAGE_BITS];
}

WV_INLINE wv_page_base write_base(const core *c, size_t address) {
    return c->bus.owner->memory.map.write_base[address >> PAGE_BITS];
}

static WV_NOINLINE bool beam_lets_by(wv_machine *m, const uint8_t *span, unsigned size,
                                     uint64_t cycles, uint64_t ticks, uint64_t previous_ticks) {
    m->clock = clock_now(m, (wv_clock){cycles, ticks, previous_ticks});
    return wv_video_lets_by(m, (uint32_t)(span - m->memory.ram), size);
}

WV_INLINE bool can_store(core *c, unsigned size) {
    wv_machine *m = c->bus.owner;
    if (WV_LIKELY((uintptr_t)c->bus.span - m->slice.watch_start >= m->slice.watch_size)) {
        return true;
    }
    if (c->bus.pass != CAREFUL_PASS) {
        return false;
    }
    c->cpu->pc = *c->pc; // a device that draws over the picture may look
    wv_clock now = local_clock(c);
    return beam_lets_by(m, c->bus.span, size, now.cycles, now.ticks, now.previous_ticks);
}

WV_INLINE unsigned bus_read_vector(core *c, size_t address) {
    spend(c, 1, true);
    return wv_memory_read_vector(&c->bus.owner->memory, address);
}

WV_INLINE void bus_idle(core *c, unsigned cycles) {
    spend(c, cycles, true);
}

WV_INLINE unsigned bus_sample_lines(core *c) {
    return wv_interrupts_sample(&c->bus.owner->interrupts, c->bus.owner->clock.previous_ticks);
}

WV_INLINE bool can_enter(const core *c) {
    return !wv_breaks_into_rom(c->bus.owner, c->from, *c->pc, c->flow == WV_FLOW_RETURN);
}

WV_INLINE bool can_go_on(wv_machine *m) {
    return m->clock.ticks < m->slice.end && !wv_is_at_loop(m, m->cpu.pc);
}

WV_INLINE void run_slowly(wv_machine *m) {
    wv_run_observed(m);
}

void RUN_SLICE(wv_machine *m) {
    run_slice(m);
}
