// Text and the choice of colours, in every mode.
#include "engine/contract.h"
#include "engine/picture.h"

#include <wyvern/video.h>

#include <string.h>

enum {
    TEXT = 0x0380,
    CORNER = WV_PICTURE_TOP * WV_FRAME_WIDTH + WV_PICTURE_LEFT,
};

static wv_registers text_at(rig *bench, const char *text, int row, int column) {
    wv_machine_load_ram(bench->machine, TEXT, (const uint8_t *)text, strlen(text) + 1);
    wv_registers registers = rig_junk(bench);
    registers.u = TEXT;
    registers.a = (uint8_t)row;
    registers.b = (uint8_t)column;
    return registers;
}

static void write_text(rig *bench, const char *text, int row, int column) {
    wv_registers registers = text_at(bench, text, row, column);
    rig_call(bench, "text_draw", &registers);
}

static void read_screen(const rig *bench, const char *which, uint8_t *screen) {
    wv_peek_bytes(bench->machine, rig_word(bench, rig_symbol(bench, which)), screen,
                  screen_bytes(bench->mode));
}

static void letters_are_ink_on_paper(void **state) {
    (void)state;
    static const char *const small[] = {"# # ###  #  ", "# #  #   #  ", "###  #   #  ",
                                        "# #  #      ", "# # ###  #  ", "            "};
    static const char *const large[] = {"##  ##  ######    ###   ", "##  ##    ##      ###   ",
                                        "##  ##    ##      ###   ", "######    ##      ##    ",
                                        "##  ##    ##      ##    ", "##  ##    ##            ",
                                        "##  ##  ######    ##    ", "                        "};
    for (wv_screen_mode mode = 0; mode < MODE_COUNT; mode++) {
        rig bench = rig_open_mode(mode);
        bool is_large = mode == WV_SCREEN_256X192;
        const char *const *rows = is_large ? large : small;
        int ink = is_large ? 1 : WV_YELLOW;
        int paper = is_large ? 0 : WV_BLUE;
        for (int turn = 0; turn < 2; turn++) {
            write_text(&bench, "Hi!", 11, 0);
            uint8_t screen[LARGEST_SCREEN];
            read_screen(&bench, "back_screen", screen);
            for (int y = 0; y < (int)(is_large ? COUNT_OF(large) : COUNT_OF(small)); y++) {
                for (int x = 0; rows[y][x] != '\0'; x++) {
                    assert_int_equal(model_pixel(mode, screen, ROW_BYTES, x, 11 + y),
                                     rows[y][x] == '#' ? ink : paper);
                }
            }
            rig_set_word(&bench, rig_symbol(&bench, "text_ink"), 0x00FF);
            ink = 0;
            paper = is_large ? 1 : WV_RED;
        }
        rig_close(&bench);
    }
}

static uint64_t shape_of(rig *bench, int character) {
    write_text(bench, (char[]){(char)character, '\0'}, 0, 0);
    uint16_t screen = rig_word(bench, rig_symbol(bench, "back_screen"));
    uint64_t shape = 0;
    for (int row = 0; row < 8; row++) {
        shape = shape << 8 | wv_peek(bench->machine, (uint16_t)(screen + row * ROW_BYTES));
    }
    return shape;
}

static void every_character_has_its_own_shape(void **state) {
    (void)state;
    for (wv_screen_mode mode = 0; mode < MODE_COUNT; mode++) {
        rig bench = rig_open_mode(mode);
        uint64_t shapes[256];
        for (int character = 1; character < 256; character++) {
            shapes[character] = shape_of(&bench, character);
        }
        for (int character = 1; character < 256; character++) {
            if (character >= 'a' && character <= 'z') {
                assert_int_equal(shapes[character], shapes[character - 'a' + 'A']);
            } else if (character < ' ' || character > '_') {
                assert_int_equal(shapes[character], shapes['?']);
            }
            for (int other = ' '; other < character && character <= '_'; other++) {
                assert_int_not_equal(shapes[character], shapes[other]);
            }
        }
        rig_close(&bench);
    }
}

static void only_whole_cells_on_the_back_screen_are_written(void **state) {
    (void)state;
    for (wv_screen_mode mode = 0; mode < MODE_COUNT; mode++) {
        rig bench = rig_open_mode(mode);
        int last_row = screen_height(mode) - rig_symbol(&bench, "TEXT_HEIGHT");
        uint8_t before[0x7000];
        uint8_t after[sizeof before];
        wv_poke(bench.machine, rig_symbol(&bench, "text_paper"), 0x1B);
        wv_peek_bytes(bench.machine, 0x400, before, sizeof before);
        write_text(&bench, "     ", last_row, 30);
        write_text(&bench, "LOW", last_row + 1, 0);
        write_text(&bench, "HIGH", -1, 0);
        write_text(&bench, "RIGHT", 0, 32);
        for (int row = last_row; row < screen_height(mode); row++) {
            memset(before + screen_bytes(mode) + row * ROW_BYTES + 30, 0x1B, 2);
        }
        wv_peek_bytes(bench.machine, 0x400, after, sizeof after);
        assert_memory_equal(after, before, sizeof after);
        rig_close(&bench);
    }
}

static void digits_are_the_same_as_their_text(void **state) {
    (void)state;
    rig bench = rig_open_engine(WV_DRAGON32);
    contract text = contract_read(&bench, "roms/engine/text.inc", "text_draw");
    contract digits = contract_read(&bench, "roms/engine/text.inc", "text_digits");
    for (int bytes = 1; bytes <= 3; bytes++) {
        wv_registers registers = text_at(&bench, &"019258"[6 - 2 * bytes], 0, 3);
        contract_call(&text, &registers, TERMS({"characters", 2 * bytes}));
        registers = text_at(&bench, &"\x01\x92\x58"[3 - bytes], 8, 3);
        registers.y = (uint16_t)bytes;
        contract_call(&digits, &registers, TERMS({"bytes", bytes}));
        uint8_t screen[SCREEN_BYTES];
        read_screen(&bench, "back_screen", screen);
        assert_memory_equal(screen, screen + 8 * ROW_BYTES, 8 * ROW_BYTES);
    }
    contract_finish(&text);
    contract_finish(&digits);
    rig_close(&bench);
}

// The bytes $1B, from the first of the screen to its last, must fill the picture.
static void each_mode_shows_in_both_sets_of_colours(void **state) {
    (void)state;
    static const char *const sets[] = {"SCREEN_GREEN", "SCREEN_BUFF"};
    static const uint8_t four[][4] = {{WV_GREEN, WV_YELLOW, WV_BLUE, WV_RED},
                                      {WV_BUFF, WV_CYAN, WV_MAGENTA, WV_ORANGE}};
    static const uint8_t light[] = {WV_GREEN, WV_BUFF};
    for (int run = 0; run < 2 * MODE_COUNT; run++) {
        rig bench = rig_open_mode((wv_screen_mode)(run / 2));
        contract colours = contract_read(&bench, "roms/engine/screen.inc", "screen_colours");
        wv_registers registers = rig_junk(&bench);
        registers.a = (uint8_t)rig_symbol(&bench, sets[run % 2]);
        contract_call(&colours, &registers, NULL);
        contract_finish(&colours);
        uint16_t screen = rig_symbol(&bench, "SCREEN_0");
        wv_poke(bench.machine, screen, 0x1B);
        rig_call(&bench, "field_wait", &registers);
        rig_call(&bench, "field_wait", &registers);
        const uint8_t *shown = wv_machine_frame(bench.machine) + CORNER;
        for (int x = 0; x < 8; x++) {
            if (bench.mode == WV_SCREEN_256X192) {
                assert_int_equal(shown[x] == light[run % 2], 0x1B >> (7 - x) & 1);
            } else {
                assert_int_equal(shown[x], four[run % 2][x / 2]);
            }
        }
        assert_int_equal(wv_machine_row_source(bench.machine, 191).address,
                         screen + screen_bytes(bench.mode) - ROW_BYTES);
        rig_close(&bench);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(letters_are_ink_on_paper),
        cmocka_unit_test(every_character_has_its_own_shape),
        cmocka_unit_test(only_whole_cells_on_the_back_screen_are_written),
        cmocka_unit_test(digits_are_the_same_as_their_text),
        cmocka_unit_test(each_mode_shows_in_both_sets_of_colours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
