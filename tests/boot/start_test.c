// The state in which the system ROM leaves the machine, and the ways in which it stops a program.
#include "rig.h"

#include <wyvern/video.h>

#include <stdio.h>
#include <string.h>

static void the_machine_is_as_basic_leaves_it(void **state) {
    (void)state;
    static const uint16_t registers[] = {0xFF00, 0xFF02, 0xFF20, 0xFF22};
    static const uint8_t controls[] = {0x34, 0x35, 0x34, 0x37};
    static const uint8_t directions[] = {0x00, 0xFF, 0xFE, 0xF8};
    static const uint16_t vectors[] = {0x100, 0x103, 0x10F, 0x10C, 0x106, 0x109};
    poke_word(SPARE, 0x20FE); // bra *
    wv_begin_call(machine, SPARE);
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
        assert_true(wv_peek(machine, vectors[i]) == 0x7E || is_real_basic);
    }
    assert_int_equal(peek_word(0xFFFE), is_coco ? 0xA027 : 0xB3B4);
}

static bool holds(uint16_t address, const char *text) {
    char found[8];
    wv_peek_bytes(machine, address, (uint8_t *)found, strlen(text));
    return memcmp(found, text, strlen(text)) == 0;
}

static void programs_can_tell_the_models_apart(void **state) {
    (void)state;
    assert_int_equal(wv_peek(machine, 0xA000), is_coco ? 0xA1 : 0x80);
    assert_true(holds(0x8000, is_coco ? "EX" : "\x7E"));
    assert_int_equal(holds(0xB4B3, "(C"), !is_coco);
    assert_int_equal(holds(0xB4BC, "DRAGON"), !is_coco);
    assert_int_equal(holds(0xBF9C, "64"), wv_machine_model(machine) == WV_DRAGON64);
}

static void the_variables_are_basics(void **state) {
    (void)state;
    static const uint16_t words[][2] = {
        {0x01, 0x2222}, {0x19, 0x1E01}, {0x1B, 0x1E03}, {0x1D, 0x1E03},  {0x1F, 0x1E03},
        {0x21, 0x7F36}, {0x23, 0x7FFE}, {0x27, 0x7FFE}, {0x6F, 0x0000},  {0x74, 0x7FFE},
        {0x8A, 0x0000}, {0x8D, 0x0000}, {0xB2, 0x0300}, {0xB7, 0x0C00},  {0xB9, 0x1006},
        {0xBB, 0x0006}, {0xC7, 0x0080}, {0xC9, 0x0060}, {0x116, 0x4FC7}, {0x118, 0x5259}};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        assert_int_equal(peek_word(words[i][0]), words[i][1]);
    }
    uint16_t fc_error = is_coco ? 0xB44A : 0x8B8D;
    assert_int_equal(peek_word(0x9D), fc_error);
    assert_int_equal(peek_word(0xB0), is_coco ? 0x13E : 0x134);
    for (int usr = 0; usr < 10; usr++) {
        assert_int_equal(peek_word((uint16_t)(peek_word(0xB0) + 2 * usr)), fc_error);
    }
    assert_int_equal(peek_word(0x72), is_coco ? 0x80C0 : 0xB44F);
    assert_int_equal(wv_peek(machine, peek_word(0x72)), 0x12);
    assert_int_equal(wv_peek(machine, is_coco ? 0x11A : 0x149), 0xFF);
    for (uint16_t hook = 0x15E; hook < 0x1A9; hook += 3) {
        bool jumps = hook == 0x167 || hook == 0x16A || hook == 0x176 || hook == 0x179 ||
                     hook == 0x18B || (hook >= 0x191 && hook <= 0x19A) || hook == 0x1A3;
        assert_int_equal(wv_peek(machine, hook), is_coco && jumps ? 0x7E : 0x39);
    }
}

static void the_interrupt_counts_fields_and_writes_nothing_else(void **state) {
    (void)state;
    if (is_real_basic) {
        skip(); // it was started in another part of the field
    }
    uint8_t before[0x600];
    uint8_t after[sizeof before];
    poke_word(SPARE, 0x20FE); // bra *
    poke_word(TIMER, 0xFF);
    wv_peek_bytes(machine, 0, before, sizeof before);
    poke_word(0x8D, 7); // counts down to 0, and stays there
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
    if (is_real_basic) {
        skip(); // its cold start takes longer
    }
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

static void a_program_can_quit_to_the_prompt(void **state) {
    (void)state;
    begin_call((routine){0x8371, 0xAC73, 0, 0}, ANY_D, ANY_X);
    wv_poke(machine, SCREEN + 100, 1);
    assert_int_equal(wv_run_fields(machine, 5), WV_STOP_DONE);
    assert_in_range(wv_machine_registers(machine).pc, 0x8000, 0xBFFF);
    assert_int_equal(wv_peek(machine, SCREEN + 100), 1);
}

static void a_dragon_sets_up_its_chips_and_goes_to_y(void **state) {
    (void)state;
    if (is_coco) {
        return;
    }
    wv_poke(machine, 0xFF22, 0xF8);
    wv_poke(machine, 0x1234, 0x39); // rts, where the rig's Y points
    begin_call((routine){0x8000, 0, REG_D | REG_X | REG_U, 0}, ANY_D, ANY_X);
    end_call();
    assert_int_equal(wv_peek(machine, 0xFF22) & 0xF8, 0);
    assert_int_equal(wv_peek(machine, 0xFF03) & 0x3F, 0x34);
}

static bool is_entry(const wv_assembly *rom, unsigned address) {
    char suffix[8];
    snprintf(suffix, sizeof suffix, "_%04X", address);
    for (size_t i = 0; i < rom->symbol_count; i++) {
        if ((unsigned)rom->symbols[i].value == address && strstr(rom->symbols[i].name, suffix)) {
            return true;
        }
    }
    return false;
}

// That includes the middle of the ROM's own routines, and of the jumps to them.
static void every_other_address_stops_at_once(void **state) {
    (void)state;
    const wv_rom *rom = wv_boot_rom(wv_machine_model(machine));
    wv_registers start = wv_machine_registers(machine);
    unsigned entries = 0;
    for (uint16_t address = 0x8000; address < 0xC000 && !is_real_basic; address++) {
        if (is_entry(rom->assembly, address)) {
            entries++;
            continue;
        }
        start.pc = SPARE;
        start.cc = WV_CC_I;
        wv_poke(machine, SPARE, address % 2 != 0 ? 0xBD : 0x7E); // jsr or jmp
        poke_word(SPARE + 1, address);
        wv_machine_set_registers(machine, &start);
        assert_int_equal(wv_run_cycles(machine, 1000), WV_STOP_LOCKED);
        assert_int_equal(wv_machine_registers(machine).pc, address);
        assert_int_equal(wv_last_jump(machine), SPARE);
    }
    assert_in_range(entries, 0, 120);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_machine_is_as_basic_leaves_it),
        RIG_TEST(programs_can_tell_the_models_apart),
        RIG_TEST(the_variables_are_basics),
        RIG_TEST(the_interrupt_counts_fields_and_writes_nothing_else),
        RIG_TEST(reset_is_warm_only_if_asked_for_properly),
        RIG_TEST(a_program_can_quit_to_the_prompt),
        RIG_TEST(a_dragon_sets_up_its_chips_and_goes_to_y),
        RIG_TEST(every_other_address_stops_at_once),
    };
    return rig_run(tests, COUNT_OF(tests));
}
