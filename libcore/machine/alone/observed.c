// The instructions compiled to reach the pages and the callbacks one cycle at a time.
#include "machine/alone/alone.h"

typedef wv_cpu *bus_locals;

#include "cpu/step.h"
#include "target/steps.h"

static WV_NOINLINE unsigned read_cycle(core *c, size_t address, bool is_data) {
    wv_target *target = &c->bus->target;
    c->cpu->working = c->r;
    uint8_t value = wv_alone_read(c->bus, address);
    if (is_data) {
        wv_target_after_read(target, c->from, address, value);
    }
    return value;
}

static WV_NOINLINE void write_cycle(core *c, size_t address, uint8_t value) {
    wv_target *target = &c->bus->target;
    c->cpu->working = c->r;
    wv_alone_write(c->bus, address, value);
    wv_target_after_write(target, c->from, address, value);
}

WV_INLINE unsigned bus_read(core *c, size_t address) {
    return read_cycle(c, address, true);
}

WV_INLINE void bus_write(core *c, size_t address, unsigned value) {
    write_cycle(c, address, (uint8_t)value);
}

WV_INLINE unsigned bus_read_code(core *c, size_t address) {
    return read_cycle(c, address, false);
}

WV_INLINE void bus_idle(core *c, unsigned cycles) {
    for (unsigned i = 0; i < cycles; i++) {
        read_cycle(c, WV_IDLE_ADDRESS, false);
    }
}

// With no callback for idle cycles, nothing can change a line. A wait breaks at each field.
static void bus_wait(core *c) {
    wv_cpu *cpu = c->bus;
    if (cpu->readable[WV_CPU_PAGES - 1] == NULL || !wv_lines_are_settled(&cpu->lines)) {
        bus_idle(c, 1);
        return;
    }
    uint64_t period = cpu->target.ticks_per_field / WV_TICKS_PER_CYCLE;
    wv_alone_set_clock(cpu, wv_earlier(cpu->deadline, (cpu->clock.cycles / period + 1) * period));
}

WV_INLINE void bus_jumped(WV_MAYBE_UNUSED core *c, WV_MAYBE_UNUSED bool is_chosen) {
}

WV_INLINE unsigned bus_sample_lines(core *c) {
    unsigned lines = c->bus->lines.settled_sample;
    c->bus->lines.settled_sample &= ~(unsigned)WV_LINE_NMI;
    return lines;
}

void wv_alone_run_observed_step(wv_cpu *cpu) {
    core c = {.cpu = &cpu->cpu, .r = cpu->cpu.working, .bus = cpu};
    wv_clock start = cpu->clock;
    unsigned opcode = 0;
    wv_step_kind kind = run_step(&c, &opcode);
    cpu->cpu.working = c.r;
    wv_alone_follow_lines(cpu);
    wv_step step = describe_step(&c, kind, start, cpu->clock);
    wv_target_tell_of_step(&cpu->target, &step, opcode);
}
