// The checker through the library: on the CPU alone, beside traps, and against the CPU itself.
#include "debug/check/junk.h"
#include "debug/rig.h"
#include "machine/random_program.h"

#include <wyvern/check.h>

#include <stdlib.h>
#include <string.h>

typedef struct tools {
    wv_profile *profile;
    wv_checker *checker;
} tools;

static tools attach(wv_target *target, wv_check_options options) {
    tools made;
    wv_profile_options following = {.symbols = options.symbols};
    assert_int_equal(wv_profile_create_on(target, &following, &made.profile), WV_OK);
    assert_int_equal(wv_checker_create(made.profile, &options, &made.checker), WV_OK);
    return made;
}

static void detach(tools attached) {
    wv_checker_destroy(attached.checker);
    wv_profile_destroy(attached.profile);
}

static const char looping[] = " org $4000\n"
                              "start ldb #200\n"
                              "again bsr test\n"
                              " decb\n"
                              " bne again\n"
                              "stay bra stay\n"
                              "test lda $5000\n"
                              " bmi out\n"
                              "out rts\n";

static void the_cpu_alone_is_checked(void **state) {
    (void)state;
    for (int is_set = 0; is_set < 2; is_set++) {
        rig r = rig_on_cpu(looping);
        tools attached = attach(r.target, (wv_check_options){.symbols = r.symbols});
        wv_checker_set_ram(attached.checker, 0x4000, is_set ? 0x1001 : 0x1000);
        wv_target_run(r.target, 20000);
        assert_int_equal(wv_checker_finish(attached.checker), WV_OK);
        assert_int_equal(wv_checker_count(attached.checker), !is_set);
        const wv_finding *found = wv_checker_finding(attached.checker, 0);
        if (found != NULL) {
            assert_int_equal(found->kind, WV_FINDING_UNSET_READ);
            assert_int_equal(found->line->number, 7);
            assert_int_equal(found->count, 200);
            assert_int_equal(found->call_count, 1);
            assert_int_equal(found->calls[0].site.address, rig_value(&r, "again"));
        }
        detach(attached);
        rig_close(&r);
    }
}

static void a_new_finding_stops_the_run_and_traps_still_work(void **state) {
    (void)state;
    rig r = rig_on_machine(looping);
    wv_target_set_traps(r.target, 0x5001, WV_TRAP_READ);
    tools attached = attach(r.target, (wv_check_options){.stops = true});
    wv_checker *second;
    assert_int_equal(wv_checker_create(attached.profile, NULL, &second), WV_ERROR_ARGUMENT);
    assert_int_equal(wv_target_get_traps(r.target, 0x5000), 0);
    assert_int_equal(wv_target_run(r.target, 1000), WV_STOP_REQUESTED);
    assert_int_equal(wv_target_registers(r.target).pc, rig_value(&r, "out"));
    assert_int_equal(wv_target_run(r.target, 1000), WV_STOP_DONE);
    wv_target_set_traps(r.target, 0x5000, WV_TRAP_READ);
    assert_int_equal(wv_target_run(r.target, 1000), WV_STOP_WATCHPOINT);
    detach(attached);
    assert_int_equal(wv_target_get_traps(r.target, 0x5001), WV_TRAP_READ);
    assert_int_equal(wv_target_run(r.target, 1000), WV_STOP_WATCHPOINT);
    rig_close(&r);
}

static void a_look_at_the_past_forgets_nothing(void **state) {
    (void)state;
    rig r = rig_on_machine(" org $4000\nstart ldx $5000\n ldy #9000\nwait leay -1,y\n bne wait\n"
                           "use lda ,x\nstay bra stay\n");
    tools attached = attach(r.target, (wv_check_options){0});
    wv_debugger_options options = {.profile = attached.profile, .checker = attached.checker};
    assert_int_equal(wv_debugger_create(r.target, &options, &r.debugger), WV_OK);
    wv_debugger_run(r.debugger, 2);
    wv_past_step steps[4];
    assert_int_equal(wv_debugger_last_steps(r.debugger, steps, 4), 4);
    wv_debugger_run(r.debugger, 10);
    assert_int_equal(wv_checker_count(attached.checker), 1);

    // The replay is not counted, but what is played anew is.
    assert_true(wv_debugger_rewind(r.debugger, 0));
    assert_int_equal(wv_checker_finding(attached.checker, 0)->count, 1);
    wv_debugger_run(r.debugger, 10);
    assert_int_equal(wv_checker_finding(attached.checker, 0)->count, 2);
    wv_debugger_destroy(r.debugger);
    r.debugger = NULL;
    detach(attached);
    rig_close(&r);
}

static uint32_t next_random(uint32_t *seed) {
    *seed = *seed * 1664525 + 1013904223;
    return *seed >> 8;
}

// The CPU runs one instruction from D, the word at $10 and the carry. It gives D, and CC above it.
static uint32_t run_once(const rig *r, unsigned d, unsigned operand, unsigned carry) {
    r->ram[0x10] = (uint8_t)(operand >> 8);
    r->ram[0x11] = (uint8_t)operand;
    wv_registers registers = {
        .pc = 0x4000, .a = (uint8_t)(d >> 8), .b = (uint8_t)d, .cc = (uint8_t)(0x50 | carry)};
    wv_target_set_registers(r->target, &registers);
    wv_target_run_instruction(r->target);
    registers = wv_target_registers(r->target);
    return (uint32_t)registers.cc << 16 | (uint32_t)registers.a << 8 | registers.b;
}

// Whatever the junk bits are, no bit of a result that is called set may change.
static void no_junk_escapes_the_arithmetic(void **state) {
    (void)state;
    static const uint8_t codes[] = {0x50, 0x53, 0x54, 0x56, 0x57, 0x58, 0x59, 0x5A, 0x5C, 0x5D,
                                    0xD0, 0xD2, 0xD4, 0xD8, 0xD9, 0xDA, 0xDB, 0x93, 0xD3};
    rig r = rig_on_cpu(" org $4000\nstart nop\n");
    uint32_t seed = 1;
    for (size_t trial = 0; trial < 400 * COUNT_OF(codes); trial++) {
        r.ram[0x4000] = codes[trial % COUNT_OF(codes)];
        wv_decoded decoded = wv_decode(&r.ram[0x4000], 0x4000);
        unsigned all = decoded.width == 2 ? 0xFFFF : 0xFF;
        r.ram[0x4001] = decoded.width == 2 ? 0x10 : 0x11;
        wv_operand in[3];
        for (size_t i = 0; i < 3; i++) {
            unsigned mask = i == 2 ? 1 : all;
            in[i] = (wv_operand){next_random(&seed) & mask, mask};
            for (int thinning = 0; thinning < 3; thinning++) {
                in[i].junk &= next_random(&seed);
            }
        }
        wv_operand right = decoded.mode == WV_MODE_INHERENT ? in[0] : in[1];
        wv_junk_result said = wv_junk_of(decoded.operation, decoded.width, in[0], right, in[2]);
        uint32_t first = run_once(&r, in[0].value, in[1].value, in[2].value), changed = 0;
        for (int other = 0; other < 16; other++) {
            unsigned values[3];
            for (size_t i = 0; i < 3; i++) {
                values[i] = in[i].value ^ (in[i].junk & next_random(&seed));
            }
            changed |= first ^ run_once(&r, values[0], values[1], values[2]);
        }
        assert_int_equal(changed & all & ~said.bits, 0);
        assert_int_equal(changed >> 16 & decoded.writes >> WV_FLAG_SHIFT & ~said.flags, 0);
    }
    rig_close(&r);
}

static uint8_t *state_after(random_program *program, uint64_t seed, bool checks, size_t *size) {
    random_program_make(program, seed);
    wv_machine *machine = random_program_load(program, (wv_model)(seed % WV_MODEL_COUNT));
    wv_target *target = wv_machine_target(machine);
    tools attached = checks ? attach(target, (wv_check_options){0}) : (tools){0};
    for (int part = 0; part < 20; part++) {
        wv_run_cycles(machine, 5000);
        wv_registers registers = random_program_restart(program);
        wv_machine_set_registers(machine, &registers);
    }
    detach(attached);
    *size = wv_target_state_size(target);
    uint8_t *saved = malloc(*size);
    assert_int_equal(wv_target_save(target, saved, *size), WV_OK);
    wv_machine_destroy(machine);
    return saved;
}

static void checking_changes_nothing_in_random_programs(void **state) {
    (void)state;
    random_program *program = calloc(1, sizeof *program);
    for (uint64_t seed = 1; seed <= 30; seed++) {
        size_t size;
        uint8_t *plain = state_after(program, seed, false, &size);
        uint8_t *checked = state_after(program, seed, true, &size);
        assert_memory_equal(plain, checked, size);
        free(plain);
        free(checked);
    }
    free(program);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cpu_alone_is_checked),
        cmocka_unit_test(a_new_finding_stops_the_run_and_traps_still_work),
        cmocka_unit_test(a_look_at_the_past_forgets_nothing),
        cmocka_unit_test(no_junk_escapes_the_arithmetic),
        cmocka_unit_test(checking_changes_nothing_in_random_programs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
