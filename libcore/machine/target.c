// The machine as a target, and the functions that reach its target by way of the machine.
#include "machine/bus.h"
#include "machine/snapshot/snapshot.h"

static uint8_t peek(const wv_target *target, uint16_t address) {
    return wv_peek(target->machine, address);
}

static void poke(wv_target *target, uint16_t address, uint8_t value) {
    wv_bus_write(target->machine, address, value);
    target->machine->slice.deadline = 0; // in case a callback has changed the map under the CPU
}

static int32_t ram_address(const wv_target *target, uint16_t address) {
    return wv_sam_ram_address(&target->machine->sam, address);
}

static wv_location locate(const wv_target *target, uint16_t address) {
    return wv_memory_locate(target->machine, address);
}

static uint8_t peek_at(const wv_target *target, wv_location location) {
    return wv_memory_peek_at(target->machine, location);
}

static void advance(wv_target *target, uint64_t ticks, uint64_t cycles) {
    wv_advance(target->machine, ticks, cycles);
}

static void end_advance(wv_target *target) {
    wv_end_slice(target->machine);
}

static void end_run(wv_target *target) {
    wv_machine *m = target->machine;
    if (m->clock.ticks >= m->video.field_end) {
        wv_video_finish_lines(m);
    }
}

static bool is_diverted(const wv_target *target) {
    const wv_machine *m = target->machine;
    return wv_interrupt_is_due(&m->cpu, wv_interrupts_at(&m->interrupts, m->clock.previous_ticks));
}

static size_t ram_size(const wv_target *target) {
    return target->machine->timing->info.ram_size;
}

static size_t state_size(const wv_target *target) {
    return wv_snapshot_size(target->machine, WV_SNAPSHOT_NO_FRAMES);
}

static wv_status save(wv_target *target, uint8_t *bytes, size_t capacity) {
    return wv_snapshot_save(target->machine, WV_SNAPSHOT_NO_FRAMES, bytes, capacity);
}

static wv_status restore(wv_target *target, const uint8_t *bytes, size_t size, wv_error *error) {
    return wv_snapshot_restore(target->machine, bytes, size, error);
}

void wv_machine_init_target(wv_machine *m) {
    static const wv_target_kind kind = {
        .peek = peek,
        .poke = poke,
        .ram_address = ram_address,
        .locate = locate,
        .peek_at = peek_at,
        .advance = advance,
        .end_advance = end_advance,
        .end_run = end_run,
        .is_diverted = is_diverted,
        .ram_size = ram_size,
        .state_size = state_size,
        .save = save,
        .restore = restore,
        .take_checkpoint = wv_machine_take_checkpoint,
        .restore_checkpoint = wv_machine_restore_checkpoint,
    };
    wv_target_init(&m->target, &kind, &m->cpu, &m->clock);
    m->target.machine = m;
    m->target.ticks_per_field = m->timing->info.ticks_per_field;
}

wv_target *wv_machine_target(wv_machine *m) {
    return &m->target;
}

wv_stop wv_run_cycles(wv_machine *m, uint64_t cycles) {
    return wv_target_run(&m->target, cycles);
}

wv_stop wv_run_until(wv_machine *m, uint64_t ticks) {
    return wv_target_run_until(&m->target, ticks);
}

wv_stop wv_run_lines(wv_machine *m, uint32_t lines) {
    return wv_run_until(m, (m->clock.ticks / WV_TICKS_PER_LINE + lines) * WV_TICKS_PER_LINE);
}

wv_stop wv_run_fields(wv_machine *m, uint32_t fields) {
    uint32_t period = m->timing->info.ticks_per_field;
    return wv_run_until(m, (m->clock.ticks / period + fields) * period);
}

wv_stop wv_run_instruction(wv_machine *m) {
    return wv_target_run_instruction(&m->target);
}

void wv_begin_call(wv_machine *m, uint16_t routine) {
    wv_target_begin_call(&m->target, routine);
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

void wv_request_stop(wv_machine *m) {
    wv_target_request_stop(&m->target);
}

void wv_machine_set_registers(wv_machine *m, const wv_registers *registers) {
    wv_target_set_registers(&m->target, registers);
}

void wv_poke(wv_machine *m, uint16_t address, uint8_t value) {
    wv_target_poke(&m->target, address, value);
}

void wv_set_traps(wv_machine *m, uint16_t address, unsigned traps) {
    wv_target_set_traps(&m->target, address, traps);
}

unsigned wv_get_traps(const wv_machine *m, uint16_t address) {
    return wv_target_get_traps(&m->target, address);
}

wv_access wv_last_watch_hit(const wv_machine *m) {
    return wv_target_last_watch_hit(&m->target);
}

uint16_t wv_last_jump(const wv_machine *m) {
    return wv_target_last_jump(&m->target);
}

wv_status wv_add_observer(wv_machine *m, const wv_observer *observer) {
    return wv_target_add_observer(&m->target, observer);
}

void wv_remove_observer(wv_machine *m, const wv_observer *observer) {
    wv_target_remove_observer(&m->target, observer);
}
