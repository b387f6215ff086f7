// What the decoder says of an instruction, against what the CPU does with it.
#include "cpu/decode.h"
#include "support/test.h"

#include <string.h>

enum { ORIGIN = 0x4000, TRIALS = 20000 };

typedef struct outcome {
    uint8_t code[WV_LONGEST_INSTRUCTION];
    wv_registers registers;
    uint64_t writes; // a hash of their addresses and values
} outcome;

static uint8_t read_memory(void *context, uint16_t address) {
    const outcome *run = context;
    uint16_t index = (uint16_t)(address - ORIGIN);
    return index < sizeof run->code ? run->code[index] : (uint8_t)(address * 40503U >> 7);
}

static void write_memory(void *context, uint16_t address, uint8_t value) {
    outcome *run = context;
    run->writes = (run->writes * 65599 + address) * 257 + value + 1;
}

static outcome run_one(const uint8_t *code, wv_registers registers) {
    outcome run = {0};
    memcpy(run.code, code, sizeof run.code);
    wv_cpu *cpu;
    assert_int_equal(wv_cpu_create(&(wv_bus){&run, read_memory, write_memory}, &cpu), WV_OK);
    wv_cpu_set_registers(cpu, &registers);
    wv_cpu_run(cpu, 1);
    run.registers = wv_cpu_registers(cpu);
    wv_cpu_destroy(cpu);
    return run;
}

static wv_register_set differences(wv_registers p, wv_registers q) {
    return (p.a != q.a ? WV_REGISTER_A : 0U) | (p.b != q.b ? WV_REGISTER_B : 0U) |
           (p.dp != q.dp ? WV_REGISTER_DP : 0U) | (p.x != q.x ? WV_REGISTER_X : 0U) |
           (p.y != q.y ? WV_REGISTER_Y : 0U) | (p.u != q.u ? WV_REGISTER_U : 0U) |
           (p.s != q.s ? WV_REGISTER_S : 0U) | (unsigned)(p.cc ^ q.cc) << WV_FLAG_SHIFT;
}

static wv_registers scrambled(wv_registers r, wv_register_set which, uint64_t *seed) {
    r.a = which & WV_REGISTER_A ? (uint8_t)test_random(seed) : r.a;
    r.b = which & WV_REGISTER_B ? (uint8_t)test_random(seed) : r.b;
    r.dp = which & WV_REGISTER_DP ? (uint8_t)test_random(seed) : r.dp;
    r.x = which & WV_REGISTER_X ? (uint16_t)test_random(seed) : r.x;
    r.y = which & WV_REGISTER_Y ? (uint16_t)test_random(seed) : r.y;
    r.u = which & WV_REGISTER_U ? (uint16_t)test_random(seed) : r.u;
    r.s = which & WV_REGISTER_S ? (uint16_t)test_random(seed) : r.s;
    r.cc ^= (uint8_t)(test_random(seed) & which >> WV_FLAG_SHIFT);
    return r;
}

static void check_effects(const uint8_t *code, const wv_decoded *said, uint64_t *seed) {
    wv_registers before = scrambled((wv_registers){.pc = ORIGIN}, WV_EVERY_REGISTER, seed);
    outcome run = run_one(code, before);
    assert_int_equal(differences(before, run.registers) & ~said->writes, 0);
    if (said->flow == WV_FLOW_NEXT) {
        assert_int_equal(run.registers.pc, ORIGIN + said->size);
    } else if (wv_has_fixed_target(said) && said->flow != WV_FLOW_BRANCH) {
        assert_int_equal(run.registers.pc, said->address);
    }
    bool pushes =
        said->operation == WV_OP_psh || said->operation == WV_OP_cwai || said->flow == WV_FLOW_CALL;
    assert_true(pushes || (run.writes != 0) == said->writes_memory);

    // RTI writes the other registers only if E is set.
    outcome other = run_one(code, scrambled(before, ~said->reads, seed));
    wv_register_set sure = said->operation == WV_OP_rti ? WV_REGISTER_CC : said->writes;
    assert_int_equal(differences(run.registers, other.registers) & sure, 0);
    assert_int_equal(run.registers.pc, other.registers.pc);
    assert_int_equal(run.writes, other.writes);
}

static void random_instructions_do_what_is_said(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int trial = 0; trial < TRIALS; trial++) {
        uint8_t code[WV_LONGEST_INSTRUCTION];
        for (size_t i = 0; i < sizeof code; i++) {
            code[i] = (uint8_t)test_random(&seed);
        }
        code[0] = trial % 4 == 0 ? (uint8_t)(0x10 | (code[0] & 1)) : code[0];
        wv_decoded said = wv_decode(code, ORIGIN);
        wv_instruction text = wv_disassemble(code, ORIGIN);
        assert_int_equal(said.operation == WV_OP_undocumented, text.cycles == 0);
        assert_int_equal(said.size, text.size);
        assert_int_equal(said.flow, text.flow);
        if (said.operation != WV_OP_undocumented) {
            check_effects(code, &said, &seed);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_instructions_do_what_is_said)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
