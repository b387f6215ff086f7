// The instructions compiled to reach the pages and the callbacks one cycle at a time.
#include "machine/alone/alone.h"

typedef wv_cpu *bus_locals;

#include "cpu/step.h"
#include "target/steps.h"

// A callback or an observer may look at the registers.
WV_INLINE wv_cpu *begin_cycle(core *c) {
    c->cpu->working = c->r;
    return c->bus;
}

static WV_NOINLINE unsigned read_cycle(core *c, size_t address) {
    return wv_alone_read(begin_cycle(c), address);
}

static WV_NOINLINE unsigned read_data(core *c, size_t address) {
    return wv_alone_read_data(begin_cycle(c), c->from, address);
}

static WV_NOINLINE void write_data(core *c, size_t address, uint8_t value) {
    wv_alone_write_data(begin_cycle(c), c->from, address, value);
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
    for (unsigned i = 0; i < cycles; i++) {
        read_cycle(c, WV_IDLE_ADDRESS);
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

WV_INLINE unsigned bus_sample_lines(core *c) {
    return wv_alone_sample_lines(c->bus);
}

// Whether the run loop would only ask for another step on this CPU.
WV_INLINE bool can_go_on(const wv_cpu *cpu) {
    return cpu->clock.cycles < cpu->end && cpu->cpu.state == WV_CPU_RUNNING &&
           (cpu->target.marks[cpu->cpu.working.pc] & WV_TRAP_EXECUTE) == 0 &&
           cpu->cpu.working.pc != WV_RETURN_ADDRESS && !wv_alone_can_run_fast(cpu);
}

void wv_alone_run_observed(wv_cpu *cpu) {
    const wv_target *target = &cpu->target;
    bool is_running = cpu->cpu.state == WV_CPU_RUNNING;
    do {
        core c = {.cpu = &cpu->cpu, .r = cpu->cpu.working, .bus = cpu};
        wv_clock start = {.cycles = cpu->clock.cycles,
                          .ticks = cpu->clock.cycles * WV_TICKS_PER_CYCLE};
        unsigned opcode = 0;
        cpu->is_in_step = true;
        wv_step_kind kind = run_step(&c, &opcode);
        cpu->is_in_step = false;
        cpu->cpu.working = c.r;
        wv_alone_follow_lines(cpu);
        if (target->meter != NULL || target->need_every_step) {
            wv_step step = describe_step(&c, kind, start, cpu->clock);
            wv_target_tell_of_step(&cpu->target, &step, opcode);
        }
    } while (is_running && can_go_on(cpu));
}
