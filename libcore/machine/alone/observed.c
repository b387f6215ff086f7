// The instructions compiled to reach the pages and the callbacks one cycle at a time.
#include "support/scalar_options.h"

#include "machine/alone/alone.h"

typedef wv_cpu *bus_locals;

#include "cpu/step.h"
#include "target/steps.h"

static WV_NOINLINE uint8_t read_cycle(wv_cpu *cpu, size_t address) {
    return wv_alone_read(cpu, address);
}

WV_INLINE unsigned bus_read(core *c, size_t address) {
    return wv_alone_read_data(c->bus, c->from, address);
}

WV_INLINE void bus_write(core *c, size_t address, unsigned value) {
    wv_alone_write_data(c->bus, c->from, address, (uint8_t)value);
}

WV_INLINE unsigned bus_read_code(core *c, size_t address) {
    return read_cycle(c->bus, address);
}

WV_INLINE void bus_idle(core *c, unsigned cycles) {
    for (unsigned i = 0; i < cycles; i++) {
        read_cycle(c->bus, WV_IDLE_ADDRESS);
    }
}

// With no callback for idle cycles, nothing can change a line. A wait breaks at each field.
static void bus_wait(core *c) {
    wv_cpu *cpu = c->bus;
    if (!wv_alone_idles_quietly(cpu) || !wv_lines_are_settled(&cpu->lines)) {
        bus_idle(c, 1);
        return;
    }
    uint64_t period = cpu->target.ticks_per_field / WV_TICKS_PER_CYCLE;
    wv_alone_set_clock(cpu, wv_earlier(cpu->end, (cpu->clock.cycles / period + 1) * period));
}

WV_INLINE void bus_jumped(WV_MAYBE_UNUSED core *c, WV_MAYBE_UNUSED bool is_chosen) {
}

WV_INLINE void bus_will_step(core *c, unsigned lines) {
    wv_target_probe_step(&c->bus->target, lines);
}

WV_INLINE unsigned bus_sample_lines(core *c) {
    return wv_alone_sample_lines(c->bus);
}

void wv_alone_run_observed(wv_cpu *cpu) {
    const wv_target *target = &cpu->target;
    bool is_running = cpu->cpu.state == WV_CPU_RUNNING;
    do {
        core c = {.cpu = &cpu->cpu, .pc = &cpu->cpu.pc, .bus = cpu};
        wv_clock start = {.cycles = cpu->clock.cycles,
                          .ticks = cpu->clock.cycles * WV_TICKS_PER_CYCLE};
        unsigned opcode = 0;
        cpu->is_in_step = true;
        wv_step_kind kind = run_step(&c, &opcode);
        cpu->is_in_step = false;
        wv_alone_follow_lines(cpu);
        if (target->meter != NULL || target->need_every_step) {
            wv_step step = describe_step(&c, kind, start, cpu->clock);
            wv_target_tell_of_step(&cpu->target, &step, opcode);
        }
    } while (is_running && cpu->clock.cycles < cpu->end && wv_target_can_go_on(target) &&
             !wv_alone_can_run_fast(cpu));
}
