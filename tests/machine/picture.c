// What the probes leave out: the other modes, the border, artifacts and the half-drawn frame.
#include "machine/rig.h"

#include <wyvern/video.h>

enum {
    TEXT = 0x00,
    CG1 = 0x80,
    RG1 = 0x90,
    CG2 = 0xA0,
    RG2 = 0xB0,
    CG3 = 0xC0,
    RG3 = 0xD0,
    CG6 = 0xE0,
    RG6 = 0xF0,
    CSS = 0x08
};

// The screen is at address 0.
static wv_machine *showing(unsigned sam_mode, unsigned vdg_mode) {
    wv_machine *machine = idle_machine(WV_COCO2);
    set_up_port(machine, VDG_MODE, 0xF8, C2_LOW);
    wv_poke(machine, VDG_MODE, (uint8_t)vdg_mode);
    for (unsigned bit = 0; bit < 3; bit++) {
        wv_poke(machine, (uint16_t)(0xFFC0 + 2 * bit + (sam_mode >> bit & 1)), 0);
    }
    return machine;
}

static uint8_t pixel(const uint8_t *frame, int x, int y) {
    return frame[(WV_PICTURE_TOP + y) * WV_FRAME_WIDTH + WV_PICTURE_LEFT + x];
}

static void every_graphics_mode_has_its_data_sheet_resolution(void **state) {
    (void)state;
    static const struct {
        unsigned vdg, sam;
        int width, height, bits;
    } modes[] = {
        {CG1, 1, 64, 64, 2},  {RG1, 1, 128, 64, 1},  {CG2, 2, 128, 64, 2},  {RG2, 3, 128, 96, 1},
        {CG3, 4, 128, 96, 2}, {RG3, 5, 128, 192, 1}, {CG6, 6, 128, 192, 2}, {RG6, 6, 256, 192, 1},
    };
    static uint8_t screen[6144];
    uint64_t seed = 1;
    for (size_t i = 0; i < sizeof screen; i++) {
        screen[i] = (uint8_t)test_random(&seed);
    }
    for (size_t i = 0; i < 2 * COUNT_OF(modes); i++) {
        int bits = modes[i / 2].bits;
        int base = i % 2 == 0 ? WV_GREEN : WV_BUFF;
        wv_machine *machine = showing(modes[i / 2].sam, modes[i / 2].vdg | (i % 2 == 0 ? 0 : CSS));
        assert_int_equal(wv_machine_load_ram(machine, 0, screen, sizeof screen), WV_OK);
        wv_run_fields(machine, 1);
        const uint8_t *frame = wv_machine_frame(machine);
        for (int y = -WV_PICTURE_TOP; y < WV_FRAME_HEIGHT - WV_PICTURE_TOP; y++) {
            for (int x = -WV_PICTURE_LEFT; x < WV_FRAME_WIDTH - WV_PICTURE_LEFT; x++) {
                int colour = base;
                if (x >= 0 && x < 256 && y >= 0 && y < 192) {
                    int bit = (y * modes[i / 2].height / 192 * modes[i / 2].width +
                               x * modes[i / 2].width / 256) *
                              bits;
                    int value = screen[bit / 8] >> (8 - bits - bit % 8) & ((1 << bits) - 1);
                    colour = bits == 2 ? base + value : value != 0 ? base : WV_BLACK;
                }
                assert_true(pixel(frame, x, y) == colour);
            }
        }
        wv_machine_destroy(machine);
    }
}

static void the_sam_mode_sets_the_height_of_semigraphics(void **state) {
    (void)state;
    const int heights[][2] = {{0, 12}, {2, 3}, {4, 2}, {6, 1}}; // semigraphics 4, 8, 12 and 24
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        wv_machine *machine = showing((unsigned)heights[i][0], TEXT);
        for (unsigned row = 0; row < 192; row++) {
            wv_poke(machine, (uint16_t)(row * 32), (uint8_t)(0x89 | row % 8 << 4)); // a diagonal
        }
        wv_run_fields(machine, 1);
        const uint8_t *frame = wv_machine_frame(machine);
        for (int y = 0; y < 192; y++) {
            int lit_x = y % 12 < 6 ? 0 : 4;
            assert_int_equal(pixel(frame, lit_x, y), y / heights[i][1] % 8);
            assert_int_equal(pixel(frame, 4 - lit_x, y), WV_BLACK);
            assert_int_equal(pixel(frame, -1, y), WV_BLACK);
        }
        wv_machine_destroy(machine);
    }
}

static void stripes_become_artifact_colours_only_when_asked(void **state) {
    (void)state;
    static const uint8_t stripes[] = {0xAA, 0xAA, 0x00, 0x55, 0x55, 0x00, 0xFF};
    const uint8_t expected[][4] = {
        [WV_ARTIFACTS_OFF] = {WV_BUFF, WV_BLACK, WV_BLACK, WV_BUFF},
        [WV_ARTIFACTS_BLUE_RED] = {WV_ARTIFACT_BLUE, WV_ARTIFACT_BLUE, WV_ARTIFACT_RED, WV_BUFF},
        [WV_ARTIFACTS_RED_BLUE] = {WV_ARTIFACT_RED, WV_ARTIFACT_RED, WV_ARTIFACT_BLUE, WV_BUFF},
    };
    wv_machine *machine = showing(6, RG6 | CSS);
    assert_int_equal(wv_machine_load_ram(machine, 0, stripes, sizeof stripes), WV_OK);
    for (wv_artifacts artifacts = 0; artifacts <= WV_ARTIFACTS_RED_BLUE; artifacts++) {
        wv_machine_set_artifacts(machine, artifacts);
        wv_run_fields(machine, 1);
        const uint8_t *frame = wv_machine_frame(machine);
        const uint8_t found[] = {pixel(frame, 4, 0), pixel(frame, 5, 0), pixel(frame, 30, 0),
                                 pixel(frame, 50, 0)};
        assert_memory_equal(found, expected[artifacts], sizeof found);
    }
    wv_machine_destroy(machine);
}

static void a_partial_frame_is_new_up_to_the_beam(void **state) {
    (void)state;
    static uint8_t frame[WV_FRAME_WIDTH * WV_FRAME_HEIGHT];
    wv_machine *machine = showing(4, CG3);
    wv_run_fields(machine, 1);
    wv_poke(machine, VDG_MODE, CG3 | CSS);
    wv_run_lines(machine, 70 + 100);
    wv_run_cycles(machine, 30);
    wv_machine_partial_frame(machine, frame);
    int beam_x = (wv_machine_beam(machine).tick - WV_FIRST_PIXEL_TICK) / WV_TICKS_PER_PIXEL;
    assert_int_equal(pixel(frame, 255, 99), WV_BUFF);
    assert_int_equal(pixel(frame, beam_x - 1, 100), WV_BUFF);
    assert_int_equal(pixel(frame, beam_x, 100), WV_GREEN);
    assert_int_equal(pixel(wv_machine_frame(machine), 0, 0), WV_GREEN);

    wv_row_source source = wv_machine_row_source(machine, 99);
    assert_int_equal(source.address, 49 * 32);
    assert_int_equal(source.bytes, 32);
    assert_int_equal(source.mode, CG3 | CSS);
    assert_int_equal(wv_fetch_tick(32, 2), 184 + 2 * 16);
    assert_int_equal(wv_fetch_tick(16, 2), 200 + 2 * 32);
    wv_machine_destroy(machine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_graphics_mode_has_its_data_sheet_resolution),
        cmocka_unit_test(the_sam_mode_sets_the_height_of_semigraphics),
        cmocka_unit_test(stripes_become_artifact_colours_only_when_asked),
        cmocka_unit_test(a_partial_frame_is_new_up_to_the_beam),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
