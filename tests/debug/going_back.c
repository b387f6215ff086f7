// Stepping back, running back and rewinding. random.c checks that they are exact.
#include "debug/rig.h"

#include <string.h>

// A turn of the loop takes about a field, so these tests cross many milestones.
static const char SLOW_COUNTER[] = "        org $4000\n"
                                   "start   ldu #0\n"
                                   "loop    leau 1,u\n"
                                   "store   stu count\n"
                                   "        cmpu #7\n"
                                   "        bne wait\n"
                                   "rare    inc flag\n"
                                   "wait    ldx #2000\n"
                                   "l@      leax -1,x\n"
                                   "        bne l@\n"
                                   "        bra loop\n"
                                   "count   fdb 0\n"
                                   "flag    fcb 0\n"
                                   "unused  fcb 0\n";

static rig open_rig(void **state, const char *source) {
    rig r = *state != NULL ? rig_on_cpu(source) : rig_on_machine(source);
    rig_debug(&r, (wv_debugger_options){0});
    return r;
}

static void running_back_stops_where_running_on_would_have(void **state) {
    rig r = open_rig(state, SLOW_COUNTER);
    rig_run_to(&r, "loop if u == 50");
    uint32_t id = rig_break(&r, WV_TRAP_EXECUTE, "store if u % 20 == 0");
    uint32_t watch = rig_break(&r, WV_TRAP_WRITE, "flag");
    rig_break(&r, WV_TRAP_EXECUTE, "loop log never a stop");
    assert_int_equal(wv_debugger_run_back(r.debugger).breakpoint, id);
    assert_true(rig_value(&r, "pc == store && u == 40 && [count].w == 39"));
    assert_int_equal(wv_debugger_run_back(r.debugger).breakpoint, id);
    assert_true(rig_value(&r, "u == 20"));
    assert_int_equal(wv_debugger_run_back(r.debugger).breakpoint, watch);
    assert_true(rig_value(&r, "pc == wait && u == 7 && [flag] == 1"));
    assert_int_equal(wv_debugger_run_back(r.debugger).reason, WV_PAUSE_OLDEST);
    assert_true(rig_value(&r, "pc == start && %cycles == 0"));
    assert_int_equal(wv_debugger_step_back(r.debugger, WV_BY_LINE).reason, WV_PAUSE_OLDEST);
    assert_int_equal(rig_step(&r, WV_GOAL_NONE, WV_BY_LINE).breakpoint, watch);
    rig_close(&r);
}

static void hits_are_taken_back_too(void **state) {
    rig r = open_rig(state, SLOW_COUNTER);
    uint32_t id = rig_break(&r, WV_TRAP_EXECUTE, "store hit %15");
    wv_debugger_run(r.debugger, 100);
    wv_debugger_run(r.debugger, 100);
    assert_int_equal(rig_value(&r, "u"), 30);
    wv_debugger_step_back(r.debugger, WV_BY_INSTRUCTION);
    assert_int_equal(wv_debugger_find_breakpoint(r.debugger, id)->hits, 29);
    assert_int_equal(wv_debugger_run_back(r.debugger).breakpoint, id);
    assert_int_equal(rig_value(&r, "u"), 15);
    assert_int_equal(rig_step(&r, WV_GOAL_NONE, WV_BY_LINE).breakpoint, id);
    assert_int_equal(rig_value(&r, "u"), 30);
    rig_close(&r);
}

static void the_last_write_is_found_however_long_ago(void **state) {
    rig r = open_rig(state, SLOW_COUNTER);
    rig_run_to(&r, "loop if u == 50");
    uint64_t now = wv_target_ticks(r.target);
    uint16_t flag = (uint16_t)rig_value(&r, "flag");
    assert_int_equal(wv_debugger_run_back_to_write(r.debugger, flag + 1, 1).reason, WV_PAUSE_NONE);
    assert_int_equal(wv_target_ticks(r.target), now);
    for (int turn = 50; turn > 47; turn--) {
        wv_debugger_run_back_to_write(r.debugger, flag - 2, 2);
        assert_true(rig_value(&r, "pc == store") && rig_value(&r, "u") == turn);
    }
    wv_pause pause = wv_debugger_run_back_to_write(r.debugger, flag, 1);
    assert_true(rig_value(&r, "pc == rare && u == 7 && [flag] == 0"));
    assert_string_equal(wv_debugger_describe_pause(r.debugger, &pause).text,
                        "just before rare wrote $01 to flag");
    assert_true(wv_debugger_last_write(r.debugger, wv_target_locate(r.target, flag)).is_undone);
    rig_close(&r);
}

static void an_edit_is_part_of_the_past(void **state) {
    rig r = open_rig(state, SLOW_COUNTER);
    rig_run_to(&r, "store if u == 3");
    assert_int_equal(wv_debugger_assign(r.debugger, "u", "1000", NULL), WV_OK);
    assert_int_equal(wv_debugger_assign(r.debugger, "[unused]", "u / 10", NULL), WV_OK);
    rig_run_to(&r, "loop if u == 1002");
    rig_break(&r, WV_TRAP_WRITE, "count");
    static const int counts[] = {1002, 1001, 1000, 2, 1};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        wv_debugger_run_back(r.debugger);
        assert_int_equal(rig_value(&r, "[count].w"), counts[i]);
        assert_int_equal(rig_value(&r, "[unused]"), counts[i] >= 1000 ? 100 : 0);
    }
    rig_close(&r);
}

static void a_step_back_undoes_a_step_over_a_call(void **state) {
    rig r = open_rig(state, " org $4000\nstart nop\ncall bsr work\nnext nop\nwork mul\nlast rts\n");
    rig_run_to(&r, "call");
    rig_step(&r, WV_GOAL_OVER, WV_BY_LINE);
    wv_debugger_step_back(r.debugger, WV_BY_LINE);
    assert_true(rig_value(&r, "pc == call"));
    rig_step(&r, WV_GOAL_OVER, WV_BY_LINE);
    wv_debugger_step_back(r.debugger, WV_BY_INSTRUCTION);
    assert_true(rig_value(&r, "pc == last"));
    wv_debugger_step_back(r.debugger, WV_BY_LINE);
    assert_true(rig_value(&r, "pc == work"));
    rig_close(&r);
}

static void the_last_steps_are_listed_and_nothing_moves(void **state) {
    enum { COUNT = 12000 }; // more than two fields' worth
    static wv_past_step steps[COUNT];
    rig r = open_rig(state, SLOW_COUNTER);
    rig_run_to(&r, "wait");
    assert_int_equal(wv_debugger_last_steps(r.debugger, steps, COUNT), 5);
    assert_int_equal(steps[4].registers.pc, 0x4000);
    rig_run_to(&r, "store if u == 12");
    uint64_t ticks = wv_target_ticks(r.target);
    assert_int_equal(wv_debugger_last_steps(r.debugger, steps, COUNT), COUNT);
    assert_int_equal(wv_target_ticks(r.target), ticks);
    assert_true(steps[0].registers.pc == rig_value(&r, "loop") && steps[0].registers.u == 11);
    for (size_t i = 0; i < COUNT; i++) {
        assert_int_equal(steps[i].ticks + steps[i].cycles * WV_TICKS_PER_CYCLE, ticks);
        ticks = steps[i].ticks;
    }
    rig_close(&r);
}

static void the_past_has_an_end(void **state) {
    (void)state;
    rig r = rig_on_cpu(SLOW_COUNTER);
    wv_cpu_set_field_length(r.cpu, 100);
    rig_debug(&r, (wv_debugger_options){0});
    wv_debugger_run(r.debugger, 5000);
    assert_int_equal(wv_debugger_run_back(r.debugger).reason, WV_PAUSE_OLDEST);
    assert_in_range(5000 - wv_target_cycles(r.target) / 100, WV_PAST_FIELDS, WV_PAST_FIELDS + 50);
    assert_false(wv_debugger_rewind(r.debugger, 0));
    rig_close(&r);
}

static void a_run_by_someone_else_ends_the_past(void **state) {
    rig r = open_rig(state, SLOW_COUNTER);
    wv_debugger_run(r.debugger, 3);
    wv_target_run(r.target, 100);
    assert_int_equal(wv_debugger_step_back(r.debugger, WV_BY_INSTRUCTION).reason, WV_PAUSE_OLDEST);
    rig_close(&r);
}

// A board whose port counts its reads, and whose owner pulses NMI in every field.
typedef struct board {
    wv_cpu *cpu;
    uint8_t reads;
} board;

static uint8_t read_port(void *context, uint16_t address) {
    return address == 0x8000 ? ++((board *)context)->reads : 0;
}

static void ignore_write(void *context, uint16_t address, uint8_t value) {
    (void)context;
    (void)address;
    (void)value;
}

static void save_board(void *context, uint8_t *state) {
    *state = ((board *)context)->reads;
}

static void restore_board(void *context, const uint8_t *state) {
    ((board *)context)->reads = *state;
}

static void drive_nmi(void *context, wv_target *target, uint64_t field) {
    (void)target;
    wv_cpu_set_line(((board *)context)->cpu, WV_NMI, field % 2 == 1);
}

static void a_board_of_its_own_goes_back_with_the_cpu(void **state) {
    (void)state;
    rig r =
        rig_on_cpu(" org $4000\nstart bra start\nnmi lda $8000\nseen rti\n org $FFFC\n fdb nmi\n");
    wv_registers registers = wv_cpu_registers(r.cpu);
    board own = {0};
    wv_cpu_destroy(r.cpu);
    wv_cpu_create(&(wv_bus){&own, read_port, ignore_write}, &own.cpu);
    wv_cpu_set_memory(own.cpu, r.ram, 0x10000, NULL, 0);
    wv_cpu_map(own.cpu, 0, 0x10000, WV_MEMORY_RAM, 0);
    wv_cpu_map(own.cpu, 0x8000, WV_CPU_PAGE_SIZE, WV_MEMORY_BUS, 0);
    wv_cpu_set_registers(own.cpu, &registers);
    r.target = wv_cpu_target(r.cpu = own.cpu);
    rig_debug(&r, (wv_debugger_options){.context = &own,
                                        .begin_field = drive_nmi,
                                        .state_size = 1,
                                        .save = save_board,
                                        .restore = restore_board});
    wv_debugger_run(r.debugger, 30);
    rig_break(&r, WV_TRAP_EXECUTE, "seen");
    for (int reads = 15; reads > 0; reads--) {
        assert_int_equal(wv_debugger_run_back(r.debugger).reason, WV_PAUSE_BREAKPOINT);
        assert_true(rig_value(&r, "a") == reads && own.reads == reads);
    }
    rig_close(&r);
}

#define ON_BOTH(test)                                                                              \
    cmocka_unit_test(test), {                                                                      \
#test "_on_the_cpu_alone", test, NULL, NULL, &alone                                        \
    }

int main(void) {
    static int alone;
    const struct CMUnitTest tests[] = {
        ON_BOTH(running_back_stops_where_running_on_would_have),
        ON_BOTH(hits_are_taken_back_too),
        ON_BOTH(the_last_write_is_found_however_long_ago),
        ON_BOTH(an_edit_is_part_of_the_past),
        ON_BOTH(a_step_back_undoes_a_step_over_a_call),
        ON_BOTH(the_last_steps_are_listed_and_nothing_moves),
        ON_BOTH(a_run_by_someone_else_ends_the_past),
        cmocka_unit_test(the_past_has_an_end),
        cmocka_unit_test(a_board_of_its_own_goes_back_with_the_cpu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
