#include "symbols/tables.h"

#include <ctype.h>
#include <stdio.h>

typedef enum variant {
    AS_IS,
    WINDOWS,
    UPPER_CASE,
    LOWER_CASE,
    TABS_FOR_RUNS,
    TABS_FOR_ALL,
    VARIANT_COUNT,
} variant;

static char *read_variant(const char *path, variant how) {
    size_t size;
    char *original = test_read_file(path, &size);
    char *text = calloc(2 * size + 4, 1);
    char *out = text + sprintf(text, "%s", how == WINDOWS ? "\xEF\xBB\xBF" : "");
    for (const char *at = original; *at != '\0'; at++) {
        size_t spaces = strspn(at, " ");
        if ((how == TABS_FOR_RUNS && spaces > 1) || (how == TABS_FOR_ALL && spaces > 0)) {
            *out++ = '\t';
            at += spaces - 1;
            continue;
        }
        if (how == WINDOWS && *at == '\n') {
            *out++ = '\r';
        }
        *out++ = (char)(how == UPPER_CASE ? toupper(*at) : how == LOWER_CASE ? tolower(*at) : *at);
    }
    free(original);
    return text;
}

static void expect_every_routine(const wv_symbols *symbols, wv_symbol_kind kind) {
    char *answers = test_read_file(SAMPLE("answers.tsv"), NULL);
    int count = 0;
    for (char *line = strtok(answers, "\n"); line != NULL; line = strtok(NULL, "\n")) {
        char *address = strstr(line, "\t4");
        if (address != NULL && address == strchr(line, '\t')) {
            *address = '\0';
            assert_false(
                expect(symbols, line, (uint16_t)strtoul(address + 1, NULL, 16), kind)->is_data);
            count++;
        }
    }
    assert_int_equal(count, 16);
    free(answers);
}

static size_t count_kind(const wv_symbols *symbols, wv_symbol_kind kind) {
    size_t count = 0;
    for (size_t i = 0; i < wv_symbols_count(symbols); i++) {
        count += wv_symbols_get(symbols, i)->kind == kind;
    }
    return count;
}

static void bare_files_give_every_name_however_they_are_saved(void **state) {
    (void)state;
    static const char *const paths[] = {SAMPLE("sample-lwasm.map"), SAMPLE("sample-lwasm.sym"),
                                        SAMPLE("sample-asm6809.sym")};
    for (size_t i = 0; i < COUNT_OF(paths) * VARIANT_COUNT; i++) {
        char *text = read_variant(paths[i / VARIANT_COUNT], (variant)(i % VARIANT_COUNT));
        wv_symbols *symbols = read_text(text);
        expect_every_routine(symbols, WV_SYMBOL_UNKNOWN);
        assert_int_equal(count_kind(symbols, WV_SYMBOL_UNKNOWN), 32);
        if (i % VARIANT_COUNT == AS_IS) {
            const wv_symbol *best = wv_symbols_at(symbols, 0x403F);
            assert_string_equal(best->name, "op_double");
            assert_string_equal(wv_symbols_next(symbols, best)->name, "SEED");
        }
        wv_symbols_destroy(symbols);
        free(text);
    }
}

static void listings_give_kinds_and_lines_however_they_are_saved(void **state) {
    (void)state;
    static const char *const paths[] = {SAMPLE("sample-lwasm.lst"), SAMPLE("sample-asm6809.lst")};
    for (size_t i = 0; i < COUNT_OF(paths) * VARIANT_COUNT; i++) {
        char *text = read_variant(paths[i / VARIANT_COUNT], (variant)(i % VARIANT_COUNT));
        wv_symbols *symbols = read_text(text);
        expect_every_routine(symbols, WV_SYMBOL_LABEL);
        assert_int_equal(count_kind(symbols, WV_SYMBOL_LABEL), 19);
        assert_int_equal(count_kind(symbols, WV_SYMBOL_LOCAL), 5);
        assert_int_equal(count_kind(symbols, WV_SYMBOL_CONSTANT), 13);
        assert_true(expect(symbols, "tile", 0x420F, WV_SYMBOL_LABEL)->is_data);
        expect(symbols, "DITHER", 0x4013, WV_SYMBOL_CONSTANT);
        assert_int_equal(wv_symbols_before(symbols, 0x4015)->value, 0x400B);

        const wv_source_line *line = wv_symbols_line_at(symbols, 0x4006);
        assert_int_equal(line->address, 0x4004);
        assert_int_equal(line->number, 27);
        if (i % VARIANT_COUNT == AS_IS) {
            assert_string_equal(line->file, i == 0 ? "sample.asm" : "");
            assert_string_equal(line->text, "                sty     2,x             ; 7");
        }
        assert_null(wv_symbols_line_at(symbols, 0x4100));
        wv_symbols_destroy(symbols);
        free(text);
    }
}

static void values_that_are_no_addresses_name_nothing(void **state) {
    (void)state;
    wv_symbols *symbols = read_text("half\tequ\t0.125000\ntitle\tequ\t/a b/\nreg\tequ\tX\n"
                                    "wide\tequ\t81920\nback\tequ\t-2\n.exec\tequ\t16384\n"
                                    "Symbol: minus (my game.bin) = FFFFFFFF\ncount SET $0003\n");
    assert_int_equal(wv_symbols_count(symbols), 3);
    expect(symbols, "back", 0xFFFE, WV_SYMBOL_CONSTANT);
    expect(symbols, "minus", 0xFFFF, WV_SYMBOL_CONSTANT);
    expect(symbols, "count", 3, WV_SYMBOL_CONSTANT);
    assert_null(wv_symbols_before(symbols, 0xFFFF));
    wv_symbols_destroy(symbols);
}

static void lwasm_listings_may_show_cycles_and_leave_out_files(void **state) {
    (void)state;
    wv_symbols *symbols =
        read_text("                      00001                           org $4000\n"
                  "4000                  00002                 alone\n"
                  "4000 12               00003 [2]     2       first   nop\n"
                  "4001 12               00004 [2]     4               nop\n"
                  "     4002             00005                 here    equ *\n"
                  "4002 0102030405060708 00006                 table:  fcb 1,2,3,4,5,6,7,8,9,10\n"
                  "     090A\n"
                  "0000s                 00007                 field   rmb 1\n");
    assert_int_equal(wv_symbols_count(symbols), 4);
    expect(symbols, "alone", 0x4000, WV_SYMBOL_LABEL);
    expect(symbols, "here", 0x4002, WV_SYMBOL_UNKNOWN);
    assert_true(expect(symbols, "table", 0x4002, WV_SYMBOL_LABEL)->is_data);
    assert_string_equal(wv_symbols_at(symbols, 0x4000)->name, "first");
    assert_int_equal(wv_symbols_line_at(symbols, 0x400B)->number, 6);
    wv_symbols_destroy(symbols);
}

static void a_label_may_look_like_bytes_or_an_operation(void **state) {
    (void)state;
    wv_symbols *symbols = read_text("4000                  FACE\n"
                                    "4000 12               neg     nop\n"
                                    "4001                          my_macro\n"
                                    "4001 40                       nega\n");
    assert_int_equal(wv_symbols_count(symbols), 2);
    expect(symbols, "FACE", 0x4000, WV_SYMBOL_LABEL);
    expect(symbols, "neg", 0x4000, WV_SYMBOL_LABEL);
    wv_symbols_destroy(symbols);
}

static void macros_make_no_false_or_doubled_names(void **state) {
    (void)state;
    wv_symbols *symbols = read_text("4000                  (game.asm):00001         clear   MACRO\n"
                                    "4000 12               (game.asm):00009         start   nop\n");
    assert_int_equal(wv_symbols_count(symbols), 1);
    wv_symbols_destroy(symbols);

    symbols = read_text("4000 39               draw\\1  rts\n"
                        "4001 39               c&{1}x  rts\n");
    expect(symbols, "draw_4000", 0x4000, WV_SYMBOL_LABEL);
    expect(symbols, "c_4001x", 0x4001, WV_SYMBOL_LABEL);
    wv_symbols_destroy(symbols);
}

static void a_dollar_makes_a_label_local_unless_a_pragma_says_not(void **state) {
    (void)state;
    wv_symbols *symbols = read_text(
        "4000 12               (game.asm):00001         a$      nop\n"
        "                      (game.asm):00002                 pragma cd,dollarnotlocal\n"
        "4001 12               (game.asm):00003         M$ON    nop\n");
    expect(symbols, "a$", 0x4000, WV_SYMBOL_LOCAL);
    expect(symbols, "M$ON", 0x4001, WV_SYMBOL_LABEL);
    wv_symbols_destroy(symbols);

    symbols = read_text("Symbol: a$_4000 (x) = 4000\nSymbol: M$ON (x) = 4001\n");
    expect(symbols, "a$_4000", 0x4000, WV_SYMBOL_LOCAL);
    expect(symbols, "M$ON", 0x4001, WV_SYMBOL_UNKNOWN);
    wv_symbols_destroy(symbols);
}

static void an_exact_name_beats_another_letter_case(void **state) {
    (void)state;
    wv_symbols *symbols = read_text("DRAW equ 1\ndraw set 3\ndraw equ 2\n");
    assert_int_equal(wv_symbols_find(symbols, "draw")->value, 2);
    assert_int_equal(wv_symbols_find(symbols, "Draw")->value, 1);
    assert_null(wv_symbols_find(symbols, "dra"));
    wv_symbols_destroy(symbols);
}

static void a_line_of_any_length_ends_at_any_ending(void **state) {
    (void)state;
    static const char *const endings[] = {"\n", "\r", "\r\n"};
    for (int width = 0; width < 3 * 600; width++) {
        const char *ending = endings[width % 3];
        char text[700];
        wv_symbols *symbols;
        wv_error error;
        snprintf(text, sizeof text, "one %*sequ 1%stwo equ 2%s?", width / 3, "", ending, ending);
        assert_int_equal(wv_symbols_create(&symbols), WV_OK);
        assert_int_equal(wv_symbols_read(symbols, text, strlen(text), &error), WV_ERROR_INPUT);
        assert_int_equal(error.line, 3);
        assert_int_equal(wv_symbols_read(symbols, text, strlen(text) - 1, &error), WV_OK);
        expect(symbols, "one", 1, WV_SYMBOL_UNKNOWN);
        expect(symbols, "two", 2, WV_SYMBOL_UNKNOWN);
        wv_symbols_destroy(symbols);
    }
}

static void a_faulty_file_adds_nothing(void **state) {
    (void)state;
    wv_symbols *symbols = read_text("; nothing but a comment");
    wv_error error;
    assert_int_equal(wv_symbols_read(symbols, BYTES("\r\n"), &error), WV_ERROR_INPUT);
    assert_mentions(&error, "empty");
    assert_int_equal(wv_symbols_read(symbols, BYTES("a equ 1\nSymbol: b (x.bin"), &error),
                     WV_ERROR_INPUT);
    assert_int_equal(error.line, 2);
    assert_int_equal(wv_symbols_read(symbols, BYTES("; wyvern symbols 2\na equ 1\n"), &error),
                     WV_ERROR_INPUT);
    assert_mentions(&error, "newer");
    assert_int_equal(wv_symbols_count(symbols), 0);
    wv_symbols_destroy(symbols);
}

static void many_symbols_may_share_few_addresses(void **state) {
    (void)state;
    enum { COUNT = 100000 };
    char *text = malloc((size_t)COUNT * 32);
    char *out = text;
    for (int i = 0; i < COUNT; i++) {
        out += sprintf(out, "name%d equ %d\n", i, i % 2);
    }
    wv_symbols *symbols = read_text(text);
    int chained = 0;
    for (const wv_symbol *at = wv_symbols_at(symbols, 1); at; at = wv_symbols_next(symbols, at)) {
        chained++;
    }
    assert_int_equal(chained, COUNT / 2);
    expect(symbols, "name99999", 1, WV_SYMBOL_UNKNOWN);
    wv_symbols_destroy(symbols);
    free(text);
}

// Ignoring letter case, the hash also takes these three pairs of characters for the same.
static void names_with_one_hash_are_told_apart(void **state) {
    (void)state;
    wv_symbols *symbols = read_text("a[ equ 1\na{ equ 2\nA[ equ 3\nb] equ 4\nc^ equ 5\n");
    assert_int_equal(wv_symbols_find(symbols, "a[")->value, 1);
    assert_int_equal(wv_symbols_find(symbols, "A{")->value, 2);
    assert_int_equal(wv_symbols_find(symbols, "A[")->value, 3);
    assert_null(wv_symbols_find(symbols, "b}"));
    assert_null(wv_symbols_find(symbols, "c~"));
    wv_symbols_destroy(symbols);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_with_one_hash_are_told_apart),
        cmocka_unit_test(bare_files_give_every_name_however_they_are_saved),
        cmocka_unit_test(listings_give_kinds_and_lines_however_they_are_saved),
        cmocka_unit_test(values_that_are_no_addresses_name_nothing),
        cmocka_unit_test(lwasm_listings_may_show_cycles_and_leave_out_files),
        cmocka_unit_test(a_label_may_look_like_bytes_or_an_operation),
        cmocka_unit_test(macros_make_no_false_or_doubled_names),
        cmocka_unit_test(a_dollar_makes_a_label_local_unless_a_pragma_says_not),
        cmocka_unit_test(an_exact_name_beats_another_letter_case),
        cmocka_unit_test(a_line_of_any_length_ends_at_any_ending),
        cmocka_unit_test(a_faulty_file_adds_nothing),
        cmocka_unit_test(many_symbols_may_share_few_addresses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
