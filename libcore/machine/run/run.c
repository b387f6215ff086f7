#include "machine/machine.h"

// In ticks. It may fall short of the limit in cycles, but never past it.
static uint64_t slice_end(const wv_machine *m, uint64_t ticks, uint64_t cycles) {
    uint64_t left = wv_earlier(cycles - m->clock.cycles, UINT32_MAX);
    uint64_t shortest_cycle = m->sam.rate == WV_RATE_SLOW ? 16 : 8;
    return wv_earlier(wv_earlier(ticks, m->devices.next_timer),
                      m->clock.ticks + left * shortest_cycle);
}

static bool fast_cpu_can_run(const wv_machine *m) {
    return !m->target.need_every_step && m->cpu.state == WV_CPU_RUNNING &&
           (m->target.marks[m->cpu.pc] & WV_MARKS_CODE) == 0;
}

static void plan_clock(wv_machine *m) {
    const wv_clock *clock = &m->clock;
    bool is_fast = m->sam.rate != WV_RATE_SLOW;
    unsigned shift = is_fast ? 3 : 4;
    bool is_steady = clock->ticks == wv_ticks_after(clock->ticks, 0, is_fast) &&
                     clock->ticks - clock->previous_ticks == 1U << shift;
    m->slice.shift = shift;
    m->slice.step = is_steady ? 1U << shift : 0;
    m->slice.origin = clock->ticks - (clock->cycles << shift);
}

// False if it left the next instruction alone.
static bool run_fast(wv_machine *m) {
    uint64_t start = m->clock.cycles;
    if (m->clock.ticks >= m->slice.watch_until) {
        wv_video_plan_watch(m);
    }
    m->slice.end = wv_earlier(m->slice.end, m->slice.watch_until);
    m->slice.end =
        slice_end(m, m->slice.end, m->skipping.searched_at + m->skipping.search_interval);
    plan_clock(m);
    bool metered = m->target.meter != NULL;
    if (m->sam.rate == WV_RATE_BY_ADDRESS) {
        (metered ? wv_run_by_address_metered : wv_run_by_address)(m);
    } else {
        (metered ? wv_run_uniform_metered : wv_run_uniform)(m);
    }
    return m->clock.cycles != start;
}

// False if it took no step.
static bool skip(wv_machine *m) {
    const wv_skipping *skipping = &m->skipping;
    uint64_t start = m->clock.cycles;
    if (start - skipping->searched_at >= skipping->search_interval) {
        wv_search_for_loop(m);
        wv_memory_tidy(m);
    }
    if (wv_is_at_loop(m, m->cpu.pc)) {
        wv_skip_loop(m);
    }
    return m->clock.cycles != start;
}

void wv_advance(wv_machine *m, uint64_t ticks, uint64_t cycles) {
    m->slice.end = slice_end(m, ticks, cycles);
    if (m->target.is_halted) {
        wv_run_halted(m);
    } else if (!fast_cpu_can_run(m) || !(skip(m) || run_fast(m))) {
        wv_run_observed(m);
    }
    if (m->clock.ticks >= m->devices.next_timer) {
        wv_devices_fire_timers(m);
    }
}
