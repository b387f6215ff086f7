// The keyboard, the joysticks, the cartridge port and what differs between the models.
#include "machine/rig.h"

#include <string.h>

static uint8_t rows_low(wv_machine *machine, uint8_t columns_low) {
    wv_poke(machine, KEY_COLUMNS, (uint8_t)~columns_low);
    return (uint8_t)~wv_peek(machine, KEY_ROWS) & 0x7F;
}

static wv_machine *keyboard_machine(wv_model model) {
    wv_machine *machine = idle_machine(model);
    set_up_port(machine, KEY_ROWS, 0x00, C2_LOW);
    set_up_port(machine, KEY_COLUMNS, 0xFF, C2_LOW);
    return machine;
}

static void each_key_is_where_its_matrix_has_it(void **state) {
    (void)state;
    static const struct {
        wv_key key;
        unsigned column, dragon_row, coco_row;
    } keys[] = {
        {WV_KEY_0 + 7, 7, 0, 4}, {WV_KEY_SLASH, 7, 1, 5},  {WV_KEY_AT, 0, 2, 0},
        {WV_KEY_A + 7, 0, 3, 1}, {WV_KEY_A + 16, 1, 4, 2}, {WV_KEY_UP, 3, 5, 3},
        {WV_KEY_SPACE, 7, 5, 3}, {WV_KEY_BREAK, 2, 6, 6},  {WV_KEY_SHIFT, 7, 6, 6},
    };
    for (wv_model model = 0; model < WV_MODEL_COUNT; model++) {
        wv_machine *machine = keyboard_machine(model);
        for (size_t i = 0; i < COUNT_OF(keys); i++) {
            uint8_t column = (uint8_t)(1U << keys[i].column);
            wv_machine_set_key(machine, keys[i].key, true);
            assert_true(wv_machine_key(machine, keys[i].key));
            assert_int_equal(rows_low(machine, column),
                             1U << (model == WV_COCO2 ? keys[i].coco_row : keys[i].dragon_row));
            assert_int_equal(rows_low(machine, (uint8_t)~column), 0);
            wv_machine_set_key(machine, keys[i].key, false);
        }
        wv_machine_destroy(machine);
    }
}

static void three_corners_of_a_rectangle_press_the_fourth(void **state) {
    (void)state;
    wv_machine *machine = keyboard_machine(WV_DRAGON32);
    wv_machine_set_key(machine, WV_KEY_0, true);
    wv_machine_set_key(machine, WV_KEY_0 + 1, true);
    wv_machine_set_key(machine, WV_KEY_A, true);
    assert_int_equal(rows_low(machine, 0x01), 0x05); // 0, and the ghost of @
    wv_machine_destroy(machine);
}

static void the_matrix_can_be_scanned_by_rows(void **state) {
    (void)state;
    wv_machine *machine = idle_machine(WV_DRAGON32);
    set_up_port(machine, KEY_ROWS, 0x7F, C2_LOW);
    set_up_port(machine, KEY_COLUMNS, 0x00, C2_LOW);
    wv_machine_set_key(machine, WV_KEY_A, true);
    wv_poke(machine, KEY_ROWS, 0xFB);
    assert_int_equal(wv_peek(machine, KEY_COLUMNS), 0xFD);
    wv_machine_destroy(machine);
}

static unsigned measure_axis(wv_machine *machine, unsigned axis) {
    wv_poke(machine, KEY_ROWS + 1, (axis & 1) != 0 ? C2_HIGH : C2_LOW);
    wv_poke(machine, KEY_COLUMNS + 1, (axis & 2) != 0 ? C2_HIGH : C2_LOW);
    unsigned found = 0;
    for (unsigned bit = 32; bit != 0; bit /= 2) {
        wv_poke(machine, DAC, (uint8_t)((found + bit) << 2));
        found += (wv_peek(machine, KEY_ROWS) & 0x80) != 0 ? bit : 0;
    }
    return found;
}

static void successive_approximation_finds_every_stick_position(void **state) {
    (void)state;
    wv_machine *machine = keyboard_machine(WV_COCO2);
    set_up_port(machine, DAC, 0xFC, C2_LOW);
    for (uint8_t value = 0; value <= (uint8_t)WV_JOYSTICK_MAX; value++) {
        const uint8_t axes[] = {value, 63 - value, value ^ 21, value ^ 42};
        wv_machine_set_joystick(machine, WV_JOYSTICK_RIGHT,
                                (wv_joystick){axes[0], axes[1], (value & 1) != 0});
        wv_machine_set_joystick(machine, WV_JOYSTICK_LEFT,
                                (wv_joystick){axes[2], axes[3], (value & 2) != 0});
        for (unsigned axis = 0; axis < 4; axis++) {
            assert_int_equal(measure_axis(machine, axis), axes[axis]);
        }
        assert_int_equal(rows_low(machine, 0), value & 3);
    }
    wv_machine_destroy(machine);
}

static void a_handshake_holds_c2_low_until_the_next_edge(void **state) {
    (void)state;
    enum { HANDSHAKE = 0x24 };
    wv_machine *machine = test_machine_with_source(WV_DRAGON32, " lda $ff00\n bra *");
    set_up_port(machine, KEY_ROWS, 0x00, HANDSHAKE);
    set_up_port(machine, KEY_COLUMNS, 0xFF, C2_LOW);
    wv_machine_set_joystick(machine, WV_JOYSTICK_RIGHT, (wv_joystick){0, WV_JOYSTICK_MAX, false});
    assert_int_equal(wv_peek(machine, KEY_ROWS) & 0x80, 0x80); // C2 is high, which selects Y
    wv_run_cycles(machine, 40);
    assert_int_equal(wv_peek(machine, KEY_ROWS) & 0x80, 0);
    wv_run_lines(machine, 1);
    assert_int_equal(wv_peek(machine, KEY_ROWS) & 0x80, 0x80);
    wv_machine_destroy(machine);
}

static void only_an_autostart_cartridge_raises_firq(void **state) {
    (void)state;
    for (int autostart = 0; autostart < 2; autostart++) {
        wv_machine *machine =
            test_machine_with_source(WV_DRAGON32, " lda #$37\n sta $ff23\n andcc #$bf\n nop");
        install_vectors(machine);
        assert_int_equal(wv_machine_set_cartridge(machine, (const uint8_t *)"DK", 2, autostart),
                         WV_OK);
        wv_run_cycles(machine, 2 + 5 + 3 + 1);
        assert_int_equal(pc_of(machine), autostart ? FIRQ_HANDLER : TEST_CODE_ADDRESS + 8);
        assert_int_equal(wv_peek(machine, 0xC001), 'K');
        wv_machine_destroy(machine);
    }
}

static void the_dragon_64_switches_between_its_roms(void **state) {
    (void)state;
    static uint8_t roms[2 * WV_ROM_SIZE];
    memset(roms, 0x32, WV_ROM_SIZE);
    memset(roms + WV_ROM_SIZE, 0x64, WV_ROM_SIZE);
    wv_machine *machine = idle_machine(WV_DRAGON64);
    assert_int_equal(wv_machine_set_rom(machine, roms, sizeof roms), WV_OK);
    assert_int_equal(wv_peek(machine, 0x8000), 0x32);
    set_up_port(machine, VDG_MODE, 0x04, C2_LOW);
    assert_int_equal(wv_peek(machine, 0xBFFF), 0x64);
    assert_int_equal(wv_peek(machine, 0xFFFE), 0x64);
    wv_machine_reset(machine);
    assert_int_equal(pc_of(machine), 0x3232);
    wv_machine_destroy(machine);
}

static void sizes_that_do_not_fit_are_refused(void **state) {
    (void)state;
    static const uint8_t bytes[2 * WV_ROM_SIZE] = {1};
    wv_machine *machine = idle_machine(WV_DRAGON32);
    assert_int_equal(wv_machine_set_rom(machine, bytes, sizeof bytes), WV_ERROR_INPUT);
    assert_int_equal(wv_machine_set_cartridge(machine, bytes, WV_MAX_CARTRIDGE_SIZE + 1, false),
                     WV_ERROR_LIMIT);
    assert_int_equal(wv_machine_load_ram(machine, 0x7FFF, bytes, 2), WV_ERROR_LIMIT);
    assert_int_equal(wv_peek(machine, 0x7FFF), 0);
    assert_int_equal(wv_machine_set_rom(machine, bytes, WV_ROM_SIZE / 2), WV_OK);
    assert_int_equal(wv_peek(machine, 0xA000), 1);
    wv_machine_destroy(machine);
    assert_int_equal(wv_machine_create(WV_MODEL_COUNT, &machine), WV_ERROR_ARGUMENT);
    assert_null(machine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_key_is_where_its_matrix_has_it),
        cmocka_unit_test(three_corners_of_a_rectangle_press_the_fourth),
        cmocka_unit_test(the_matrix_can_be_scanned_by_rows),
        cmocka_unit_test(successive_approximation_finds_every_stick_position),
        cmocka_unit_test(a_handshake_holds_c2_low_until_the_next_edge),
        cmocka_unit_test(only_an_autostart_cartridge_raises_firq),
        cmocka_unit_test(the_dragon_64_switches_between_its_roms),
        cmocka_unit_test(sizes_that_do_not_fit_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
