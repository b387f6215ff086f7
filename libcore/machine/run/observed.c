// The instructions compiled to go through the address decoder one cycle at a time, so that they can
// run anywhere and be watched.
#include "support/scalar_options.h"

#include "machine/bus.h"

typedef wv_machine *bus_locals;

#include "cpu/step.h"
#include "target/steps.h"

WV_INLINE void spend(wv_machine *m, size_t address) {
    if (WV_LIKELY(m->sam.rate == WV_RATE_SLOW)) {
        wv_clock_pass(&m->clock, 1, false);
    } else {
        bool is_slow =
            m->sam.rate == WV_RATE_BY_ADDRESS && wv_sam_is_slow_address(&m->sam, address);
        wv_clock_pass(&m->clock, 1, !is_slow);
    }
}

static WV_NOINLINE uint8_t read_io(wv_machine *m, size_t address) {
    if (m->skipping.is_watching) {
        wv_skipping_note_read(m, address);
    }
    return wv_bus_read(m, address);
}

static WV_NOINLINE uint8_t read_cycle(wv_machine *m, size_t address) {
    spend(m, address);
    return WV_LIKELY(address < WV_IO_START) ? wv_memory_read(&m->memory, address)
                                            : read_io(m, address);
}

static WV_NOINLINE uint8_t read_data(wv_machine *m, size_t instruction, size_t address) {
    uint8_t value = read_cycle(m, address);
    wv_target_after_read(&m->target, instruction, address, value);
    return value;
}

static WV_NOINLINE void write_data(wv_machine *m, size_t instruction, size_t address,
                                   uint8_t value) {
    spend(m, address);
    wv_bus_cpu_write(m, instruction, address, value);
}

static WV_NOINLINE void idle_cycles(wv_machine *m, uint64_t cycles) {
    wv_clock_pass(&m->clock, cycles, m->sam.rate != WV_RATE_SLOW);
}

WV_INLINE unsigned bus_read(core *c, size_t address) {
    return read_data(c->bus, c->from, address);
}

WV_INLINE void bus_write(core *c, size_t address, unsigned value) {
    write_data(c->bus, c->from, address, (uint8_t)value);
}

WV_INLINE unsigned bus_read_code(core *c, size_t address) {
    return read_cycle(c->bus, address);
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
    if (is_chosen && wv_breaks_into_rom(c->bus, c->from, *c->pc, c->flow == WV_FLOW_RETURN)) {
        stop_running(c, WV_CPU_LOCKED);
    }
}

WV_INLINE void bus_will_step(core *c, unsigned lines) {
    wv_target_probe_step(&c->bus->target, lines);
}

WV_INLINE unsigned bus_sample_lines(core *c) {
    return wv_interrupts_sample(&c->bus->interrupts, c->bus->clock.previous_ticks);
}

void wv_run_observed_step(wv_machine *m, wv_step *step) {
    core c = {.cpu = &m->cpu, .pc = &m->cpu.pc, .bus = m};
    wv_clock start = {.cycles = m->clock.cycles, .ticks = m->clock.ticks};
    unsigned opcode = 0;
    wv_step_kind kind = run_step(&c, &opcode);
    if (kind == WV_STEP_INSTRUCTION && opcode <= 0xFF) {
        wv_note_plain_opcode(m, (uint16_t)c.from);
    }
    *step = describe_step(&c, kind, start, m->clock);
    wv_target_tell_of_step(&m->target, step, opcode);
}

void wv_run_observed(wv_machine *m) {
    bool is_running = m->cpu.state == WV_CPU_RUNNING;
    do {
        wv_step step;
        wv_run_observed_step(m, &step);
    } while (is_running && m->target.need_every_step && m->clock.ticks < m->slice.end &&
             wv_target_can_go_on(&m->target));
}

void wv_run_halted(wv_machine *m) {
    core c = {.cpu = &m->cpu, .pc = &m->cpu.pc, .bus = m};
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
