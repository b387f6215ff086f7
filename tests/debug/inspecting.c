#include "debug/rig.h"

#include <wyvern/inspect.h>

#include <string.h>

static void variables_have_the_size_of_their_data(void **state) {
    (void)state;
    rig r = rig_on_cpu("        org $4000\n"
                       "lives   fcb 200\n"
                       "score   fdb 1234\n"
                       "table   fcb 1,2\n"
                       "        fcb 3\n"
                       "start   rts\n"
                       "SPEED   equ 3\n"
                       "count   rmb 2\n"
                       "buffer  rmb 40\n"
                       "last    rmb 1\n");
    static const char *const expected[][2] = {
        {"lives", "200 ($C8, -56)"},
        {"score", "1234 ($04D2)"},
        {"table", "$01 02 03"},
        {"count", "0 ($0000)"},
        {"buffer", "$00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 ..."},
        {"last", "0 ($00)"},
    };
    wv_variable variables[8];
    assert_int_equal(wv_list_variables(r.symbols, r.target, variables, 2), COUNT_OF(expected));
    wv_list_variables(r.symbols, r.target, variables, COUNT_OF(variables));
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_string_equal(variables[i].symbol->name, expected[i][0]);
        assert_string_equal(wv_describe_variable(r.target, &variables[i]).text, expected[i][1]);
    }
    assert_string_equal(wv_describe_value(r.symbols, r.target, 0x4002, 2).text,
                        "16386 ($4002, score+1)");
    assert_string_equal(wv_describe_flags(WV_CC_F | WV_CC_I | WV_CC_C).text, "eFhInzvC");
    rig_close(&r);
}

static void a_constant_is_a_variable_if_memory_is_used_by_it(void **state) {
    (void)state;
    rig r = rig_on_cpu(
        "lives equ $70\nWIDTH equ $70\nscore equ $3000\nPRINT equ $3100\nPORT equ $FF20\n"
        " org $4000\nstart lda #WIDTH\n dec <lives\n tst score\n ldy score\n jsr PRINT\n sta "
        "PORT\n");
    rig_debug(&r, (wv_debugger_options){0});
    assert_int_equal(wv_debugger_assign(r.debugger, "score ", "1000", NULL), WV_OK);
    assert_int_equal(wv_debugger_assign(r.debugger, "lives", "3", NULL), WV_OK);
    assert_int_equal(wv_debugger_assign(r.debugger, "WIDTH", "3", NULL), WV_ERROR_INPUT);
    wv_variable variables[4];
    assert_int_equal(wv_list_variables(r.symbols, r.target, variables, COUNT_OF(variables)), 2);
    assert_string_equal(variables[0].symbol->name, "score");
    assert_string_equal(wv_describe_variable(r.target, &variables[0]).text, "1000 ($03E8)");
    assert_string_equal(variables[1].symbol->name, "lives");
    assert_string_equal(wv_describe_variable(r.target, &variables[1]).text, "3 ($03)");
    rig_close(&r);
}

static void the_chips_are_put_in_words(void **state) {
    (void)state;
    rig r = rig_on_machine("        org $4000\n"
                           "start   sta $FFC3\n" // V1 and V2
                           "        sta $FFC5\n"
                           "        sta $FFC9\n" // F1 and F2
                           "        sta $FFCB\n"
                           "        sta $FFD7\n"
                           "        lda #$F8\n"
                           "        sta $FF22\n"
                           "        ldd #$3CE8\n"
                           "        sta $FF23\n"
                           "        stb $FF22\n"
                           "        ldd #$3435\n"
                           "        sta $FF01\n"
                           "        stb $FF03\n"
                           "        bra *\n");
    wv_run_fields(r.machine, 2);
    static const char *const expected[][2] = {
        {"screen", "$0C00"},
        {"rows", "32 bytes for each line (V=6)"},
        {"rate", "fast outside RAM (R=1)"},
        {"map", "RAM, then ROM"},
        {"mode", "128x192 in 4 colours (CG6)"},
        {"colours", "buff, cyan, magenta, orange (CSS=1)"},
        {"field sync", "IRQ on as it falls, flag set"},
        {"cartridge", "FIRQ off as it falls"},
        {"joystick", "right X"},
        {"sound", "on, from the DAC; the DAC is at 0"},
        {"VDG port", "holds $E8, drives $F8"},
    };
    wv_chip_fact facts[WV_CHIP_FACTS] = {0};
    wv_describe_chips(r.machine, facts);
    assert_non_null(facts[WV_CHIP_FACTS - 1].name);
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        size_t at = 0;
        while (at + 1 < WV_CHIP_FACTS && strcmp(facts[at].name, expected[i][0]) != 0) {
            at++;
        }
        assert_string_equal(facts[at].value, expected[i][1]);
    }
    rig_close(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(variables_have_the_size_of_their_data),
        cmocka_unit_test(a_constant_is_a_variable_if_memory_is_used_by_it),
        cmocka_unit_test(the_chips_are_put_in_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
