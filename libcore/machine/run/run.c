#include "machine/machine.h"

// In ticks. It may fall short of the limit in cycles, but never past it.
static uint64_t slice_end(const wv_machine *m, uint64_t ticks, uint64_t cycles) {
    uint64_t left = wv_earlier(cycles - m->clock.cycles, UINT32_MAX);
    uint64_t shortest_cycle = m->sam.rate == WV_RATE_SLOW ? 16 : 8;
    return wv_earlier(ticks, m->clock.ticks + left * shortest_cycle);
}

static bool run_fast(wv_machine *m) {
    if (m->clock.ticks >= m->slice.watch_until) {
        wv_video_plan_watch(m);
    }
    m->slice.end = wv_earlier(m->slice.end, m->slice.watch_until);
    bool metered = m->target.meter != NULL;
    if (m->sam.rate == WV_RATE_BY_ADDRESS) {
        return metered ? wv_run_by_address_metered(m) : wv_run_by_address(m);
    }
    return metered ? wv_run_uniform_metered(m) : wv_run_uniform(m);
}

void wv_advance(wv_machine *m, uint64_t ticks, uint64_t cycles) {
    if (m->memory.window_is_stale) {
        wv_memory_settle(m);
    }
    m->slice.end = slice_end(m, ticks, cycles);
    uint64_t start = m->clock.cycles;
    if (m->target.need_every_step || m->cpu.state != WV_CPU_RUNNING ||
        m->cpu.working.pc >= m->slice.code_limit || (!run_fast(m) && m->clock.cycles == start)) {
        wv_run_observed_step(m);
    }
}
