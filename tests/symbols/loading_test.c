// wv_load, on the files that lwasm, lwlink, asm6809 and CMOC made in tests/data/symbols.
#include "symbols/tables.h"

#include <wyvern/load.h>

#include <stdio.h>

// The folder that the loader sees.
typedef struct folder {
    const char *names;       // those of the real files that it has, each between spaces
    const char *path, *text; // one more file
    const char *symbol_files[2];
    wv_error last_note;
    int note_count;
    bool can_read_start;
    int extra_reads; // of the whole of `path`
    wv_symbols *symbols;
    wv_loaded loaded;
    wv_error error;
} folder;

static wv_status read_file(void *user, const char *path, void **bytes, size_t *size,
                           wv_error *error) {
    folder *self = user;
    if (self->path != NULL && strcmp(path, self->path) == 0) {
        self->extra_reads++;
        return read_one_source((void *)self->text, "game.asm", bytes, size, error);
    }
    char text[512];
    snprintf(text, sizeof text, " %s ", path);
    if (strstr(self->names, text) == NULL) {
        return WV_ERROR_INPUT;
    }
    snprintf(text, sizeof text, "%s/tests/data/symbols/%s", SOURCE_DIR, path);
    *bytes = test_read_file(text, size);
    return WV_OK;
}

static bool read_start(void *user, const char *path, void *bytes, size_t size) {
    folder copy = *(folder *)user;
    void *whole = NULL;
    size_t whole_size = 0;
    bool is_read = read_file(&copy, path, &whole, &whole_size, NULL) == WV_OK && whole_size >= size;
    if (is_read) {
        memcpy(bytes, whole, size);
    }
    free(whole);
    return is_read;
}

static wv_status list_objects(void *user, const char *path, void **bytes, size_t *size,
                              wv_error *error) {
    (void)user, (void)path, (void)error;
    static const char names[] = "game.bin\0game.o\0host.o\0twice.o";
    *size = sizeof names;
    *bytes = memcpy(malloc(sizeof names), names, sizeof names);
    return WV_OK;
}

static void note(void *user, const char *path, const wv_error *reason) {
    (void)path;
    folder *self = user;
    self->last_note = *reason;
    self->note_count++;
}

static wv_status load(folder *self, const char *path) {
    wv_load_options options = {.read = read_file,
                               .user = self,
                               .list = list_objects,
                               .note = note,
                               .read_start = self->can_read_start ? read_start : NULL,
                               .symbol_files = self->symbol_files,
                               .symbol_file_count = (size_t)(self->symbol_files[0] != NULL) +
                                                    (self->symbol_files[1] != NULL)};
    assert_int_equal(wv_symbols_create(&self->symbols), WV_OK);
    return wv_load(path, &options, self->symbols, &self->loaded, &self->error);
}

static void unload(folder *self) {
    wv_loaded_free(&self->loaded);
    wv_symbols_destroy(self->symbols);
}

static void source_is_assembled_with_its_symbols(void **state) {
    (void)state;
    folder self = {.names = " stale.asm stale.lst "};
    assert_int_equal(load(&self, "stale.asm"), WV_OK);
    assert_int_equal(self.loaded.program->entry, 0x4000);
    expect(self.symbols, "dear", 0x4010, WV_SYMBOL_LABEL);
    unload(&self);

    self = (folder){.names = "", .path = "bad.asm", .text = " nop\n jsr nowhere\n"};
    assert_int_equal(load(&self, "bad.asm"), WV_ERROR_INPUT);
    assert_string_equal(self.loaded.failed_path, "bad.asm");
    assert_int_equal(self.error.line, 2);
    unload(&self);
}

static void files_of_another_build_are_not_used(void **state) {
    (void)state;
    static const char old_map[] =
        "Symbol: cheap (x) = 4007\nSymbol: dear (x) = 4009\nSymbol: start (x) = 4000\n";
    static const char new_map[] =
        "Symbol: cheap (x) = 4007\nSymbol: dear (x) = 4010\nSymbol: start (x) = 4000\n";
    static const char *const names[] = {" stale.bin ", " stale.bin stale.lst "};
    for (int has_listing = 0; has_listing < 2; has_listing++) {
        folder self = {.names = names[has_listing], .path = "stale.map", .text = old_map};
        assert_int_equal(load(&self, "stale.bin"), WV_OK);
        assert_int_equal(wv_symbols_count(self.symbols), 0);
        assert_int_equal(self.note_count, 1 + has_listing);
        unload(&self);

        self = (folder){.names = names[has_listing], .path = "stale.map", .text = new_map};
        assert_int_equal(load(&self, "stale.bin"), WV_OK);
        expect(self.symbols, "dear", 0x4010, WV_SYMBOL_UNKNOWN);
        assert_string_equal(self.loaded.symbol_path, "stale.map");
        unload(&self);
    }
    folder self = {.names = names[1], .symbol_files = {"stale.lst"}};
    assert_int_equal(load(&self, "stale.bin"), WV_ERROR_INPUT);
    assert_string_equal(self.loaded.failed_path, "stale.lst");
    assert_int_equal(self.error.line, 3);
    unload(&self);
}

static void a_map_repeats_nothing_of_a_listing(void **state) {
    (void)state;
    folder self = {.names = " totals.bin totals.lst ",
                   .path = "map",
                   .text = "draw equ $4003\nmore equ 1\n",
                   .symbol_files = {"map", "totals.lst"}};
    assert_int_equal(load(&self, "totals.bin"), WV_OK);
    assert_null(
        wv_symbols_next(self.symbols, expect(self.symbols, "draw", 0x4003, WV_SYMBOL_LABEL)));
    expect(self.symbols, "more", 1, WV_SYMBOL_UNKNOWN);
    unload(&self);
}

static bool is_accepted(const char *listed, const char *built) {
    wv_assembly *old = assemble(listed);
    wv_assembly *now = assemble(built);
    folder self = {.names = "", .path = "game.lst", .text = old->listing};
    assert_int_equal(wv_program_from_assembly(now, &self.loaded.program, NULL), WV_OK);
    assert_int_equal(wv_symbols_create(&self.symbols), WV_OK);
    wv_load_options options = {.read = read_file, .user = &self};
    assert_int_equal(wv_load_symbols("game.bin", &options, self.symbols, &self.loaded, NULL),
                     WV_OK);
    bool has_symbols = wv_symbols_count(self.symbols) > 0;
    unload(&self);
    wv_assembly_free(old);
    wv_assembly_free(now);
    return has_symbols;
}

static void code_may_load_apart_from_where_it_runs(void **state) {
    (void)state;
#define OVERLAYS(value)                                                                            \
    " org $4000\ngo rts\n phase $5000\none lda #1\n rts\n dephase\n phase $5000\ntwo ldb #" value  \
    "\n rts\n dephase\n"
    assert_true(is_accepted(OVERLAYS("2"), OVERLAYS("2")));
    assert_false(is_accepted(OVERLAYS("2"), OVERLAYS("3")));
    static const char patched[] = " org $4000\ngo lda #1\n rts\n org $4001\n fcb 2\n";
    assert_true(is_accepted(patched, patched));
    assert_false(is_accepted(" org $4000\ngo lda #1\n rts\n", " org $4100\ngo lda #1\n rts\n"));
    assert_false(is_accepted(" org $4000\ngo nop\n nop\n rts\n", " org $4000\ngo nop\n nop\n"));
}

static void expect_both_modules(folder *self) {
    assert_int_equal(load(self, "linked.bin"), WV_OK);
    assert_int_equal(self->note_count, 0);
    expect(self->symbols, "main", 0x2000, WV_SYMBOL_LABEL);
    expect(self->symbols, "other", 0x2008, WV_SYMBOL_LABEL);
    expect(self->symbols, "linked.s:helper", 0x2006, WV_SYMBOL_LABEL);
    expect(self->symbols, "helper@$200B", 0x200B, WV_SYMBOL_LABEL);
    expect_line(self->symbols, 0x200C, "other.s", 6);
    assert_memory_equal(wv_symbols_line_at(self->symbols, 0x2002)->bytes, "\x17\x00\x03", 3);
    const wv_symbol *found;
    assert_int_equal(wv_symbols_resolve(self->symbols, "helper", &found, &self->error),
                     WV_ERROR_ARGUMENT);
    assert_mentions(&self->error, "other.s:helper");
    unload(self);
}

static void a_linked_program_has_its_maps_addresses_and_its_listings_lines(void **state) {
    (void)state;
    static const char all[] = " linked.bin linked.map linked.lst other.lst ";
    expect_both_modules(&(folder){.names = all});
    expect_both_modules(&(folder){.names = all, .symbol_files = {"linked.map"}});
    expect_both_modules(&(folder){.names = all, .symbol_files = {"other.lst"}});
    expect_both_modules(&(folder){.names = " linked.bin linked.lst other.lst ",
                                  .symbol_files = {"linked.lst", "other.lst"}});

    folder self = {.names = " linked.bin linked.map "};
    assert_int_equal(load(&self, "linked.bin"), WV_OK);
    assert_string_equal(wv_symbols_at(self.symbols, 0x2008)->name, "other");
    assert_null(wv_symbols_next(self.symbols, wv_symbols_at(self.symbols, 0x2008)));
    expect(self.symbols, "other.o:helper", 0x200B, WV_SYMBOL_UNKNOWN);
    expect(self.symbols, "s_code", 0x2000, WV_SYMBOL_CONSTANT);
    unload(&self);
}

static void a_stale_module_gives_way_to_the_map_unless_that_is_as_old(void **state) {
    (void)state;
    folder self = {.names = " linked.bin linked.map linked.lst ",
                   .path = "other.lst",
                   .text = "                      (other.s):00001          section code\n"
                           "0000 39               (other.s):00002         other rts\n"
                           "0001 39               (other.s):00003         helper rts\n"};
    assert_int_equal(load(&self, "linked.bin"), WV_OK);
    assert_int_equal(self.note_count, 1);
    expect(self.symbols, "other.o:helper", 0x200B, WV_SYMBOL_UNKNOWN);
    assert_null(wv_symbols_line_at(self.symbols, 0x2008));
    unload(&self);

    self.text = "                      (other.s):00001          section code\n"
                "0000 39               (other.s):00002         other rts\n";
    assert_int_equal(load(&self, "linked.bin"), WV_OK);
    assert_null(wv_symbols_find(self.symbols, "other"));
    unload(&self);
}

static void expect_c_names(folder *self) {
    assert_int_equal(load(self, "c/game.bin"), WV_OK);
    assert_string_equal(expect(self->symbols, "_main", 0x2836, WV_SYMBOL_LABEL)->name, "main");
    assert_false(expect(self->symbols, "twice", 0x2877, WV_SYMBOL_LABEL)->is_data);
    assert_true(expect(self->symbols, "score", 0x288E, WV_SYMBOL_LABEL)->is_data);
    assert_true(expect(self->symbols, "lives", 0x288D, WV_SYMBOL_LABEL)->is_data);
    assert_string_equal(wv_symbols_before(self->symbols, 0x2835)->name, "helper");
    assert_string_equal(wv_symbols_before(self->symbols, 0x286A)->name, "main");
    assert_int_equal(wv_symbols_find(self->symbols, "exit")->value, 0x2889);
}

static void a_c_program_has_its_names_and_lines(void **state) {
    (void)state;
    static const char *const builds[] = {
        " c/game.bin c/game.c c/twice.c c/game.lst c/twice.lst c/game.map ",
        " c/game.bin c/game.c c/twice.c c/game.lst c/twice.lst c/game.o c/twice.o ",
    };
    for (size_t i = 0; i < COUNT_OF(builds); i++) {
        folder self = {.names = builds[i]};
        expect_c_names(&self);
        assert_int_equal(self.note_count, 0);
        expect(self.symbols, "twice.c:helper", 0x286B, WV_SYMBOL_LABEL);
        expect_line(self.symbols, 0x2862, "game.c", 17);
        const wv_source_line *line = wv_symbols_find_line(self.symbols, "game.c", 9, NULL);
        assert_int_equal(line->address, 0x281C);
        assert_string_equal(line->text, "        total += i;");
        assert_non_null(strstr(line->assembly, "LDD"));
        assert_null(wv_symbols_find_line(self.symbols, "game.c", 9, line));

        size_t count;
        const wv_local *locals = wv_symbols_locals_at(self.symbols, line, &count);
        assert_int_equal(count, 3);
        assert_string_equal(locals[0].name, "n");
        assert_int_equal(locals[0].offset, 4);
        assert_string_equal(locals[2].name, "total");
        assert_string_equal(locals[2].type, "int");
        assert_true(locals[2].offset == -2 && locals[2].size == 2 && locals[2].number == 7);
        assert_null(
            wv_symbols_locals_at(self.symbols, wv_symbols_line_at(self.symbols, 0x280E), &count));
        unload(&self);
    }
    folder self = {.names = builds[0], .path = "c/twice.c", .text = "\n\nint twice(int n)\n{\n}\n"};
    expect_c_names(&self);
    assert_mentions(&self.last_note, "has changed");
    unload(&self);
}

static void a_c_program_has_what_names_its_build_left(void **state) {
    (void)state;
    static const char *const builds[] = {" c/game.bin c/game.map ",
                                         " c/game.bin c/game.o c/twice.o "};
    for (size_t i = 0; i < COUNT_OF(builds); i++) {
        folder self = {.names = builds[i]};
        expect_c_names(&self);
        unload(&self);
    }
    folder self = {.names = " c/game.bin "};
    assert_int_equal(load(&self, "c/game.bin"), WV_OK);
    expect(self.symbols, "main", 0x2836, WV_SYMBOL_UNKNOWN);
    assert_mentions(&self.last_note, "cmoc --intermediate");
    unload(&self);
}

static void the_hosts_object_files_are_not_read_whole(void **state) {
    (void)state;
    for (int can = 0; can < 2; can++) {
        folder self = {.names = " c/game.bin c/game.o c/twice.o ",
                       .path = "c/host.o",
                       .text = "\177ELF and much more",
                       .can_read_start = can};
        expect_c_names(&self);
        assert_int_equal(self.extra_reads, !can);
        unload(&self);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(source_is_assembled_with_its_symbols),
        cmocka_unit_test(files_of_another_build_are_not_used),
        cmocka_unit_test(a_map_repeats_nothing_of_a_listing),
        cmocka_unit_test(code_may_load_apart_from_where_it_runs),
        cmocka_unit_test(a_linked_program_has_its_maps_addresses_and_its_listings_lines),
        cmocka_unit_test(a_stale_module_gives_way_to_the_map_unless_that_is_as_old),
        cmocka_unit_test(a_c_program_has_its_names_and_lines),
        cmocka_unit_test(a_c_program_has_what_names_its_build_left),
        cmocka_unit_test(the_hosts_object_files_are_not_read_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
