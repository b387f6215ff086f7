// What the vectors leave out: reset, arming NMI, lock-ups, and the disassembler.
#include "cpu/opcodes.h"
#include "support/test.h"

#include <wyvern/cpu.h>
#include <wyvern/disassemble.h>

#include <stdio.h>
#include <string.h>

static uint8_t memory[0x10000];

static uint8_t read_memory(void *context, uint16_t address) {
    (void)context;
    return memory[address];
}

static void write_memory(void *context, uint16_t address, uint8_t value) {
    (void)context;
    memory[address] = value;
}

// Reset, at $1000. NMI goes to $2000.
static wv_cpu *cpu_running(const uint8_t *code, size_t size) {
    memcpy(&memory[0x1000], code, size);
    memcpy(&memory[0xFFFC], (const uint8_t[]){0x20, 0x00, 0x10, 0x00}, 4);
    wv_cpu *cpu;
    assert_int_equal(wv_cpu_create(&(wv_bus){NULL, read_memory, write_memory}, &cpu), WV_OK);
    wv_cpu_reset(cpu);
    return cpu;
}

static void reset_masks_interrupts_and_clears_dp(void **state) {
    (void)state;
    wv_cpu *cpu = cpu_running((const uint8_t[]){0x13}, 1);
    wv_cpu_set_registers(cpu, &(wv_registers){.pc = 0x1000, .dp = 0x12, .x = 0x3456});
    wv_cpu_run(cpu, 10);
    assert_int_equal(wv_cpu_get_state(cpu), WV_CPU_IN_SYNC);
    wv_cpu_reset(cpu);
    wv_registers registers = wv_cpu_registers(cpu);
    assert_int_equal(wv_cpu_get_state(cpu), WV_CPU_RUNNING);
    assert_true(registers.pc == 0x1000 && registers.dp == 0 && registers.x == 0x3456);
    assert_int_equal(registers.cc, WV_CC_F | WV_CC_I);
    wv_cpu_destroy(cpu);
}

static void only_loading_s_arms_nmi(void **state) {
    (void)state;
    static const struct {
        uint8_t code[8];
        bool arms;
    } cases[] = {
        {{0x8E, 0x04, 0x00, 0x10, 0xCE, 0x04, 0x00, 0x3D}, true},  // ldx #$400; lds #$400; mul
        {{0x8E, 0x04, 0x00, 0x1F, 0x14, 0x3D, 0x12}, true},        // tfr x,s
        {{0x8E, 0x04, 0x00, 0x32, 0x84, 0x3D, 0x12}, true},        // leas ,x
        {{0x8E, 0x04, 0x00, 0xCE, 0x04, 0x00, 0x3D, 0x12}, false}, // ldu #$400
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        wv_cpu *cpu = cpu_running(cases[i].code, sizeof cases[i].code);
        wv_cpu_run(cpu, 4);
        wv_cpu_set_line(cpu, WV_NMI, true);
        wv_cpu_run(cpu, 12);
        assert_int_equal(wv_cpu_registers(cpu).pc == 0x2000, cases[i].arms);
        wv_cpu_destroy(cpu);
    }
}

static void memory_full_of_prefixes_locks_up(void **state) {
    (void)state;
    wv_cpu *cpu = cpu_running((const uint8_t[]){0x10}, 1);
    memset(memory, 0x10, sizeof memory);
    wv_cpu_run(cpu, 1);
    assert_int_equal(wv_cpu_get_state(cpu), WV_CPU_LOCKED);
    assert_int_equal(wv_cpu_run(cpu, 100), 0);
    wv_cpu_destroy(cpu);
}

// The table's figures are the data sheet's, and the CPU's come from counting bus cycles.
static void listed_cycles_and_sizes_are_what_the_cpu_takes(void **state) {
    (void)state;
    for (size_t i = 0; i < wv_opcode_count; i++) {
        unsigned code = wv_opcodes[i].code;
        for (unsigned post_byte = 0; post_byte < 256 && code != 0x13 && code != 0x3C; post_byte++) {
            uint8_t bytes[] = {
                (uint8_t)(code >> 8), (uint8_t)code, (uint8_t)post_byte, 0x30, 0x40, 0x50};
            const uint8_t *start = code > 0xFF ? bytes : bytes + 1;
            wv_instruction listed = wv_disassemble(start, 0x1000);
            wv_cpu *cpu = cpu_running(start, WV_LONGEST_INSTRUCTION);
            uint64_t cycles = wv_cpu_run(cpu, 1);
            assert_true(cycles == listed.cycles || cycles == listed.max_cycles ||
                        listed.cycles == 0);
            if (listed.flow == WV_FLOW_NEXT && listed.cycles != 0) {
                assert_int_equal(wv_cpu_registers(cpu).pc, 0x1000 + listed.size);
            }
            wv_cpu_destroy(cpu);
        }
    }
}

static void instructions_read_as_a_programmer_writes_them(void **state) {
    (void)state;
    static const struct {
        uint8_t bytes[WV_LONGEST_INSTRUCTION];
        const char *text;
    } cases[] = {
        {{0xEC, 0x1E}, "ldd -2,x"},
        {{0xA6, 0xC8, 0x20}, "lda 32,u"},
        {{0xED, 0xF3}, "std [,--s]"},
        {{0x10, 0xAE, 0x9F, 0xA0, 0x00}, "ldy [$A000]"},
        {{0x30, 0x8D, 0x10, 0x00}, "leax $2004,pcr"},
        {{0xB6, 0x00, 0x10}, "lda >$0010"},
        {{0x35, 0x96}, "puls a,b,x,pc"},
        {{0x1F, 0x8B}, "tfr a,dp"},
        {{0x26, 0xFE}, "bne $1000"},
        {{0xA6, 0x87}, "fcb $A6,$87"},
        {{0x14}, "fcb $14"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        wv_instruction instruction = wv_disassemble(cases[i].bytes, 0x1000);
        char text[64];
        snprintf(text, sizeof text, "%s %s", instruction.mnemonic, instruction.operand);
        assert_string_equal(text, cases[i].text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reset_masks_interrupts_and_clears_dp),
        cmocka_unit_test(only_loading_s_arms_nmi),
        cmocka_unit_test(memory_full_of_prefixes_locks_up),
        cmocka_unit_test(listed_cycles_and_sizes_are_what_the_cpu_takes),
        cmocka_unit_test(instructions_read_as_a_programmer_writes_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
