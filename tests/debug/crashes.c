// A crash is explained by its first cause, and sound practice is not blamed for it.
#include "debug/rig.h"

#include <wyvern/crash.h>

#include <stdio.h>
#include <string.h>

// `body` has a | between its lines. All memory that it does not set locks the CPU up.
static wv_explanation explain(const char *body, bool has_symbols) {
    char source[1024];
    snprintf(source, sizeof source, " org $500\n fill $CD,$FA00\n org $4000\nstart %s\n", body);
    for (char *bar = source; (bar = strchr(bar, '|')) != NULL;) {
        *bar = '\n';
    }
    rig filled = rig_on_cpu(source);
    source[strlen(" org $500\n")] = ';';
    rig r = rig_on_cpu(source);
    memcpy(r.ram, filled.ram, 0x10000);
    rig_close(&filled);
    wv_debugger_options options = {.symbols = has_symbols ? r.symbols : NULL,
                                   .skips_last_writers = !has_symbols};
    assert_int_equal(wv_debugger_create(r.target, &options, &r.debugger), WV_OK);
    assert_int_equal(wv_debugger_run(r.debugger, 200).reason, WV_PAUSE_LOCKED);
    uint64_t ticks = wv_target_ticks(r.target);
    wv_explanation said = wv_debugger_explain_crash(r.debugger);
    assert_true(wv_target_ticks(r.target) == ticks && wv_has_crashed(r.target));
    rig_close(&r);
    return said;
}

#define LONG_DELAY " ldy #3|d1@ ldx #0|d2@ leax -1,x| bne d2@| leay -1,y| bne d1@|"

static void each_cause_is_found(void **state) {
    (void)state;
    static const struct {
        const char *body, *phrase, *without_symbols;
    } cases[] = {
        {"bsr clear| bra *|clear ldx #$3F0| lda #$60|put sta ,x+| cmpx #$410| bne put| rts",
         "$4009 (put, game.asm:8) overwrote the stack. The return address at $03FE became $6060",
         "$4009 overwrote the stack"},
        {"bsr slow| bra *|slow lda #$60|put sta $3FE|" LONG_DELAY " rts",
         "(put, game.asm:7) overwrote the stack", "$4006 overwrote the stack"},
        {"bsr sub| bra *|sub lda #$60| pshs a|out rts",
         "unbalanced: $4008 (out, game.asm:8) returned to $6040, with 1 byte still pushed",
         "1 byte still pushed"},
        {"ldd #$6060| pshs d| bsr sub| bra *|sub puls x|out leas -1,s| leas 1,s| rts",
         "returned to $6060", NULL},
        {"lda #$60| tfr a,dp|go jsr <$10", "(go, game.asm:6) went to $6010, because DP was $60",
         NULL},
        {"nop|last nop|table fcb $12,$14",
         "(last, game.asm:5) ran on into the data at $4002 (table", NULL},
        {"nop|last nop", "(last, game.asm:5) ran on past the code's end", NULL},
        {"lda #$14|put sta hit|hit nop", "(put, game.asm:5) overwrote the instruction at $4005",
         NULL},
        {"lds #$4020|deep nop| lbsr deep", "the stack grew into the code", NULL},
        {"ldx #$6000|put stx state|go jsr [state]|state rmb 2",
         "(go, game.asm:6) jumped out of the program's code, to $6000, through the pointer at "
         "$400A (state), which was last written by $4003 (put",
         NULL},
        {"ldx #$6000|go jmp ,x", "(go, game.asm:5) jumped out of the program's code, to $6000",
         NULL},
        {"nop|go jmp >$0480", "ran into blank memory near $0486; the last jump was from $4001 (go",
         "the last jump was from $4001"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        wv_explanation said = explain(cases[i].body, true);
        assert_contains(said.text, cases[i].phrase);
        if (cases[i].without_symbols != NULL) {
            said = explain(cases[i].body, false);
            assert_contains(said.text, cases[i].without_symbols);
        }
    }
}

static void sound_practice_is_not_blamed(void **state) {
    (void)state;
    static const char *const bodies[] = {
        "bsr skip| fcb 1| jmp $6000|skip inc 1,s| rts",
        "bsr go| jmp $6000|go ldx #on| pshs x| rts|on rts",
        "lda #$4C| sta patch|patch nop| nop| jmp $6000",
        "fcb $8C| lda #1| nop| fcb $8C| lda #2| nop| jmp $6000",
        "bsr blast| jmp $6000|blast sts $10| lds #$700| pshs d,x| lds $10| rts",
    };
    for (size_t i = 0; i < 2 * COUNT_OF(bodies); i++) {
        wv_explanation said = explain(bodies[i / 2], i % 2 == 0);
        static const char plain[] = "the CPU locked up on opcode $CD at $6000";
        if (strncmp(said.text, plain, strlen(plain)) != 0) {
            fail_msg("%s: %s", bodies[i / 2], said.text);
        }
    }
}

static void running_back_from_a_crash_finds_its_cause(void **state) {
    (void)state;
    rig r = rig_on_cpu(" org $4000\nstart bsr sub\nsub ldd #bad\n addd #1\nput std ,s\n nop\n "
                       "rts\nbad fcb $12,$14\n");
    rig_debug(&r, (wv_debugger_options){0});
    assert_false(wv_debugger_run_back_to_cause(r.debugger));
    assert_int_equal(wv_debugger_run(r.debugger, 5).reason, WV_PAUSE_LOCKED);
    assert_int_equal(wv_debugger_run_back(r.debugger).reason, WV_PAUSE_ARRIVED);
    assert_int_equal(rig_value(&r, "pc"), rig_value(&r, "put"));
    assert_int_equal(rig_value(&r, "[s].w"), rig_value(&r, "sub"));
    rig_close(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_cause_is_found),
        cmocka_unit_test(running_back_from_a_crash_finds_its_cause),
        cmocka_unit_test(sound_practice_is_not_blamed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
