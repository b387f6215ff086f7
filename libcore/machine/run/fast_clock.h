// The machine's time, for the fast CPU; see fast_cpu.h.
#ifndef WV_MACHINE_RUN_FAST_CLOCK_H
#define WV_MACHINE_RUN_FAST_CLOCK_H

// An instruction that changes the rate has only cycles at $FFC0 and above left to make, and those
// are fast at any rate but the slow one. So whichever build is running, they can be priced in bulk.
WV_INLINE wv_clock clock_now(const wv_machine *m, wv_clock local) {
    if (BY_ADDRESS && WV_LIKELY(m->sam.rate == WV_RATE_BY_ADDRESS)) {
        return local;
    }
    if (!BY_ADDRESS && WV_LIKELY(m->slice.step != 0)) {
        uint64_t ticks = m->slice.origin + local.cycles * m->slice.step;
        return (wv_clock){local.cycles, ticks, ticks - m->slice.step};
    }
    wv_clock clock = m->clock;
    if (local.cycles != clock.cycles) {
        wv_clock_pass(&clock, local.cycles - clock.cycles, m->sam.rate != WV_RATE_SLOW);
    }
    clock.cycles = local.cycles; // true already, but this way the compiler knows it
    return clock;
}

// With the cycles that have yet to be priced.
WV_INLINE wv_clock local_clock(const core *c) {
    const bus_clock *local = &c->bus.clock;
    if (!BY_ADDRESS) {
        return (wv_clock){.cycles = local->cycles};
    }
    wv_clock clock = {local->cycles - local->unpriced, local->ticks, local->previous_ticks};
    if (local->unpriced > 0) {
        wv_clock_pass(&clock, local->unpriced, local->address >= c->bus.owner->sam.ram_top);
    }
    return clock;
}

WV_INLINE void set_local_clock(core *c, wv_clock clock) {
    c->bus.clock = (bus_clock){
        .cycles = clock.cycles, .ticks = clock.ticks, .previous_ticks = clock.previous_ticks};
}

WV_INLINE wv_clock whole_clock(const core *c) {
    return clock_now(c->bus.owner, local_clock(c));
}

WV_INLINE void take_clock(core *c) {
    set_local_clock(c, c->bus.owner->clock);
}

WV_INLINE void give_clock(core *c) {
    c->bus.owner->clock = whole_clock(c);
}

#if BY_ADDRESS

WV_INLINE passed_clock pass_clock(core *c) {
    wv_clock clock = local_clock(c);
    c->bus.owner->clock.previous_ticks = clock.previous_ticks;
    return (passed_clock){clock.cycles, clock.ticks};
}

WV_INLINE void receive_clock(core *c, passed_clock clock) {
    set_local_clock(c, (wv_clock){clock.cycles, clock.ticks, c->bus.owner->clock.previous_ticks});
}

WV_INLINE bool is_past_deadline(const wv_machine *m, passed_clock clock) {
    return clock.ticks >= m->slice.deadline;
}

#else

WV_INLINE passed_clock pass_clock(core *c) {
    return (passed_clock){c->bus.clock.cycles};
}

WV_INLINE void receive_clock(core *c, passed_clock clock) {
    set_local_clock(c, (wv_clock){.cycles = clock.cycles});
}

WV_INLINE bool is_past_deadline(const wv_machine *m, passed_clock clock) {
    return clock.cycles >= m->slice.deadline;
}

#endif

WV_INLINE void spend(core *c, unsigned cycles, bool fast) {
    if (!BY_ADDRESS) {
        c->bus.clock.cycles += cycles;
    } else if (cycles > 0) {
        wv_clock clock = local_clock(c);
        wv_clock_pass(&clock, cycles, fast);
        set_local_clock(c, clock);
    }
}

// A run of cycles on one piece of memory is priced at once.
WV_INLINE void spend_on(core *c, cycle_kind kind) {
    bus_clock *local = &c->bus.clock;
    if (BY_ADDRESS && local->is_on_span != (kind == ON_SPAN)) {
        set_local_clock(c, local_clock(c));
    }
    local->cycles++;
    local->unpriced++;
    local->is_on_span = kind == ON_SPAN;
    local->address = kind == ON_SPAN ? c->bus.span_address : c->from;
}

// The machine's clock may lag the local one: any time since the slice began gives the same answer.
WV_INLINE uint64_t next_deadline(const wv_machine *m) {
    const wv_slice *slice = &m->slice;
    if (!BY_ADDRESS && WV_LIKELY(slice->step != 0)) {
        // The CPU samples the lines a cycle before its instruction ends.
        uint64_t first = wv_interrupts_first(&m->interrupts, m->cpu.masks, slice->end);
        uint64_t ticks = wv_earlier(first + slice->step, slice->end);
        return ticks > m->clock.ticks ? ((ticks - 1 - slice->origin) >> slice->shift) + 1 : 0;
    }
    uint64_t ticks = wv_interrupts_quiet_until(&m->interrupts, m->cpu.masks, slice->end);
    return BY_ADDRESS ? ticks
                      : m->clock.cycles +
                            wv_cycles_until(m->clock.ticks, ticks, m->sam.rate != WV_RATE_SLOW);
}

WV_INLINE void set_deadline(core *c) {
    enum { SHORTEST_CYCLE = 8 };
    wv_machine *m = c->bus.owner;
    uint64_t cut = BY_ADDRESS ? m->clock.ticks + (uint64_t)LONGEST_CHAIN * SHORTEST_CYCLE
                              : m->clock.cycles + LONGEST_CHAIN;
    m->slice.deadline = wv_earlier(next_deadline(m), cut);
}

WV_INLINE void review_deadline(core *c) {
    wv_machine *m = c->bus.owner;
    bool is_running = m->cpu.state == WV_CPU_RUNNING;
    m->slice.deadline = is_running ? wv_earlier(m->slice.deadline, next_deadline(m)) : 0;
}

#endif
