// What each routine does, and that its header tells the truth about cycles and registers.
#include "engine/contract.h"
#include "engine/picture.h"

#include <wyvern/sound.h>
#include <wyvern/video.h>

#include <stdlib.h>
#include <string.h>

#define ENGINE(file) "roms/engine/" file ".inc"

enum {
    DATA = 0x2E00,
    CORNER = WV_PICTURE_TOP * WV_FRAME_WIDTH + WV_PICTURE_LEFT,
};

static uint16_t variable(const rig *bench, const char *name) {
    return rig_word(bench, rig_symbol(bench, name));
}

static void engine_init_shows_an_empty_screen(void **state) {
    (void)state;
    rig dragon = rig_open(WV_DRAGON32, "engine");
    rig coco = rig_open(WV_COCO2, "engine");
    contract init = contract_read(&dragon, ENGINE("screen"), "engine_init");
    for (int pass = 0; pass < 2; pass++) {
        init.bench = pass == 0 ? &dragon : &coco;
        wv_machine *machine = init.bench->machine;
        wv_registers registers = rig_junk(init.bench);
        contract_call(&init, &registers, NULL);
        assert_int_equal(variable(init.bench, "first_sprite"), 0);
        rig_call(init.bench, "screen_flip", &registers);
        rig_call(init.bench, "screen_flip", &registers);
        assert_int_equal(wv_machine_frame(machine)[CORNER], WV_BLUE);
        assert_int_equal(wv_machine_row_source(machine, 191).address,
                         variable(init.bench, "back_screen") + SCREEN_BYTES - ROW_BYTES);
    }
    contract_finish(&init);
    rig_close(&dragon);
    rig_close(&coco);
}

static void screen_flip_shows_each_screen_for_one_whole_field(void **state) {
    (void)state;
    for (wv_model model = 0; model < WV_MODEL_COUNT; model++) {
        rig bench = rig_open_engine(model);
        contract flip = contract_read(&bench, ENGINE("screen"), "screen_flip");
        contract wait = contract_read(&bench, ENGINE("screen"), "field_wait");
        wv_registers waited = rig_junk(&bench);
        contract_call(&wait, &waited, NULL);
        contract_finish(&wait);
        assert_int_equal(wv_machine_beam(bench.machine).line, 0);
        uint64_t field = wv_machine_beam(bench.machine).field;
        for (unsigned frame = 0; frame < 8; frame++) {
            wv_poke(bench.machine, variable(&bench, "back_screen"), (uint8_t)(frame % 4 << 6));
            wv_registers registers = rig_junk(&bench);
            contract_call(&flip, &registers, NULL);
            assert_int_equal(wv_machine_beam(bench.machine).field, field + frame + 1);
            assert_int_equal(variable(&bench, "frame_count"), frame + 1);
            if (frame > 0) {
                assert_int_equal(wv_machine_frame(bench.machine)[CORNER], (frame - 1) % 4);
            }
        }
        contract_finish(&flip);
        rig_close(&bench);
    }
}

static void screen_show_reaches_every_page(void **state) {
    (void)state;
    rig bench = rig_open_engine(WV_DRAGON64);
    contract show = contract_read(&bench, ENGINE("screen"), "screen_show");
    for (unsigned bit = 1; bit < 8; bit++) {
        wv_registers registers = rig_junk(&bench);
        registers.a = (uint8_t)(1 << bit);
        contract_call(&show, &registers, NULL);
        rig_assemble(&bench, DATA, "wait bra wait\n");
        registers.pc = DATA;
        wv_machine_set_registers(bench.machine, &registers);
        wv_run_fields(bench.machine, 2);
        assert_int_equal(wv_machine_row_source(bench.machine, 0).address, 256 << bit);
    }
    contract_finish(&show);
    rig_close(&bench);
}

static void screen_fill_fills_its_rows_and_no_more(void **state) {
    (void)state;
    rig bench = rig_open_engine(WV_DRAGON32);
    contract fill = contract_read(&bench, ENGINE("screen"), "screen_fill");
    for (int rows = 1; rows <= 255; rows++) {
        wv_registers registers = rig_junk(&bench);
        wv_poke(bench.machine, ART_ADDRESS - 1, 0);
        wv_poke(bench.machine, (uint16_t)(ART_ADDRESS + rows * ROW_BYTES), 0);
        registers.u = ART_ADDRESS;
        set_d(&registers, (uint16_t)(rows * 256 + rows));
        contract_call(&fill, &registers, TERMS({"rows", rows}, {"eights", (rows + 7) / 8}));
        assert_int_equal(registers.cc & (WV_CC_I | WV_CC_F), WV_CC_I | WV_CC_F);
        for (int at = -1; at <= rows * ROW_BYTES; at++) {
            int expected = at < 0 || at == rows * ROW_BYTES ? 0 : rows;
            assert_int_equal(wv_peek(bench.machine, (uint16_t)(ART_ADDRESS + at)), expected);
        }
    }
    contract_finish(&fill);
    rig_close(&bench);
}

static uint32_t to_bcd(uint32_t value) {
    uint32_t digits = 0;
    for (int shift = 0; value > 0; shift += 4, value /= 10) {
        digits |= value % 10 << shift;
    }
    return digits;
}

static void score_add_counts_in_decimal(void **state) {
    (void)state;
    rig bench = rig_open_engine(WV_DRAGON32);
    contract add = contract_read(&bench, ENGINE("score"), "score_add");
    uint16_t score = rig_symbol(&bench, "score");
    uint32_t total = 0;
    for (int turn = 0; turn < 500; turn++) {
        uint32_t points = test_random(&bench.seed) % 10000;
        total = (total + points) % 1000000;
        wv_registers registers = rig_junk(&bench);
        set_d(&registers, (uint16_t)to_bcd(points));
        contract_call(&add, &registers, NULL);
        assert_int_equal(rig_word(&bench, score) << 8 | wv_peek(bench.machine, score + 2),
                         to_bcd(total));
    }
    contract_finish(&add);
    rig_close(&bench);
}

static void the_score_is_drawn_yellow_on_blue(void **state) {
    (void)state;
    static const char *const expected[] = {
        "###  #  ### ### # # ### ### ### ### ### ", //
        "# # ##    #   # # # #   #     # # # # # ", //
        "# #  #  ###  ## ### ### ###   # ### ### ", //
        "# #  #  #     #   #   # # #  #  # #   # ", //
        "### ### ### ###   # ### ###  #  ### ### ",
    };
    rig bench = rig_open_engine(WV_DRAGON32);
    contract score = contract_read(&bench, ENGINE("score"), "score_draw");
    contract digits = contract_read(&bench, ENGINE("score"), "digits_draw");
    uint16_t screen = variable(&bench, "back_screen");
    wv_machine_load_ram(bench.machine, rig_symbol(&bench, "score"), (uint8_t[]){1, 0x23, 0x45}, 3);
    wv_registers registers = rig_junk(&bench);
    registers.u = screen;
    contract_call(&score, &registers, NULL);
    registers.b = 0x67;
    contract_call(&digits, &registers, NULL);
    registers.b = 0x89;
    contract_call(&digits, &registers, NULL);
    for (size_t row = 0; row < COUNT_OF(expected); row++) {
        for (size_t x = 0; x < strlen(expected[row]); x++) {
            uint8_t byte = wv_peek(bench.machine, (uint16_t)(screen + row * ROW_BYTES + x / 4));
            assert_int_equal(byte >> (6 - x % 4 * 2) & 3,
                             expected[row][x] == '#' ? WV_YELLOW : WV_BLUE);
        }
    }
    contract_finish(&score);
    contract_finish(&digits);
    rig_close(&bench);
}

static void random_is_xorshift_with_a_full_period(void **state) {
    (void)state;
    rig bench = rig_open_engine(WV_DRAGON32);
    contract next = contract_read(&bench, ENGINE("random"), "random");
    const uint16_t first = variable(&bench, "random_seed");
    uint16_t value = first;
    unsigned period = 0;
    do {
        value ^= (uint16_t)(value << 7);
        value ^= value >> 9;
        value ^= (uint16_t)(value << 8);
        wv_registers registers = rig_junk(&bench);
        contract_call(&next, &registers, NULL);
        assert_int_equal(get_d(&registers), value);
        period++;
    } while (value != first);
    assert_int_equal(period, 65535);
    contract_finish(&next);
    rig_close(&bench);
}

static uint8_t read_input(contract *input) {
    wv_registers registers = rig_junk(input->bench);
    contract_call(input, &registers, NULL);
    assert_int_equal((registers.cc & WV_CC_Z) != 0, registers.b == 0);
    return registers.b;
}

static void input_read_knows_every_keyboard_and_the_joystick(void **state) {
    (void)state;
    enum { UP = 1, DOWN = 2, LEFT = 4, RIGHT = 8, FIRE = 16 };
    for (wv_model model = 0; model < WV_MODEL_COUNT; model++) {
        rig bench = rig_open_engine(model);
        contract input = contract_read(&bench, ENGINE("input"), "input_read");
        for (wv_key key = 0; key < WV_KEY_COUNT; key++) {
            bool counts = key >= WV_KEY_UP && key <= WV_KEY_SPACE;
            wv_machine_set_key(bench.machine, key, true);
            assert_int_equal(read_input(&input), counts ? 1 << (key - WV_KEY_UP) : 0);
            wv_machine_set_key(bench.machine, key, false);
        }
        static const uint8_t places[] = {0, 14, 18, WV_JOYSTICK_CENTRE, 46, 50, WV_JOYSTICK_MAX};
        for (size_t index = 0; index < 2 * COUNT_OF(places) * COUNT_OF(places); index++) {
            wv_joystick stick = {places[index / 2 % COUNT_OF(places)],
                                 places[index / 2 / COUNT_OF(places)], index % 2 == 1};
            wv_machine_set_joystick(bench.machine, WV_JOYSTICK_RIGHT, stick);
            assert_int_equal(read_input(&input), (stick.x < 16) * LEFT + (stick.x > 48) * RIGHT +
                                                     (stick.y < 16) * UP + (stick.y > 48) * DOWN +
                                                     stick.fire * FIRE);
        }
        contract_finish(&input);
        rig_close(&bench);
    }
}

// How many sharp steps the sound of the next frame has.
static int edges_in_a_frame(rig *bench) {
    wv_registers registers = rig_junk(bench);
    rig_call(bench, "input_read", &registers);
    rig_call(bench, "screen_flip", &registers);
    int16_t samples[WV_SOUND_CAPACITY];
    size_t count = wv_machine_read_sound(bench->machine, samples, COUNT_OF(samples));
    int edges = 0;
    for (size_t at = 3; at < count; at++) {
        if (abs(samples[at] - samples[at - 3]) > 1000) {
            edges++;
            at += 8;
        }
    }
    return edges;
}

static void a_sound_slides_and_then_stops(void **state) {
    (void)state;
    rig bench = rig_open_engine(WV_DRAGON32);
    contract play = contract_read(&bench, ENGINE("sound"), "sound_play");
    assert_int_equal(wv_machine_set_sample_rate(bench.machine, 48000), WV_OK);
    edges_in_a_frame(&bench);
    assert_int_equal(edges_in_a_frame(&bench), 0);

    wv_machine_load_ram(bench.machine, DATA, (uint8_t[]){20, 20, 10, 0}, 4);
    wv_registers registers = rig_junk(&bench);
    registers.u = DATA;
    contract_call(&play, &registers, NULL);
    for (int frame = 1; frame <= 20; frame++) {
        int edges = edges_in_a_frame(&bench);
        int half_wave = 13 * (20 + 10 * frame) + 45; // cycles, as the manual gives them
        if (frame <= 8) {
            assert_in_range(edges, 17000 / half_wave, 17784 / half_wave + 3);
        }
    }
    edges_in_a_frame(&bench);
    assert_int_equal(edges_in_a_frame(&bench), 0);
    contract_finish(&play);
    rig_close(&bench);
}

static void the_drawing_routines_keep_to_their_headers(void **state) {
    (void)state;
    rig bench = rig_open_engine(WV_DRAGON32);
    contract preshift = contract_read(&bench, ENGINE("preshift"), "image_preshift");
    contract whole = contract_read(&bench, ENGINE("preshifted"), "draw_preshifted");
    contract any = contract_read(&bench, ENGINE("draw"), "sprite_draw");
    picture art = random_picture(&bench, TUNED_SIZE, TUNED_SIZE);
    const uint16_t images[] = {load_picture(&bench, &art, WV_SPRITE_SHIFTED, WV_EDGES_SHIFTED),
                               0x4000};
    wv_registers registers = rig_junk(&bench);
    registers.x = images[0];
    registers.u = images[1];
    contract_call(&preshift, &registers, NULL);

    for (int x = 0; x < 4; x++) {
        registers = rig_junk(&bench);
        registers.x = rig_word(&bench, field_of(&bench, images[1], "IMAGE_DATA"));
        registers.u = variable(&bench, "back_screen");
        registers.b = (uint8_t)(x * X_SCALE + registers.a % X_SCALE);
        contract_call(&whole, &registers, NULL);
    }
    static const int ys[] = {-300, -13, -12, -11, -1, 0, 84, 85, 95, 96};
    for (size_t index = 0; index < COUNT_OF(images) * COUNT_OF(ys); index++) {
        rig_set_word(&bench, DATA, (uint16_t)(ys[index / 2] * Y_SCALE));
        rig_set_word(&bench, DATA + 4, images[index % 2]);
        for (int x = -20; x < SCREEN_WIDTH + 4; x++) {
            rig_set_word(&bench, DATA + 2, (uint16_t)(x * X_SCALE));
            registers = rig_junk(&bench);
            registers.x = DATA;
            contract_call(&any, &registers, NULL);
        }
    }
    contract_finish(&preshift);
    contract_finish(&whole);
    contract_finish(&any);
    rig_close(&bench);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(engine_init_shows_an_empty_screen),
        cmocka_unit_test(screen_flip_shows_each_screen_for_one_whole_field),
        cmocka_unit_test(screen_show_reaches_every_page),
        cmocka_unit_test(screen_fill_fills_its_rows_and_no_more),
        cmocka_unit_test(score_add_counts_in_decimal),
        cmocka_unit_test(the_score_is_drawn_yellow_on_blue),
        cmocka_unit_test(random_is_xorshift_with_a_full_period),
        cmocka_unit_test(input_read_knows_every_keyboard_and_the_joystick),
        cmocka_unit_test(a_sound_slides_and_then_stops),
        cmocka_unit_test(the_drawing_routines_keep_to_their_headers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
