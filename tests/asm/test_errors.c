// Diagnostics and limits.
#include "asm/check.h"
#include "support/buffer.h"

#include <stdlib.h>
#include <string.h>

typedef struct error_case {
    const char *source;
    uint32_t line;
    const char *words;
} error_case;

static void check_errors(const error_case *cases, size_t count) {
    for (size_t i = 0; i < count; i++) {
        check_diagnostic(cases[i].source, true, cases[i].line, cases[i].words);
    }
}

static void a_value_that_does_not_fit_is_an_error(void **state) {
    (void)state;
    static const error_case cases[] = {
        {"x@ lda #256\n", 1, "256 does not fit in 8 bits"},
        {" lda #256\n assert 1\n", 1, "256 does not fit in 8 bits"},
        {" lda #256\n rts done\n", 1, "256 does not fit in 8 bits"},
        {"x@ lda <128,x\n", 1, "outside -128 to 127"},
        {"x@ lda <<16,x\n", 1, "outside -16 to 15"},
        {"x@ lda <far,pcr\n rmb 128\nfar\n", 1, "the offset is 128"},
        {" bne far\n rmb 128\nfar\n", 1, "use lbne"},
        {" rmb -1\n", 1, "the count is -1"},
        {" org $FFFF\n nop\n nop\n nop\n", 3, "outside addresses"},
        {" fcb 99999999999999999999\n", 1, "too large"},
    };
    check_errors(cases, COUNT_OF(cases));
}

static void what_a_tool_cuts_is_a_warning(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {" fcb -129\n", "7F", "-129 does not fit in 8 bits, and is cut to $7F"},
        {"x@ fdb 65537\n", "0001", "16 bits"},
        {" lda #257\n", "8601", "257 does not fit in 8 bits"},
        {"1 fcb 300\n bra 1b\n", "2C 20FD", "cut to $2C"},
        {" fqb $100000000\n", "00000000", "32 bits"},
        {" lda <128,x\n", "A68880", "does not fit"},
        {" ldb 1,x!\n", "E601", "'!' is ignored"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        check_bytes(cases[i][0], WV_DIALECT_AUTO, cases[i][1]);
        check_diagnostic(cases[i][0], false, 1, cases[i][2]);
    }
}

static void mistakes_name_their_cause(void **state) {
    (void)state;
    static const error_case cases[] = {
        {"l: ldz #1\n bra l\n", 1, "unknown instruction 'ldz'"},
        {"lda ,x\n", 1, "needs a space before it"},
        {" jmp nowhere\n", 1, "undefined symbol 'nowhere'"},
        {"n equ nowhere<<1\n", 1, "undefined symbol 'nowhere'"},
        {"Draw rts\n jmp draw\n", 2, "there is 'Draw'"},
        {"l@ nop\n\n bra l@\n", 3, "a blank line"},
        {" ifne DEBUG\n endc\n", 1, "condundefzero"},
        {" bra 1f\n", 1, "no label '1' after"},
        {"l nop\nl nop\n", 2, "already defined at main.asm:1"},
        {"p equ q\nq equ p\n fcb p\n", 3, "circular"},
        {" rmb 1-l\nl\n", 2, "'l' has not settled"},
        {" sta #1\n", 1, "no immediate"},
        {" leax 5\n", 1, "needs an indexed operand"},
        {"x@ lda [,x+]\n", 1, "step by two"},
        {" lda 1,r\n", 1, "an index register"},
        {" lda\n", 1, "expected a value"},
        {" lda #(1\n", 1, "')'"},
        {" lda #$1G\n", 1, "not a number"},
        {" lda #\xE2\x80\x98"
         "a\n",
         1, "outside ASCII"},
        {" pshs s\n", 1, "its own stack"},
        {" fcb 1/0\n", 1, "division by zero"},
        {" fcc \"open\n", 1, "no closing \""},
        {" equ 1\n", 1, "needs a label"},
        {" if 1<2\n", 1, "no 'endif'"},
        {" elsif 1\n", 1, "without 'if'"},
        {"m macro\n nop\n", 1, "no 'endm'"},
        {" endm\n", 1, "without 'macro'"},
        {"t struct\n", 1, "no 'endstruct'"},
        {"m macro\n sta #\\1\n endm\n m 3\n", 2, "(in macro m, used at main.asm:4)"},
        {" include \"gone.inc\"\n", 1, "cannot read 'gone.inc': no such file"},
        {" assert 1==2\n", 1, "assertion failed: 1==2"},
        {" assert l==0,\"moved\"\n nop\nl\n", 1, "assertion failed: moved"},
        {" error too \x1B[1mbig\n", 1, "too ?[1mbig"},
        {" section bss\n nop\n", 2, "only reserve"},
        {"", 0, "empty"},
        {"\xFF\xFE n", 0, "UTF-16"},
    };
    check_errors(cases, COUNT_OF(cases));
}

static void what_is_not_supported_is_named(void **state) {
    (void)state;
    static const error_case cases[] = {
        {" ldq #1\n", 1, "'ldq' is a 6309 instruction"},
        {" clrd\n", 1, "6309"},
        {" tfr e,a\n", 1, "6309 register"},
        {" lda ,w\n", 1, "6309 register"},
        {" os9 1\n", 1, "OS-9"},
        {" dts\n", 1, "needs the time"},
        {" break\n", 1, "pragma emuext"},
        {" includestr \" nop\\n ldz\"\n", 1, "unknown instruction 'ldz'"},
        {" tfr 0,x\n", 1, "6309 register"},
        {" import f\n", 1, "needs a linker"},
        {" lda e,x\n", 1, "6309 register"},
        {" tfm x+,y+\n", 1, "6309 instruction"},
        {" negw\n", 1, "6309 instruction"},
        {" pragma unheard\n", 1, "unknown pragma 'unheard'"},
    };
    check_errors(cases, COUNT_OF(cases));
}

static void likely_slips_are_warnings(void **state) {
    (void)state;
    check_diagnostic(" ldx ,x+1\n", false, 1, "'1' is ignored");
    check_diagnostic("x@ ldx ,x+1\n", true, 1, "the end of the operand");
    check_diagnostic(" leax 5\n fcb 1<<1\n", false, 1, "an undefined one");
    check_diagnostic("x@ nop\nm macro\n nop\n", false, 2, "no 'endm'");
    check_diagnostic("rts\n", false, 1, "is a label here");
    check_diagnostic("x@ lda #1 + 2\n", false, 1, "'+ 2' is a comment");
    check_diagnostic(" if DEBGU\n endif\n", false, 1, "counts as 0");
    check_diagnostic(" ifne 1\n endc\n endc\n", false, 3, "without 'if'");
    check_diagnostic(" ifne 1\n", false, 1, "no 'endif'");
    check_diagnostic("n equ nowhere\n", false, 1, "undefined symbol");
    check_diagnostic(" tfr a,x\n", false, 1, "differ in size");
    check_diagnostic(" fdb 1\n org 1\n nop\n", false, 3, "earlier ones at $0001");
    check_diagnostic(" warning take care\n", false, 1, "take care");
}

static void every_error_is_reported_once(void **state) {
    (void)state;
    wv_assembly *assembly = assemble_text(
        " sta #256\n nop\n jmp gone\n oops\n bra later\nlater lda ,q\n", WV_DIALECT_AUTO);
    static const uint32_t lines[] = {1, 3, 4, 6};
    assert_int_equal(assembly->diagnostic_count, COUNT_OF(lines));
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        assert_string_equal(assembly->diagnostics[i].file, "main.asm");
        assert_int_equal(assembly->diagnostics[i].line, lines[i]);
    }
    assert_int_equal(assembly->segment_count, 0);
    wv_assembly_free(assembly);
}

static void endless_sources_are_refused(void **state) {
    (void)state;
    static const error_case cases[] = {
        {" include \"main.asm\"\n include \"main.asm\"\n", 1, "recursive"},
        {"m macro\n m\n m\n endm\n m\n", 2, "is 'm' recursive?"},
        {"m macro\n m \\1\\1\n endm\n m 1\n", 2, "64 MiB"},
        {" rept 1000000\n rept 1000000\n endr\n endr\n", 2, "2000000 lines"},
        {" rept 300\n org 0\n zmb 65536\n endr\n", 3, "16 MiB"},
    };
    check_errors(cases, COUNT_OF(cases));
    char nested[1000] = " fcb ";
    memset(nested + strlen(nested), '(', 900);
    check_diagnostic(nested, true, 1, "nests more than 200");
}

static void long_chains_take_few_passes(void **state) {
    (void)state;
    enum { LINKS = 5000 };
    wv_buffer equates = {0};
    wv_buffer sections = {0};
    wv_buffer_print(&equates, " lda e0,x\n");
    wv_buffer_print(&sections, " fdb last\n");
    for (int i = 0; i < LINKS; i++) {
        wv_buffer_print(&equates, "e%d equ e%d+1\n", i, i + 1);
        wv_buffer_print(&sections, " section s%d\n rmb 1\n", i);
    }
    wv_buffer_print(&equates, "e%d nop\n", LINKS);
    wv_buffer_print(&sections, "last\n");
    check_bytes(equates.data, WV_DIALECT_AUTO, "A689138C 12");
    check_bytes(sections.data, WV_DIALECT_AUTO, "138A");
    free(equates.data);
    free(sections.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_that_does_not_fit_is_an_error),
        cmocka_unit_test(what_a_tool_cuts_is_a_warning),
        cmocka_unit_test(mistakes_name_their_cause),
        cmocka_unit_test(what_is_not_supported_is_named),
        cmocka_unit_test(likely_slips_are_warnings),
        cmocka_unit_test(every_error_is_reported_once),
        cmocka_unit_test(endless_sources_are_refused),
        cmocka_unit_test(long_chains_take_few_passes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
