// The instructions compiled to go through the address decoder one cycle at a time, so that they can
// run anywhere and be watched.
#include "machine/bus.h"

typedef wv_machine *bus_locals;

#include "cpu/step.h"
#include "target/steps.h"

WV_INLINE void spend(wv_machine *m, size_t address) {
    bool slow = m->sam.rate == WV_RATE_SLOW ||
                (m->sam.rate == WV_RATE_BY_ADDRESS && wv_sam_is_slow_address(&m->sam, address));
    wv_clock_pass(&m->clock, 1, !slow);
}

// A device or an observer may look at the registers.
WV_INLINE wv_machine *begin_cycle(core *c, size_t address) {
    spend(c->bus, address);
    c->cpu->working = c->r;
    if (address >= WV_IO_START && c->bus->skipping.is_watching) {
        wv_skipping_note_read(c->bus, address);
    }
    return c->bus;
}

static WV_NOINLINE uint8_t read_cycle(core *c, size_t address) {
    if (WV_LIKELY(address < WV_IO_START)) {
        spend(c->bus, address);
        return wv_memory_read(&c->bus->memory, address);
    }
    return wv_bus_read(begin_cycle(c, address), address);
}

static WV_NOINLINE uint8_t read_data(core *c, size_t address) {
    return wv_bus_cpu_read(begin_cycle(c, address), c->from, address);
}

static WV_NOINLINE void write_data(core *c, size_t address, uint8_t value) {
    wv_bus_cpu_write(begin_cycle(c, address), c->from, address, value);
}

static WV_NOINLINE void idle_cycles(wv_machine *m, uint64_t cycles) {
    wv_clock_pass(&m->clock, cycles, m->sam.rate != WV_RATE_SLOW);
}

WV_INLINE unsigned bus_read(core *c, size_t address) {
    return read_data(c, address);
}

WV_INLINE void bus_write(core *c, size_t address, unsigned value) {
    write_data(c, address, (uint8_t)value);
}

WV_INLINE unsigned bus_read_code(core *c, size_t address) {
    return read_cycle(c, address);
}

WV_INLINE void bus_idle(core *c, unsigned cycles) {
    if (cycles > 0) {
        idle_cycles(c->bus, cycles);
    }
}

// A wait breaks at each field, so that every step is short and lies within one.
static uint64_t wait_limit(const wv_machine *m) {
    return wv_earlier(m->slice.end, wv_next_fs_edge(m->timing, m->clock.ticks, false));
}

// SYNC ends on any line, masked or not.
static void bus_wait(core *c) {
    wv_machine *m = c->bus;
    unsigned masks = m->cpu.state == WV_CPU_IN_SYNC ? 0 : m->cpu.masks;
    uint64_t until = wv_interrupts_quiet_until(&m->interrupts, masks, wait_limit(m));
    uint64_t cycles = wv_cycles_until(m->clock.ticks, until, m->sam.rate != WV_RATE_SLOW);

    // The next sample is still of the lines as they were, if they changed in the last cycle.
    bool lines_just_changed = m->interrupts.former[0].until == m->clock.ticks;
    idle_cycles(m, cycles == 0 || lines_just_changed ? 1 : cycles);
}

WV_INLINE void bus_jumped(core *c, bool is_chosen) {
    if (is_chosen && wv_breaks_into_rom(c->bus, c->from, c->r.pc, c->flow)) {
        stop_running(c, WV_CPU_LOCKED);
    }
}

WV_INLINE unsigned bus_sample_lines(core *c) {
    return wv_interrupts_sample(&c->bus->interrupts, c->bus->clock.previous_ticks);
}

void wv_run_observed_step(wv_machine *m, wv_step *step) {
    core c = {.cpu = &m->cpu, .r = m->cpu.working, .bus = m};
    wv_clock start = m->clock;
    unsigned opcode = 0;
    wv_step_kind kind = run_step(&c, &opcode);
    m->cpu.working = c.r;

    *step = describe_step(&c, kind, start, m->clock);
    wv_target_tell_of_step(&m->target, step, opcode);
}

void wv_run_halted(wv_machine *m) {
    core c = {.cpu = &m->cpu, .r = m->cpu.working, .bus = m};
    wv_clock start = m->clock;
    wv_meter *meter = m->target.meter;
    if (meter != NULL) {
        meter->begin_wait(meter, start.cycles, start.ticks);
    }
    begin_step(&c);
    uint64_t cycles = wv_cycles_until(start.ticks, wait_limit(m), m->sam.rate != WV_RATE_SLOW);
    idle_cycles(m, cycles > 0 ? cycles : 1);
    wv_step step = describe_step(&c, WV_STEP_WAIT, start, m->clock);
    wv_target_tell_of_step(&m->target, &step, 0);
}
