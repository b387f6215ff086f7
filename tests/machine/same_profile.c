// One program has one profile: on the machine, which skips its loops, on the machine's observed
// CPU, which does not, and on the CPU alone.
#include "machine/rig.h"
#include "support/compiler.h"

#include <wyvern/profile.h>
#include <wyvern/target.h>

static const char source[] = "main   ldu  #$1000\n"
                             "again  ldb  #5\n"
                             "       bsr  nest\n"
                             "       jsr  delay\n"
                             "       std  ,u\n"
                             "       bra  again\n"
                             "nest   pshs b\n"
                             "       decb\n"
                             "       beq  bottom\n"
                             "       bsr  nest\n"
                             "bottom inc  $20\n"
                             "       puls b,pc\n"
                             "delay  ldx  #3000\n"
                             "long   leax -1,x\n"
                             "       bne  long\n"
                             "       ldd  $20\n"
                             "       anda #7\n"
                             "count  addd #3\n"
                             "       cmpd #$1000\n"
                             "       lblo count\n"
                             "       jmp  last\n"
                             "last   mul\n"
                             "       rts\n";

static uint8_t read_nothing(WV_MAYBE_UNUSED void *context, WV_MAYBE_UNUSED uint16_t address) {
    return 0xFF;
}

static void write_nothing(WV_MAYBE_UNUSED void *context, WV_MAYBE_UNUSED uint16_t address,
                          WV_MAYBE_UNUSED uint8_t value) {
}

static void ignore_step(WV_MAYBE_UNUSED void *context, WV_MAYBE_UNUSED wv_machine *machine,
                        WV_MAYBE_UNUSED const wv_step *step) {
}

static void assert_same_profile(wv_profile *a, wv_profile *b) {
    for (unsigned address = TEST_CODE_ADDRESS; address < TEST_CODE_ADDRESS + 100; address++) {
        wv_instruction_cost costs[] = {wv_profile_instruction(a, (uint16_t)address),
                                       wv_profile_instruction(b, (uint16_t)address)};
        assert_int_equal(costs[0].runs, costs[1].runs);
        assert_int_equal(costs[0].cycles, costs[1].cycles);
        assert_int_equal(costs[0].taken, costs[1].taken);
    }
    wv_report *reports[2];
    assert_int_equal(wv_profile_report(a, WV_NO_ROUTINE, &reports[0]), WV_OK);
    assert_int_equal(wv_profile_report(b, WV_NO_ROUTINE, &reports[1]), WV_OK);
    assert_true(reports[0]->routine_count >= 3);
    assert_int_equal(reports[0]->routine_count, reports[1]->routine_count);
    for (size_t i = 0; i < reports[0]->routine_count; i++) {
        const wv_routine *ours = &reports[0]->routines[i], *theirs = &reports[1]->routines[i];
        assert_string_equal(ours->name, theirs->name);
        assert_int_equal(ours->figures.calls, theirs->figures.calls);
        assert_int_equal(ours->figures.self.ticks, theirs->figures.self.ticks);
        assert_int_equal(ours->figures.inclusive.cycles, theirs->figures.inclusive.cycles);
        assert_int_equal(ours->figures.delay.cycles, theirs->figures.delay.cycles);
        assert_int_equal(ours->figures.min, theirs->figures.min);
        assert_int_equal(ours->figures.max, theirs->figures.max);
    }
    wv_report_destroy(reports[0]);
    wv_report_destroy(reports[1]);
}

static void every_target_gives_the_same_profile(WV_MAYBE_UNUSED void **state) {
    static uint8_t ram[0x10000];
    wv_machine *fast = test_machine_with_source(WV_DRAGON32, source);
    wv_machine *observed = test_machine_with_source(WV_DRAGON32, source);
    wv_observer observer = {.step = ignore_step};
    assert_int_equal(wv_add_observer(observed, &observer), WV_OK);

    wv_cpu *cpu;
    assert_int_equal(wv_cpu_create(&(wv_bus){NULL, read_nothing, write_nothing}, &cpu), WV_OK);
    wv_peek_bytes(fast, 0, ram, 0x8000);
    wv_cpu_set_memory(cpu, ram, sizeof ram, NULL, 0);
    wv_cpu_map(cpu, 0, sizeof ram, WV_MEMORY_RAM, 0);
    wv_cpu_set_field_length(cpu, 17784);
    wv_registers registers = wv_machine_registers(fast);
    wv_cpu_set_registers(cpu, &registers);

    wv_target *targets[] = {wv_machine_target(fast), wv_machine_target(observed),
                            wv_cpu_target(cpu)};
    wv_profile *profiles[COUNT_OF(targets)];
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        assert_int_equal(wv_profile_create_on(targets[i], NULL, &profiles[i]), WV_OK);
        assert_int_equal(wv_target_run(targets[i], 2000000), WV_STOP_DONE);
    }
    assert_same_profile(profiles[0], profiles[1]);
    assert_same_profile(profiles[0], profiles[2]);
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        wv_profile_destroy(profiles[i]);
    }
    wv_cpu_destroy(cpu);
    wv_machine_destroy(fast);
    wv_machine_destroy(observed);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_target_gives_the_same_profile)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
