// Breakpoints and steps. Each test runs on a machine and on the CPU alone.
#include "debug/rig.h"

#include <stdio.h>
#include <string.h>

static const char COUNTER[] = "        org $4000\n"
                              "bump    macro\n"
                              "        inc total\n"
                              "        endm\n"
                              "start   clra\n"
                              "loop    inca\n"
                              "        bsr draw\n"
                              "after   bump\n"
                              "        bump\n"
                              "        bra loop\n"
                              "draw    tfr a,b\n"
                              "store   std score\n"
                              "        rts\n"
                              "score   fdb 0\n"
                              "total   fcb 0\n";

static const char CALLS[] = "        org $4000\n"
                            "start   nop\n"
                            "call1   bsr say\n"
                            "        fcn \"HI\"\n"
                            "back1   nop\n"
                            "call2   bsr choose\n"
                            "back2   nop\n"
                            "call3   bsr pushy\n"
                            "back3   ldb #3\n"
                            "        bsr deep\n"
                            "back4   bra *\n"
                            "say     puls x\n"
                            "l@      lda ,x+\n"
                            "        bne l@\n"
                            "        jmp ,x\n"
                            "choose  ldx #chosen\n"
                            "        pshs x\n"
                            "        rts\n"
                            "chosen  mul\n"
                            "        rts\n"
                            "pushy   pshs a,b\n"
                            "inside  nop\n"
                            "        puls a,b\n"
                            "        nop\n"
                            "        rts\n"
                            "deep    decb\n"
                            "        beq bottom\n"
                            "again   bsr deep\n"
                            "bottom  rts\n";

static rig open_rig(void **state, const char *source) {
    rig r = *state != NULL ? rig_on_cpu(source) : rig_on_machine(source);
    rig_debug(&r, (wv_debugger_options){0});
    return r;
}

static void conditions_and_counts_choose_the_hit(void **state) {
    static const struct {
        const char *text;
        int values[3]; // of A at the first three pauses; 0 for none
    } cases[] = {
        {"draw", {1, 2, 3}},
        {"game.asm:11 if a % 4 == 3", {3, 7, 11}},
        {"draw hit 5", {5, 6, 7}},
        {"draw hit >5", {6, 7, 8}},
        {"draw hit ==5", {5, 0, 0}},
        {"draw hit %5", {5, 10, 15}},
        {"draw if a > 9 hit %2", {11, 13, 15}},
        {"  draw  HIT %2  if [total] > 9 ", {7, 9, 11}},
        {"game.asm:3", {1, 1, 2}},
        {"game.asm:9 if [total] & 1", {1, 2, 3}},
        {"draw if x != score", {1, 2, 3}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rig r = open_rig(state, COUNTER);
        uint32_t id = rig_break(&r, WV_TRAP_EXECUTE, cases[i].text);
        for (size_t turn = 0; turn < 3; turn++) {
            wv_pause pause = wv_debugger_run(r.debugger, 1);
            assert_int_equal(pause.breakpoint == id ? rig_value(&r, "a") : 0,
                             cases[i].values[turn]);
        }
        rig_close(&r);
    }
}

static void keep_message(void *context, const char *message) {
    char *log = context;
    snprintf(log + strlen(log), 100 - strlen(log), "%s;", message);
}

static void a_message_is_logged_in_place_of_stopping(void **state) {
    char log[100] = "";
    rig r = *state != NULL ? rig_on_cpu(COUNTER) : rig_on_machine(COUNTER);
    rig_debug(&r, (wv_debugger_options){.context = log, .log = keep_message, .is_light = true});
    rig_break(&r, WV_TRAP_EXECUTE, "after if a < 3 log if {a*10} ${[score].w} {1/(a-1)}");
    rig_break(&r, WV_TRAP_EXECUTE, "draw hit 9");
    assert_int_equal(wv_debugger_run(r.debugger, 1).breakpoint, 2);
    assert_string_equal(log, "if 10 $0101 (division by zero);if 20 $0202 1;");
    rig_close(&r);
}

static void each_watchpoint_sees_its_own_bytes(void **state) {
    rig r = open_rig(state, COUNTER);
    uint32_t never = rig_break(&r, WV_TRAP_WRITE, "score if 0");
    uint32_t low = rig_break(&r, WV_TRAP_WRITE, "score+1 if [score+1] == 2");
    uint32_t both = rig_break(&r, WV_TRAP_WRITE, "score:2 hit 3");
    wv_pause pause = wv_debugger_run(r.debugger, 1);
    assert_int_equal(pause.breakpoint, low);
    assert_string_equal(wv_debugger_describe_pause(r.debugger, &pause).text,
                        "watchpoint: store wrote $02 to score+1");
    wv_debugger_remove_breakpoint(r.debugger, never);
    wv_debugger_remove_breakpoint(r.debugger, low);
    assert_int_equal(wv_debugger_run(r.debugger, 1).breakpoint, both);
    assert_int_equal(rig_value(&r, "a"), 3);
    wv_last_write last =
        wv_debugger_last_write(r.debugger, wv_target_locate(r.target, pause.access.address));
    assert_int_equal(last.instruction, rig_value(&r, "store"));
    rig_close(&r);
}

static void a_faulty_breakpoint_is_refused(void **state) {
    static const char *const cases[][2] = {
        {"nowhere", "'nowhere'"},
        {"score:0", "length"},
        {"draw if a=1", "=="},
        {"draw hit 0", "count"},
        {"draw hit soon", "count"},
        {"draw log {a", "}"},
        {"draw log {q}", "'q'"},
        {"game.asm:99", "no code"},
        {"other.asm:3", "other.asm"},
        {"draw if total == 3", "write [total]"},
        {"draw if a == 1 && !score", "write [score].w"},
    };
    rig r = open_rig(state, COUNTER);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        wv_error error;
        assert_int_equal(
            wv_debugger_add_breakpoint_text(r.debugger, WV_TRAP_EXECUTE, cases[i][0], NULL, &error),
            WV_ERROR_INPUT);
        assert_contains(error.message, cases[i][1]);
    }
    assert_null(wv_debugger_breakpoint_at(r.debugger, 0));
    assert_int_equal(wv_debugger_run(r.debugger, 1).reason, WV_PAUSE_NONE);
    rig_close(&r);
}

static void breakpoints_follow_their_names_to_a_new_build(void **state) {
    rig old = open_rig(state, COUNTER);
    rig_break(&old, WV_TRAP_EXECUTE, "loop");
    uint32_t id = rig_break(&old, WV_TRAP_EXECUTE, "draw");
    rig new = open_rig(state, " org $5000\nstart nop\ndraw bra draw\n");
    assert_int_equal(wv_debugger_copy_breakpoints(new.debugger, old.debugger), WV_OK);
    assert_false(wv_debugger_breakpoint_at(new.debugger, 0)->is_found);
    assert_int_equal(wv_debugger_run(new.debugger, 1).breakpoint, id);
    assert_int_equal(rig_value(&new, "pc"), 0x5001);
    rig_close(&old);
    rig_close(&new);
}

static void a_breakpoint_in_an_overlay_waits_for_that_overlay(void **state) {
    rig r = open_rig(state, "        org $4000\n"
                            "start   ldx #first\n"
                            "        bsr copy\n"
                            "        jsr title\n"
                            "        ldx #second\n"
                            "        bsr copy\n"
                            "        jsr game\n"
                            "        bra *\n"
                            "copy    ldu #$5000\n"
                            "c@      lda ,x+\n"
                            "        sta ,u+\n"
                            "        cmpu #$5008\n"
                            "        bne c@\n"
                            "        rts\n"
                            "first\n"
                            "        phase $5000\n"
                            "title   ldy #1\n"
                            "        rts\n"
                            "        dephase\n"
                            "second\n"
                            "        phase $5000\n"
                            "game    clra\n"
                            "        mul\n"
                            "        rts\n"
                            "        dephase\n");
    uint32_t by_name = rig_break(&r, WV_TRAP_EXECUTE, "game");
    uint32_t by_line = rig_break(&r, WV_TRAP_EXECUTE, "game.asm:17");
    uint32_t by_number = rig_break(&r, WV_TRAP_EXECUTE, "$5000");
    assert_int_equal(wv_debugger_run(r.debugger, 1).breakpoint, by_line);
    assert_string_equal(wv_name_place(r.symbols, r.target, 0x5000).text, "title");
    assert_int_equal(wv_debugger_run(r.debugger, 1).breakpoint, by_name);
    assert_int_equal(rig_value(&r, "y"), 1);
    assert_int_equal(wv_debugger_find_breakpoint(r.debugger, by_line)->hits, 1);
    assert_int_equal(wv_debugger_find_breakpoint(r.debugger, by_number)->hits, 2);
    rig_close(&r);
}

static void a_breakpoint_in_a_bank_waits_for_that_bank(void **state) {
    (void)state;
    static const char *const banks[][2] = {{"zero", " org $C000\nzero clrb\n rts\n"},
                                           {"one", " org $C000\none ldb #1\n nop\n rts\n"},
                                           {"two", " org $C000\ntwo ldx #2\n tfr x,d\n rts\n"}};
    static uint8_t image[COUNT_OF(banks) * WV_ROM_SIZE];
    for (size_t wanted = 0; wanted < COUNT_OF(banks); wanted++) {
        rig r = rig_on_machine(" org $4000\nstart lda #2\nnext sta $FF40\n pshs a\n jsr $C000\n"
                               " puls a\n deca\n bpl next\n bra *\n");
        for (size_t i = 0; i < COUNT_OF(banks); i++) {
            rig_assemble(&r, banks[i][1], image + i * WV_ROM_SIZE, WV_CARTRIDGE_ADDRESS);
        }
        assert_int_equal(wv_machine_set_cartridge(r.machine, image, sizeof image, false), WV_OK);
        rig_debug(&r, (wv_debugger_options){0});
        rig_break(&r, WV_TRAP_EXECUTE, banks[wanted][0]);
        assert_int_equal(wv_debugger_run(r.debugger, 1).reason, WV_PAUSE_BREAKPOINT);
        assert_int_equal(rig_value(&r, "a"), wanted);
        assert_int_equal(wv_debugger_run(r.debugger, 1).reason, WV_PAUSE_NONE);
        rig_close(&r);
    }
}

static void steps_follow_the_real_calls(void **state) {
    static const struct {
        const char *from;
        wv_goal goal;
        const char *to;
    } cases[] = {
        {"start", WV_GOAL_OVER, "pc == call1"},
        {"call1", WV_GOAL_INTO, "pc == say"},
        {"call1", WV_GOAL_OVER, "pc == back1"},
        {"say", WV_GOAL_OUT, "pc == back1"},
        {"say+2", WV_GOAL_OUT, "pc == back1"},
        {"call2", WV_GOAL_OVER, "pc == back2"},
        {"choose", WV_GOAL_OUT, "pc == back2"},
        {"inside", WV_GOAL_OUT, "pc == back3"},
        {"again", WV_GOAL_OVER, "pc == bottom && s == $3FE"},
        {"again", WV_GOAL_OUT, "pc == back4"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rig r = open_rig(state, CALLS);
        rig_run_to(&r, cases[i].from);
        assert_int_equal(rig_step(&r, cases[i].goal, WV_BY_INSTRUCTION).reason, WV_PAUSE_ARRIVED);
        if (!rig_value(&r, cases[i].to)) {
            fail_msg("from %s, not %s", cases[i].from, cases[i].to);
        }
        rig_close(&r);
    }
}

static void a_breakpoint_inside_a_call_ends_a_step_over_it(void **state) {
    rig r = open_rig(state, CALLS);
    rig_run_to(&r, "call3");
    rig_break(&r, WV_TRAP_EXECUTE, "inside");
    assert_int_equal(rig_step(&r, WV_GOAL_OVER, WV_BY_INSTRUCTION).reason, WV_PAUSE_BREAKPOINT);
    assert_int_equal(rig_step(&r, WV_GOAL_NONE, WV_BY_INSTRUCTION).reason, WV_PAUSE_NONE);
    rig_close(&r);
}

static void a_watchpoint_that_does_not_stop_does_not_hide_a_return(void **state) {
    rig r = open_rig(state, CALLS);
    rig_run_to(&r, "call3");
    rig_break(&r, WV_TRAP_READ, "$3FE:2 if 0");
    assert_int_equal(rig_step(&r, WV_GOAL_OVER, WV_BY_INSTRUCTION).reason, WV_PAUSE_ARRIVED);
    assert_true(rig_value(&r, "pc == back3"));
    rig_close(&r);
}

static void open_calls_survive_going_back(void **state) {
    rig r = open_rig(state, "        org $4000\n"
                            "start   bsr slow\n"
                            "done    bra done\n"
                            "slow    ldx #0\n"
                            "l@      leax -1,x\n"
                            "        bne l@\n"
                            "        rts\n");
    rig_run_to(&r, "done");
    assert_true(wv_debugger_rewind(r.debugger, 20));
    assert_int_equal(wv_profile_open_calls(wv_debugger_profile(r.debugger), NULL, 0), 1);
    assert_int_equal(rig_step(&r, WV_GOAL_OUT, WV_BY_INSTRUCTION).reason, WV_PAUSE_ARRIVED);
    assert_true(rig_value(&r, "pc == done && %cycles == 7 + 3 + 65536 * 8 + 5"));
    rig_close(&r);
}

static void a_step_over_passes_an_interrupt_and_a_step_into_enters_it(void **state) {
    (void)state;
    static const char source[] = "        org $4000\n"
                                 "start   andcc #$EF\n"
                                 "one     inca\n"
                                 "two     inca\n"
                                 "        bra *\n"
                                 "irq     lda ,s\n"
                                 "        ora #$10\n" // it returns with IRQ masked
                                 "        sta ,s\n"
                                 "        rti\n"
                                 "        org $FFF8\n"
                                 "        fdb irq\n";
    static const struct {
        wv_goal goal;
        wv_step_size size;
        const char *to;
    } cases[] = {{WV_GOAL_INTO, WV_BY_INSTRUCTION, "pc == irq"},
                 {WV_GOAL_OVER, WV_BY_INSTRUCTION, "pc == two && a == 1 && cc & $10"},
                 {WV_GOAL_INTO, WV_BY_LINE, "pc == two && a == 1 && cc & $10"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rig r = rig_on_cpu(source);
        wv_cpu_set_line(r.cpu, WV_IRQ, true);
        rig_debug(&r, (wv_debugger_options){0});
        rig_step(&r, WV_GOAL_INTO, WV_BY_INSTRUCTION);
        assert_int_equal(rig_step(&r, cases[i].goal, cases[i].size).reason, WV_PAUSE_ARRIVED);
        assert_true(rig_value(&r, cases[i].to));
        rig_close(&r);
    }
}

#define ON_BOTH(test)                                                                              \
    cmocka_unit_test(test), {                                                                      \
#test "_on_the_cpu_alone", test, NULL, NULL, &alone                                        \
    }

int main(void) {
    static int alone;
    const struct CMUnitTest tests[] = {
        ON_BOTH(conditions_and_counts_choose_the_hit),
        ON_BOTH(a_message_is_logged_in_place_of_stopping),
        ON_BOTH(each_watchpoint_sees_its_own_bytes),
        ON_BOTH(a_faulty_breakpoint_is_refused),
        ON_BOTH(breakpoints_follow_their_names_to_a_new_build),
        ON_BOTH(a_breakpoint_in_an_overlay_waits_for_that_overlay),
        cmocka_unit_test(a_breakpoint_in_a_bank_waits_for_that_bank),
        ON_BOTH(steps_follow_the_real_calls),
        ON_BOTH(a_breakpoint_inside_a_call_ends_a_step_over_it),
        ON_BOTH(a_watchpoint_that_does_not_stop_does_not_hide_a_return),
        ON_BOTH(open_calls_survive_going_back),
        cmocka_unit_test(a_step_over_passes_an_interrupt_and_a_step_into_enters_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
