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
        wv_clock_pass(&clock, local->unpriced, c->from >= c->bus.owner->sam.ram_top);
    }
    return clock;
}

WV_INLINE void set_local_clock(core *c, wv_clock clock) {
    c->bus.clock = (bus_clock){clock.cycles, clock.ticks, clock.previous_ticks, 0};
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

WV_INLINE void spend_on_code(core *c) {
    c->bus.clock.cycles++;
    c->bus.clock.unpriced++;
}

WV_INLINE void spend_on_memory(core *c, size_t address) {
    spend(c, 1, address >= c->bus.owner->sam.ram_top);
}

// The machine's clock may lag the local one: any time since the slice began gives the same answer.
WV_INLINE uint64_t next_deadline(const wv_machine *m) {
    uint64_t ticks = wv_interrupts_quiet_until(&m->interrupts, m->cpu.masks, m->slice.end);
    if (BY_ADDRESS) {
        return ticks;
    }
    if (WV_LIKELY(m->slice.step != 0)) {
        return ticks > m->clock.ticks ? ((ticks - 1 - m->slice.origin) >> m->slice.shift) + 1 : 0;
    }
    return m->clock.cycles + wv_cycles_until(m->clock.ticks, ticks, m->sam.rate != WV_RATE_SLOW);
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
