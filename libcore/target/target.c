#include "target/target.h"

#include <stdlib.h>

void wv_target_init(wv_target *target, const wv_target_kind *kind, wv_processor *cpu,
                    const wv_clock *clock) {
    target->kind = kind;
    target->cpu = cpu;
    target->clock = clock;
    target->passed_breakpoint.cycles = WV_NEVER;
    wv_mark_seam(target, 0x10000, true);
    wv_unpack_cc(cpu, 0);
}

wv_machine *wv_target_machine(const wv_target *target) {
    return target->machine;
}

uint64_t wv_target_cycles(const wv_target *target) {
    return target->clock->cycles;
}

uint64_t wv_target_ticks(const wv_target *target) {
    return target->clock->ticks;
}

uint32_t wv_target_ticks_per_field(const wv_target *target) {
    return target->ticks_per_field;
}

wv_cpu_state wv_target_cpu_state(const wv_target *target) {
    return (wv_cpu_state)target->cpu->state;
}

wv_registers wv_target_registers(const wv_target *target) {
    return wv_processor_registers(target->cpu);
}

void wv_target_set_registers(wv_target *target, const wv_registers *registers) {
    wv_target_will_move(target);
    wv_processor_set_registers(target->cpu, registers);
    wv_target_moved(target, WV_MOVE_SET_REGISTERS);
}

uint16_t wv_target_last_jump(const wv_target *target) {
    return target->cpu->last_jump;
}

uint8_t wv_target_peek(const wv_target *target, uint16_t address) {
    return target->kind->peek(target, address);
}

void wv_target_peek_bytes(const wv_target *target, uint16_t address, uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        bytes[i] = wv_target_peek(target, (uint16_t)(address + i));
    }
}

void wv_target_poke(wv_target *target, uint16_t address, uint8_t value) {
    wv_target_before_write(target, WV_BY_THE_HOST, address, value);
    target->kind->poke(target, address, value);
    wv_location location = wv_target_locate(target, address);
    if (location.memory == WV_MEMORY_RAM) {
        wv_target_give_ram(target, location.offset, 1);
    }
}

wv_location wv_target_locate(const wv_target *target, uint16_t address) {
    return target->kind->locate(target, address);
}

uint8_t wv_target_peek_at(const wv_target *target, wv_location location) {
    return target->kind->peek_at(target, location);
}

size_t wv_target_state_size(const wv_target *target) {
    return target->kind->state_size(target);
}

wv_status wv_target_save(wv_target *target, uint8_t *bytes, size_t capacity) {
    return target->kind->save(target, bytes, capacity);
}

wv_status wv_target_restore(wv_target *target, const uint8_t *bytes, size_t size, wv_error *error) {
    return target->kind->restore(target, bytes, size, error);
}

wv_status wv_checkpoint_take(wv_target *target, wv_checkpoint **checkpoint) {
    *checkpoint = target->kind->take_checkpoint(target);
    return *checkpoint != NULL ? WV_OK : WV_ERROR_MEMORY;
}

void wv_checkpoint_restore_blocks(const wv_checkpoint *checkpoint, wv_target *target,
                                  uint64_t ram_blocks) {
    wv_target_will_move(target);
    target->kind->restore_checkpoint(target, checkpoint, ram_blocks);
    wv_target_moved(target, WV_MOVE_RESTORE);
}

void wv_checkpoint_restore(const wv_checkpoint *checkpoint, wv_target *target) {
    wv_checkpoint_restore_blocks(checkpoint, target, UINT64_MAX);
}

void wv_checkpoint_destroy(wv_checkpoint *checkpoint) {
    free(checkpoint);
}
