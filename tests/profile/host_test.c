// What the library's user does to a machine while it is profiled, and code that changes its place.
#include "profile/subject.h"

#include <wyvern/annotate.h>
#include <wyvern/budget.h>
#include <wyvern/device.h>
#include <wyvern/sweep.h>

#include <stdlib.h>
#include <string.h>

static const char nested[] = "start  bsr outer\n" // 7
                             "       bra start\n" // 3
                             "outer  bsr inner\n" // 7
                             "       rts\n"       // 5
                             "inner  mul\n"       // 11
                             "       mul\n"       // 11
                             "       rts\n"       // 5
                             "aside  nop\n"       // 2
                             "       rts\n";      // 5

enum { INTO_INNER = 7 + 7 + 11, TURN = 7 + 7 + 27 + 5 + 3 };

static subject profiled_into_inner(void) {
    subject program = subject_load(nested, WITH_SOURCE);
    subject_profile(&program, (wv_profile_options){0});
    wv_run_cycles(program.machine, INTO_INNER);
    return program;
}

static void a_second_profile_is_refused(void **state) {
    (void)state;
    subject program = profiled_into_inner();
    wv_profile *second;
    assert_int_equal(wv_profile_create(program.machine, NULL, &second), WV_ERROR_ARGUMENT);
    assert_null(second);
    wv_run_cycles(program.machine, TURN - INTO_INNER);
    subject_report(&program, WV_NO_ROUTINE);
    assert_rows(&program, "start 1 0 10 49 49 49\nouter 1 0 12 39 39 39\ninner 1 0 27 27 27 27\n");
    subject_free(&program);
}

static void a_call_by_the_host_is_charged_to_nothing_else(void **state) {
    (void)state;
    subject program = subject_load(nested, WITH_SOURCE);
    wv_machine *machine = program.machine;
    uint16_t aside = subject_address(&program, "aside"), start = subject_address(&program, "start");
    wv_machine_reset(machine); // so that no call of the host's is open
    wv_poke(machine, 0xFFDD, 0);
    wv_machine_set_registers(machine, &(wv_registers){.pc = start, .s = 0x7F00, .cc = 0x50});
    wv_profile_options options = {.symbols = program.symbols};
    assert_int_equal(wv_profile_create(machine, &options, &program.profile), WV_OK);
    wv_run_cycles(machine, INTO_INNER);
    assert_int_equal(wv_call(machine, aside, 100, NULL), WV_STOP_RETURNED);

    // Telling it as well changes nothing.
    wv_run_cycles(machine, TURN - INTO_INNER);
    wv_begin_call(machine, aside);
    wv_profile_restart(program.profile, true);
    assert_int_equal(wv_run_cycles(machine, 100), WV_STOP_RETURNED);
    subject_report(&program, WV_NO_ROUTINE);
    assert_rows(&program, "start 0 0 10 49\nouter 1 0 12 39 39 39\ninner 1 0 27 27 27 27\n"
                          "aside 2 0 14 14 7 7\n");
    subject_free(&program);
}

static void a_reset_ends_the_open_calls(void **state) {
    (void)state;
    subject program = profiled_into_inner();
    wv_machine_reset(program.machine);
    assert_int_equal(wv_profile_open_calls(program.profile, NULL, 0), 0);
    wv_run_fields(program.machine, 2);
    subject_report(&program, WV_NO_ROUTINE);
    assert_int_equal(subject_figures(&program, "outer")->inclusive.cycles, 7 + 11);
    subject_free(&program);
}

static void open_calls_survive_a_rewind_and_a_replay_counts_nothing(void **state) {
    (void)state;
    subject program = profiled_into_inner();
    wv_target *target = wv_machine_target(program.machine);
    wv_checkpoint *checkpoint;
    wv_saved_calls *calls;
    assert_int_equal(wv_checkpoint_take(target, &checkpoint), WV_OK);
    assert_int_equal(wv_profile_save_calls(program.profile, &calls), WV_OK);
    wv_target_run(target, 2 * TURN - INTO_INNER);

    wv_profile_set_paused(program.profile, true);
    wv_checkpoint_restore(checkpoint, target);
    assert_int_equal(wv_profile_open_calls(program.profile, NULL, 0), 0);
    wv_profile_restore_calls(program.profile, calls);
    wv_call_frame open[3];
    assert_int_equal(wv_profile_open_calls(program.profile, open, COUNT_OF(open)), 3);
    assert_int_equal(open[0].routine, subject_address(&program, "inner"));
    assert_int_equal(open[1].site, subject_address(&program, "start"));

    wv_profile_stop_after_calls(program.profile, 1);
    assert_int_equal(wv_target_run(target, 1000), WV_STOP_REQUESTED);
    assert_int_equal(wv_target_registers(target).pc, subject_address(&program, "start") + 2);
    wv_target_run(target, 3 + TURN);
    wv_profile_set_paused(program.profile, false);
    wv_target_run(target, TURN);
    subject_report(&program, WV_NO_ROUTINE);
    assert_rows(&program,
                "start 1 0 30 147 98 98\nouter 3 0 36 117 39 39\ninner 3 0 81 81 27 27\n");
    assert_int_equal(wv_profile_instruction(program.profile, open[0].routine & 0xFFFF).runs, 3);
    free(calls);
    wv_checkpoint_destroy(checkpoint);
    subject_free(&program);
}

static void a_budget_cannot_be_kept_by_an_entry_whose_start_was_missed(void **state) {
    (void)state;
    subject program = subject_load(nested, WITH_SOURCE);
    wv_run_cycles(program.machine, INTO_INNER);
    wv_profile_options options = {.symbols = program.symbols};
    assert_int_equal(wv_profile_create(program.machine, &options, &program.profile), WV_OK);
    for (int is_cleared = 0; is_cleared < 2; is_cleared++) {
        wv_run_cycles(program.machine, 5 * TURN - (is_cleared ? 0 : INTO_INNER));
        for (const char *const *name = (const char *const[]){"inner", "outer", NULL}; *name;
             name++) {
            wv_budget_result result;
            assert_int_equal(
                wv_check_budget(program.profile, subject_address(&program, *name), 39, &result),
                WV_OK);
            assert_int_equal(result.verdict, is_cleared ? WV_BUDGET_KEPT : WV_BUDGET_BEGAN_UNSEEN);
        }
        wv_profile_clear(program.profile);
    }
    subject_free(&program);
}

static void each_bank_of_a_cartridge_has_its_own_routines(void **state) {
    (void)state;
    subject program = subject_load("start  ldb #3\n"
                                   "turn@  clr $FF40\n"
                                   "       jsr $C000\n"
                                   "       lda #1\n"
                                   "       sta $FF40\n"
                                   "       jsr $C000\n"
                                   "       decb\n"
                                   "       bne turn@\n"
                                   "       rts\n",
                                   WITH_SOURCE);
    uint8_t *banks = calloc(2, WV_ROM_SIZE);
    memcpy(banks, (const uint8_t[]){0x12, 0x39}, 2);                     // NOP, RTS
    memcpy(banks + WV_ROM_SIZE, (const uint8_t[]){0x3A, 0x3A, 0x39}, 3); // ABX, ABX, RTS
    assert_int_equal(wv_machine_set_cartridge(program.machine, banks, 2 * WV_ROM_SIZE, false),
                     WV_OK);
    subject_profile(&program, (wv_profile_options){0});
    subject_finish(&program);
    assert_rows(&program, "start 1 0 112 166 166 166\n$C000 3 0 21 21 7 7\n"
                          "$C000 (bank 1) 3 0 33 33 11 11\n");
    wv_annotation *lines;
    assert_int_equal(wv_annotate(program.profile, 0xC000, &lines), WV_OK);
    assert_string_equal(lines->lines[0].text, "        nop");
    assert_int_equal(lines->cycles, 21);
    wv_annotation_destroy(lines);
    free(banks);
    subject_free(&program);
}

static void switch_bank(void *context, wv_machine *machine, uint16_t address, uint8_t value) {
    (void)address;
    wv_device_map(machine, context, 0xC000, WV_DEVICE_ROM, (size_t)value * WV_DEVICE_PAGE_SIZE);
}

static void each_bank_of_a_device_has_its_own_name(void **state) {
    (void)state;
    subject program =
        subject_load("start clra\nturn@ sta $FF50\n jsr $C000\n inca\n cmpa #3\n bne turn@\n rts\n",
                     WITH_SOURCE);
    static uint8_t banks[3][WV_DEVICE_PAGE_SIZE] = {{0x39}, {0x12, 0x39}, {0x3A, 0x39}};
    wv_device device = {.name = "banks",
                        .context = &device,
                        .first_address = 0xFF50,
                        .last_address = 0xFF50,
                        .write = switch_bank,
                        .memory = (uint8_t *)banks,
                        .memory_size = sizeof banks};
    assert_int_equal(wv_attach_device(program.machine, &device), WV_OK);
    subject_profile(&program, (wv_profile_options){0});
    subject_finish(&program);
    assert_rows(&program, "start 1 0 67 87 87 87\n$C000 (device $4000) 1 0 8 8 8 8\n"
                          "$C000 (device $2000) 1 0 7 7 7 7\n$C000 1 0 5 5 5 5\n");
    subject_free(&program);
}

static void code_that_the_host_loads_over_other_code_is_another_routine(void **state) {
    (void)state;
    static const uint8_t first[] = {0x12, 0x12, 0x12, 0x39}, second[] = {0x3D, 0x3D, 0x3D, 0x39};
    subject program = subject_load("start rts\n", WITH_SOURCE);
    subject_profile(&program, (wv_profile_options){0});
    subject_finish(&program);
    for (int turn = 0; turn < 4; turn++) {
        wv_machine_load_ram(program.machine, 0x5000, turn % 2 ? second : first, sizeof first);
        assert_int_equal(wv_call(program.machine, 0x5000, 100, NULL), WV_STOP_RETURNED);
    }
    subject_report(&program, WV_NO_ROUTINE);
    assert_rows(&program,
                "start 1 0 5 5 5 5\n$5000 2 0 22 22 11 11\n$5000 (overlay 2) 2 0 76 76 38 38\n");
    subject_free(&program);
}

// Each run writes somewhere new. The second routine reaches RAM that its map had hidden.
static void a_sweep_puts_back_all_that_its_runs_wrote(void **state) {
    (void)state;
    static const char *const routines[] = {"start", "hidden"};
    static uint8_t before[0x10000];
    subject program = subject_load("start com ,x\n std $3FF,x\n rts\n"
                                   "hidden bsr start\n sta $FFDF\n com $8000,x\n sta $FFDE\n rts\n",
                                   WITH_SOURCE);
    subject_profile(&program, (wv_profile_options){0});
    for (size_t at = 0; at < sizeof before; at++) {
        before[at] = wv_peek_ram(program.machine, (uint16_t)at);
    }
    wv_sweep_input inputs[] = {{.place = WV_IN_X, .last = 0x3000, .step = 0xC00},
                               {.place = WV_IN_BYTE, .address = 0x6000, .last = 2, .step = 1}};
    for (size_t i = 0; i < COUNT_OF(routines); i++) {
        wv_sweep sweep = {.routine = subject_address(&program, routines[i]),
                          .inputs = inputs,
                          .input_count = COUNT_OF(inputs),
                          .max_cycles = 1000};
        wv_sweep_result result;
        assert_int_equal(wv_sweep_run(program.profile, &sweep, &result), WV_OK);
        assert_int_equal(result.runs, 5 * 3);
        for (size_t at = 0; at < sizeof before; at++) {
            assert_int_equal(wv_peek_ram(program.machine, (uint16_t)at), before[at]);
        }
    }
    subject_free(&program);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_second_profile_is_refused),
        cmocka_unit_test(a_call_by_the_host_is_charged_to_nothing_else),
        cmocka_unit_test(a_reset_ends_the_open_calls),
        cmocka_unit_test(open_calls_survive_a_rewind_and_a_replay_counts_nothing),
        cmocka_unit_test(a_budget_cannot_be_kept_by_an_entry_whose_start_was_missed),
        cmocka_unit_test(each_bank_of_a_cartridge_has_its_own_routines),
        cmocka_unit_test(each_bank_of_a_device_has_its_own_name),
        cmocka_unit_test(code_that_the_host_loads_over_other_code_is_another_routine),
        cmocka_unit_test(a_sweep_puts_back_all_that_its_runs_wrote),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
