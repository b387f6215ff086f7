// The ways to run and to stop.
#include "machine/rig.h"

#include <wyvern/debug.h>

static void a_call_reports_its_cycles_and_puts_pc_back(void **state) {
    (void)state;
    wv_machine *machine =
        test_machine_with_source(WV_DRAGON32, " bra *\n ldb #10\nloop decb\n bne loop\n rts");
    uint64_t cycles;
    assert_int_equal(wv_call(machine, TEST_CODE_ADDRESS + 2, 1000, &cycles), WV_STOP_RETURNED);
    assert_int_equal(cycles, 2 + 10 * 5 + 5);
    assert_int_equal(pc_of(machine), TEST_CODE_ADDRESS);
    assert_int_equal(wv_machine_registers(machine).s, 0x0400);
    assert_int_equal(wv_call(machine, TEST_CODE_ADDRESS, 1000, &cycles), WV_STOP_DONE);
    assert_int_equal(cycles, 1002);
    wv_machine_destroy(machine);
}

static void a_lock_up_stops_the_guest_and_says_where(void **state) {
    (void)state;
    const uint8_t opcodes[] = {0x14, 0x15, 0xCD};
    for (size_t i = 0; i < COUNT_OF(opcodes); i++) {
        wv_machine *machine = test_machine_with_source(WV_DRAGON32, " nop\n jsr $2000");
        install_vectors(machine);
        wv_poke(machine, 0x2000, opcodes[i]);
        assert_int_equal(wv_run_fields(machine, 10), WV_STOP_LOCKED);
        assert_int_equal(wv_run_instruction(machine), WV_STOP_LOCKED);
        assert_int_equal(pc_of(machine), 0x2000);
        assert_int_equal(wv_last_jump(machine), TEST_CODE_ADDRESS + 1);
        wv_machine_reset(machine);
        assert_int_equal(wv_machine_cpu_state(machine), WV_CPU_RUNNING);
        assert_int_equal(pc_of(machine), RESET_HANDLER);
        wv_machine_destroy(machine);
    }
}

static void a_wait_that_nothing_ends_still_lets_time_pass(void **state) {
    (void)state;
    wv_machine *machine = test_machine_with_source(WV_COCO2, " sync");
    assert_int_equal(wv_run_instruction(machine), WV_STOP_DONE);
    assert_int_equal(wv_machine_cpu_state(machine), WV_CPU_IN_SYNC);
    assert_int_equal(wv_run_instruction(machine), WV_STOP_DONE);
    assert_int_equal(wv_machine_cycles(machine), 14934);
    wv_run_fields(machine, 2);
    wv_run_lines(machine, 3);
    wv_beam beam = wv_machine_beam(machine);
    assert_true(beam.field == 3 && beam.line == 3 && beam.tick == 0);
    wv_machine_destroy(machine);
}

static void a_breakpoint_stops_once_for_each_arrival(void **state) {
    (void)state;
    wv_machine *machine = test_machine_with_source(WV_DRAGON32, "loop inca\n bra loop");
    wv_set_traps(machine, TEST_CODE_ADDRESS, WV_TRAP_EXECUTE);
    for (unsigned arrival = 0; arrival < 3; arrival++) {
        assert_int_equal(wv_run_fields(machine, 1), WV_STOP_BREAKPOINT);
        assert_int_equal(wv_machine_registers(machine).a, arrival);
    }
    assert_int_equal(wv_run_instruction(machine), WV_STOP_DONE);
    assert_int_equal(wv_run_instruction(machine), WV_STOP_BREAKPOINT);
    wv_set_traps(machine, TEST_CODE_ADDRESS, 0);
    assert_int_equal(wv_run_fields(machine, 1), WV_STOP_DONE);
    wv_machine_destroy(machine);
}

static void a_watchpoint_stops_after_its_access(void **state) {
    (void)state;
    wv_machine *machine =
        test_machine_with_source(WV_DRAGON32, " ldd #$1234\n std $2000\n lda $2001\n bra *");
    wv_set_traps(machine, 0x2001, WV_TRAP_READ | WV_TRAP_WRITE);
    wv_set_traps(machine, TEST_CODE_ADDRESS + 1, WV_TRAP_READ); // only ever fetched
    assert_int_equal(wv_run_fields(machine, 1), WV_STOP_WATCHPOINT);
    wv_access hit = wv_last_watch_hit(machine);
    assert_true(hit.is_write && hit.address == 0x2001 && hit.ram_address == 0x2001);
    assert_int_equal(hit.value, 0x34);
    assert_int_equal(hit.instruction, TEST_CODE_ADDRESS + 3);
    assert_int_equal(hit.ticks, (3 + 6) * WV_TICKS_PER_CYCLE);
    assert_int_equal(wv_run_fields(machine, 1), WV_STOP_WATCHPOINT);
    assert_false(wv_last_watch_hit(machine).is_write);
    assert_int_equal(wv_run_fields(machine, 1), WV_STOP_DONE);
    wv_machine_destroy(machine);
}

static void stop_at_call(void *context, wv_machine *machine, const wv_step *step) {
    if (step->flow == WV_FLOW_CALL) {
        *(wv_step *)context = *step;
        wv_request_stop(machine);
    }
}

static void an_observer_can_stop_the_run(void **state) {
    (void)state;
    wv_machine *machine = test_machine_with_source(WV_DRAGON32, "loop nop\n bsr loop");
    wv_step call = {0};
    wv_observer observer = {.context = &call, .step = stop_at_call};
    assert_int_equal(wv_add_observer(machine, &observer), WV_OK);
    assert_int_equal(wv_run_fields(machine, 1), WV_STOP_REQUESTED);
    assert_true(call.from == TEST_CODE_ADDRESS + 1 && call.to == TEST_CODE_ADDRESS);
    assert_true(call.cycles == 7 && call.end_cycles == 9 && call.s == 0x03FE);
    wv_remove_observer(machine, &observer);
    assert_int_equal(wv_run_cycles(machine, 100), WV_STOP_DONE);
    wv_machine_destroy(machine);
}

static void peeking_clears_no_flag(void **state) {
    (void)state;
    wv_machine *machine = idle_machine(WV_DRAGON32);
    set_up_port(machine, KEY_ROWS, 0x00, C2_LOW);
    wv_run_lines(machine, 1);
    wv_peek(machine, KEY_ROWS);
    assert_int_equal(wv_peek(machine, KEY_ROWS + 1), 0x80 | C2_LOW);
    wv_machine_destroy(machine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_call_reports_its_cycles_and_puts_pc_back),
        cmocka_unit_test(a_lock_up_stops_the_guest_and_says_where),
        cmocka_unit_test(a_wait_that_nothing_ends_still_lets_time_pass),
        cmocka_unit_test(a_breakpoint_stops_once_for_each_arrival),
        cmocka_unit_test(a_watchpoint_stops_after_its_access),
        cmocka_unit_test(an_observer_can_stop_the_run),
        cmocka_unit_test(peeking_clears_no_flag),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
