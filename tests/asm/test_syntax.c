// Source as each tool's users write it. The bytes are what that tool gives, where it takes the
// source.
#include "asm/check.h"

#include <time.h>

static void lwasm_lines_and_values(void **state) {
    (void)state;
    static const bytes_case cases[] = {
        {"* one\n; two\n# three\n  * four\nl1 ; five\nl2 * six\n rts seven\n", "39"},
        {" lda #1 - the count\n ldb #2 * 2 bytes\n ldb #3\t* n\nn nop\n", "8601 C602 C603 12"},
        {"  here: nop\nthere:nop\nn=5\nm = 6\n fcb here,there,n,m\n", "1212 00010506"},
        {"00100 START LDA #1\n00110  BRA START\n00120 * NOTE\n10 FIN RTS\n", "8601 20FC 39"},
        {" fcb $1f,%101,@17,&19,0x1F,1fh,101b,17q,17o,'A,'B',$-1\n", "1F050F131F1F050F0F4142FF"},
        {" ldd #\"AB\n ldd #\"CD\"\n lda #' \n lda #';\n", "CC4142 CC4344 8620 863B"},
        {" fcb 2+3*4,(2+3)*4,7\\2,7%4,1!4,^1&3,-7/2,2&&0,2||0\n", "0E14030305 02FD0001"},
        {" fcc /a b/\n fcc 'it\"s'\n fcc xhix\n fcs \"ab\"\n fcn !\\!\n",
         "612062 69742273 6869 61E2 5C00"},
        {" fdb 1,-1\n fqb 2\n fdbs $1234\n zmb 1\n zmd 1\n fill 7,2\n .db 1\n .dw 2\n",
         "0001FFFF 00000002 3412 00 0000 0707 01 0002"},
        {" org 16\np rmb 1\nq rmd 1\nr rmq 1\n fcb p,q,r,*,.\n", "1011131717"},
        {" org 16\n nop\n\n org 32\n nop\n reorg\n fcb *\n", "12 12 11"},
        {"n set 1\n fcb n\nn set n+1\n fcb n\n", "0102"},
        {"unused equ nowhere\nx@ nop\n", "12"},
        {"n equ $12\n lda *n\n pshs a,\n", "9612 3402"},
        {" nop\n end\n not read\n", "12"},
    };
    check_cases(cases, COUNT_OF(cases), WV_DIALECT_LWASM);
}

static void lwasm_labels_and_macros(void **state) {
    (void)state;
    static const bytes_case cases[] = {
        {"a@ bra a@\n\n bra a@\na@ nop\n", "20FE 2000 12"},
        {"@a nop\n; no break\n bra @a\n \t\n@a nop\nb? bra b?\n1$ bra 1$\n",
         "12 20FD 12 20FE 20FE"},
        {"! nop\n bne <\n beq > forward\n nop\n! rts\n", "12 26FD 2701 12 39"},
        {"m macro\nl@ deca\n\n bne l@\n endm\nl@ m\n M\n bra l@\n", "4A26FD 4A26FD 20F8"},
        {"x@\n! bra >+1\n! bra <-0\n", "2001 20FC"},
        {"m macro noexpand\n fcb \\#,\\*\n fcb {2}\\3\n endm\n m 7,8 note\n", "020708 08"},
        {"m macro\n ld\\1 \\2\n endm\n m a,1\\,x\n m b,#2\n", "A601 C602"},
        {"m macro\n ifne \\1\n fcb \\1\n m \\1-1\n endc\n endm\n m 3\n", "030201"},
        {"assert macro\n fcb 1\n endm\ndata macro\n fcb 2\n endm\n assert\n data\n ifeq 0\n endc\n",
         "0102"},
        {"pt struct\nx rmb 1\ny rmb 2\n endstruct\nbox struct\nid rmb 1\nat pt\n ends\n"
         " org 16\nb box\n fcb pt.y,box.at.y,b.at.y,sizeof{box},sizeof{b.at},*\n",
         "01 02 12 04 03 14"},
    };
    check_cases(cases, COUNT_OF(cases), WV_DIALECT_LWASM);
}

static void lwasm_conditionals_and_pragmas(void **state) {
    (void)state;
    static const bytes_case cases[] = {
        {" ifeq 0\n fcb 1\n ifgt 0\n fcb 2\n else\n fcb 3\n endc\n else\n ifle 0\n junk\n else\n"
         " junk\n endc\n endif\n iflt -1\n fcb 4\n endc\n ifge 0\n fcb 5\n endc\n",
         "01030405"},
        {" ifndef n\nn equ 1\n fcb 1\n endc\n ifdef m|n\n fcb 2\n endc\n ifdef m\n junk\n endc\n"
         " fcb m\nm equ 3\n",
         "010203"},
        {" ifne 0\nm macro\n endc\n endm\n endc\n nop\n", "12"},
        {" ifstr ieq,ab,\"AB\"\n fcb 1\n endc\n ifstr pne,1,ab,ac\n junk\n endc\n"
         " ifstr seq,1,ab,cb\n fcb 2\n endc\n",
         "0102"},
        {" pragma cescapes\n fcc \"\\n\\x41\\101\\t\"\n", "0A414109"},
        {" pragma condundefzero\n ifeq n\n fcb 1\n endc\nn equ 1\n", "01"},
        {" pragma autobranchlength\nl\n lbne l\n bra >l\n rmb 200\n bsr l\n", "26FE 16FFFB 17FF30"},
        {" pragma nodollarlocal\nF$A equ 1\n\n fcb F$A\n", "01"},
        {" pragma nosymbolcase\nName equ 1\n fcb NAME,later\nLATER equ 2\n", "0102"},
        {" pragma noindex0tonone,pcaspcr\nn equ 0\n lda n,x\n lda n,pc\n", "A600 A68CFB"},
        {" pragma shadow\nnop macro\n ??nop\n ??nop\n endm\n nop\n", "1212"},
        {" pragma 6809conv\n clrd\n negd\n", "4F5F 435383FFFF"},
        {" pragma m80ext\n ldd #'AB\n fcc \"a\",13\n", "CC4142 610D"},
        {" pragma qrts\n beq ?RTS\n bne ?rts\n rts\n lbcs ?RTS\n rmb 130\n bra ?RTS\n",
         "260139 26FD 39 25FD 210139"},
        {" pragma 6800compat,nolist\n ifpragma 6800compat\n fcb 1\n endc\n ifpragma list|cd\n"
         " fcb 2\n endc\n ifpragma forwardrefmax\n fcb 3\n endc\n",
         "0103"},
        {" ifndef n\n nop\n endif\n else\n clra\n endif\n rts\n", "1239"},
        {" endc\n ifne 0\n fcb 1\n else\n fcb 2\n else\n fcb 3\n else\n fcb 4\n", "0204"},
        {" pragma cescapes\n *pragmapop cescapes\n fcc \"\\t\"\n", "09"},
        {" ifne 0\nl else\n fcb l+1\n endc\n", "01"},
        {" pragma newsource\n lda #1 + 2\n", "8603"},
        {" *pragmapush cescapes\n *pragma cescapes,unheard\n *pragmapop cescapes\n"
         " ifpragma nocescapes\n nop\n endc\n",
         "12"},
    };
    check_cases(cases, COUNT_OF(cases), WV_DIALECT_LWASM);
}

static void asm6809_lines_and_values(void **state) {
    (void)state;
    static const bytes_case cases[] = {
        {" lda #1 + 2 ; three\n lda 1 , x\n lda [ 2, y ]\n pshs a, b\n", "8603 A601 A6B802 3406"},
        {" fcb 1<<4,256>>4,1<2,2<=1,1==1,1!=1,!0,1?2:3,0 ? 2 : 3\n", "1010 01000100 01 0203"},
        {" fcb 0b101,0o17,017,1.5*4,7/2*2,.5*4\n", "050F0F060702"},
        {"n equ 1/8\n fcb n*16,1<<0\n", "0201"},
        {" fcc \"a\\r\",0,/b/\n fcb \"cd\",,1\n fcs \"ab\",\"c\"\n fcn \"a\",1\n",
         "610D0062 63640001 61E2E3 610100"},
        {" fcv \"A1 a\"\n fci \"A\"\n", "41716001 01"},
        {"s1 equ \"hi\"\n fcc s1\n ldd #s1\n fcb s1==\"hi\"\n", "6869 CC6869 01"},
        {" org 999\n lda ,pcr\n fdb >$1234\n fcb !0.5\n", "A68C00 1234 01"},
        {" fdb #$1234\n fcb <$1234\n rzb 2,7\n", "1234 34 0707"},
        {" setdp 1\n lda $100\n setdp -1\n lda $100\n", "9600 B60100"},
    };
    check_cases(cases, COUNT_OF(cases), WV_DIALECT_ASM6809);
}

static void asm6809_labels_macros_and_sections(void **state) {
    (void)state;
    static const bytes_case cases[] = {
        {"1 bra 1b\n bra 1f\n1\tnop\n10 bra 1B\n bra 10b\n", "20FE 2000 12 20FD 20FC"},
        {"1 nop\nm macro\n1 bra \\1\n endm\n m 1b\n", "12 20FD"},
        {"go_up equ 7\nm macro\n fcb go_\\1\n endm\n m \"up\"\n", "07"},
        {"m macro\n\\1 fcc \"<\\2&1>\"\n endm\n m \"l\",5\n fcb l\n", "3C356C3E 00"},
        {"m macro\n ld\\1 #&{2}*4\n st\\1 ,\\3\n endm\n m a, 1.5, x\n", "8606 A784"},
        {"m macro\n fcc \\1,\\2\n endm\n m \"a, \\\"b\",n\nn equ 1\n", "612C202262 01"},
        {"outer macro\n\\1 macro\n fcb \\1\n endm\n endm\n outer \"inner\"\n inner 5\n", "05"},
        {" if n\n fcb 1\n elsif 1\n fcb 2\n elsif 1\n fcb 3\n else\n fcb 4\n endif\n", "02"},
        {" if !guard\nguard equ 1\nm macro\n fcb n\n endm\n endif\n m\nn equ 5\n", "05"},
        {" org 16\n section \"p\"\n fcb *\n section \"q\"\n fcb *\n section \"p\"\n fcb *\n",
         "10 12 11"},
        {" org 16\n fcb v\n DATA\nv fcb *\n CODE\n fcb *\n", "12 12 11"},
        {" org 16\n put 32\n fcb *\n org 64\n phase 128\n fcb *\n dephase\n fcb *\n", "10 80 41"},
    };
    check_cases(cases, COUNT_OF(cases), WV_DIALECT_ASM6809);
}

static void what_neither_tool_takes_alone(void **state) {
    (void)state;
    static const bytes_case cases[] = {
        {"x@ fcb 1 << 2, 7/2*2\n1 bra 1b\n bra x@\n", "0406 20FE 20FA"},
        {"n set 0\n rept 3\n fcb n\nn set n+1\n endr\n rept 0\n junk\n endr\n", "000102"},
        {"m macro\n rept \\1\nl@ bne l@\n beq out@\n endr\nout@\n endm\n m 2\n",
         "26FE2704 26FE2700"},
        {"m macro\n bra \\1\n endm\n m l@\nl@ rts\n", "2000 39"},
        {"x@ nop\n assert x@ == 0, \"first\"\n assert last>x@\nlast\n", "12"},
        {" ifne n\n nop\n endc\nn equ 1\n", "12"},
        {" org 16\n section code\n export f\nf fcb v\n endsection\n section vars,bss\nv rmb 2\n"
         " endsection\n section _constant\n rmb 3\nk rmb 1\n section more\n import f\n fcb *,k\n",
         "13 1103"},
        {" nop\r\n rts\r\n\x1A\x1A\x1A\n", "1239"},
        {" fcc \"\x1A\"\n\x1Ajunk\n more\n", "1A"},
        {"\xEF\xBB\xBF nop\r\nl:\tLDA\t#1;note \xC3\xA9\r bra l\x1A", "12 8601 20FC"},
    };
    check_cases(cases, COUNT_OF(cases), WV_DIALECT_AUTO);
}

// The bytes are those of lwasm 4.21 and asm6809 2.12.
static void rarer_forms(void **state) {
    (void)state;
    static const bytes_case of_lwasm[] = {
        {" setstr n=\"3\"\n includestr \"x%(n) fcb %(n)\\n fdb x%(n)\"\n nop\n", "03 0000 12"},
        {" setstr a=\" nop\"\n setstr a=\"%(a)\\n clra\"\n includestr \"%(a)\"\n", "12 4F"},
        {" includestr \"\\x20fcc /a\\\\%/\"\n includestr \"\"\n", "615C25"},
        {" includestr \"m macro\\n fcb \\\\1\\n endm\"\n m 4\n", "04"},
        {"m macro\n setstr s=\"\\1\"\n includestr \" fcb %(s)\"\n endm\n m 1\n m 2\n", "0102"},
        {" pragma emuext\n break\n log\n hcf\n reset\n", "113E 103E 14 3E"},
        {"log macro\n nop\n endm\n log\n", "12"},
        {"q equ v+1\nx@ fcb q\nv set 1\n fcb q\nv set 2\n fcb q\n", "030203"},
        {"q equ v+1\nr equ q\nv set 1\nx@ fcb r\nv set 2\n fcb q\nv set 3\n", "0203"},
    };
    static const bytes_case of_asm6809[] = {
        {" ldx ,x+1\n", "AE80"},
        {" tfr 1,2\n exg r,x\nr equ 2\n", "1F12 1E21"},
        {" leax 5\n fcb 1<<1\n", "308F0005 02"},
        {"q equ v<<1\nv set 1\n fcb q\nv set 2\n", "04"},
    };
    check_cases(of_lwasm, COUNT_OF(of_lwasm), WV_DIALECT_LWASM);
    check_cases(of_asm6809, COUNT_OF(of_asm6809), WV_DIALECT_ASM6809);
    check_diagnostic("q equ v+1\nv set 1\n fcb q\nv set 2\n", true, 3, "ambiguous");
}

static const struct tm *a_tuesday(void *user) {
    (void)user;
    static const struct tm when = {
        .tm_year = 82, .tm_mon = 7, .tm_mday = 3, .tm_wday = 2, .tm_hour = 9, .tm_min = 5};
    return &when;
}

static void time_stamps(void **state) {
    (void)state;
    const test_file files[] = {{"main.asm", " dtb\n dts\n"}, {0}};
    check_assembly(assemble_files(files, (wv_asm_options){.local_time = a_tuesday}),
                   "520803090500 54756520 41756720 203320 30393A30353A303020 31393832", "stamps");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lwasm_lines_and_values),
        cmocka_unit_test(lwasm_labels_and_macros),
        cmocka_unit_test(lwasm_conditionals_and_pragmas),
        cmocka_unit_test(asm6809_lines_and_values),
        cmocka_unit_test(asm6809_labels_macros_and_sections),
        cmocka_unit_test(rarer_forms),
        cmocka_unit_test(time_stamps),
        cmocka_unit_test(what_neither_tool_takes_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
