// Sweeps and tests of a routine, on the CPU alone.
#include "debug/rig.h"

#include <wyvern/routine_test.h>

static const char by_adding[] = " org $1000\n"
                                "start pshs x\n"
                                " ldx #0\n"
                                " tsta\n"
                                " beq done\n"
                                "loop abx\n"
                                " deca\n"
                                " bne loop\n"
                                "done stx product\n"
                                " puls x,pc\n"
                                "product fdb 0\n";

static const char by_mul[] = " org $1000\nstart mul\n std product\n rts\nproduct fdb 0\n";
static const char low_byte[] = " org $1000\nstart mul\n stb product+1\n rts\nproduct fdb 0\n";

static const wv_sweep_input inputs[] = {{.place = WV_IN_A, .last = 255, .step = 1},
                                        {.place = WV_IN_B, .first = 3, .last = 4, .step = 1},
                                        {.place = WV_IN_X, .last = 1, .step = 1}};

static const wv_sweep whole = {.routine = 0x1000,
                               .inputs = inputs,
                               .input_count = 3,
                               .max_cycles = 10000,
                               .finds_unread = true};

static wv_routine_version open_version(const rig *on) {
    wv_routine_version version = {.symbols = on->symbols, .sweep = &whole};
    assert_int_equal(wv_profile_create_on(on->target, NULL, &version.profile), WV_OK);
    return version;
}

static void a_sweep_has_the_data_sheets_cycles(void **state) {
    (void)state;
    rig cpu = rig_on_cpu(by_adding);
    wv_profile *profile = open_version(&cpu).profile;
    wv_sweep_result result;
    assert_int_equal(wv_sweep_run(profile, &whole, &result), WV_OK);
    assert_int_equal(result.runs, 256 * 2 * 2);
    assert_int_equal(result.min, 7 + 3 + 2 + 3 + 6 + 9);
    assert_int_equal(result.max, result.min + 255 * (3 + 2 + 3));
    assert_int_equal(result.unread, 1 << 2);
    assert_int_equal(rig_value(&cpu, "[product].w"), 0);

    wv_sweep part = whole;
    part.has_until = true;
    part.until = (uint16_t)rig_value(&cpu, "done");
    assert_int_equal(wv_sweep_run(profile, &part, &result), WV_OK);
    assert_int_equal(result.arrivals, result.runs);
    assert_int_equal(result.min, 7 + 3 + 2 + 3);
    assert_int_equal(result.worst_registers.x, 255 * 3);
    assert_int_equal(wv_target_get_traps(cpu.target, part.until), 0);
    wv_profile_destroy(profile);
    rig_close(&cpu);
}

static wv_test_result test_against_adding(const char *source) {
    rig old = rig_on_cpu(by_adding), new = rig_on_cpu(source);
    wv_routine_test test = {.versions = {open_version(&old), open_version(&new)},
                            .registers = 1 << WV_IN_X};
    wv_test_result result;
    assert_int_equal(wv_test_routine(&test, &result), WV_OK);
    wv_profile_destroy(test.versions[WV_OLD].profile);
    wv_profile_destroy(test.versions[WV_NEW].profile);
    rig_close(&old);
    rig_close(&new);
    return result;
}

static void versions_are_compared(void **state) {
    (void)state;
    wv_test_result result = test_against_adding(by_mul);
    assert_int_equal(result.fault, WV_NO_FAULT);
    assert_int_equal(result.sweeps[WV_NEW].runs, 256 * 2 * 2);

    result = test_against_adding(low_byte);
    assert_int_equal(result.fault, WV_OTHER_MEMORY);
    assert_int_equal(result.sweeps[WV_NEW].stopped_on[0], 64);
    assert_int_equal(result.sweeps[WV_NEW].stopped_on[1], 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_sweep_has_the_data_sheets_cycles),
                                       cmocka_unit_test(versions_are_compared)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
