// The system ROM's keyboard, text and sound, at each of their addresses.
#include "rig.h"

#include <wyvern/input.h>
#include <wyvern/video.h>

#include <stdio.h>
#include <string.h>

enum { DEVICE = 0x6F, PITCH = 0x8C, COLUMN_KEYS = 0x152, JOYSTICKS = 0x15A, LINE = 0x2DD };
enum { DXU = REG_D | REG_X | REG_U };

static const routine polls[] = {
    {0xA000, 0xA000, REG_A, 0}, {0x8006, 0xA1CB, REG_A, 0}, {0xBBE5, 0xA1C1, REG_A, 0}};
static const routine prints[] = {
    {0xA002, 0xA002, 0, 0}, {0xB54A, 0xA282, 0, 0}, {0x800C, 0xA30A, 0, 0}, {0xBCAB, 0xA30A, 0, 0}};
static const routine clear = {0xBA77, 0xA928, REG_X, REG_B};
static const routine read_line = {0xB5C6, 0xA390, REG_B | REG_X, REG_A};
static const routine sound_on = {0xBAC5, 0xA976, 0, REG_A};

static uint8_t poll_at(routine entry) {
    wv_registers after = call(entry, ANY_D, ANY_X);
    assert_int_equal((after.cc & WV_CC_Z) != 0, after.a == 0);
    return after.a;
}

static uint8_t poll(void) {
    return poll_at(polls[0]);
}

static void print(const char *text) {
    for (; *text != '\0'; text++) {
        call(prints[0], (uint16_t)((uint8_t)*text << 8), ANY_X);
    }
}

static uint8_t control(uint16_t address) {
    return wv_peek(machine, address) & 0x3F;
}

// The VDG shows these characters the normal way round when bit 6 is set.
static void expect_screen(uint16_t address, const char *text) {
    for (; *text != '\0'; text++) {
        assert_int_equal(wv_peek(machine, address++), *text | 0x40);
    }
}

static void expect_key(wv_key key, bool shifted, int code) {
    for (const routine *entry = polls; entry < polls + COUNT_OF(polls); entry++) {
        wv_machine_set_key(machine, WV_KEY_SHIFT, shifted);
        assert_int_equal(poll(), 0);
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
        // Clear shares its row with Shift, and a Dragon looks only when a row changes.
        expect_key(key, shifted, key == WV_KEY_CLEAR && !is_coco ? 0 : character);
    }
    expect_key(WV_KEY_UP, false, 0x5E);
    expect_key(WV_KEY_DOWN, false, 0x0A);
    expect_key(WV_KEY_LEFT, false, 0x08);
    expect_key(WV_KEY_RIGHT, false, 0x09);
    expect_key(WV_KEY_ENTER, false, 0x0D);
    expect_key(WV_KEY_CLEAR, false, 0x0C);
    expect_key(WV_KEY_BREAK, false, 0x03);
    expect_key(WV_KEY_A, true, 'A');
    expect_key(WV_KEY_LEFT, true, 0x15);
    expect_key(WV_KEY_AT, true, 0x13);
}

static void shift_and_0_change_the_case(void **state) {
    (void)state;
    expect_key(WV_KEY_0, true, 0); // three times, once at each address
    assert_int_equal(wv_peek(machine, is_coco ? 0x11A : 0x149), 0);
    expect_key(WV_KEY_A, false, 'a');
    expect_key(WV_KEY_A + 25, true, 'Z');
    expect_key(WV_KEY_AT, false, '@');
}

static void held_keys_show_in_the_table_and_repeat_when_it_is_overwritten(void **state) {
    (void)state;
    wv_machine_set_key(machine, WV_KEY_UP, true);
    assert_int_equal(poll(), 0x5E);
    assert_int_equal(wv_peek(machine, COLUMN_KEYS + 3), is_coco ? 0xF7 : 0xDF);
    wv_poke(machine, COLUMN_KEYS + 3, 0xFF);
    if (!is_coco) {
        assert_int_equal(poll(), 0);
        assert_int_equal(wv_peek(machine, COLUMN_KEYS - 1), 0xDF);
        wv_poke(machine, COLUMN_KEYS - 1, 0xFF);
    }
    assert_int_equal(poll(), 0x5E);
}

static void a_wait_ends_with_a_key_and_leaves_no_cursor(void **state) {
    (void)state;
    static const routine waits[] = {{0xB538, 0xA1B1, REG_A, 0},
                                    {0xB50A, 0xA176, REG_A, 0},
                                    {0xB505, 0xA171, REG_A, 0},
                                    {0xA0EA, 0x8CC6, REG_A, 0},
                                    {0x852B, 0xADFB, REG_A, 0}};
    for (size_t i = 0; i < COUNT_OF(waits); i++) {
        begin_call(waits[i], ANY_D, ANY_X);
        bool has_shown_cursor = false;
        for (int field = 0; field < 60; field++) {
            assert_int_equal(wv_run_fields(machine, 1), WV_STOP_DONE);
            has_shown_cursor |= wv_peek(machine, SCREEN) != 0x60;
        }
        assert_int_equal(has_shown_cursor, waits[i].coco != 0xADFB);
        wv_machine_set_key(machine, WV_KEY_A + 1, true);
        assert_int_equal(end_call().a, 'B');
        wv_machine_set_key(machine, WV_KEY_A + 1, false);
        assert_int_equal(wv_peek(machine, SCREEN), 0x60);
    }
    assert_int_equal(wv_peek(machine, 0x87), 'B');
    call((routine){0x8009, 0xA199, 0, REG_D | REG_X}, ANY_D, ANY_X);
    call((routine){0xBBB5, 0xA199, 0, REG_D | REG_X}, ANY_D, ANY_X);
}

// Gives the registers once the script and then the last key have been played.
static wv_registers type_line(const char *script, wv_key last) {
    wv_input *input;
    assert_int_equal(wv_input_create(&input), WV_OK);
    assert_int_equal(wv_input_read(input, script, strlen(script), NULL), WV_OK);
    begin_call(read_line, ANY_D, ANY_X);
    for (uint64_t field = 0; field < 100; field++) {
        wv_input_apply(input, field, machine);
        assert_int_equal(wv_run_fields(machine, 1), WV_STOP_DONE);
    }
    wv_input_destroy(input);
    wv_machine_set_key(machine, last, true);
    wv_registers after = end_call();
    wv_machine_set_key(machine, last, false);
    assert_int_equal(after.x, LINE - 1);
    assert_int_equal(after.cc & WV_CC_C, last == WV_KEY_BREAK);
    return after;
}

static void a_line_is_edited_and_echoed(void **state) {
    (void)state;
    assert_int_equal(
        type_line("2 tap left\n10 type ABX\n40 tap left\n50 tap down\n60 type 1", WV_KEY_ENTER).b,
        4);
    assert_text(LINE, "AB1");
    assert_int_equal(type_line("2 type NO\n30 tap shift left\n40 type Y", WV_KEY_BREAK).b, 2);
    assert_text(LINE, "Y");
    expect_screen(SCREEN, "AB1 ");
    expect_screen(SCREEN + 32, "Y ");
    assert_int_equal(peek_word(CURSOR), SCREEN + 64);
    type_line("2 type NO\n30 tap clear\n40 type Z", WV_KEY_ENTER);
    assert_text(LINE, "Z");
    expect_screen(SCREEN, "Z   ");
}

static void joysticks_read_exactly_and_fire_is_no_key(void **state) {
    (void)state;
    static const routine reads[] = {
        {0xA00A, 0xA00A, 0, DXU}, {0x8012, 0xA9DE, 0, DXU}, {0xBD52, 0xA9DE, 0, DXU}};
    call(sound_on, ANY_D, ANY_X);
    assert_int_equal(control(0xFF23), 0x3F);
    for (int step = 0; step <= WV_JOYSTICK_MAX; step++) {
        uint8_t position = (uint8_t)step;
        uint8_t axes[] = {position, position ^ 63, position ^ 21, position ^ 42};
        wv_machine_set_joystick(machine, WV_JOYSTICK_RIGHT, (wv_joystick){axes[0], axes[1], true});
        wv_machine_set_joystick(machine, WV_JOYSTICK_LEFT, (wv_joystick){axes[2], axes[3], true});
        uint8_t read[4];
        call(reads[step % 3], ANY_D, ANY_X);
        wv_peek_bytes(machine, JOYSTICKS, read, sizeof read);
        assert_memory_equal(read, axes, sizeof axes);
    }
    assert_int_equal(control(0xFF01), 0x34);
    assert_int_equal(control(0xFF03), 0x35);
    assert_int_equal(control(0xFF23), is_coco ? 0x37 : 0x3F);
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

    assert_int_equal(call(clear, ANY_D, ANY_X).x, 0x600);
    expect_screen(0x5DE, "    ");
    for (size_t i = 0; i < COUNT_OF(prints); i++) {
        call(prints[i], 'K' << 8, ANY_X);
    }
    call((routine){0x90F5, 0xB9AC, 0, REG_A}, ANY_D, ANY_X);
    assert_int_equal(peek_word(CURSOR), SCREEN + 5);
    call((routine){0x90A1, 0xB958, 0, REG_A}, ANY_D, ANY_X);
    assert_int_equal(peek_word(CURSOR), SCREEN + 32);
    expect_screen(SCREEN, "KKKK ");
    call((routine){0xBA79, 0xA92A, REG_X, 0}, 0x9F, ANY_X);
    assert_int_equal(peek_word(0x5FE), 0x9F9F);
}

static void only_the_screen_device_shows_text(void **state) {
    (void)state;
    if (!is_real_basic) { // it would wait for the printer
        wv_poke(machine, DEVICE, 0xFE);
        print("P");
        expect_screen(SCREEN, " ");
    }
    static const routine closes[] = {{0xB65C, 0xA426, 0, REG_A}, {0xB663, 0xA42D, 0, REG_A}};
    for (size_t i = 0; i < COUNT_OF(closes); i++) {
        wv_poke(machine, DEVICE, 0xFE);
        call(closes[i], ANY_D, ANY_X);
        assert_int_equal(wv_peek(machine, DEVICE), 0);
    }
}

static void printing_brings_back_the_text_display(void **state) {
    (void)state;
    const routine entries[] = {prints[2], prints[0], {0xA93A, 0x95AC, 0, 0}};
    poke_word(SPARE, 0x20FE); // bra *
    for (size_t i = 0; i < COUNT_OF(entries); i++) {
        wv_poke(machine, 0xFF22, 0xF8);
        wv_poke(machine, 0xFFC7, 0); // the display moves to $0600
        call(entries[i], 'K' << 8, ANY_X);
        wv_begin_call(machine, SPARE);
        wv_run_fields(machine, 2);
        assert_int_equal(wv_peek(machine, 0xFF22) & 0xF8, i == 0 ? 0xF8 : 0);
        assert_int_equal(wv_machine_row_source(machine, 0).address, i == 0 ? 0x600 : SCREEN);
    }
}

static void a_hook_can_replace_its_routine(void **state) {
    (void)state;
    static const uint8_t replacement[] = {0x32, 0x62, 0x86, 0x99, 0x39}; // leas 2,s; lda #; rts
    static const struct {
        uint16_t hook;
        routine hooked;
    } hooks[] = {{0x167, {0xB54A, 0xA282, REG_A, 0}},
                 {0x16A, {0xB50A, 0xA176, REG_A, 0}},
                 {0x173, {0xB65C, 0xA426, REG_A, 0}},
                 {0x176, {0xB663, 0xA42D, REG_A, 0}},
                 {0x182, {0xB5C6, 0xA390, REG_A, 0}}};
    wv_machine_load_ram(machine, SPARE, replacement, sizeof replacement);
    for (size_t i = 0; i < COUNT_OF(hooks); i++) {
        wv_poke(machine, hooks[i].hook, 0x7E);
        poke_word(hooks[i].hook + 1, SPARE);
        assert_int_equal(call(hooks[i].hooked, ANY_D, ANY_X).a, 0x99);
    }
    assert_int_equal(peek_word(CURSOR), SCREEN);
}

static void strings_and_numbers_are_printed(void **state) {
    (void)state;
    static const uint16_t numbers[] = {0, 7, 10, 99, 100, 1005, 9999, 10000, 32768, 65535};
    static const routine print_string = {0x90E5, 0xB99C, 0, DXU};
    poke_text(SPARE, "?HELLO\"NO");
    poke_word(0x01, 0);
    call(print_string, ANY_D, SPARE);
    call(print_string, ANY_D, SPARE + 6);
    expect_screen(SCREEN, "HELLONO ");
    assert_int_equal(peek_word(0x01), 0x2222);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        char expected[8];
        snprintf(expected, sizeof expected, "%u ", numbers[i]);
        call(clear, ANY_D, ANY_X);
        call((routine){0x957A, 0xBDCC, 0, DXU}, numbers[i], ANY_X);
        expect_screen(SCREEN, expected);
    }
}

static void the_control_lines_are_switched(void **state) {
    (void)state;
    call(sound_on, ANY_D, ANY_X);
    call((routine){0xBAC3, 0xA974, 0, REG_A}, ANY_D, ANY_X);
    assert_int_equal(control(0xFF23), 0x37);
    for (uint16_t source = 0; source < 4; source++) {
        call((routine){0xBD41, 0xA9A2, 0, REG_D | REG_U}, source, ANY_X);
        assert_int_equal(control(0xFF01), 0x34 | (source & 1) << 3);
        assert_int_equal(control(0xFF03), 0x35 | (source & 2) << 2);
    }
    static const uint16_t motors[][2] = {{0x8015, 0x8018}, {0xBDCF, 0xBDDC}};
    for (size_t i = 0; i < COUNT_OF(motors); i++) {
        uint64_t start = wv_machine_cycles(machine);
        call((routine){motors[i][0], 0xA7CA, 0, REG_A | REG_X}, ANY_D, ANY_X);
        assert_in_range(wv_machine_cycles(machine) - start, 400000, 600000);
        assert_int_equal(control(0xFF21), 0x3C);
        call((routine){motors[i][1], 0xA7E9, 0, REG_A}, ANY_D, ANY_X);
        assert_int_equal(control(0xFF21), 0x34);
    }
}

static void a_byte_for_tape_takes_a_wave_for_each_bit(void **state) {
    (void)state;
    for (int ones = 0; ones < 2; ones++) {
        uint64_t start = wv_machine_cycles(machine);
        routine send = {ones ? 0x801E : 0xBE12, 0xA82A, 0, REG_B | REG_Y};
        call(send, ones ? 0xFF00 : 0, ANY_X);
        uint64_t hertz = 8 * UINT64_C(890000) / (wv_machine_cycles(machine) - start);
        assert_in_range(hertz, ones ? 1900 : 1050, ones ? 2500 : 1250);
    }
}

static void count_rise(void *rises, wv_machine *observed, const wv_access *access) {
    (void)observed;
    *(unsigned *)rises += access->address == 0xFF20 && access->value >= 0xF0;
}

static void a_tone_has_its_pitch_and_length(void **state) {
    (void)state;
    unsigned rises = 0;
    wv_observer observer = {.context = &rises, .write = count_rise};
    assert_int_equal(wv_add_observer(machine, &observer), WV_OK);
    wv_poke(machine, PITCH, 89);
    uint64_t start = wv_machine_cycles(machine);
    uint16_t fields = peek_word(TIMER);
    call((routine){0xBAA0, 0xA951, 0, DXU}, 10, ANY_X);
    assert_in_range(peek_word(TIMER) - fields, 40, 41);
    assert_in_range((wv_machine_cycles(machine) - start) / rises, 3340, 3540); // 20 * (261 - 89)
    assert_int_equal(control(0xFF23), 0x37);
    wv_remove_observer(machine, &observer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(each_key_comes_back_once),
        RIG_TEST(shift_and_0_change_the_case),
        RIG_TEST(held_keys_show_in_the_table_and_repeat_when_it_is_overwritten),
        RIG_TEST(a_wait_ends_with_a_key_and_leaves_no_cursor),
        RIG_TEST(a_line_is_edited_and_echoed),
        RIG_TEST(joysticks_read_exactly_and_fire_is_no_key),
        RIG_TEST(text_is_printed_rubbed_out_and_scrolled),
        RIG_TEST(only_the_screen_device_shows_text),
        RIG_TEST(printing_brings_back_the_text_display),
        RIG_TEST(a_hook_can_replace_its_routine),
        RIG_TEST(strings_and_numbers_are_printed),
        RIG_TEST(the_control_lines_are_switched),
        RIG_TEST(a_byte_for_tape_takes_a_wave_for_each_bit),
        RIG_TEST(a_tone_has_its_pitch_and_length),
    };
    return rig_run(tests, COUNT_OF(tests));
}
