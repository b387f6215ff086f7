// The machine's bus, for the fast CPU. The includer defines:
//
//     RUN_SLICE   the name of the function to make
//     BY_ADDRESS  true for WV_RATE_BY_ADDRESS, where each cycle is priced as it happens; false for
//                 the uniform rates, where only cycles are counted and ticks follow from them
//     METERED     true to tell the meter of every step
#include "target/fast_options.h"

#include "machine/bus.h"

#define PAGE_BITS WV_PAGE_BITS

typedef wv_machine bus_owner;

#include "target/fast_cpu.h"

// An instruction that changes the rate has only cycles at $FFC0 and above left to make, and those
// are fast at any rate but the slow one. So whichever build is running, they can be priced in bulk.
WV_INLINE wv_clock clock_now(const wv_machine *m, wv_clock local) {
    if (BY_ADDRESS && WV_LIKELY(m->sam.rate == WV_RATE_BY_ADDRESS)) {
        return local;
    }
    if (!BY_ADDRESS && WV_LIKELY(m->slice.shift != 0)) {
        uint64_t ticks = m->slice.origin + (local.cycles << m->slice.shift);
        return (wv_clock){local.cycles, ticks, ticks - (1U << m->slice.shift)};
    }
    wv_clock clock = m->clock;
    if (local.cycles != clock.cycles) {
        wv_clock_pass(&clock, local.cycles - clock.cycles, m->sam.rate != WV_RATE_SLOW);
    }
    clock.cycles = local.cycles; // true already, but this way the compiler knows it
    return clock;
}

WV_INLINE wv_clock whole_clock(const core *c) {
    return clock_now(c->bus.owner, c->bus.clock);
}

WV_INLINE void take_clock(core *c) {
    const wv_clock *clock = &c->bus.owner->clock;
    c->bus.clock.cycles = clock->cycles;
    if (BY_ADDRESS) {
        c->bus.clock.ticks = clock->ticks;
        c->bus.clock.previous_ticks = clock->previous_ticks;
    }
}

// The clock's fields travel one by one, so that they can stay in host registers.
static WV_NOINLINE unsigned slow_read(wv_machine *m, size_t instruction, size_t address,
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

WV_INLINE void spend(core *c, unsigned cycles, bool fast) {
    if (!BY_ADDRESS) {
        c->bus.clock.cycles += cycles;
    } else if (cycles > 0) {
        wv_clock_pass(&c->bus.clock, cycles, fast);
    }
}

WV_INLINE void spend_on_memory(core *c, size_t address) {
    if (BY_ADDRESS && address >= c->bus.owner->sam.ram_top) {
        spend(c, 1, true);
    } else {
        spend(c, 1, false);
    }
}

// A device or an observer may look at the registers.
WV_INLINE wv_clock begin_slow_cycle(core *c, size_t address) {
    spend(c, 1, !wv_sam_is_slow_address(&c->bus.owner->sam, address));
    wv_copy_working(&c->cpu->working, c->r);
    return BY_ADDRESS ? c->bus.clock : (wv_clock){.cycles = c->bus.clock.cycles};
}

// Taking everything up again frees the compiler from keeping it through the call.
WV_INLINE void end_slow_cycle(core *c) {
    wv_copy_working(c->r, &c->cpu->working);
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
    c->bus.code = read_base(c, c->from); // the map may have changed
}

WV_INLINE void bus_dummy_read(core *c, size_t address) {
    if (WV_LIKELY(address < WV_IO_START)) {
        spend_on_memory(c, address);
    } else {
        wv_clock now = begin_slow_cycle(c, address);
        slow_dummy_read(c->bus.owner, address, now.cycles, now.ticks, now.previous_ticks);
        end_slow_cycle(c);
    }
}

WV_INLINE wv_page_base read_base(const core *c, size_t address) {
    return c->bus.owner->memory.map.read_base[address >> PAGE_BITS];
}

WV_INLINE bool bus_is_plain(core *c, size_t address, unsigned size, bool writing) {
    const wv_machine *m = c->bus.owner;
    if (!writing) {
        c->bus.span = read_base(c, address);
        return !is_marked(c, address, size, WV_MARKS_READ);
    }
    c->bus.span = m->memory.map.write_base[address >> PAGE_BITS];
    return WV_LIKELY(!is_marked(c, address, size, WV_MARKS_WRITE)) &&
           WV_LIKELY(c->bus.span + address - m->slice.watch_start >= m->slice.watch_size);
}

WV_INLINE void bus_plain_write(core *c, size_t address, unsigned value) {
    spend_on_memory(c, address);
    store(c, address, value);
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

// The machine's clock may lag the local one: any time since the slice began gives the same answer.
WV_INLINE uint64_t next_deadline(const wv_machine *m) {
    uint64_t ticks = wv_interrupts_quiet_until(&m->interrupts, m->cpu.masks, m->slice.end);
    if (BY_ADDRESS) {
        return ticks;
    }
    if (WV_LIKELY(m->slice.shift != 0)) {
        uint64_t left = ticks > m->clock.ticks ? ticks - m->clock.ticks : 0;
        return m->clock.cycles + ((left + (1U << m->slice.shift) - 1) >> m->slice.shift);
    }
    return m->clock.cycles + wv_cycles_until(m->clock.ticks, ticks, m->sam.rate != WV_RATE_SLOW);
}

WV_INLINE void set_deadline(core *c) {
    c->bus.owner->slice.deadline = next_deadline(c->bus.owner);
}

WV_INLINE bool is_past_deadline(const core *c) {
    return (BY_ADDRESS ? c->bus.clock.ticks : c->bus.clock.cycles) >= c->bus.owner->slice.deadline;
}

WV_INLINE void bus_alert(core *c) {
    wv_machine *m = c->bus.owner;
    bool is_running = m->cpu.state == WV_CPU_RUNNING;
    m->slice.deadline = is_running ? wv_earlier(m->slice.deadline, next_deadline(m)) : 0;
}

WV_INLINE void check_entry(core *c) {
    if (WV_UNLIKELY(
            wv_breaks_into_rom(c->bus.owner, c->from, c->r->pc, c->flow == WV_FLOW_RETURN))) {
        stop_running(c, WV_CPU_LOCKED);
    }
}

WV_INLINE bool catch_up(core *c) {
    wv_machine *m = c->bus.owner;
    m->clock = whole_clock(c);
    return m->clock.ticks < m->slice.end && !wv_is_at_loop(m, c->r->pc);
}

WV_INLINE void run_slowly(wv_machine *m) {
    wv_run_observed(m);
}

void RUN_SLICE(wv_machine *m) {
    run_slice(m);
}
