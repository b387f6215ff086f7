// Waiting, windows, ranges, fields and laps, and the limits on memory.
#include "profile/subject.h"
#include "support/buffer.h"

#include <wyvern/annotate.h>
#include <wyvern/snapshot.h>

#include <stdlib.h>

enum { FIELD_CYCLES = 312 * 57 };

// Waiting

static wv_figures figures_of_loop(const char *loop) {
    wv_buffer source = {0};
    wv_buffer_print(&source,
                    "start ldx #$FF00\n ldb #100\n lda $113\n andcc #$EF\n orcc #$10\n"
                    " tst $FF02\n\n%s rts\n",
                    loop);
    subject program = subject_load(source.data, WITH_SOURCE);
    subject_profile(&program, (wv_profile_options){0});
    subject_finish(&program);
    wv_figures figures = *subject_figures(&program, "start");
    subject_free(&program);
    free(source.data);
    return figures;
}

static void loops_that_only_poll_are_waiting(void **state) {
    (void)state;
    static const char *const loops[] = {
        "1 lda $FF03\n bpl 1b\n",
        "1 tst 3,x\n lbpl 1b\n",
        "1 ldb 3,x\n andb #$80\n beq 1b\n",
        "1 lda $FF03\n lsla\n bcs 2f\n jmp 1b\n2\n",
        " bra 2f\n1 nop\n2 lda $FF03\n bpl 1b\n",
        " lda #$FF\n tfr a,dp\n1 tst <3\n bpl 1b\n",
        "1 leay 1,y\n tst $FF03\n bpl 1b\n",
        " andcc #$EF\n lda $113\n1 cmpa $113\n beq 1b\n",
        "1 ldb #5\n2 decb\n bne 2b\n tst $FF03\n bpl 1b\n",
        "1 clr $FF02\n lda $FF03\n bpl 1b\n",
        "1 bsr flag\n bpl 1b\n rts\nflag pshs a\n lda $FF03\n puls a\n",
    };
    for (size_t i = 0; i < COUNT_OF(loops); i++) {
        assert_in_range(figures_of_loop(loops[i]).inclusive_waiting.cycles, FIELD_CYCLES - 400,
                        FIELD_CYCLES);
    }
}

static void loops_that_work_are_not(void **state) {
    (void)state;
    static const char *const loops[] = {
        " ldx #$600\n1 tst ,x+\n beq 2f\n cmpx #$700\n bne 1b\n2\n",
        " ldx #3f\n1 ldx ,x\n bne 1b\n rts\n3 fdb *+2,*+4,0\n",
        "1 stb $FF20\n tst $FF03\n bpl 1b\n",
        "1 inc $600\n tst $FF03\n bpl 1b\n",
        " ldx #$600\n1 adda ,x+\n tst $FF03\n bpl 1b\n",
        "1 leax 32,x\n decb\n bne 1b\n",
        " lda #95\n1 incb\n suba #10\n bcc 1b\n",
        "1 inca\n decb\n bne 1b\n",
        "1 inc $600\n decb\n bne 1b\n",
        "1 lsra\n decb\n bne 1b\n",
        " ldb #1\n1 lslb\n bcc 1b\n",
    };
    for (size_t i = 0; i < COUNT_OF(loops); i++) {
        wv_figures figures = figures_of_loop(loops[i]);
        assert_int_equal(figures.waiting.cycles + figures.delay.cycles, 0);
    }
}

static void loops_that_only_count_are_delay(void **state) {
    (void)state;
    static const struct {
        const char *loop;
        uint64_t cycles;
    } cases[] = {
        {"1 decb\n bne 1b\n", 100 * (2 + 3)},
        {"1 nop\n exg a,a\n decb\n lbne 1b\n", 100 * (2 + 8 + 2 + 6) - 1},
        {" ldd #50\n1 subd #1\n bne 1b\n", 50 * (4 + 3)},
        {" ldx #0\n1 leax 1,x\n cmpx #20\n blo 1b\n", 20 * (5 + 4 + 3)},
        {"1 ldy #10\n2 leay -1,y\n bne 2b\n decb\n bne 1b\n", 100 * (4 + 10 * (5 + 3) + 2 + 3)},
        {" pshs b\n1 dec ,s\n bne 1b\n puls b\n", 100 * (6 + 3)},
        {"1 lda $FF03\n decb\n bne 1b\n", 100 * (5 + 2 + 3)},
        {" clra\n std $600\n1 ldd $600\n subd #1\n std $600\n bne 1b\n", 100 * (6 + 4 + 6 + 3)},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        wv_figures figures = figures_of_loop(cases[i].loop);
        assert_int_equal(figures.delay.cycles, cases[i].cycles);
        assert_int_equal(figures.waiting.cycles, 0);
    }
}

static void work_may_replace_a_polling_loop(void **state) {
    (void)state;
    subject program = subject_load("start  bsr slot\n"
                                   "       ldd #$5A12\n" // DECB, NOP
                                   "       std slot\n"
                                   "       stb slot+2\n"
                                   "       bsr slot\n"
                                   "       rts\n"
                                   "slot   lda >zero\n" // 5
                                   "       bne slot\n"  // 3
                                   "       rts\n"
                                   "zero   fcb 0\n",
                                   WITH_SOURCE);
    subject_profile(&program, (wv_profile_options){0});
    subject_finish(&program);
    assert_int_equal(subject_figures(&program, "slot")->waiting.cycles, 8);
    subject_free(&program);
}

static void sync_costs_its_routine_four_cycles(void **state) {
    (void)state;
    subject program = subject_load("start  lda $FF02\n" // 5
                                   "       sync\n"      // 4
                                   "next   rts\n",      // 5
                                   WITH_SOURCE);
    subject_profile(&program, (wv_profile_options){0});
    subject_finish(&program);
    assert_int_equal(subject_figures(&program, "start")->self.cycles, 9);
    assert_int_equal(subject_figures(&program, "start")->max, 14);
    assert_int_equal(subject_figures(&program, "<wait>")->self.cycles,
                     program.report->total.cycles - 14);
    assert_int_equal(program.report->waiting.cycles, program.report->total.cycles - 14);
    subject_free(&program);
}

// A frame takes 31 cycles, 7 for each turn of `work`, and 28 in `pause`.
static const char frames[] = "start  ldu #turns\n" // 3
                             "frame  ldb ,u+\n"    // 6
                             "       beq done\n"   // 3
                             "       bsr work\n"   // 7
                             "       bsr pause\n"  // 7
                             "       bra frame\n"  // 3
                             "done   rts\n"        // 5
                             "work   nop\n"        // 2: these three are a turn
                             "       decb\n"       // 2
                             "       bne work\n"   // 3
                             "       rts\n"        // 5
                             "pause  bsr spin\n"   // 7
                             "       rts\n"        // 5
                             "spin   mul\n"        // 11
                             "       rts\n"        // 5
                             "turns  fcb 1,10,3,3,0\n";

static void an_idle_routine_waits_with_all_that_it_calls(void **state) {
    (void)state;
    subject program = subject_load(frames, WITH_BARE_SYMBOLS);
    uint16_t idle = subject_address(&program, "pause");
    subject_profile(&program, (wv_profile_options){.idle = &idle, .idle_count = 1});
    subject_finish(&program);
    assert_int_equal(program.report->waiting.cycles, 4 * 28);
    assert_int_equal(subject_figures(&program, "spin")->waiting.cycles, 4 * 16);
    assert_int_equal(subject_figures(&program, "frame")->inclusive_waiting.cycles, 4 * 28);
    subject_free(&program);
}

// Laps and fields

static void laps_run_between_arrivals(void **state) {
    (void)state;
    subject program = subject_load(frames, WITH_SOURCE);
    uint16_t idle = subject_address(&program, "pause");
    uint16_t labels[] = {subject_address(&program, "frame"), subject_address(&program, "work")};
    subject_profile(&program, (wv_profile_options){
                                  .idle = &idle, .idle_count = 1, .laps = labels, .lap_count = 2});
    subject_finish(&program);

    const wv_laps *laps = wv_profile_laps(program.profile, 0);
    assert_int_equal(laps->count, 4);
    assert_int_equal(laps->min_busy, 31 + 7);
    assert_int_equal(laps->max_busy, 31 + 70);
    assert_int_equal(laps->max_cycles, 31 + 70 + 28);
    assert_int_equal(laps->bin_count, 3);
    assert_int_equal(laps->bins[1].min, 31 + 21);
    assert_int_equal(laps->bins[1].count, 2);
    assert_int_equal(laps->worst_share_count, 4);
    assert_int_equal(laps->worst_shares[0].routine, labels[1]);
    assert_int_equal(laps->worst_shares[0].cycles, 75);
    assert_int_equal(laps->worst_shares[0].delay, 70);

    laps = wv_profile_laps(program.profile, 1);
    assert_int_equal(laps->count, 1 + 10 + 3 + 3 - 1);
    assert_int_equal(laps->min_cycles, 7);
    assert_null(wv_profile_laps(program.profile, 2));
    subject_free(&program);
}

static void an_interrupt_at_a_label_is_no_second_arrival(void **state) {
    (void)state;
    subject program = subject_load("start  ldb #5\n"
                                   "wait@  lda $FF03\n"
                                   "       bpl wait@\n"
                                   "       andcc #$EF\n"
                                   "first  cwai #$EF\n"
                                   "second orcc #$10\n"
                                   "       decb\n"
                                   "       bne wait@\n"
                                   "       rts\n",
                                   WITH_SOURCE);
    uint16_t labels[] = {subject_address(&program, "first"), subject_address(&program, "second")};
    subject_profile(&program, (wv_profile_options){.laps = labels, .lap_count = 2});
    subject_finish(&program);
    assert_int_equal(subject_figures(&program, "<irq>")->calls, 10);
    assert_int_equal(wv_profile_laps(program.profile, 0)->count, 4);
    assert_int_equal(wv_profile_laps(program.profile, 1)->count, 4);
    subject_free(&program);
}

static void fields_are_cut_at_their_very_ends(void **state) {
    (void)state;
    subject program = subject_load("start  mul\n bra start\n", WITH_SOURCE);
    subject_profile(&program, (wv_profile_options){0});
    wv_run_fields(program.machine, 1);
    wv_profile_clear(program.profile);
    wv_run_fields(program.machine, 10);
    const wv_laps *fields = wv_profile_fields(program.profile);
    assert_int_equal(fields->count, 10);
    assert_int_equal(fields->last.cycles, FIELD_CYCLES);
    assert_int_equal(fields->max_cycles, FIELD_CYCLES);
    subject_free(&program);
}

// Parts of a run

static void start_and_stop_bound_the_figures(void **state) {
    (void)state;
    subject program = subject_load(frames, WITH_SOURCE);
    uint16_t pause = subject_address(&program, "pause");
    subject_profile(
        &program,
        (wv_profile_options){.has_start = true, .start = pause, .has_stop = true, .stop = pause});
    assert_int_equal(wv_profile_get_phase(program.profile), WV_BEFORE_START);
    assert_int_equal(wv_run_fields(program.machine, 2), WV_STOP_REQUESTED);
    assert_int_equal(wv_profile_get_phase(program.profile), WV_STOPPED);
    subject_report(&program, WV_NO_ROUTINE);
    assert_rows(&program, "start 0 0 0 129\nframe 0 0 26 129\nwork 1 0 75 75 75 75\n"
                          "pause 1 0 12 28 28 28\nspin 1 0 16 16 16 16\n");
    subject_free(&program);
}

static void a_subtree_leaves_out_the_rest(void **state) {
    (void)state;
    subject program = subject_load(frames, WITH_SOURCE);
    subject_profile(&program, (wv_profile_options){0});
    subject_finish(&program);
    subject_report(&program, subject_address(&program, "pause"));
    assert_rows(&program, "pause 4 0 48 112 28 28\nspin 4 0 64 64 16 16\n");
    assert_int_equal(program.report->edge_count, 1);
    assert_int_equal(program.report->edges[0].calls, 4);
    assert_int_equal(program.report->edges[0].inclusive.cycles, 64);
    subject_free(&program);
}

static void a_range_may_join_routines_or_cut_into_one(void **state) {
    (void)state;
    subject program = subject_load(frames, WITH_SOURCE);
    uint16_t work = subject_address(&program, "work");
    wv_named_range ranges[] = {
        {"rest", subject_address(&program, "pause"), subject_address(&program, "turns")},
        {"count", (uint16_t)(work + 1), (uint16_t)(work + 1)},
    };
    subject_profile(&program, (wv_profile_options){.ranges = ranges, .range_count = 2});
    subject_finish(&program);
    assert_rows(&program, "start 1 0 3 372 372 372\nframe 0 1 113 364\ndone 0 1 5 5\n"
                          "work 4 0 105 139 12 75\ncount 0 17 34 34\nrest 8 0 112 112 16 28\n");
    subject_free(&program);
}

static void by_calls_a_label_that_is_never_called_starts_nothing(void **state) {
    (void)state;
    subject program = subject_load(frames, WITH_SOURCE);
    subject_profile(&program, (wv_profile_options){.by_calls = true});
    subject_finish(&program);
    assert_rows(&program, "start 1 0 121 372 372 372\nwork 4 0 139 139 12 75\n"
                          "pause 4 0 48 112 28 28\nspin 4 0 64 64 16 16\n");
    subject_free(&program);
}

static void a_profile_survives_a_rewind(void **state) {
    (void)state;
    subject program = subject_load(frames, WITH_SOURCE);
    subject_profile(&program, (wv_profile_options){.timeline = true});
    wv_run_cycles(program.machine, 3 + 16 + 2);
    size_t size = wv_snapshot_size(program.machine, WV_SNAPSHOT_NO_FRAMES);
    uint8_t *saved = malloc(size);
    assert_int_equal(wv_snapshot_save(program.machine, WV_SNAPSHOT_NO_FRAMES, saved, size), WV_OK);
    wv_call_frame calls[3];
    assert_int_equal(wv_profile_open_calls(program.profile, calls, COUNT_OF(calls)), 2);
    assert_int_equal(calls[0].routine, subject_address(&program, "work"));
    assert_int_equal(calls[1].return_address, WV_RETURN_ADDRESS);

    wv_run_cycles(program.machine, 200);
    assert_int_equal(wv_snapshot_restore(program.machine, saved, size, NULL), WV_OK);
    wv_profile_restart(program.profile, false);
    wv_profile_clear(program.profile);
    subject_finish(&program);
    assert_rows(&program, "frame 0 0 97 336\ndone 0 1 5 5\nwork 3 0 137 137 26 75\n"
                          "pause 4 0 48 112 28 28\nspin 4 0 64 64 16 16\n");
    free(saved);
    subject_free(&program);
}

static void lines_show_runs_cycles_and_branches(void **state) {
    (void)state;
    for (naming names = WITH_SOURCE; names <= WITH_BARE_SYMBOLS; names++) {
        subject program = subject_load(frames, names);
        subject_profile(&program, (wv_profile_options){0});
        subject_finish(&program);
        wv_annotation *work;
        assert_int_equal(wv_annotate(program.profile, subject_address(&program, "work"), &work),
                         WV_OK);
        assert_int_equal(work->cycles, 139);
        assert_int_equal(work->line_count, 4);
        const wv_annotated_line *branch = &work->lines[2];
        assert_string_equal(branch->text,
                            names == WITH_SOURCE ? "       bne work" : "        bne     work");
        assert_true(branch->is_branch);
        assert_int_equal(branch->cost.runs, 17);
        assert_int_equal(branch->cost.taken, 13);
        assert_int_equal(branch->cost.cycles, 51);
        wv_annotation_destroy(work);
        subject_free(&program);
    }
}

// Limits

// The loop raises no event in all that time, and its one instruction takes over 2^30 cycles.
static void counts_stay_whole_in_a_long_run(void **state) {
    (void)state;
    const uint64_t turns = 400000000;
    subject program = subject_load("start bne start\n", WITH_SOURCE);
    wv_registers registers = wv_machine_registers(program.machine);
    registers.cc &= (uint8_t)~WV_CC_Z;
    wv_machine_set_registers(program.machine, &registers);
    subject_profile(&program, (wv_profile_options){0});
    wv_target_run(wv_machine_target(program.machine), 3 * turns);
    wv_instruction_cost cost =
        wv_profile_instruction(program.profile, subject_address(&program, "start"));
    assert_int_equal(cost.runs, turns);
    assert_int_equal(cost.cycles, 3 * turns);
    assert_int_equal(cost.taken, turns);
    subject_free(&program);
}

static void calls_that_never_return_are_all_counted(void **state) {
    (void)state;
    subject program = subject_load("start  lds #$3F00\n"
                                   "again  bsr again2\n"
                                   "again2 cmps #$2000\n"
                                   "       bhi again\n"
                                   "       bra start\n",
                                   WITH_SOURCE);
    subject_profile(&program, (wv_profile_options){0});
    wv_run_fields(program.machine, 100);
    subject_report(&program, WV_NO_ROUTINE);
    assert_int_equal(
        subject_figures(&program, "again2")->calls,
        wv_profile_instruction(program.profile, subject_address(&program, "again")).runs);
    assert_true(subject_figures(&program, "again2")->calls > 100000);
    assert_int_equal(program.report->abandoned_calls, 0);
    subject_free(&program);
}

static void handlers_that_drop_their_frames_do_not_pile_up(void **state) {
    (void)state;
    subject program = subject_load("start  ldx #on_irq\n"
                                   "       stx $10D\n"
                                   "       andcc #$EF\n"
                                   "       bra *\n"
                                   "on_irq leas 12,s\n"
                                   "       lda $FF02\n"
                                   "       andcc #$EF\n"
                                   "       bra *\n",
                                   WITH_SOURCE);
    subject_profile(&program, (wv_profile_options){0});
    wv_run_fields(program.machine, 20);
    assert_int_equal(wv_profile_open_calls(program.profile, NULL, 0), 2);
    subject_free(&program);
}

// From a cartridge, which the pushes cannot harm. S steps over the chips.
static void a_stack_may_run_right_round_memory(void **state) {
    (void)state;
    subject program = subject_load("start  jmp again\n"
                                   "       org $C000\n"
                                   "again  cmps #2\n"
                                   "       bhi call@\n"
                                   "       leas -$102,s\n"
                                   "call@  bsr again\n",
                                   WITH_SOURCE);
    const wv_asm_segment *rom = &program.assembly->segments[1];
    assert_int_equal(wv_machine_set_cartridge(program.machine, rom->bytes, rom->size, false),
                     WV_OK);
    subject_profile(&program, (wv_profile_options){0});
    wv_run_fields(program.machine, 100);
    subject_report(&program, WV_NO_ROUTINE);
    uint64_t calls =
        wv_profile_instruction(program.profile, (uint16_t)(0xC000 + rom->size - 2)).runs;
    assert_int_equal(subject_figures(&program, "again")->calls, calls);
    assert_int_equal(program.report->abandoned_calls +
                         wv_profile_open_calls(program.profile, NULL, 0),
                     calls + 1);
    assert_true(program.report->abandoned_calls > 0);
    subject_free(&program);
}

// Each routine calls the next from two routines of its own, so there are 2^17 paths to the last.
static void figures_stay_whole_when_the_tree_is_full(void **state) {
    (void)state;
    enum { LEVELS = 17 };
    wv_buffer source = {0};
    for (int i = 0; i < LEVELS; i++) {
        wv_buffer_print(&source,
                        "n%d bsr a%d\n bsr b%d\n rts\na%d bsr n%d\n rts\nb%d bsr n%d\n rts\n", i, i,
                        i, i, i + 1, i, i + 1);
    }
    wv_buffer_print(&source, "n%d rts\nstart jmp n0\n", LEVELS);
    subject program = subject_load(source.data, WITH_SOURCE);
    subject_profile(&program, (wv_profile_options){0});
    assert_int_equal(wv_run_fields(program.machine, 1000), WV_STOP_RETURNED);
    subject_report(&program, WV_NO_ROUTINE);
    assert_true(program.report->tree_is_partial);

    uint64_t cycles = 5;
    for (int i = LEVELS; i > 0; i--, cycles = 19 + 2 * (12 + cycles)) {
        source.size = 0;
        wv_buffer_print(&source, "n%d", i);
        const wv_figures *figures = subject_figures(&program, source.data);
        assert_int_equal(figures->calls, 1U << i);
        assert_int_equal(figures->inclusive.cycles, cycles << i);
        assert_int_equal(figures->min, cycles);
        assert_int_equal(figures->max, cycles);
        assert_true(figures->mean == (double)cycles);
    }
    assert_int_equal(subject_figures(&program, "start")->max, 4 + cycles);
    subject_free(&program);
    free(source.data);
}

static void too_many_laps_or_a_backward_range_are_refused(void **state) {
    (void)state;
    subject program = subject_load(frames, WITH_SOURCE);
    uint16_t laps[WV_MAX_LAPS + 1] = {0};
    wv_profile_options many = {.laps = laps, .lap_count = COUNT_OF(laps)};
    wv_profile_options backward = {.ranges = &(wv_named_range){"r", 2, 1}, .range_count = 1};
    assert_int_equal(wv_profile_create(program.machine, &many, &program.profile), WV_ERROR_LIMIT);
    assert_int_equal(wv_profile_create(program.machine, &backward, &program.profile),
                     WV_ERROR_ARGUMENT);
    assert_null(program.profile);
    subject_free(&program);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loops_that_only_poll_are_waiting),
        cmocka_unit_test(loops_that_work_are_not),
        cmocka_unit_test(loops_that_only_count_are_delay),
        cmocka_unit_test(work_may_replace_a_polling_loop),
        cmocka_unit_test(sync_costs_its_routine_four_cycles),
        cmocka_unit_test(an_idle_routine_waits_with_all_that_it_calls),
        cmocka_unit_test(laps_run_between_arrivals),
        cmocka_unit_test(an_interrupt_at_a_label_is_no_second_arrival),
        cmocka_unit_test(fields_are_cut_at_their_very_ends),
        cmocka_unit_test(start_and_stop_bound_the_figures),
        cmocka_unit_test(a_subtree_leaves_out_the_rest),
        cmocka_unit_test(a_range_may_join_routines_or_cut_into_one),
        cmocka_unit_test(by_calls_a_label_that_is_never_called_starts_nothing),
        cmocka_unit_test(a_profile_survives_a_rewind),
        cmocka_unit_test(lines_show_runs_cycles_and_branches),
        cmocka_unit_test(counts_stay_whole_in_a_long_run),
        cmocka_unit_test(calls_that_never_return_are_all_counted),
        cmocka_unit_test(handlers_that_drop_their_frames_do_not_pile_up),
        cmocka_unit_test(a_stack_may_run_right_round_memory),
        cmocka_unit_test(figures_stay_whole_when_the_tree_is_full),
        cmocka_unit_test(too_many_laps_or_a_backward_range_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
