#include "game.h"

enum {
    KIND = GAME_LOOP + 0x10,
    KIND_BEHAVE = 6,
    KIND_LEAVE = 10,
};

wv_sprite_card *plug_in_card(rig *bench) {
    wv_sprite_card *card;
    assert_int_equal(wv_sprite_card_create(bench->machine, &card), WV_OK);
    return card;
}

int signed_word(const rig *bench, unsigned address) {
    return (rig_word(bench, (uint16_t)address) ^ 0x8000) - 0x8000;
}

void put_word(rig *bench, unsigned address, int value) {
    rig_set_word(bench, (uint16_t)address, (uint16_t)value);
}

uint8_t named_byte(const rig *bench, const char *name) {
    return wv_peek(bench->machine, rig_symbol(bench, name));
}

uint16_t routine_end(const rig *bench, uint16_t address) {
    const wv_assembly *assembly = bench->rom->assembly;
    int32_t end = UINT16_MAX;
    for (size_t i = 0; i < assembly->symbol_count; i++) {
        const wv_asm_symbol *symbol = &assembly->symbols[i];
        if (symbol->kind <= WV_ASM_DATA && symbol->value > address && symbol->value < end) {
            end = symbol->value;
        }
    }
    return (uint16_t)end;
}

uint64_t call_with(rig *bench, const char *routine, unsigned d, unsigned x, unsigned u) {
    wv_registers registers = wv_machine_registers(bench->machine);
    set_d(&registers, (uint16_t)d);
    registers.x = (uint16_t)x;
    registers.u = (uint16_t)u;
    return rig_call(bench, routine, &registers);
}

uint16_t spawn_at(rig *bench, uint16_t image, int y, int x) {
    uint16_t idle = rig_symbol(bench, "sprite_idle");
    for (unsigned routine = KIND_BEHAVE; routine <= KIND_LEAVE; routine += 2) {
        put_word(bench, KIND + routine, idle);
    }
    call_with(bench, "sprite_spawn", 0, 0, KIND);
    uint16_t record = wv_machine_registers(bench->machine).x;
    assert_int_not_equal(record, 0);
    put_word(bench, record + SPRITE_Y, y);
    put_word(bench, record + SPRITE_X, x);
    put_word(bench, record + SPRITE_IMAGE, image);
    wv_poke(bench->machine, record + SPRITE_TIMER, (uint8_t)(record + 4)); // not all due together
    return record;
}

static int random_velocity(rig *bench, int pixel) {
    int speed = random_between(bench, pixel * 3 / 16, pixel * 3 / 4);
    return one_in(bench, 2) ? speed : -speed;
}

void set_moving(rig *bench, uint16_t record) {
    put_word(bench, record + SPRITE_VY, random_velocity(bench, UNITS_PER_ROW));
    put_word(bench, record + SPRITE_VX, random_velocity(bench, UNITS_PER_PIXEL));
}

void start_game(rig *bench, const char *update, const char *show) {
    static const uint8_t loop[] = {0xBD, 0, 0, 0xBD, 0, 0, 0x20, 0xF8}; // JSR, JSR and BRA
    wv_machine_load_ram(bench->machine, GAME_LOOP, loop, sizeof loop);
    put_word(bench, GAME_LOOP + 1, rig_symbol(bench, update));
    put_word(bench, GAME_LOOP + 4, rig_symbol(bench, show));
    wv_registers registers = wv_machine_registers(bench->machine);
    registers.pc = GAME_LOOP;
    wv_machine_set_registers(bench->machine, &registers);
}

int random_between(rig *bench, int low, int high) {
    return low + (int)(test_random(&bench->seed) % (uint32_t)(high - low + 1));
}

bool one_in(rig *bench, int chances) {
    return random_between(bench, 1, chances) == 1;
}
