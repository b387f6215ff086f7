// The CPU alone as a target: mapped memory beside the same board made of callbacks.
#include "machine/random_program.h"
#include "support/compiler.h"
#include "support/test.h"

#include <wyvern/target.h>

#include <stdlib.h>
#include <string.h>

// RAM to $7FFF, I/O at $C000-$C0FF, and elsewhere one of two banks of ROM. Any access to the I/O or
// write to the ROM is logged, with its time and the registers, and works the lines or the bank.
typedef struct board {
    wv_cpu *cpu;
    wv_target *target;
    bool is_mapped;
    unsigned bank;
    uint64_t log;
    uint8_t ram[0x8000], rom[2][0x4000];
} board;

static random_program program;
static board boards[2];

static void map_rom(board *b) {
    size_t offset = b->bank * sizeof b->rom[0];
    if (b->is_mapped) {
        assert_int_equal(wv_cpu_map(b->cpu, 0x8000, 0x4000, WV_MEMORY_SYSTEM_ROM, offset), WV_OK);
        assert_int_equal(wv_cpu_map(b->cpu, 0xC100, 0x3F00, WV_MEMORY_SYSTEM_ROM, offset + 0x100),
                         WV_OK);
    }
}

static void touch(board *b, uint16_t address, uint8_t value) {
    wv_registers r = wv_cpu_registers(b->cpu);
    b->log = b->log * 1000003 + (wv_target_cycles(b->target) << 32) + address * 257U + value +
             r.pc * 3U + r.a * 5U + r.b * 7U + r.cc * 11U + r.x * 13U + r.s * 17U;
    wv_cpu_set_line(b->cpu, (wv_interrupt)((b->log >> 8) % 3), (b->log >> 16) % 4 == 0);
}

static uint8_t board_read(void *context, uint16_t address) {
    board *b = context;
    if (address >> 8 == 0xC0) {
        touch(b, address, 0);
        return (uint8_t)b->log;
    }
    return address < 0x8000 ? b->ram[address] : b->rom[b->bank][address % 0x4000];
}

static void board_write(void *context, uint16_t address, uint8_t value) {
    board *b = context;
    if (address < 0x8000) {
        b->ram[address] = value;
        return;
    }
    touch(b, address, value);
    b->bank = value & 1U;
    map_rom(b);
}

static void set_up(board *b, bool is_mapped) {
    memset(b, 0, sizeof *b);
    b->is_mapped = is_mapped;
    memcpy(b->ram, program.ram, sizeof b->ram);
    memcpy(b->rom[0], program.rom, sizeof b->rom[0]);
    memcpy(b->rom[1], program.rom, sizeof b->rom[1]);
    memcpy(&b->rom[1][0x80], &program.rom[0x100], 0x1000);
    assert_int_equal(wv_cpu_create(&(wv_bus){b, board_read, board_write}, &b->cpu), WV_OK);
    b->target = wv_cpu_target(b->cpu);
    if (is_mapped) {
        assert_int_equal(wv_cpu_set_memory(b->cpu, b->ram, sizeof b->ram, b->rom[0], sizeof b->rom),
                         WV_OK);
        assert_int_equal(wv_cpu_map(b->cpu, 0, 0x8000, WV_MEMORY_RAM, 0), WV_OK);
    }
    map_rom(b);
    wv_cpu_reset(b->cpu);
}

static void run_both(uint64_t cycles) {
    assert_int_equal(wv_target_run(boards[0].target, cycles),
                     wv_target_run(boards[1].target, cycles));
    wv_registers registers[2] = {wv_cpu_registers(boards[0].cpu), wv_cpu_registers(boards[1].cpu)};
    assert_memory_equal(&registers[0], &registers[1], sizeof *registers);
    assert_int_equal(wv_target_cycles(boards[0].target), wv_target_cycles(boards[1].target));
    assert_int_equal(boards[0].log, boards[1].log);
}

static void mapped_memory_runs_as_callbacks_do(WV_MAYBE_UNUSED void **state) {
    for (unsigned seed = 0; seed < 60; seed++) {
        random_program_make(&program, seed);
        set_up(&boards[0], false);
        set_up(&boards[1], true);
        for (unsigned stretch = 0; stretch < 200; stretch++) {
            uint32_t random = test_random(&program.seed);
            wv_registers registers = random_program_restart(&program);
            registers.y = (uint16_t)(0xBFF0 + random % 0x120);
            for (size_t i = 0; i < 2 && stretch % 2 == 1; i++) {
                wv_cpu_set_registers(boards[i].cpu, &registers);
                wv_cpu_set_line(boards[i].cpu, (wv_interrupt)(random % 3), random % 5 == 0);
                wv_target_set_traps(boards[i].target, stretch % 4 == 1 ? registers.x : registers.pc,
                                    random >> 8 & 7);
            }
            run_both(1 + (random >> 16) % 600);
        }
        assert_memory_equal(boards[0].ram, boards[1].ram, sizeof boards[0].ram);
        wv_cpu_destroy(boards[0].cpu);
        wv_cpu_destroy(boards[1].cpu);
    }
}

static void a_call_returns_and_saved_state_comes_back(WV_MAYBE_UNUSED void **state) {
    static const uint8_t routine[] = {0x86, 0x01, 0xB7, 0x80,
                                      0x00, 0x0C, 0x10, 0x39}; // bank 1; inc
    board *b = boards;
    random_program_make(&program, 1);
    set_up(b, true);
    memcpy(&b->ram[0x100], routine, sizeof routine);
    b->ram[0x10] = 5;
    wv_cpu_set_registers(b->cpu, &(wv_registers){.pc = 0x1234, .s = 0x400, .cc = 0x50});
    size_t size = wv_target_state_size(b->target);
    uint8_t *saved = malloc(size);
    wv_checkpoint *checkpoint;
    assert_int_equal(wv_target_save(b->target, saved, size), WV_OK);
    assert_int_equal(wv_checkpoint_take(b->target, &checkpoint), WV_OK);
    for (unsigned way = 0; way < 2; way++) {
        wv_target_begin_call(b->target, 0x100);
        assert_int_equal(wv_target_run(b->target, 1000), WV_STOP_RETURNED);
        assert_int_equal(wv_target_cycles(b->target), 2 + 2 + 5 + 6 + 5);
        assert_int_equal(wv_cpu_registers(b->cpu).pc, 0x1234);
        assert_int_equal(b->ram[0x10], 6);
        assert_int_equal(wv_target_locate(b->target, 0x8001).offset, 0x4001);
        b->log = 0;
        if (way == 0) {
            assert_int_equal(wv_target_restore(b->target, saved, size, NULL), WV_OK);
        } else {
            wv_checkpoint_restore(checkpoint, b->target);
        }
        assert_int_equal(b->ram[0x10], 5);
        assert_int_equal(wv_target_locate(b->target, 0x8001).offset, 1);
    }
    assert_int_equal(wv_target_restore(b->target, saved, size - 1, NULL), WV_ERROR_INPUT);
    assert_int_equal(wv_cpu_set_memory(b->cpu, b->ram, sizeof b->ram, NULL, 0), WV_OK);
    assert_int_equal(wv_target_restore(b->target, saved, size, NULL), WV_ERROR_INPUT);
    assert_int_equal(wv_cpu_map(b->cpu, 0, 0x100, WV_MEMORY_RAM, 0x7F01), WV_ERROR_ARGUMENT);
    assert_int_equal(wv_cpu_map(b->cpu, 0xFF00, 0x200, WV_MEMORY_RAM, 0), WV_ERROR_ARGUMENT);
    wv_checkpoint_destroy(checkpoint);
    free(saved);
    wv_cpu_destroy(b->cpu);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mapped_memory_runs_as_callbacks_do),
        cmocka_unit_test(a_call_returns_and_saved_state_comes_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
