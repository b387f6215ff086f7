#include "machine/bus.h"

typedef struct limits {
    uint64_t ticks, cycles;
    bool until_awake;
} limits;

static bool interrupt_is_due(const wv_machine *m) {
    unsigned lines = wv_interrupts_at(&m->interrupts, m->clock.previous_ticks);
    if (!m->cpu.nmi_armed) {
        lines &= ~(unsigned)WV_LINE_NMI;
    }
    return m->cpu.nmi_pending || wv_unmasked_lines(&m->cpu, lines) != 0;
}

static void pass_breakpoint(wv_machine *m) {
    m->watchers.passed_breakpoint.cycles = m->clock.cycles;
    m->watchers.passed_breakpoint.pc = m->cpu.working.pc;
}

// Once for each time that the instruction is about to run.
static bool reaches_breakpoint(const wv_machine *m) {
    const wv_watchers *watchers = &m->watchers;
    size_t pc = m->cpu.working.pc;
    return watchers->trap_count > 0 && (watchers->traps[pc] & WV_TRAP_EXECUTE) != 0 &&
           m->cpu.state == WV_CPU_RUNNING && !interrupt_is_due(m) &&
           (watchers->passed_breakpoint.cycles != m->clock.cycles ||
            watchers->passed_breakpoint.pc != pc);
}

static wv_stop reason_to_stop(wv_machine *m) {
    if (m->watchers.stop != WV_STOP_DONE) {
        return m->watchers.stop;
    }
    if (m->cpu.state == WV_CPU_LOCKED) {
        return WV_STOP_LOCKED;
    }
    if (m->call.is_open && m->cpu.working.pc == WV_RETURN_ADDRESS) {
        m->call.is_open = false;
        m->cpu.working.pc = m->call.resume_pc;
        return WV_STOP_RETURNED;
    }
    if (reaches_breakpoint(m)) {
        pass_breakpoint(m);
        return WV_STOP_BREAKPOINT;
    }
    return WV_STOP_DONE;
}

// In ticks. It may fall short of the limit in cycles, but never past it.
static uint64_t slice_end(const wv_machine *m, const limits *limit) {
    uint64_t cycles = wv_earlier(limit->cycles - m->clock.cycles, UINT32_MAX);
    uint64_t shortest_cycle = m->sam.rate == WV_RATE_SLOW ? 16 : 8;
    return wv_earlier(limit->ticks, m->clock.ticks + cycles * shortest_cycle);
}

static bool run_fast(wv_machine *m) {
    if (m->clock.ticks >= m->slice.watch_until) {
        wv_video_plan_watch(m);
    }
    m->slice.end = wv_earlier(m->slice.end, m->slice.watch_until);
    bool metered = m->watchers.meter != NULL;
    if (m->sam.rate == WV_RATE_BY_ADDRESS) {
        return metered ? wv_run_by_address_metered(m) : wv_run_by_address(m);
    }
    return metered ? wv_run_uniform_metered(m) : wv_run_uniform(m);
}

static wv_stop run(wv_machine *m, limits limit) {
    m->watchers.stop = WV_STOP_DONE;
    wv_stop stop;
    bool declined = false;
    while ((stop = reason_to_stop(m)) == WV_STOP_DONE && m->clock.ticks < limit.ticks &&
           m->clock.cycles < limit.cycles &&
           !(limit.until_awake && m->cpu.state == WV_CPU_RUNNING)) {
        if (m->memory.window_is_stale) {
            wv_memory_settle(m);
        }
        m->slice.end = slice_end(m, &limit);
        if (declined || m->watchers.need_every_step || m->cpu.state != WV_CPU_RUNNING ||
            m->cpu.working.pc >= m->slice.code_limit) {
            wv_run_observed_step(m);
            declined = false;
        } else {
            declined = !run_fast(m);
        }
    }
    if (m->clock.ticks >= m->video.field_end) {
        wv_video_finish_lines(m);
    }
    return stop;
}

wv_stop wv_run_cycles(wv_machine *m, uint64_t cycles) {
    uint64_t now = m->clock.cycles;
    return run(m, (limits){.ticks = WV_NEVER, .cycles = now + wv_earlier(cycles, WV_NEVER - now)});
}

wv_stop wv_run_until(wv_machine *m, uint64_t ticks) {
    return run(m, (limits){.ticks = ticks, .cycles = WV_NEVER});
}

wv_stop wv_run_lines(wv_machine *m, uint32_t lines) {
    return wv_run_until(m, (m->clock.ticks / WV_TICKS_PER_LINE + lines) * WV_TICKS_PER_LINE);
}

wv_stop wv_run_fields(wv_machine *m, uint32_t fields) {
    uint32_t period = m->timing->info.ticks_per_field;
    return wv_run_until(m, (m->clock.ticks / period + fields) * period);
}

wv_stop wv_run_instruction(wv_machine *m) {
    if (m->cpu.state != WV_CPU_RUNNING) {
        return run(m,
                   (limits){.ticks = m->video.field_end, .cycles = WV_NEVER, .until_awake = true});
    }
    pass_breakpoint(m);
    return wv_run_cycles(m, 1);
}

void wv_begin_call(wv_machine *m, uint16_t routine) {
    uint16_t *s = &m->cpu.index[WV_INDEX_S];
    wv_bus_write(m, --*s, WV_RETURN_ADDRESS & 0xFF);
    wv_bus_write(m, --*s, WV_RETURN_ADDRESS >> 8);
    if (!m->call.is_open) {
        m->call = (wv_call_in_progress){true, (uint16_t)m->cpu.working.pc};
    }
    m->cpu.working.pc = routine;
    m->cpu.state = WV_CPU_RUNNING;
}

wv_stop wv_call(wv_machine *m, uint16_t routine, uint64_t max_cycles, uint64_t *cycles) {
    uint64_t start = m->clock.cycles;
    wv_begin_call(m, routine);
    wv_stop stop = wv_run_cycles(m, max_cycles);
    if (cycles != NULL) {
        *cycles = m->clock.cycles - start;
    }
    return stop;
}
