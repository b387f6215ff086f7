// Symbols and lines follow the code that is really at an address.
#include "support/machines.h"
#include "symbols/tables.h"

#include <wyvern/launch.h>
#include <wyvern/target.h>

#include <stdio.h>

enum { AREA = 0x5000 };

typedef struct bench {
    wv_machine *machine;
    wv_target *target;
    wv_assembly *assembly;
    wv_symbols *symbols;
} bench;

static bench open_bench(const char *source, bool from_listing) {
    bench self = {test_machine_with_source(WV_DRAGON64, " nop\n"), NULL, assemble(source), NULL};
    self.target = wv_machine_target(self.machine);
    self.symbols = read_text(from_listing ? self.assembly->listing : ";");
    if (!from_listing) {
        assert_int_equal(wv_symbols_add_assembly(self.symbols, self.assembly), WV_OK);
    }
    return self;
}

static void close_bench(bench *self) {
    wv_symbols_destroy(self->symbols);
    wv_assembly_free(self->assembly);
    wv_machine_destroy(self->machine);
}

// Copies in the lines from a label on, for as long as their addresses follow each other.
static uint16_t load(bench *self, const char *name) {
    const wv_asm_symbol *label = self->assembly->symbols;
    while (strcmp(label->name, name) != 0) {
        label++;
    }
    uint16_t at = (uint16_t)label->value;
    for (size_t i = label->next_line;
         i < self->assembly->line_count && self->assembly->lines[i].address == at; i++) {
        for (size_t j = 0; j < self->assembly->lines[i].size; j++) {
            wv_target_poke(self->target, at++, self->assembly->lines[i].bytes[j]);
        }
    }
    return at;
}

static const char *routine_at(const bench *self, int address) {
    wv_location here = wv_symbols_locate(self->symbols, self->target, (uint16_t)address);
    const wv_symbol *routine = wv_symbols_before_location(self->symbols, here);
    return routine != NULL ? routine->name : "";
}

static void the_overlay_in_memory_names_an_address(void **state) {
    (void)state;
    for (int from_listing = 0; from_listing < 2; from_listing++) {
        bench self = open_bench(" org $4000\nstart rts\n"
                                " phase $5000\ntitle nop\n nop\nscroll rts\ntitle_end\n dephase\n"
                                " phase $5000\ngame ldb #200\n decb\n ldx #0\n rts\n dephase\n",
                                from_listing);
        assert_true(wv_symbols_is_shared(self.symbols, AREA + 2));
        assert_false(wv_symbols_is_shared(self.symbols, AREA + 3));
        assert_int_equal(wv_symbols_find(self.symbols, "start")->overlay, 0);
        assert_int_equal(wv_symbols_locate(self.symbols, self.target, AREA).overlay,
                         WV_OVERLAY_UNKNOWN);
        assert_string_equal(routine_at(&self, AREA), "");

        load(&self, "game");
        wv_target_poke(self.target, AREA + 1, 0x12); // patched, and by chance to the other's byte
        for (int at = AREA; at < AREA + 7; at++) {
            assert_string_equal(routine_at(&self, at), "game");
        }
        wv_location here = wv_symbols_locate(self.symbols, self.target, AREA + 2);
        assert_false(wv_symbol_is_at(self.symbols, wv_symbols_find(self.symbols, "scroll"), here));
        assert_null(wv_symbols_at_location(self.symbols, here));
        assert_int_equal(wv_symbols_line_at_location(self.symbols, here)->number, 11);

        load(&self, "title");
        here = wv_symbols_locate(self.symbols, self.target, AREA + 2);
        assert_string_equal(wv_symbols_at_location(self.symbols, here)->name, "scroll");
        assert_int_equal(wv_symbols_line_at_location(self.symbols, here)->number, 6);
        assert_string_equal(routine_at(&self, AREA + 3), "game");
        close_bench(&self);
    }
}

// Every overlay starts with the same instruction, and their operands are patched.
static void random_overlays_are_told_apart(void **state) {
    (void)state;
    static const char *const instructions[] = {"ldd #",  "ldx #", "std >", "ldu >",
                                               "cmpx #", "lda >", "jsr >", "addd #"};
    enum { OVERLAYS = 4, WIDTH = 3, SLOTS = 100, SHORTEST = 12 };
    uint64_t seed = 12;
    for (int round = 0; round < 20; round++) {
        char source[OVERLAYS * SLOTS * 24];
        char *out = source + sprintf(source, " org $1000\n");
        uint16_t starts[OVERLAYS];
        for (int i = 0; i < OVERLAYS; i++) {
            uint32_t slot = i == 0 ? 0 : test_random(&seed) % (SLOTS / 2);
            uint32_t count =
                i == 0 ? SLOTS : SHORTEST + test_random(&seed) % (SLOTS / 2 - SHORTEST);
            starts[i] = (uint16_t)(AREA + slot * WIDTH);
            out += sprintf(out, " phase %u\npart%d ldd #0\n", starts[i], i);
            for (uint32_t j = 1; j < count; j++) {
                // No two have the same opcode at one address.
                out += sprintf(out, " %s%u\n", instructions[i * 2 + (int)(j % 2)],
                               test_random(&seed) % 0x10000);
            }
            out += sprintf(out, " dephase\n");
        }
        bench self = open_bench(source, round % 2);
        char name[] = "part0";
        load(&self, name);
        int chosen = 1 + round % (OVERLAYS - 1);
        name[4] = (char)('0' + chosen);
        uint16_t end = load(&self, name);
        for (int at = AREA; at < AREA + SLOTS * WIDTH; at += WIDTH) {
            wv_target_poke(self.target, (uint16_t)(at + 2), (uint8_t)test_random(&seed));
        }
        for (int at = AREA + WIDTH; at < AREA + SLOTS * WIDTH; at += WIDTH) {
            assert_string_equal(routine_at(&self, at),
                                at >= starts[chosen] && at < end ? name : "part0");
        }
        close_bench(&self);
    }
}

static void a_buffer_gives_way_to_code_that_is_copied_to_it(void **state) {
    (void)state;
    bench self = open_bench(" org $4000\nstart rts\n phase $5000\njob nop\n nop\n rts\n dephase\n"
                            " org $5000\nbuffer rmb 1\nmiddle rmb 7\nafter rmb 1\n",
                            false);
    load(&self, "job");
    assert_false(wv_symbols_is_shared(self.symbols, AREA));
    assert_string_equal(routine_at(&self, AREA), "job");
    assert_string_equal(routine_at(&self, AREA + 2), "job");
    assert_string_equal(routine_at(&self, AREA + 8), "after");
    close_bench(&self);
}

static void a_built_in_roms_symbols_stay_in_that_rom(void **state) {
    (void)state;
    enum { CLEAR_SCREEN = 0xBA77 };
    bench self = open_bench(" org $BA77\njob rts\n org $C000\nhigh rts\n", false);
    assert_int_equal(wv_symbols_add_boot_rom(self.symbols, WV_DRAGON64), WV_OK);
    assert_int_equal(wv_symbols_add_cartridge(self.symbols, wv_rom_find("engine")), WV_OK);
    wv_location rom = {WV_MEMORY_SYSTEM_ROM, 0, CLEAR_SCREEN, 0};
    wv_location ram = {WV_MEMORY_RAM, 0, CLEAR_SCREEN, 0};
    assert_true(wv_symbols_at_location(self.symbols, rom)->is_system);
    assert_true(wv_symbols_line_at_location(self.symbols, rom)->is_system);
    assert_false(wv_symbol_is_at(self.symbols, wv_symbols_find(self.symbols, "job"), rom));
    const wv_symbol *job = wv_symbols_at_location(self.symbols, ram);
    assert_string_equal(job->name, "job");
    assert_null(wv_symbols_next_at_location(self.symbols, job, ram));
    assert_string_equal(wv_symbols_line_at_location(self.symbols, ram)->file, "game.asm");

    ram.address = 0xC003;
    assert_string_equal(wv_symbols_before_location(self.symbols, ram)->name, "high");
    assert_null(wv_symbols_line_at_location(self.symbols, ram));
    wv_location cartridge = {WV_MEMORY_CARTRIDGE, 0, 0xC000, 0};
    assert_string_equal(wv_symbols_at_location(self.symbols, cartridge)->name, "engine_init_entry");
    close_bench(&self);
}

static void an_engine_routine_is_named_as_in_the_manual(void **state) {
    (void)state;
    bench self = open_bench(
        " include \"engine.inc\"\n org $2800\nstart jsr sprites_update\ndraw_row rts\n", false);
    const wv_rom *engine = wv_rom_find("engine");
    assert_int_equal(wv_symbols_add_cartridge(self.symbols, engine), WV_OK);
    size_t slots = 0;
    for (size_t i = 0; i < self.assembly->symbol_count; i++) {
        const wv_asm_symbol *name = &self.assembly->symbols[i];
        char slot[80];
        snprintf(slot, sizeof slot, "%s_entry", name->name);
        const wv_symbol *entry = wv_symbols_find(self.symbols, slot);
        if (entry != NULL && entry->value == name->value) {
            const uint8_t *jump = engine->bytes + (name->value - engine->address);
            const wv_symbol *routine;
            assert_int_equal(wv_symbols_resolve(self.symbols, name->name, &routine, NULL), WV_OK);
            assert_int_equal(routine->value, jump[1] << 8 | jump[2]);
            assert_int_equal(wv_symbols_follow_jump(self.symbols, entry)->value, routine->value);
            slots++;
        }
    }
    assert_true(slots >= 25);
    expect(self.symbols, "draw_row", 0x2803, WV_SYMBOL_LABEL);
    close_bench(&self);
}

static void a_macros_line_has_code_in_each_expansion(void **state) {
    (void)state;
    bench self =
        open_bench("twice macro\n\n asla\n endm\n org $4000\n twice\n twice\n fcb 1\n", false);
    const wv_source_line *line = wv_symbols_find_line(self.symbols, "/src/game.asm", 2, NULL);
    assert_int_equal(line->number, 3);
    line = wv_symbols_find_line(self.symbols, "/src/game.asm", 2, line);
    assert_int_equal(line->address, 0x4001);
    assert_null(wv_symbols_find_line(self.symbols, "/src/game.asm", 2, line));
    assert_null(wv_symbols_find_line(self.symbols, "game.asm", 8, NULL));
    assert_int_equal(wv_symbols_line_count(self.symbols), 3);
    close_bench(&self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_overlay_in_memory_names_an_address),
        cmocka_unit_test(random_overlays_are_told_apart),
        cmocka_unit_test(a_buffer_gives_way_to_code_that_is_copied_to_it),
        cmocka_unit_test(a_built_in_roms_symbols_stay_in_that_rom),
        cmocka_unit_test(an_engine_routine_is_named_as_in_the_manual),
        cmocka_unit_test(a_macros_line_has_code_in_each_expansion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
