#include "rig.h"

#include <string.h>

enum {
    BOOT_FIELDS = 10,
    LONGEST_CALL = 1000000,
    KIND = RIG_PROGRAM + 0x10,
    KIND_BEHAVE = 6,
    KIND_HIT = 8,
    KIND_LEAVE = 10,
};

static rig plug_in(const char *name, wv_model model, bool with_card) {
    rig bench = {.rom = wv_rom_find(name)};
    const wv_rom *boot = wv_rom_find(model == WV_COCO2 ? "boot-coco" : "boot");
    assert_int_equal(wv_machine_create(model, &bench.machine), WV_OK);
    assert_int_equal(wv_machine_set_rom(bench.machine, boot->bytes, boot->size), WV_OK);
    assert_int_equal(wv_machine_set_cartridge(bench.machine, bench.rom->bytes, bench.rom->size,
                                              bench.rom->is_demo),
                     WV_OK);
    if (with_card) {
        assert_int_equal(wv_sprite_card_create(bench.machine, &bench.card), WV_OK);
    }
    wv_machine_reset(bench.machine);
    return bench;
}

rig rig_with_demo(const char *name, wv_model model) {
    return plug_in(name, model, wv_rom_find(name)->needs_sprite_card);
}

rig rig_with_engine(wv_model model, bool with_card) {
    rig bench = plug_in("engine", model, with_card);
    wv_run_fields(bench.machine, BOOT_FIELDS);
    wv_registers registers = wv_machine_registers(bench.machine);
    registers.pc = RIG_PROGRAM;
    registers.s = 0x7F00;
    registers.cc |= WV_CC_I | WV_CC_F;
    wv_machine_set_registers(bench.machine, &registers);
    rig_call(&bench, "engine_init", 0, 0, 0);
    for (unsigned routine = KIND_BEHAVE; routine <= KIND_LEAVE; routine += 2) {
        rig_put_word(&bench, KIND + routine, rig_symbol(&bench, "sprite_idle"));
    }
    return bench;
}

void rig_close(rig *bench) {
    wv_sprite_card_destroy(bench->card);
    wv_machine_destroy(bench->machine);
}

uint16_t rig_symbol(const rig *bench, const char *name) {
    const wv_assembly *assembly = bench->rom->assembly;
    for (size_t i = 0; i < assembly->symbol_count; i++) {
        if (strcmp(assembly->symbols[i].name, name) == 0) {
            return (uint16_t)assembly->symbols[i].value;
        }
    }
    fail_msg("%s has no symbol %s", bench->rom->name, name);
    return 0;
}

uint16_t rig_word(const rig *bench, unsigned address) {
    uint8_t bytes[2];
    wv_peek_bytes(bench->machine, (uint16_t)address, bytes, sizeof bytes);
    return (uint16_t)(bytes[0] << 8 | bytes[1]);
}

int rig_signed(const rig *bench, unsigned address) {
    return (rig_word(bench, address) ^ 0x8000) - 0x8000;
}

void rig_put_word(rig *bench, unsigned address, int value) {
    wv_poke(bench->machine, (uint16_t)address, (uint8_t)((unsigned)value >> 8));
    wv_poke(bench->machine, (uint16_t)(address + 1), (uint8_t)value);
}

uint64_t rig_call(rig *bench, const char *routine, unsigned d, unsigned x, unsigned u) {
    wv_registers registers = wv_machine_registers(bench->machine);
    registers.a = (uint8_t)(d >> 8);
    registers.b = (uint8_t)d;
    registers.x = (uint16_t)x;
    registers.u = (uint16_t)u;
    wv_machine_set_registers(bench->machine, &registers);
    uint64_t cycles = 0;
    assert_int_equal(wv_call(bench->machine, rig_symbol(bench, routine), LONGEST_CALL, &cycles),
                     WV_STOP_RETURNED);
    return cycles;
}

uint16_t rig_spawn(rig *bench, uint16_t image, int y, int x) {
    rig_call(bench, "sprite_spawn", 0, 0, KIND);
    uint16_t record = wv_machine_registers(bench->machine).x;
    assert_int_not_equal(record, 0);
    rig_put_word(bench, record + SPRITE_Y, y);
    rig_put_word(bench, record + SPRITE_X, x);
    rig_put_word(bench, record + SPRITE_IMAGE, image);
    return record;
}

void rig_start_game(rig *bench, const char *show) {
    static const uint8_t loop[] = {0xBD, 0, 0, 0xBD, 0, 0, 0x20, 0xF8}; // JSR, JSR and BRA
    wv_machine_load_ram(bench->machine, RIG_PROGRAM, loop, sizeof loop);
    rig_put_word(bench, RIG_PROGRAM + 1, rig_symbol(bench, "mux_update"));
    rig_put_word(bench, RIG_PROGRAM + 4, rig_symbol(bench, show));
}

int random_between(uint64_t *seed, int low, int high) {
    return low + (int)(test_random(seed) % (uint32_t)(high - low + 1));
}
