#include "rig.h"

#include <stdlib.h>
#include <string.h>

enum { CALLER = 0x2F00, JSR = 0xBD, RTS = 0x39, LONGEST_CALL = 2000000 };

wv_machine *machine;
bool is_coco, is_real_basic;

static wv_model model;
static routine current;
static wv_registers before;

static void start_basic(const char *path) {
    size_t size = 0;
    uint8_t *rom = test_read_file(path, &size);
    assert_int_equal(wv_machine_set_rom(machine, rom, size), WV_OK);
    free(rom);
    wv_segment code = {SPARE, 1, &(const uint8_t){RTS}};
    wv_program program = {.format = WV_FORMAT_RAW, .segments = &code, .segment_count = 1};
    program.entry = SPARE;
    assert_int_equal(wv_launch_on_own_rom(machine, &program, NULL), WV_OK);
    assert_int_equal(wv_run_fields(machine, 1), WV_STOP_RETURNED);
    call((routine){0xBA77, 0xA928, REG_X, REG_B}, ANY_D, ANY_X); // its greeting
}

int rig_set_up(void **state) {
    (void)state;
    is_coco = model == WV_COCO2;
    const char *path = getenv(is_coco ? "WYVERN_COCO_ROM" : "WYVERN_DRAGON_ROM");
    is_real_basic = path != NULL && model != WV_DRAGON64;
    assert_int_equal(wv_machine_create(model, &machine), WV_OK);
    if (is_real_basic) {
        start_basic(path);
    } else {
        wv_boot(machine);
    }
    return 0;
}

int rig_tear_down(void **state) {
    (void)state;
    wv_machine_destroy(machine);
    return 0;
}

int rig_run(const struct CMUnitTest *tests, size_t count) {
    int failures = 0;
    for (model = WV_DRAGON32; model < WV_MODEL_COUNT; model++) {
        failures +=
            _cmocka_run_group_tests(wv_model_describe(model)->name, tests, count, NULL, NULL);
    }
    return failures;
}

uint16_t peek_word(uint16_t address) {
    return (uint16_t)(wv_peek(machine, address) << 8 | wv_peek(machine, (uint16_t)(address + 1)));
}

void poke_word(uint16_t address, uint16_t value) {
    wv_poke(machine, address, (uint8_t)(value >> 8));
    wv_poke(machine, (uint16_t)(address + 1), (uint8_t)value);
}

void poke_text(uint16_t address, const char *text) {
    wv_machine_load_ram(machine, address, (const uint8_t *)text, strlen(text) + 1);
}

void assert_text(uint16_t address, const char *text) {
    char found[257] = "";
    wv_peek_bytes(machine, address, (uint8_t *)found, sizeof found - 1);
    assert_string_equal(found, text);
}

static uint16_t address_of(routine called) {
    return is_coco ? called.coco : called.dragon;
}

void begin_call(routine called, uint16_t d, uint16_t x) {
    uint16_t entry = address_of(called);
    wv_poke(machine, CALLER, JSR);
    poke_word(CALLER + 1, entry >> 4 == 0xA00 ? peek_word(entry) : entry);
    wv_poke(machine, CALLER + 3, RTS);
    wv_registers now = wv_machine_registers(machine);
    before = (wv_registers){.pc = now.pc, .x = x, .y = 0x1234, .u = U_BUFFER, .s = now.s};
    before.a = (uint8_t)(d >> 8);
    before.b = (uint8_t)d;
    before.cc = now.cc & (WV_CC_C | WV_CC_Z); // some routines go on from the last one's flags
    current = called;
    wv_machine_set_registers(machine, &before);
    wv_begin_call(machine, CALLER);
}

wv_registers end_call(void) {
    assert_int_equal(wv_run_cycles(machine, LONGEST_CALL), WV_STOP_RETURNED);
    wv_registers after = wv_machine_registers(machine);
    unsigned changed = (after.a != before.a ? REG_A : 0U) | (after.b != before.b ? REG_B : 0U) |
                       (after.x != before.x ? REG_X : 0U) | (after.y != before.y ? REG_Y : 0U) |
                       (after.u != before.u ? REG_U : 0U);

    // BASIC happens to keep some of them for some inputs, and an input may equal what is left.
    unsigned may_keep = is_real_basic ? ~0U : (before.a << 8 | before.b) != ANY_D ? REG_D : 0U;
    unsigned wrong = (changed ^ current.spoils) & ~current.results & ~(current.spoils & may_keep);
    if (wrong != 0) {
        fail_msg("$%04X is wrong about the registers $%02X", address_of(current), wrong);
    }
    assert_int_equal(after.s, before.s);
    assert_int_equal(after.dp, 0);
    assert_int_equal(after.cc & (WV_CC_I | WV_CC_F), 0);
    return after;
}

wv_registers call(routine called, uint16_t d, uint16_t x) {
    begin_call(called, d, x);
    return end_call();
}
