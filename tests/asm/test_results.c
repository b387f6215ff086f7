// Files, options, and what a caller gets back.
#include "asm/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wyvern/roms.h>

static void includes_are_found_as_either_tool_finds_them(void **state) {
    (void)state;
    static const test_file files[] = {
        {"game/main.asm", " include \"lib\\a.inc\"\n use shared.inc\n includebin 'lib/art',1,2\n"},
        {"game/lib/a.inc", " include \"b.inc\"\n include \"top.inc\"\n include \"game/cwd.inc\"\n"},
        {"game/lib/b.inc", " fcb 1\n"},
        {"game/top.inc", " fcb 2\n"},
        {"game/cwd.inc", " fcb 3\n"},
        {"common/shared.inc", " fcb LEVEL,DEBUG\n"},
        {"game/lib/art", "wxyz"},
        {0},
    };
    wv_assembly *assembly =
        assemble_files(files, (wv_asm_options){.include_paths = (const char *[]){"common"},
                                               .include_path_count = 1,
                                               .defines = (const char *[]){"LEVEL=$10+1", "DEBUG"},
                                               .define_count = 2});
    assert_int_equal(assembly->file_count, COUNT_OF(files) - 1);
    for (size_t i = 0; i < assembly->file_count; i++) {
        assert_string_equal(assembly->files[i], files[i].path);
    }
    check_assembly(assembly, "010203 1101 7879", "includes");
}

static void end_leaves_only_its_file_for_asm6809(void **state) {
    (void)state;
    static const test_file files[] = {
        {"main.asm", " include \"a\"\n fcb 2\n"}, {"a", " fcb 1\n end\n junk\n"}, {0}};
    check_assembly(assemble_files(files, (wv_asm_options){.dialect = WV_DIALECT_LWASM}), "01", "");
    check_assembly(assemble_files(files, (wv_asm_options){.dialect = WV_DIALECT_ASM6809}), "0102",
                   "");
}

static void several_sources_make_one_program(void **state) {
    (void)state;
    test_file files[] = {{"a", " jmp far\n"}, {"empty", ""}, {"b", "far fcb 2\n"}, {0}};
    wv_asm_options options = {.more_paths = (const char *[]){"empty", "b"}, .more_path_count = 2};
    check_assembly(assemble_files(files, options), "0E02 02", "in order");

    files[0].text = " fcb 1\n end\n";
    wv_assembly *assembly = assemble_files(files, options);
    assert_int_equal(assembly->diagnostics[0].line, 2);
    assert_non_null(strstr(assembly->diagnostics[0].message, "ambiguous: 'end'"));
    wv_assembly_free(assembly);

    files[0].text = " nop\n";
    files[2].path = "c";
    assembly = assemble_files(files, options);
    assert_string_equal(assembly->diagnostics[0].file, "b");
    assert_string_equal(assembly->diagnostics[0].message, "no such file");
    wv_assembly_free(assembly);
}

static void a_line_knows_the_macro_that_made_it(void **state) {
    (void)state;
    static const test_file files[] = {
        {"main.asm", "in macro\n nop\n endm\nout macro\n rept 1\n in\n endr\n clra\n endm\n"
                     " include \"a\"\n rts\n"},
        {"a", "\n out\n"},
        {0}};
    wv_assembly *assembly = assemble_files(files, (wv_asm_options){0});
    const wv_asm_line *lines = assembly->lines;
    assert_int_equal(assembly->line_count, 3);
    assert_true(lines[0].call_file == 1 && lines[0].call_line == 2 && lines[0].is_repeated);
    assert_true(lines[1].call_file == 1 && lines[1].call_line == 2 && !lines[1].is_repeated);
    assert_true(lines[2].call_line == 0 && !lines[2].is_repeated);
    assert_int_equal(assembly->reference_count, 0);
    wv_assembly_free(assembly);
}

static void references_tell_targets_from_other_uses(void **state) {
    (void)state;
    static const test_file files[] = {{"main.asm", "top bne top\n jsr sub\n jmp [sub]\n jmp sub+1\n"
                                                   "patch equ sub\nsub fdb top\n bra *+2\n! bra >\n"
                                                   "! jsr top,pcr\n jmp top,x\n"},
                                      {0}};
    static const struct {
        const char *name;
        uint32_t line, line_index;
        bool is_target;
    } expected[] = {
        {"top", 1, 0, true},
        {"sub", 2, 1, true},
        {"sub", 3, 2, false},
        {"sub", 4, 3, false},
        {"sub", 5, WV_ASM_NONE, false},
        {"top", 6, 4, false},
        {"", 7, 5, false},
        {"", 8, 6, true},
        {"top", 9, 7, true},
        {"top", 10, 8, false},
    };
    wv_assembly *assembly = assemble_files(files, (wv_asm_options){.references = true});
    assert_int_equal(assembly->reference_count, COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        const wv_asm_reference *use = &assembly->references[i];
        assert_string_equal(use->symbol == WV_ASM_NONE ? "" : assembly->symbols[use->symbol].name,
                            expected[i].name);
        assert_int_equal(use->line, expected[i].line);
        assert_int_equal(use->line_index, expected[i].line_index);
        assert_int_equal(use->is_target, expected[i].is_target);
    }
    assert_int_equal(assembly->references[7].value, assembly->lines[7].address);
    wv_assembly_free(assembly);
}

static void symbols_have_kinds(void **state) {
    (void)state;
    static const wv_asm_symbol expected[] = {
        {"SIZE", -2, WV_ASM_CONSTANT, 0}, {"count", 0x100, WV_ASM_DATA, 0},
        {"start", 0x101, WV_ASM_CODE, 0}, {"alias", 0x101, WV_ASM_CODE, 0},
        {"l@", 0x102, WV_ASM_LOCAL, 1},   {"patch", 0x103, WV_ASM_CONSTANT, 2},
        {"table", 0x104, WV_ASM_DATA, 2}, {"last", 0x105, WV_ASM_DATA, 3},
    };
    wv_assembly *assembly = assemble_text("SIZE equ -2\n org $100\ncount rmb 1\nstart\nalias nop\n"
                                          "l@ lda #0\npatch equ *-1\ntable fcb 1\nlast\n",
                                          WV_DIALECT_AUTO);
    assert_int_equal(assembly->symbol_count, COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_string_equal(assembly->symbols[i].name, expected[i].name);
        assert_int_equal(assembly->symbols[i].value, expected[i].value);
        assert_int_equal(assembly->symbols[i].kind, expected[i].kind);
        assert_int_equal(assembly->symbols[i].next_line, expected[i].next_line);
    }
    wv_assembly_free(assembly);
}

static void lines_are_where_the_code_runs(void **state) {
    (void)state;
    wv_assembly *assembly = assemble_text(
        "m macro\n ldd #\\1\n endm\n org $100\n put $200\n m 5\n fcb 1\n", WV_DIALECT_AUTO);
    assert_int_equal(assembly->segments[0].address, 0x200);
    assert_int_equal(assembly->line_count, 2);
    const wv_asm_line *lines = assembly->lines;
    assert_string_equal(lines[0].text, " ldd #5");
    assert_true(lines[0].line == 2 && lines[0].address == 0x100 && lines[0].size == 3);
    assert_true(lines[0].is_instruction && !lines[1].is_instruction);
    assert_true(lines[1].line == 7 && lines[1].address == 0x103);
    wv_assembly_free(assembly);
}

static void the_listing_shows_cycles(void **state) {
    (void)state;
    static const test_file files[] = {
        {"main.asm", "N equ 2\n org $100\nl@ lbne l@\n include \"a\"\n fcc \"abcdefg\"\n"},
        {"a", "m macro\n pshs \\1\n endm\n m d\n ldd [,x++]\n rti ;\x1B\n"},
        {0}};
    wv_assembly *assembly = assemble_files(files, (wv_asm_options){.listing = true});
    assert_string_equal(assembly->listing, "; wyvern listing 1\n"
                                           "; file main.asm\n"
                                           "0002                       1  N equ 2\n"
                                           "0100                       2   org $100\n"
                                           "0100 1026FFFC     5/6      3  l@ lbne l@\n"
                                           "                           4   include \"a\"\n"
                                           "; file a\n"
                                           "                           1  m macro\n"
                                           "                           2   pshs \\1\n"
                                           "                           3   endm\n"
                                           "0104                       4   m d\n"
                                           "0104 3406           7      2   pshs d\n"
                                           "0106 EC91          11      5   ldd [,x++]\n"
                                           "0108 3B          6/15      6   rti ;?\n"
                                           "; file main.asm\n"
                                           "0109 6162636465            5   fcc \"abcdefg\"\n"
                                           "010E 6667\n"
                                           "; wyvern symbols 1\n"
                                           "N                       equ $0002 ; constant\n"
                                           "; l@                    equ $0100 ; local\n");
    wv_assembly_free(assembly);
}

static void check_file(wv_dialect dialect, wv_asm_format format, const char *expected,
                       size_t size) {
    wv_assembly *assembly =
        assemble_text(" org 8\n rmb 1\n org 4\n fcb 1\n rmb 1\n org 2\n fcb 2\n", dialect);
    void *bytes = NULL;
    size_t written = 0;
    assert_int_equal(wv_assembly_write(assembly, format, &bytes, &written, NULL), WV_OK);
    assert_int_equal(written, size);
    assert_memory_equal(bytes, expected, size);
    free(bytes);
    wv_assembly_free(assembly);
}

static void files_are_laid_out_as_each_tool_does_it(void **state) {
    (void)state;
    check_file(WV_DIALECT_AUTO, WV_ASM_RAW, "\2\0\1", 3);
    check_file(WV_DIALECT_LWASM, WV_ASM_RAW, "\1\0\2", 3);
    check_file(WV_DIALECT_AUTO, WV_ASM_DRAGONDOS, "\x55\2\0\2\0\3\0\4\xAA\2\0\1", 12);
    check_file(WV_DIALECT_AUTO, WV_ASM_DECB, "\0\0\1\0\4\1\0\0\1\0\2\2\xFF\0\0\0\4", 17);
    check_file(WV_DIALECT_LWASM, WV_ASM_DECB, "\0\0\1\0\4\1\0\0\1\0\2\2\xFF\0\0\0\0", 17);
    check_file(WV_DIALECT_ASM6809, WV_ASM_DECB, "\0\0\1\0\2\2\0\0\1\0\4\1\xFF\0\0\0\2", 17);
}

static void all_of_memory_needs_two_blocks(void **state) {
    (void)state;
    wv_assembly *assembly = assemble_text(" zmb 65536\n", WV_DIALECT_AUTO);
    void *bytes = NULL;
    size_t size = 0;
    assert_int_equal(wv_assembly_write(assembly, WV_ASM_DRAGONDOS, &bytes, &size, NULL),
                     WV_ERROR_INPUT);
    assert_int_equal(wv_assembly_write(assembly, WV_ASM_DECB, &bytes, &size, NULL), WV_OK);
    assert_int_equal(size, 65536 + 3 * 5);
    assert_memory_equal((char *)bytes + 5 + 32768, "\0\x80\0\x80\0", 5);
    free(bytes);
    wv_assembly_free(assembly);
}

static void built_in_roms_match_their_files(void **state) {
    (void)state;
    assert_non_null(wv_rom_find("boot"));
    assert_null(wv_rom_find("none"));
    const wv_rom *rom = NULL;
    for (size_t i = 0; (rom = wv_rom_at(i)) != NULL; i++) {
        assert_ptr_equal(wv_rom_find(rom->name), rom);
        assert_true(i == 0 || strcmp(wv_rom_at(i - 1)->name, rom->name) < 0);
        char path[sizeof BUILD_DIR + 100];
        snprintf(path, sizeof path, BUILD_DIR "/roms/%s.rom", rom->name);
        size_t size = 0;
        void *bytes = test_read_file(path, &size);
        assert_int_equal(rom->size, size);
        assert_memory_equal(rom->bytes, bytes, size);
        free(bytes);
        assert_true(rom->assembly->symbol_count > 0 && rom->assembly->line_count > 0);
        for (size_t file = 0; file < rom->assembly->file_count; file++) {
            assert_memory_equal(rom->assembly->files[file], "roms/", 5);
        }
    }
}

static void the_engines_includes_are_built_in(void **state) {
    (void)state;
    wv_asm_options options = {.read_built_in = wv_read_built_in};
    test_file files[] = {{"main.asm", " include \"engine.inc\"\n fcb engine_init/256\n"}, {0}, {0}};
    check_assembly(assemble_files(files, options), "C0", "built in");
    test_file other[] = {{"main.asm", " include \"engine.inc\"\n1 fcb 7/2*2\n bra 1b\n"}, {0}};
    check_assembly(assemble_files(other, options), "07 20FD", "the source stays asm6809's");
    files[1] = (test_file){"engine.inc", "engine_init equ $100\n"};
    check_assembly(assemble_files(files, options), "01", "the user's own comes first");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(includes_are_found_as_either_tool_finds_them),
        cmocka_unit_test(end_leaves_only_its_file_for_asm6809),
        cmocka_unit_test(several_sources_make_one_program),
        cmocka_unit_test(a_line_knows_the_macro_that_made_it),
        cmocka_unit_test(references_tell_targets_from_other_uses),
        cmocka_unit_test(symbols_have_kinds),
        cmocka_unit_test(lines_are_where_the_code_runs),
        cmocka_unit_test(the_listing_shows_cycles),
        cmocka_unit_test(files_are_laid_out_as_each_tool_does_it),
        cmocka_unit_test(all_of_memory_needs_two_blocks),
        cmocka_unit_test(built_in_roms_match_their_files),
        cmocka_unit_test(the_engines_includes_are_built_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
