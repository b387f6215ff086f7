// Each test runs on every model, and each call must keep the registers that are not its result.
#include "support/test.h"

#include <wyvern/debug.h>
#include <wyvern/input.h>
#include <wyvern/launch.h>
#include <wyvern/video.h>

#include <stdio.h>
#include <string.h>

enum {
    DEVICE = 0x6F,
    CURSOR = 0x88,
    PITCH = 0x8C,
    TIMER = 0x112,
    RANDOM = 0x116,
    KEY_STATE = 0x151,
    JOYSTICKS = 0x15A,
    SCREEN = 0x400,
    SPARE = 0x3000,
};

// Addresses end with 0. Those from $A000 to $A00A are vectors.
typedef struct entries {
    uint16_t poll[4], print[5], joysticks[4], clear, string, number, tone, reset;
} entries;

static const entries dragon = {{0xA000, 0x8006, 0xBBE5},
                               {0xA002, 0xB54A, 0x800C, 0xBCAB},
                               {0xA00A, 0x8012, 0xBD52},
                               0xBA77,
                               0x90E5,
                               0x957A,
                               0xBAA0,
                               0xB3B4};
static const entries coco = {{0xA000, 0xA1C1}, {0xA002, 0xA282, 0xA30A},
                             {0xA00A, 0xA9DE}, 0xA928,
                             0xB99C,           0xBDCC,
                             0xA951,           0xA027};

static wv_model model;
static wv_machine *machine;
static const entries *rom;

static int set_up(void **state) {
    (void)state;
    rom = model == WV_COCO2 ? &coco : &dragon;
    assert_int_equal(wv_machine_create(model, &machine), WV_OK);
    wv_boot(machine);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    wv_machine_destroy(machine);
    return 0;
}

static uint16_t peek_word(uint16_t address) {
    return (uint16_t)(wv_peek(machine, address) << 8 | wv_peek(machine, (uint16_t)(address + 1)));
}

static void poke_word(uint16_t address, uint16_t value) {
    wv_poke(machine, address, (uint8_t)(value >> 8));
    wv_poke(machine, (uint16_t)(address + 1), (uint8_t)value);
}

// Returns the registers afterwards, having checked all but A and CC.
static wv_registers call_for_result(uint16_t entry, uint16_t d) {
    wv_registers before = wv_machine_registers(machine);
    before = (wv_registers){before.pc,         SPARE,      0x1234, 0x5678, before.s,
                            (uint8_t)(d >> 8), (uint8_t)d, 0,      0};
    wv_machine_set_registers(machine, &before);
    uint16_t address = entry >> 4 == 0xA00 ? peek_word(entry) : entry;
    assert_int_equal(wv_call(machine, address, 1000000, NULL), WV_STOP_RETURNED);
    wv_registers after = wv_machine_registers(machine);
    before.a = after.a;
    before.cc = after.cc;
    assert_memory_equal(&after, &before, sizeof after);
    assert_int_equal(after.cc & (WV_CC_I | WV_CC_F), 0);
    return after;
}

static void call(uint16_t entry, uint16_t d) {
    assert_int_equal(call_for_result(entry, d).a, d >> 8);
}

static uint8_t poll_at(uint16_t entry) {
    wv_registers after = call_for_result(entry, 0xAA55);
    assert_int_equal((after.cc & WV_CC_Z) != 0, after.a == 0);
    return after.a;
}

static uint8_t poll(void) {
    return poll_at(rom->poll[0]);
}

static void print(const char *text) {
    for (; *text != '\0'; text++) {
        call(rom->print[0], (uint16_t)((uint8_t)*text << 8));
    }
}

// The VDG shows these characters the normal way round when bit 6 is set.
static void expect_screen(uint16_t address, const char *text) {
    for (; *text != '\0'; text++) {
        assert_int_equal(wv_peek(machine, address++), *text | 0x40);
    }
}

static void the_machine_is_as_basic_leaves_it(void **state) {
    (void)state;
    static const uint16_t registers[] = {0xFF00, 0xFF02, 0xFF20, 0xFF22};
    static const uint8_t controls[] = {0x34, 0x35, 0x34, 0x37};
    static const uint8_t directions[] = {0x00, 0xFF, 0xFE, 0xF8};
    static const uint16_t vectors[] = {0x100, 0x103, 0x10F, 0x10C, 0x106, 0x109};
    wv_run_fields(machine, 2);
    assert_int_equal(wv_machine_row_source(machine, 0).address, SCREEN);
    assert_int_equal(wv_machine_row_source(machine, 12).address, SCREEN + 32);
    assert_int_equal(wv_machine_frame(machine)[120 * WV_FRAME_WIDTH + 160], WV_GREEN);
    assert_int_equal(peek_word(CURSOR), SCREEN);
    for (size_t i = 0; i < COUNT_OF(registers); i++) {
        assert_int_equal(wv_peek(machine, registers[i] + 1) & 0x3F, controls[i]);
        wv_poke(machine, registers[i] + 1, 0);
        assert_int_equal(wv_peek(machine, registers[i]), directions[i]);
    }
    for (size_t i = 0; i < COUNT_OF(vectors); i++) {
        assert_int_equal(peek_word((uint16_t)(0xFFF2 + 2 * i)), vectors[i]);
        assert_int_equal(wv_peek(machine, vectors[i]), 0x7E);
    }
    assert_int_equal(peek_word(0xFFFE), rom->reset);
    char name[7] = "";
    wv_peek_bytes(machine, 0xB4BC, (uint8_t *)name, 6);
    assert_int_equal(strcmp(name, "DRAGON") == 0, model != WV_COCO2);
}

static void the_interrupt_counts_fields_and_writes_nothing_else(void **state) {
    (void)state;
    uint8_t before[0x600];
    uint8_t after[sizeof before];
    poke_word(SPARE, 0x20FE); // bra *
    poke_word(TIMER, 0xFF);
    wv_peek_bytes(machine, 0, before, sizeof before);
    wv_begin_call(machine, SPARE);
    wv_run_fields(machine, 10);
    wv_run_lines(machine, 2);
    assert_int_equal(peek_word(TIMER), 0xFF + 10);
    poke_word(TIMER, 0xFF);
    wv_peek_bytes(machine, 0, after, sizeof after);
    assert_memory_equal(before, after, sizeof before);
}

static void reset_is_warm_only_if_asked_for_properly(void **state) {
    (void)state;
    for (int attempt = 0; attempt < 3; attempt++) {
        poke_word(SPARE, attempt == 1 ? 0x20FE : 0x1214); // nop, then a lock-up
        wv_poke(machine, 0x71, attempt == 0 ? 0 : 0x55);
        poke_word(0x72, SPARE);
        wv_poke(machine, 0x200, 1);
        wv_machine_reset(machine);
        assert_int_equal(wv_run_fields(machine, 2), attempt == 2 ? WV_STOP_LOCKED : WV_STOP_DONE);
        assert_int_equal(wv_peek(machine, 0x200), attempt == 2);
    }
}

static void expect_key(wv_key key, bool shifted, int code) {
    for (const uint16_t *entry = rom->poll; *entry != 0; entry++) {
        wv_machine_set_key(machine, WV_KEY_SHIFT, shifted);
        assert_int_equal(poll_at(*entry), 0);
        wv_machine_set_key(machine, key, true);
        assert_int_equal(poll_at(*entry), code);
        assert_int_equal(poll_at(*entry), 0);
        wv_machine_set_key(machine, key, false);
    }
    assert_int_equal(poll(), 0);
}

static void each_key_comes_back_once(void **state) {
    (void)state;
    for (int character = ' '; character <= '_'; character++) {
        wv_key key;
        bool shifted;
        assert_true(wv_key_for_character((char)character, &key, &shifted));
        expect_key(key, shifted, character);
    }
    expect_key(WV_KEY_UP, false, 0x5E);
    expect_key(WV_KEY_DOWN, false, 0x0A);
    expect_key(WV_KEY_LEFT, false, 0x08);
    expect_key(WV_KEY_RIGHT, false, 0x09);
    expect_key(WV_KEY_ENTER, false, 0x0D);
    expect_key(WV_KEY_CLEAR, false, 0x0C);
    expect_key(WV_KEY_BREAK, false, 0x03);
    expect_key(WV_KEY_A, true, 'A');
}

static void held_keys_show_in_the_table_and_repeat_when_it_is_overwritten(void **state) {
    (void)state;
    wv_machine_set_key(machine, WV_KEY_UP, true);
    assert_int_equal(poll(), 0x5E);
    assert_int_equal(wv_peek(machine, KEY_STATE), model == WV_COCO2 ? 0xF7 : 0xDF);
    assert_int_equal(wv_peek(machine, KEY_STATE + 4), model == WV_COCO2 ? 0xF7 : 0xDF);
    wv_poke(machine, KEY_STATE + 4, 0xFF);
    assert_int_equal(poll(), 0x5E);

    wv_machine_set_key(machine, WV_KEY_A, true);
    wv_machine_set_key(machine, WV_KEY_A + 8, true); // in the same column
    assert_int_equal(poll(), 'A');
    assert_int_equal(poll(), 'I');
    assert_int_equal(poll(), 0);
}

static void joysticks_read_exactly_and_fire_is_no_key(void **state) {
    (void)state;
    wv_poke(machine, 0xFF23, 0x3F);
    for (int step = 0; step <= WV_JOYSTICK_MAX; step++) {
        uint8_t position = (uint8_t)step;
        uint8_t axes[] = {position, position ^ 63, position ^ 21, position ^ 42};
        wv_machine_set_joystick(machine, WV_JOYSTICK_RIGHT, (wv_joystick){axes[0], axes[1], true});
        wv_machine_set_joystick(machine, WV_JOYSTICK_LEFT, (wv_joystick){axes[2], axes[3], true});
        for (const uint16_t *entry = rom->joysticks; *entry != 0; entry++) {
            uint8_t read[4];
            poke_word(JOYSTICKS, 0xFFFF);
            call(*entry, 0x1234);
            wv_peek_bytes(machine, JOYSTICKS, read, sizeof read);
            assert_memory_equal(read, axes, sizeof axes);
        }
    }
    assert_int_equal(wv_peek(machine, 0xFF01) & 0x3F, 0x34);
    assert_int_equal(wv_peek(machine, 0xFF03) & 0x3F, 0x35);
    assert_int_equal(wv_peek(machine, 0xFF23) & 0x3F, 0x3F);
    assert_int_equal(poll(), 0);
}

static void text_is_printed_rubbed_out_and_scrolled(void **state) {
    (void)state;
    print("\bA1 ?X\b\aa\x8F\rB");
    expect_screen(SCREEN, "A1 ?");
    assert_int_equal(peek_word(SCREEN + 4), 0x018F);
    expect_screen(SCREEN + 32, "B ");
    poke_word(CURSOR, 0x5FE);
    print("YZ!");
    expect_screen(SCREEN, "B   ");
    expect_screen(0x5DE, "YZ! ");
    assert_int_equal(peek_word(CURSOR), 0x5E1);

    call(rom->clear, 0x1234);
    expect_screen(0x5DE, "    ");
    for (const uint16_t *entry = rom->print; *entry != 0; entry++) {
        call(*entry, 'K' << 8);
    }
    wv_poke(machine, DEVICE, 0xFE);
    print("P");
    expect_screen(SCREEN, model == WV_COCO2 ? "KKK " : "KKKK ");
}

static void strings_and_numbers_are_printed(void **state) {
    (void)state;
    static const uint16_t numbers[] = {0, 7, 10, 99, 100, 1005, 9999, 10000, 32768, 65535};
    wv_machine_load_ram(machine, SPARE, (const uint8_t *)"?HELLO", 7);
    call(rom->string, 0x1234);
    expect_screen(SCREEN, "HELLO ");
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        char expected[8];
        snprintf(expected, sizeof expected, "%u ", numbers[i]);
        call(rom->clear, 0);
        call(rom->number, numbers[i]);
        expect_screen(SCREEN, expected);
    }
}

static void random_bytes_take_every_value(void **state) {
    (void)state;
    if (model == WV_COCO2) {
        return;
    }
    bool seen[256] = {0};
    for (int i = 0; i < 4000; i++) {
        uint16_t seed = peek_word(RANDOM);
        call(0x978E, 0x1234);
        assert_int_equal(peek_word(RANDOM), (uint16_t)(seed * 25173U + 13849));
        seen[wv_peek(machine, RANDOM)] = true;
    }
    assert_null(memchr(seen, false, sizeof seen));
}

static void count_dac_write(void *count, wv_machine *observed, const wv_access *access) {
    (void)observed;
    *(int *)count += access->address == 0xFF20;
}

static void pitch_89_is_middle_c_and_a_length_is_four_fields(void **state) {
    (void)state;
    const wv_model_info *info = wv_model_describe(model);
    int edges = 0;
    wv_observer observer = {.context = &edges, .write = count_dac_write};
    assert_int_equal(wv_add_observer(machine, &observer), WV_OK);
    wv_poke(machine, PITCH, 89);
    uint64_t start = wv_machine_ticks(machine);
    call(rom->tone, 10);
    uint64_t ticks = wv_machine_ticks(machine) - start;
    assert_int_equal(ticks / info->ticks_per_field, 40);
    assert_in_range((uint64_t)edges * info->ticks_per_second / ticks / 2, 256, 266);
    assert_int_equal(wv_peek(machine, 0xFF23) & 0x3F, 0x37);
    wv_remove_observer(machine, &observer);
}

static void basics_other_routines_stop_at_once(void **state) {
    (void)state;
    static const uint16_t others[] = {0x8000, 0x8009, 0x8371, 0x8C37, 0x9000, 0xA0E8, 0xA1B1,
                                      0xA70B, 0xAC73, 0xB3ED, 0xB44F, 0xB4F4, 0xB93E, 0xBF1F};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        wv_poke(machine, SPARE, 0xBD); // jsr
        poke_word(SPARE + 1, others[i]);
        assert_int_equal(wv_call(machine, SPARE, 1000, NULL), WV_STOP_LOCKED);
        assert_int_equal(wv_machine_registers(machine).pc, others[i]);
        assert_int_equal(wv_last_jump(machine), SPARE);
    }
}

int main(void) {
#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        TEST(the_machine_is_as_basic_leaves_it),
        TEST(the_interrupt_counts_fields_and_writes_nothing_else),
        TEST(reset_is_warm_only_if_asked_for_properly),
        TEST(each_key_comes_back_once),
        TEST(held_keys_show_in_the_table_and_repeat_when_it_is_overwritten),
        TEST(joysticks_read_exactly_and_fire_is_no_key),
        TEST(text_is_printed_rubbed_out_and_scrolled),
        TEST(strings_and_numbers_are_printed),
        TEST(random_bytes_take_every_value),
        TEST(pitch_89_is_middle_c_and_a_length_is_four_fields),
        TEST(basics_other_routines_stop_at_once),
    };
    int failures = 0;
    for (model = WV_DRAGON32; model < WV_MODEL_COUNT; model++) {
        failures += cmocka_run_group_tests_name(wv_model_describe(model)->name, tests, NULL, NULL);
    }
    return failures;
}
