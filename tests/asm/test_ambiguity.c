// Whose meaning a source gets when no option says. The bytes are lwasm's and asm6809's own.
#include "asm/check.h"

#include <stdio.h>

typedef struct ambiguous_case {
    const char *source;
    uint32_t line;
    const char *lwasm, *asm6809;
} ambiguous_case;

static const ambiguous_case ambiguous[] = {
    {" ldx #$400+100/8*32\n", 1, "8E0580", "8E0590"},
    {"n equ 12\n ldb #8 * n\n", 2, "C608", "C660"},
    {" ldb #8\t* 2 rows\n", 1, "C608", "C610"},
    {" fcb 010\n", 1, "0A", "08"},
    {" fcb 1|2&2\n", 1, "02", "03"},
    {" fcb 1||0&&0\n", 1, "00", "01"},
    {" fcc \"C:\\new\"\n", 1, "433A5C6E6577", "433A0A6577"},
    {" fcc \"a&&b\"\n", 1, "61262662", "612662"},
    {" fcc 0,\"AB\",0\n", 1, "2C224142222C", "00414200"},
    {" fcb \"AB\"\n", 1, "42", "4142"},
    {" lda #~$80/2\n", 1, "863F", "86C0"},
    {" puls x, pc\n", 1, "3510", "3590"},
    {" lda ,x +\n", 1, "A684", "A680"},
    {"m macro\n lda #\\1*2\n endm\n m 1+2\n", 2, "8605", "8606"},
    {"msg macro\n nop\n endm\n msg hi\n rts\nhi\n", 1, "39", "1239"},
    {"n set 1\nm macro\nn set 5\n fcb \\1\n endm\n m n\n", 4, "05", "01"},
    {"m macro\n fcc \"\\1\"\n endm\n m $20\n", 2, "243230", "3332"},
    {"! bra >\n! bra <\n! nop\n", 2, "2000 20FC 12", "2000 20FE 12"},
    {" lda #$20\n tfr a,dp\n lda $88\n", 3, "8620 1F8B 9688", "8620 1F8B B60088"},
    {" lda $88\n pshs a\n puls dp\n", 1, "9688 3402 3508", "B60088 3402 3508"},
    {" org 9\n0001  nop\n ldx #0001b\n", 3, "12 8E0001", "12 8E0009"},
    {"1000 nop\n rts\n", 1, "39", "1239"},
    {" opt cescapes\n fcc \"\\t\"\n", 1, "09", "74"},
    // The line to blame is not the one whose bytes change.
    {" fdb last\nn equ 7/2\n rmb n*2\nlast\n", 2, "0008", "0009"},
    {" if 1/2*2\n nop\n endif\n rts\n", 1, "39", "1239"},
};

static void two_meanings_are_an_error(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(ambiguous); i++) {
        check_diagnostic(ambiguous[i].source, true, ambiguous[i].line, "ambiguous");
    }
}

static void an_option_or_a_line_settles_it(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(ambiguous); i++) {
        const ambiguous_case *each = &ambiguous[i];
        char source[200];
        check_bytes(each->source, WV_DIALECT_LWASM, each->lwasm);
        check_bytes(each->source, WV_DIALECT_ASM6809, each->asm6809);
        snprintf(source, sizeof source, " opt lwasm\n%s", each->source);
        check_bytes(source, WV_DIALECT_AUTO, each->lwasm);
        snprintf(source, sizeof source, "%s OPT asm6809\n", each->source);
        check_bytes(source, WV_DIALECT_AUTO, each->asm6809);
        check_bytes(source, WV_DIALECT_LWASM, each->lwasm);
    }
    check_diagnostic(" opt lwasm\n opt asm6809\n", true, 2, "both");
}

static void the_same_effect_is_no_ambiguity(void **state) {
    (void)state;
    static const bytes_case cases[] = {
        {" fcb 100/8,07,1&3|4\n", "0C0705"},
        {" lda $88\n lda 0,x\n lda n,x\nn equ 1\n", "9688 A684 A601"},
        {" pshs dp,a\n lda $88\n puls a,dp,pc\n", "340A 9688 358A"},
        {" clra\n tfr a,dp\n lda $88\n", "4F 1F8B 9688"},
        {" tfr a,dp\n setdp 0\n lda $88\n lda <$88\n", "1F8B 9688 9688"},
        {"m macro\n fcb \\1*2\n endm\n m 3\n align 2\n", "0600"},
        {" tfr a,dp\n lda n\nn equ $88\n", "1F8B B60088"},
        {" lda #1 * 1\n", "8601"},
    };
    check_cases(cases, COUNT_OF(cases), WV_DIALECT_AUTO);
}

static void a_source_that_one_tool_refuses_is_the_others(void **state) {
    (void)state;
    static const bytes_case cases[] = {
        {" fcb 010\n rts done\n", "0A 39"},
        {" fcb 010\n lda #1 * the count\n", "0A 8601"},
        {"n equ 2\n fcb 010,n items\n", "0A02"},
        {" fcb 010\n fcc 'A WORD'\n", "0A 4120574F5244"},
        {"n equ 2\n ldb #8 * n\n ifeq 0\n endc\n", "C608"},
        {"x@ lda n\n tfr a,dp\nn equ $88\n", "B60088 1F8B"},
        {" tfr a,dp\nx@ lda $88\n", "1F8B 9688"},
        {" if 0\n endc\n fcb 010\n end\n", "0A"},
        {" if 0\n elsif 1\n fcb 010\n endif\n", "08"},
        {" if 0\n .db 1\n endif\n fcb 010\n", "0A"},
        {" fcb 010;tight\n", "08"},
        {" fcb 010\n lda #256\n", "08 8600"},
        {" fcb 010\n if later\n endif\nlater equ 1\n", "08"},
        {"1 pshs a\n puls dp\n lda $88\n bra 1b\n", "3402 3508 B60088 20F7"},
    };
    check_cases(cases, COUNT_OF(cases), WV_DIALECT_AUTO);
}

static void a_comment_does_not_change_other_lines(void **state) {
    (void)state;
    static const bytes_case cases[] = {
        {" fcb 010,1<<1\n rts done\n", "0802 39"},
        {" fcb 010,1<<1\n lda #1 * the count\n", "0802 8601"},
        {" fcb 010,1<<1\n# note\n", "0802"},
        {"x@ fcb 010\n lda #1 + 2\n", "0A 8601"},
    };
    check_cases(cases, COUNT_OF(cases), WV_DIALECT_AUTO);
    check_diagnostic(" assert 1\n fcb 010\n lda #1 + 2\n", true, 2, "ambiguous");
}

static void what_neither_tool_takes_is_read_as_lwasm_would(void **state) {
    (void)state;
    static const bytes_case cases[] = {
        {" assert 1\n fcb 010,7/2*2\n", "0A06"},
        {" assert 1\n lda #1 + 2\n pshs a, b\n fcb \"A\"\n", "8603 3406 41"},
        {" assert 1\n fcb 010,1<<1\n", "0802"},
    };
    check_cases(cases, COUNT_OF(cases), WV_DIALECT_AUTO);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_meanings_are_an_error),
        cmocka_unit_test(an_option_or_a_line_settles_it),
        cmocka_unit_test(the_same_effect_is_no_ambiguity),
        cmocka_unit_test(a_source_that_one_tool_refuses_is_the_others),
        cmocka_unit_test(a_comment_does_not_change_other_lines),
        cmocka_unit_test(what_neither_tool_takes_is_read_as_lwasm_would),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
