// One small program for each thing that real 6809 code does. The comments give each line's cycles
// from the data sheet, and the expected rows are sums of those.
#include "profile/subject.h"

#include <wyvern/debug.h>

static void check_named(const char *source, naming names, const char *rows) {
    static const wv_observer observer = {0};
    for (int is_observed = 0; is_observed < 2; is_observed++) {
        subject program = subject_load(source, names);
        subject_profile(&program, (wv_profile_options){.timeline = is_observed});
        if (is_observed) {
            assert_int_equal(wv_add_observer(program.machine, &observer), WV_OK);
        }
        subject_finish(&program);
        assert_rows(&program, rows);
        subject_free(&program);
    }
}

static void check(const char *source, const char *rows) {
    check_named(source, WITH_SOURCE, rows);
    check_named(source, WITH_BARE_SYMBOLS, rows);
}

static void returns_by_any_instruction(void **state) {
    (void)state;
    check("start  bsr pulls\n"  // 7
          "       bsr jumps\n"  // 7
          "       bsr swaps\n"  // 7
          "       rts\n"        // 5
          "pulls  pshs a\n"     // 6
          "       puls a,pc\n"  // 8
          "jumps  jmp [,s++]\n" // 9
          "swaps  puls x\n"     // 7
          "       tfr x,pc\n",  // 6
          "start 1 0 26 62 62 62\npulls 1 0 14 14 14 14\njumps 1 0 9 9 9 9\n"
          "swaps 1 0 13 13 13 13\n");
}

static void tail_jumps_stay_in_the_call(void **state) {
    (void)state;
    check("start  bsr first\n"  // 7
          "       rts\n"        // 5
          "first  jmp second\n" // 4
          "third  rts\n"        // 5
          "second nop\n"        // 2
          "       bra third\n", // 3
          "start 1 0 12 26 26 26\nfirst 1 0 4 14 14 14\nsecond 0 1 5 5\nthird 0 1 5 5\n");
}

static void threaded_code_and_dispatch_by_rts(void **state) {
    (void)state;
    check("start  ldu #thread\n" // 3
          "       pulu pc\n"     // 7
          "one    nop\n"         // 2
          "       jmp [,u++]\n"  // 9
          "two    pulu x\n"      // 7
          "       pshs x\n"      // 7
          "       rts\n"         // 5
          "last   rts\n"         // 5
          "thread fdb one,one,two,one,last\n",
          "start 1 0 10 67 67 67\none 0 2 33 33\ntwo 0 1 19 19\nlast 0 1 5 5\n");
}

static const char falls_through[] = "start  bsr upper\n" // 7
                                    "       bsr upper\n" // 7
                                    "       bsr lower\n" // 7
                                    "       rts\n"       // 5
                                    "upper  mul\n"       // 11
                                    "lower  nop\n"       // 2
                                    "       rts\n";      // 5

static void falling_in_is_a_jump_even_before_the_first_call(void **state) {
    (void)state;
    check(falls_through, "start 1 0 26 69 69 69\nupper 2 0 22 36 18 18\nlower 1 2 21 21 7 7\n");
}

static void without_symbols_routines_are_found_from_calls(void **state) {
    (void)state;
    check_named(falls_through, WITHOUT_SYMBOLS,
                "$4000 1 0 26 69 69 69\n$4007 2 0 22 36 18 18\n$4008 1 2 21 21 7 7\n");
}

static void a_jump_over_other_routines_starts_one(void **state) {
    (void)state;
    check_named("start  jmp main\n" // 4
                "leaf   rts\n"      // 5
                "main   bsr leaf\n" // 7
                "       rts\n",     // 5
                WITHOUT_SYMBOLS, "$4000 1 0 4 21 21 21\n$4003 1 0 5 5 5 5\n$4004 0 1 12 17\n");
}

static void a_call_can_return_into_the_next_routine(void **state) {
    (void)state;
    check("start  bsr once\n" // 7
          "once   nop\n"      // 2
          "       rts\n",     // 5
          "start 1 0 7 21 21 21\nonce 1 1 14 14 7 7\n");
}

static void mutual_recursion_is_counted_once(void **state) {
    (void)state;
    check("start  ldb #3\n"   // 2
          "       bsr ping\n" // 7
          "       rts\n"      // 5
          "ping   decb\n"     // 2
          "       beq leaf\n" // 3
          "       bsr pong\n" // 7
          "       rts\n"      // 5
          "pong   bsr ping\n" // 7
          "       rts\n"      // 5
          "leaf   mul\n"      // 11
          "       rts\n",     // 5
          "start 1 0 14 93 93 93\nping 3 0 39 79 21 79\npong 2 0 24 62 33 62\nleaf 0 1 16 16\n");
}

static void recursion_has_no_depth_limit(void **state) {
    (void)state;
    check("start  ldx #7000\n" // 3
          "       bsr down\n"  // 7
          "       rts\n"       // 5
          "down   leax -1,x\n" // 5
          "       beq out@\n"  // 3
          "       bsr down\n"  // 7
          "out@   rts\n",      // 5
          "start 1 0 15 140008 140008 140008\ndown 7000 0 139993 139993 13 139993\n");
}

static void a_dropped_return_address_ends_two_calls(void **state) {
    (void)state;
    check("start  bsr outer\n" // 7
          "       rts\n"       // 5
          "outer  bsr inner\n" // 7
          "       mul\n"
          "inner  leas 2,s\n" // 5
          "       rts\n",     // 5
          "start 1 0 12 29 29 29\nouter 1 0 7 17 17 17\ninner 1 0 10 10 10 10\n");
}

static void a_dropped_return_address_ends_the_call_at_a_jump(void **state) {
    (void)state;
    check("start  bsr inner\n" // 7
          "       mul\n"
          "inner  puls x\n"    // 7
          "       nop\n"       // 2
          "       bra after\n" // 3
          "       mul\n"
          "after  rts\n", // 5
          "start 1 0 7 24 24 24\ninner 1 0 12 12 12 12\nafter 0 1 5 5\n");
}

static void arguments_may_follow_the_call(void **state) {
    (void)state;
    const char *source = "start  bsr skip\n" // 7
                         "       fcb 1,2,3,4,5,6,7,8\n"
                         "       bsr bump\n" // 7
                         "       fcb 1\n"
                         "       rts\n"     // 5
                         "skip   puls x\n"  // 7
                         "       jmp 8,x\n" // 4
                         "bump   inc 1,s\n" // 7
                         "       rts\n";    // 5
    check(source, "start 1 0 19 42 42 42\nskip 1 0 11 11 11 11\nbump 1 0 12 12 12 12\n");
    check_named(source, WITHOUT_SYMBOLS,
                "$4000 1 0 19 42 42 42\n$400E 1 0 11 11 11 11\n$4012 1 0 12 12 12 12\n");
}

static void s_may_point_at_pixels_above_or_below_the_stack(void **state) {
    (void)state;
    check("start  sts own\n"    // 7
          "       lds #$1000\n" // 4: a new stack
          "       ldx #$0600\n" // 3
          "       bsr blast\n"  // 7
          "       ldx #$1010\n" // 3
          "       bsr blast\n"  // 7
          "       lds own\n"    // 7
          "       rts\n"        // 5
          "blast  sts saved\n"  // 7
          "       leas ,x\n"    // 4
          "       bra rows\n"   // 3
          "own    fdb 0\n"
          "saved  fdb 0\n"
          "rows   pshs d\n"    // 7
          "       leas 34,s\n" // 5
          "       bra done\n"  // 3
          "       nop\n"
          "done   lds saved\n" // 7
          "       rts\n",      // 5
          "start 1 0 43 125 125 125\nblast 2 0 28 82 41 41\nrows 0 2 30 30\ndone 0 2 24 24\n");
}

static void reloading_s_ends_the_calls_that_it_unwinds(void **state) {
    (void)state;
    check("start  sts saved\n" // 7
          "       bsr outer\n" // 7
          "       nop\n"
          "caught rts\n"       // 5
          "outer  bsr throw\n" // 7
          "       nop\n"
          "throw  lds saved\n"  // 7
          "       bra caught\n" // 3
          "saved  fdb 0\n",
          "start 1 0 14 36 36 36\nthrow 1 0 10 10 10 10\nouter 1 0 7 14 14 14\ncaught 0 1 5 5\n");
}

static void a_main_loop_may_reset_a_stack_of_its_own(void **state) {
    (void)state;
    check("start  sts saved\n"  // 7
          "       ldb #4\n"     // 2
          "main   lds #$3000\n" // 4
          "       decb\n"       // 2
          "       beq out@\n"   // 3
          "       pshs x\n"     // 7
          "       bsr die\n"    // 7
          "out@   lds saved\n"  // 7
          "       rts\n"        // 5
          "die    jmp main\n"   // 4
          "saved  fdb 0\n",
          "start 1 0 9 111 111 111\nmain 0 4 90 102\ndie 3 0 12 24 8 8\n");
}

static void a_software_interrupt_is_a_call(void **state) {
    (void)state;
    check("VECTOR equ $106\n"
          "start  lda #$7E\n"     // 2
          "       sta VECTOR\n"   // 5
          "       ldx #on_swi\n"  // 3
          "       stx VECTOR+1\n" // 6
          "       swi\n"          // 19, and 4 for the vector's JMP
          "       rts\n"          // 5
          "on_swi rti\n",         // 15
          "start 1 0 40 59 59 59\n$0106 1 0 4 19 19 19\non_swi 0 1 15 15\n");
}

// The first handler unmasks IRQ before it has cleared the source.
static void interrupts_nest_and_are_charged_to_nothing_else(void **state) {
    (void)state;
    check("start  ldx #on_irq\n" // 3
          "       stx $10D\n"    // 6
          "       ldb #2\n"      // 2
          "       ldx #2400\n"   // 3
          "loop@  leax -1,x\n"   // 5
          "       bne loop@\n"   // 3
          "       andcc #$EF\n"  // 3
          "       orcc #$10\n"   // 3
          "       rts\n"         // 5
          "on_irq decb\n"        // 2
          "       beq ack@\n"    // 3
          "       andcc #$EF\n"  // 3
          "ack@   lda $FF02\n"   // 5
          "       rti\n",        // 15
          "start 1 0 19225 19225 19225 19225\n<irq> 2 0 46 99 48 51\non_irq 0 2 53 53\n");
}

static void code_may_modify_itself(void **state) {
    (void)state;
    check("start  ldx #slow\n"   // 3
          "       bsr via\n"     // 7
          "       ldx #quick\n"  // 3
          "       bsr via\n"     // 7
          "       rts\n"         // 5
          "via    stx call@+1\n" // 6
          "call@  jsr >0\n"      // 8
          "       rts\n"         // 5
          "slow   mul\n"         // 11
          "       rts\n"         // 5
          "quick  rts\n",        // 5
          "start 1 0 25 84 84 84\nvia 2 0 38 59 24 35\nslow 1 0 16 16 16 16\nquick 1 0 5 5 5 5\n");
}

static void copied_code_is_named_by_its_address(void **state) {
    (void)state;
    check("start  ldd #$3D39\n" // 3: MUL, RTS
          "       std $5000\n"  // 6
          "       std $2000\n"  // 6
          "       std $6000\n"  // 6
          "       jsr $5000\n"  // 8
          "       jsr $2000\n"  // 8
          "       jmp $6000\n", // 4
          "start 1 0 41 89 89 89\n$5000 1 0 16 16 16 16\n$2000 1 0 16 16 16 16\n$6000 0 1 16 16\n");
}

static void data_labels_name_copied_code_but_not_a_vector(void **state) {
    (void)state;
    check_named("start  ldd #$7E3B\n"   // 3: JMP, RTI
                "       sta vector\n"   // 5
                "       stb buffer\n"   // 5
                "       ldx #buffer\n"  // 3
                "       stx vector+1\n" // 6
                "       swi\n"          // 19
                "       rts\n"          // 5
                "after  rmb 0\n"
                "buffer rmb 1\n"
                "       org $106\n"
                "vector rmb 3\n",
                WITH_SOURCE, "start 1 0 46 65 65 65\n$0106 1 0 4 19 19 19\nbuffer 0 1 15 15\n");
}

static void a_call_into_unrolled_code_is_a_call_of_its_routine(void **state) {
    (void)state;
    check_named("start  bsr rows\n"   // 7
                "       bsr rows+2\n" // 7
                "       rts\n"        // 5
                "rows   mul\n"        // 11
                "       mul\n"        // 11
                "       mul\n"        // 11
                "       rts\n",       // 5
                WITH_SOURCE, "start 1 0 19 73 73 73\nrows 2 0 54 54 16 38\n");
}

static void the_boot_roms_names_are_not_given_to_ram(void **state) {
    (void)state;
    subject program = subject_load("start  jsr $BA77\n"
                                   "       sta $FFDF\n"
                                   "       lda #$39\n"
                                   "       sta $8006\n"
                                   "       jsr $8006\n"
                                   "       sta $FFDE\n"
                                   "       rts\n",
                                   WITH_SOURCE);
    subject_profile(&program, (wv_profile_options){0});
    subject_finish(&program);
    assert_true(wv_report_find(program.report, 0xBA77)->is_system);
    assert_int_not_equal(wv_report_find(program.report, 0xBA77)->name[0], '$');
    assert_false(wv_report_find(program.report, 0x8006)->is_system);
    assert_string_equal(wv_report_find(program.report, 0x8006)->name, "$8006");
    subject_free(&program);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(returns_by_any_instruction),
        cmocka_unit_test(tail_jumps_stay_in_the_call),
        cmocka_unit_test(threaded_code_and_dispatch_by_rts),
        cmocka_unit_test(falling_in_is_a_jump_even_before_the_first_call),
        cmocka_unit_test(without_symbols_routines_are_found_from_calls),
        cmocka_unit_test(a_jump_over_other_routines_starts_one),
        cmocka_unit_test(a_call_can_return_into_the_next_routine),
        cmocka_unit_test(mutual_recursion_is_counted_once),
        cmocka_unit_test(recursion_has_no_depth_limit),
        cmocka_unit_test(a_dropped_return_address_ends_two_calls),
        cmocka_unit_test(a_dropped_return_address_ends_the_call_at_a_jump),
        cmocka_unit_test(arguments_may_follow_the_call),
        cmocka_unit_test(s_may_point_at_pixels_above_or_below_the_stack),
        cmocka_unit_test(reloading_s_ends_the_calls_that_it_unwinds),
        cmocka_unit_test(a_main_loop_may_reset_a_stack_of_its_own),
        cmocka_unit_test(a_software_interrupt_is_a_call),
        cmocka_unit_test(interrupts_nest_and_are_charged_to_nothing_else),
        cmocka_unit_test(code_may_modify_itself),
        cmocka_unit_test(copied_code_is_named_by_its_address),
        cmocka_unit_test(data_labels_name_copied_code_but_not_a_vector),
        cmocka_unit_test(a_call_into_unrolled_code_is_a_call_of_its_routine),
        cmocka_unit_test(the_boot_roms_names_are_not_given_to_ram),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
