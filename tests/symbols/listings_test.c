// What listings say beyond their labels. The listings are as lwasm and asm6809 lay them out.
#include "symbols/tables.h"

#include <stdio.h>

static void a_label_in_a_false_conditional_is_not_defined(void **state) {
    (void)state;
    wv_symbols *symbols = read_text("     0000             00001         SLOW    equ 0\n"
                                    "                      00002                 ifne SLOW\n"
                                    "4000                  00003         alone\n"
                                    "                      00004                 opt ct\n"
                                    "                      00005                 endc\n"
                                    "                      00006                 ifdef GIVEN\n"
                                    "4000                  00007         buffer  rmb 2\n"
                                    "                      00008                 else\n"
                                    "4000                  00009         buffer  rmb 4\n"
                                    "                      00010                 endc\n"
                                    "                      00011                 ifdef GIVEN\n"
                                    "4004                  00012         SIZE    equ 9\n"
                                    "4004                  00013         draw\n"
                                    "                      00014                 endc\n"
                                    "                      00015                 ifndef GIVEN\n"
                                    "4004                  00016         entry\n"
                                    "                      00017                 endc\n"
                                    "                      00018                 ifdef GIVEN\n"
                                    "4004                  00019         wait\n"
                                    "                      00020                 endc\n"
                                    "4004 12               00021         draw    nop\n"
                                    "4005 39               00022         wait    rts\n");
    assert_int_equal(wv_symbols_count(symbols), 5);
    assert_true(expect(symbols, "buffer", 0x4000, WV_SYMBOL_LABEL)->is_data);
    expect(symbols, "entry", 0x4004, WV_SYMBOL_LABEL);
    expect(symbols, "draw", 0x4004, WV_SYMBOL_LABEL);
    expect(symbols, "wait", 0x4005, WV_SYMBOL_LABEL);
    wv_symbols_destroy(symbols);
}

static void the_symbol_table_settles_a_conditional(void **state) {
    (void)state;
    wv_symbols *symbols =
        read_text("                      00001                 ifdef GIVEN\n"
                  "4000                  00002         first\n"
                  "                      00003                 else\n"
                  "4000                  00004         second\n"
                  "                      00005                 endc\n"
                  "4000 39               00006                 rts\n"
                  "\nSymbol Table:\n[ G] second                           4000\n");
    assert_int_equal(wv_symbols_count(symbols), 1);
    expect(symbols, "second", 0x4000, WV_SYMBOL_LABEL);
    wv_symbols_destroy(symbols);
}

static void totals_and_an_editors_numbers_move_the_margin(void **state) {
    (void)state;
    wv_symbols *symbols = read_text("4000                  00001                 alone\n"
                                    "4000 12               00002         0       first   nop\n"
                                    "4001 8601C602         00003                 draw    pair\n"
                                    "4005 8601C602         00004                         pair\n");
    assert_int_equal(wv_symbols_count(symbols), 3);
    expect(symbols, "draw", 0x4001, WV_SYMBOL_LABEL);
    wv_symbols_destroy(symbols);

    symbols = read_text("                      00001         100     org $4000\n"
                        "4000 12               00002         110 start nop\n"
                        "4001 39               00003         120     rts\n");
    assert_int_equal(wv_symbols_count(symbols), 1);
    expect(symbols, "start", 0x4000, WV_SYMBOL_LABEL);
    wv_symbols_destroy(symbols);
}

static void lwasms_lines_are_traced_to_their_files(void **state) {
    (void)state;
    wv_symbols *symbols =
        read_text("4000                  (a_long_name_for_a):00003         mk      macro\n"
                  "4000                  (a_long_name_for_a):00004         draw\\1  nop\n"
                  "                      (a_long_name_for_a):00005         ; a comment\n"
                  "                      (a_long_name_for_a):00006                 rts\n"
                  "                      (a_long_name_for_a):00007                 endm\n"
                  "                      (a_long_name_for_a):00008                 mk 0\n"
                  "4000 12               (               mk):00001         draw0   nop\n"
                  "4001 39               (               mk):00002                 rts\n"
                  "                      (a_long_name_for_a):00009                 include "
                  "\"parts/with_a_long_name.inc\"\n"
                  "4002 12               (parts/with_a_long):00001                 nop\n");
    assert_int_equal(wv_symbols_count(symbols), 1);
    expect_line(symbols, 0x4002, "parts/with_a_long_name.inc", 1);
    assert_int_equal(
        wv_symbols_find_line(symbols, "/src/a_long_name_for_a_game.asm", 5, NULL)->address, 0x4001);
    assert_int_equal(wv_symbols_find_line(symbols, "with_a_long_name.inc", 1, NULL)->address,
                     0x4002);
    assert_null(wv_symbols_find_line(symbols, "long_name.inc", 1, NULL));
    wv_symbols_destroy(symbols);
}

static void asm6809s_macros_make_the_names_that_it_gives(void **state) {
    (void)state;
    wv_symbols *symbols = read_text("0003                  N       equ 3\n"
                                    "                      mk      macro\n"
                                    "                      draw\\1  rts\n"
                                    "                              endm\n"
                                    "                      both    macro\n"
                                    "                              mk \\2\n"
                                    "                      &{1}_x  rts\n"
                                    "                              endm\n"
                                    "4000                          mk N+1\n"
                                    "4000  39              draw\\1  rts\n"
                                    "4001                          both \"ship\", $10\n"
                                    "4001                          mk \\2\n"
                                    "4001  39              draw\\1  rts\n"
                                    "4002  39              &{1}_x  rts\n"
                                    "4003  010203040506070809 table   fcb 1,2,3,4,5,6,7,8,9\n");
    expect(symbols, "draw4", 0x4000, WV_SYMBOL_LABEL);
    expect(symbols, "draw16", 0x4001, WV_SYMBOL_LABEL);
    expect(symbols, "ship_x", 0x4002, WV_SYMBOL_LABEL);
    assert_true(expect(symbols, "table", 0x4003, WV_SYMBOL_LABEL)->is_data);
    wv_symbols_destroy(symbols);
}

static void expect_direct_page(wv_symbols *symbols) {
    const wv_source_line *line = wv_symbols_line_at(symbols, 0x4001);
    assert_true(line->has_dp && line->is_code);
    assert_int_equal(line->dp, 0x30);
    assert_int_equal(line->known_size, 2);
    assert_memory_equal(line->bytes, "\x96\x05", 2);
    assert_int_equal(wv_symbols_line_at(symbols, 0x4000)->dp, 0);
    wv_symbols_destroy(symbols);
}

static void lines_have_their_bytes_and_direct_page(void **state) {
    (void)state;
    expect_direct_page(read_text("4000 12               00001                 nop\n"
                                 "     30               00002                 setdp PAGE\n"
                                 "4001 9605             00003                 lda $3005\n"));
    expect_direct_page(read_text("4000  12                      nop\n"
                                 "4001                          setdp vars>>8\n"
                                 "4001  9605                    lda $3005\n"
                                 "3000                  vars    equ $3000\n"));
    wv_assembly *assembly = assemble(" org $4000\n nop\n setdp $30\n lda $3005\n");
    expect_direct_page(read_text(assembly->listing));
    wv_symbols *symbols = read_text(";");
    assert_int_equal(wv_symbols_add_assembly(symbols, assembly), WV_OK);
    wv_assembly_free(assembly);
    expect_direct_page(symbols);
}

static void a_module_cannot_be_read_without_its_map(void **state) {
    (void)state;
    wv_symbols *symbols = read_text(";");
    wv_error error;
    assert_int_equal(
        wv_symbols_read(symbols,
                        BYTES("                      (a.s):00001          section code\n"
                              "0000 39               (a.s):00002         main rts\n"),
                        &error),
        WV_ERROR_INPUT);
    assert_mentions(&error, "lwlink --map");
    assert_int_equal(wv_symbols_count(symbols), 0);
    wv_symbols_destroy(symbols);
}

static void very_many_labels_may_be_at_one_address(void **state) {
    (void)state;
    enum { COUNT = 200000 };
    char *text = malloc((size_t)COUNT * 40);
    char *out = text;
    for (int i = 0; i < COUNT; i++) {
        out += sprintf(out, "4000                  label%d\n", i);
    }
    sprintf(out, "4000  39                      rts\n");
    wv_symbols *symbols = read_text(text);
    wv_location here = {.address = 0x4000};
    int count = 0;
    for (const wv_symbol *at = wv_symbols_at_location(symbols, here); at != NULL;
         at = wv_symbols_next_at_location(symbols, at, here)) {
        assert_ptr_equal(expect(symbols, at->name, 0x4000, WV_SYMBOL_LABEL), at);
        count++;
    }
    assert_int_equal(count, COUNT);
    wv_symbols_destroy(symbols);
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_label_in_a_false_conditional_is_not_defined),
        cmocka_unit_test(the_symbol_table_settles_a_conditional),
        cmocka_unit_test(totals_and_an_editors_numbers_move_the_margin),
        cmocka_unit_test(lwasms_lines_are_traced_to_their_files),
        cmocka_unit_test(asm6809s_macros_make_the_names_that_it_gives),
        cmocka_unit_test(lines_have_their_bytes_and_direct_page),
        cmocka_unit_test(a_module_cannot_be_read_without_its_map),
        cmocka_unit_test(very_many_labels_may_be_at_one_address),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
