#include "profile/subject.h"
#include "support/buffer.h"

#include <wyvern/tears.h>

#include <stdlib.h>

// The 256x192 screen at $0600. `frame` runs on `line`, give or take one, of three fields; the
// picture's row 0 is on line 120.
static const char harness[] = "TOP    equ $600+10*32\n"
                              "MIDDLE equ $600+100*32\n"
                              "BOTTOM equ $600+180*32\n"
                              "HIDDEN equ $2000\n"
                              "start  lda #$F0\n sta $FF22\n sta $FFC3\n sta $FFC5\n sta $FFC7\n"
                              "       lda #3\n pshs a\n"
                              "1      lda $FF02\n sync\n ldx #%d*57/8\n"
                              "2      leax -1,x\n bne 2b\n"
                              "       bsr frame\n dec ,s\n bne 1b\n"
                              "       lda $FF02\n sync\n puls a,pc\n"
                              "put    sta ,x\n rts\n"
                              "%s";

// `routine` is NULL if nothing should tear.
static void check(int line, const char *code, const char *routine, unsigned row) {
    wv_buffer source = {0};
    wv_buffer_print(&source, harness, line, code);
    subject program = subject_load(source.data, WITH_SOURCE);
    subject_profile(&program, (wv_profile_options){0});
    wv_tear_finder *finder;
    assert_int_equal(wv_tear_finder_create(program.profile, &finder), WV_OK);
    subject_finish(&program);

    const wv_tears *found = wv_tears_found(finder);
    assert_int_equal(found->total, routine == NULL ? 0 : 3);
    assert_int_equal(found->tear_count, found->total);
    for (size_t i = 0; routine != NULL && i < found->tear_count; i++) {
        assert_int_equal(found->tears[i].routine, subject_address(&program, routine));
        assert_int_equal(found->tears[i].last_field, found->tears[i].first_field + 1);
        assert_int_equal(found->tears[i].row, row);
        assert_int_equal(found->routines[0].torn_calls, 3);
    }
    wv_tear_finder_destroy(finder);
    subject_free(&program);
    free(source.data);
}

static const char three_rows[] = "frame  bsr draw\n rts\n"
                                 "draw   sta TOP\n sta MIDDLE\n sta BOTTOM\n rts\n";

static void writes_on_one_side_of_the_beam_are_whole(void **state) {
    (void)state;
    check(50, three_rows, NULL, 0);
    check(305, three_rows, NULL, 0);
}

static void writes_on_both_sides_tear_the_call_that_made_them(void **state) {
    (void)state;
    check(250, three_rows, "draw", 10);
}

static void a_call_is_torn_between_its_callees(void **state) {
    (void)state;
    check(250, "frame  ldx #MIDDLE\n bsr put\n ldx #BOTTOM\n bsr put\n rts\n", "frame", 100);
}

static void a_call_may_race_the_beam_into_the_next_field(void **state) {
    (void)state;
    check(200, "frame  sta TOP\n ldx #150*57/8\n1 leax -1,x\n bne 1b\n sta BOTTOM\n rts\n", NULL,
          0);
}

static void a_hidden_page_cannot_tear(void **state) {
    (void)state;
    check(250, "frame  sta TOP+HIDDEN\n sta BOTTOM+HIDDEN\n rts\n", NULL, 0);
}

// The page that is drawn on was on show in the field before.
static void pages_may_be_flipped_each_field(void **state) {
    (void)state;
    // The SAM takes up a new page as FS rises, on line 32.
    check(1,
          "frame  com page\n bne 1f\n"
          "       sta $FFCE\n ldu #HIDDEN\n bra 2f\n"
          "1      sta $FFCF\n ldu #0\n"
          "2      ldx #250*57/8\n"
          "3      leax -1,x\n bne 3b\n"
          "       sta TOP,u\n sta BOTTOM,u\n rts\n"
          "page   fcb 0\n",
          NULL, 0);
}

static void ignore_write(void *context, wv_machine *machine, const wv_access *access) {
    (void)context, (void)machine, (void)access;
}

// The CPU logs an instruction's bytes together, but an observer makes it log them one by one.
static void bytes_written_together_tear_as_they_would_apart(void **state) {
    (void)state;
    static const char *const modes[] = {" sta $FFC3\n sta $FFC5\n", " sta $FFC3\n", ""};
    for (size_t mode = 0; mode < COUNT_OF(modes); mode++) {
        wv_buffer source = {0};
        wv_buffer_print(&source,
                        "start lda #$F0\n sta $FF22\n sta $FFC7\n%s"
                        "1 ldu #$E01\n2 bsr blast\n bsr word\n cmpu #$5F0\n bhi 2b\n bra 1b\n"
                        "blast pshu d,x,y,dp\n rts\nword std 29,u\n rts\n",
                        modes[mode]);
        subject programs[2];
        wv_tear_finder *finders[2];
        wv_observer observer = {.write = ignore_write};
        for (size_t i = 0; i < 2; i++) {
            programs[i] = subject_load(source.data, WITH_SOURCE);
            subject_profile(&programs[i], (wv_profile_options){0});
            assert_int_equal(wv_tear_finder_create(programs[i].profile, &finders[i]), WV_OK);
            if (i > 0) {
                wv_target_add_observer(wv_machine_target(programs[i].machine), &observer);
            }
            wv_run_fields(programs[i].machine, 300);
        }
        const wv_tears *together = wv_tears_found(finders[0]), *apart = wv_tears_found(finders[1]);
        assert_true(apart->total > 0);
        assert_int_equal(together->total, apart->total);
        for (size_t i = 0; i < apart->tear_count; i++) {
            assert_int_equal(together->tears[i].start_ticks, apart->tears[i].start_ticks);
            assert_int_equal(together->tears[i].row, apart->tears[i].row);
        }
        for (size_t i = 0; i < 2; i++) {
            wv_tear_finder_destroy(finders[i]);
            subject_free(&programs[i]);
        }
        free(source.data);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(writes_on_one_side_of_the_beam_are_whole),
        cmocka_unit_test(writes_on_both_sides_tear_the_call_that_made_them),
        cmocka_unit_test(a_call_is_torn_between_its_callees),
        cmocka_unit_test(a_call_may_race_the_beam_into_the_next_field),
        cmocka_unit_test(a_hidden_page_cannot_tear),
        cmocka_unit_test(pages_may_be_flipped_each_field),
        cmocka_unit_test(bytes_written_together_tear_as_they_would_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
