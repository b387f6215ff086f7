#include "machine/alone/alone.h"

#include <stdlib.h>

enum { RESET_VECTOR = 0xFFFE };

static void advance(wv_target *target, uint64_t ticks, uint64_t cycles) {
    wv_cpu *cpu = target->alone;
    uint64_t start = cpu->clock.cycles;
    cpu->end = wv_earlier(cycles, (ticks - 1) / WV_TICKS_PER_CYCLE + 1);
    if (wv_alone_can_run_fast(cpu)) {
        cpu->is_in_step = true;
        (target->meter != NULL ? wv_alone_run_fast_metered : wv_alone_run_fast)(cpu);
        cpu->is_in_step = false;
    }
    if (cpu->clock.cycles == start) {
        wv_alone_run_observed(cpu);
    }
}

static void end_advance(wv_target *target) {
    target->alone->end = target->alone->deadline = 0;
}

static int32_t ram_address(const wv_target *target, uint16_t address) {
    wv_location location = wv_alone_locate(target, address);
    return location.memory == WV_MEMORY_RAM ? (int32_t)location.offset : -1;
}

static bool is_diverted(const wv_target *target) {
    return wv_interrupt_is_due(target->cpu, target->alone->lines.settled_sample);
}

static size_t ram_size(const wv_target *target) {
    return target->alone->ram_size;
}

static const wv_target_kind kind = {
    .peek = wv_alone_peek,
    .poke = wv_alone_poke,
    .ram_address = ram_address,
    .locate = wv_alone_locate,
    .peek_at = wv_alone_peek_at,
    .advance = advance,
    .end_advance = end_advance,
    .end_run = end_advance,
    .is_diverted = is_diverted,
    .ram_size = ram_size,
    .state_size = wv_alone_state_size,
    .save = wv_alone_save,
    .restore = wv_alone_restore,
    .take_checkpoint = wv_alone_take_checkpoint,
    .restore_checkpoint = wv_alone_restore_checkpoint,
};

wv_status wv_cpu_create(const wv_bus *bus, wv_cpu **cpu) {
    *cpu = NULL;
    if (bus->read == NULL || bus->write == NULL) {
        return WV_ERROR_ARGUMENT;
    }
    wv_cpu *made = calloc(1, sizeof *made);
    if (made == NULL) {
        return WV_ERROR_MEMORY;
    }
    made->bus = *bus;
    made->peek = bus->read;
    wv_target_init(&made->target, &kind, &made->cpu, &made->clock);
    made->target.alone = made;
    // So that the fast CPU leaves there.
    wv_target_mark(&made->target, WV_RETURN_ADDRESS, WV_MARK_NEAR_SEAM, true);
    wv_cpu_set_field_length(made, WV_CPU_DEFAULT_FIELD);
    wv_cpu_set_memory(made, NULL, 0, NULL, 0);
    *cpu = made;
    return WV_OK;
}

void wv_cpu_destroy(wv_cpu *cpu) {
    free(cpu);
}

wv_target *wv_cpu_target(wv_cpu *cpu) {
    return &cpu->target;
}

void wv_cpu_set_peek(wv_cpu *cpu, uint8_t (*peek)(void *context, uint16_t address)) {
    cpu->peek = peek != NULL ? peek : cpu->bus.read;
}

wv_status wv_cpu_set_field_length(wv_cpu *cpu, uint32_t cycles) {
    if (cycles == 0 || cycles > WV_CPU_MAX_FIELD || cpu->target.meter != NULL) {
        return WV_ERROR_ARGUMENT;
    }
    cpu->target.ticks_per_field = cycles * WV_TICKS_PER_CYCLE;
    return WV_OK;
}

void wv_cpu_reset(wv_cpu *cpu) {
    wv_target_will_move(&cpu->target);
    cpu->is_in_step = true;
    unsigned high = wv_alone_read(cpu, RESET_VECTOR);
    wv_processor_reset(&cpu->cpu, (uint16_t)(high << 8 | wv_alone_read(cpu, RESET_VECTOR + 1)));
    cpu->is_in_step = false;
    wv_alone_follow_lines(cpu);
    cpu->target.call.is_open = false;
    wv_target_moved(&cpu->target, WV_MOVE_RESET);
}

uint64_t wv_cpu_run(wv_cpu *cpu, uint64_t cycles) {
    uint64_t start = cpu->clock.cycles;
    wv_target_run(&cpu->target, cycles);
    return cpu->clock.cycles - start;
}

void wv_cpu_set_line(wv_cpu *cpu, wv_interrupt line, bool asserted) {
    unsigned bit = 1U << line;
    if (asserted != ((cpu->lines.levels & bit) != 0)) {
        wv_lines_follow(&cpu->lines, cpu->clock.cycles - (cpu->is_in_step ? 1 : 0));
        cpu->lines.levels ^= bit;
        cpu->deadline = 0;
    }
}

wv_cpu_state wv_cpu_get_state(const wv_cpu *cpu) {
    return wv_target_cpu_state(&cpu->target);
}

wv_registers wv_cpu_registers(const wv_cpu *cpu) {
    return wv_target_registers(&cpu->target);
}

void wv_cpu_set_registers(wv_cpu *cpu, const wv_registers *registers) {
    wv_target_set_registers(&cpu->target, registers);
}
