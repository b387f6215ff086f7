// The instructions compiled for a bus of callbacks.
#include <wyvern/cpu.h>

#include <stdlib.h>

typedef wv_cpu *bus_locals;

#include "cpu/step.h"

struct wv_cpu {
    wv_processor processor;
    wv_bus bus;
    uint64_t cycles;
    unsigned levels;         // of the three lines, now
    unsigned last_levels;    // in the last cycle
    unsigned last_sample;    // what the last cycle saw, on its way through the synchroniser
    unsigned settled_sample; // what the cycle before saw
};

static void end_cycle(wv_cpu *cpu) {
    unsigned nmi_edge = cpu->levels & ~cpu->last_levels & WV_LINE_NMI;
    cpu->settled_sample = (cpu->settled_sample & WV_LINE_NMI) | cpu->last_sample;
    cpu->last_sample = (cpu->levels & ~(unsigned)WV_LINE_NMI) | nmi_edge;
    cpu->last_levels = cpu->levels;
    cpu->cycles++;
}

static WV_NOINLINE uint8_t read_cycle(wv_cpu *cpu, size_t address) {
    uint8_t value = cpu->bus.read(cpu->bus.context, (uint16_t)address);
    end_cycle(cpu);
    return value;
}

static WV_NOINLINE void write_cycle(wv_cpu *cpu, size_t address, unsigned value) {
    cpu->bus.write(cpu->bus.context, (uint16_t)address, (uint8_t)value);
    end_cycle(cpu);
}

WV_INLINE unsigned bus_read(core *c, size_t address) {
    return read_cycle(c->bus, address);
}

WV_INLINE void bus_write(core *c, size_t address, unsigned value) {
    write_cycle(c->bus, address, value);
}

WV_INLINE unsigned bus_read_code(core *c, size_t address) {
    return read_cycle(c->bus, address);
}

WV_INLINE void bus_idle(core *c, unsigned cycles) {
    for (unsigned i = 0; i < cycles; i++) {
        read_cycle(c->bus, 0xFFFF);
    }
}

static void bus_wait(core *c) {
    bus_idle(c, 1);
}

WV_INLINE unsigned bus_sample_lines(core *c) {
    unsigned lines = c->bus->settled_sample;
    c->bus->settled_sample &= ~(unsigned)WV_LINE_NMI;
    return lines;
}

wv_status wv_cpu_create(const wv_bus *bus, wv_cpu **cpu) {
    *cpu = NULL;
    if (bus->read == NULL || bus->write == NULL) {
        return WV_ERROR_ARGUMENT;
    }
    *cpu = calloc(1, sizeof **cpu);
    if (*cpu == NULL) {
        return WV_ERROR_MEMORY;
    }
    (*cpu)->bus = *bus;
    wv_unpack_cc(&(*cpu)->processor, &(*cpu)->processor.working, 0);
    return WV_OK;
}

void wv_cpu_destroy(wv_cpu *cpu) {
    free(cpu);
}

void wv_cpu_reset(wv_cpu *cpu) {
    unsigned high = read_cycle(cpu, ARG_RESET);
    wv_processor_reset(&cpu->processor, (uint16_t)(high << 8 | read_cycle(cpu, ARG_RESET + 1)));
}

uint64_t wv_cpu_run(wv_cpu *cpu, uint64_t cycles) {
    uint64_t start = cpu->cycles;
    core c = {.cpu = &cpu->processor, .r = cpu->processor.working, .bus = cpu};
    while (cpu->cycles - start < cycles && cpu->processor.state != WV_CPU_LOCKED) {
        unsigned opcode;
        run_step(&c, &opcode);
    }
    cpu->processor.working = c.r;
    return cpu->cycles - start;
}

void wv_cpu_set_line(wv_cpu *cpu, wv_interrupt line, bool asserted) {
    unsigned bit = 1U << line;
    cpu->levels = asserted ? cpu->levels | bit : cpu->levels & ~bit;
}

wv_cpu_state wv_cpu_get_state(const wv_cpu *cpu) {
    return (wv_cpu_state)cpu->processor.state;
}

wv_registers wv_cpu_registers(const wv_cpu *cpu) {
    return wv_processor_registers(&cpu->processor);
}

void wv_cpu_set_registers(wv_cpu *cpu, const wv_registers *registers) {
    wv_processor_set_registers(&cpu->processor, registers);
}
