// Which colours of a picture count as which pixel values.
#include "support/test.h"

#include <wyvern/art.h>
#include <wyvern/video.h>

#include <stdio.h>
#include <string.h>

enum {
    SIDE = 2,
    PIXELS = SIDE * SIDE,
};

#define SOLID(rgb) ((uint32_t)(rgb) << 8 | 0xFF)

typedef struct outcome {
    wv_status status;
    uint8_t pixels[PIXELS];
    wv_error error;
} outcome;

// Each colour is 0xRRGGBBAA.
static outcome match(const uint32_t *colours, const uint32_t *transparent) {
    uint8_t rgba[PIXELS * 4];
    for (unsigned at = 0; at < sizeof rgba; at++) {
        rgba[at] = (uint8_t)(colours[at / 4] >> (24 - 8 * (at % 4)));
    }
    outcome result;
    result.status =
        wv_sprite_match_colours(rgba, SIDE, SIDE, transparent, result.pixels, &result.error);
    return result;
}

static void check_palette(const uint32_t *rgb) {
    outcome result =
        match((uint32_t[]){SOLID(rgb[0]), SOLID(rgb[1]), SOLID(rgb[2]), SOLID(rgb[3])}, NULL);
    assert_int_equal(result.status, WV_OK);
    assert_memory_equal(result.pixels, ((uint8_t[]){0, 1, 2, 3}), PIXELS);
}

static void the_shades_that_people_use_are_known(void **state) {
    (void)state;
    static const uint32_t palettes[][4] = {
        {0x00FF00, 0xFFFF00, 0x0000FF, 0xFF0000}, // pure
        {0x008000, 0xFFD700, 0x000080, 0x800000}, // the web's green, gold, navy and maroon
        {0x1DAA1D, 0xFFFF83, 0x1B166B, 0x6B0F1B}, // a screenshot of XRoar
        {0x07FF00, 0xFFFF00, 0x3B08FF, 0xCC003B}, // other emulators
        {0x30D200, 0xC1E500, 0x4C3AB4, 0x9A3236}, {0x0AFF0A, 0xFFFF43, 0x2214B4, 0xB60522},
        {0x22B14C, 0xFFF200, 0x3F48CC, 0xED1C24}, // a paint program's swatches
    };
    for (size_t i = 0; i < COUNT_OF(palettes); i++) {
        check_palette(palettes[i]);
    }
    check_palette((uint32_t[]){wv_colour_rgb(WV_GREEN), wv_colour_rgb(WV_YELLOW),
                               wv_colour_rgb(WV_BLUE), wv_colour_rgb(WV_RED)});
}

static void other_colours_are_refused_by_place(void **state) {
    (void)state;
    static const uint32_t others[] = {0x000000, 0xFFFFFF, 0x808080, 0xFF00FF, 0x00FFFF,
                                      0xFF8000, 0x808000, 0x004000, 0x8B4513, 0xFFC0CB,
                                      0x8000FF, 0x123456, 0x7B2D43};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        outcome result = match((uint32_t[]){0, 0, SOLID(others[i]), 0}, NULL);
        char expected[40];
        snprintf(expected, sizeof expected, "pixel (0, 1) is #%06X", (unsigned)others[i]);
        assert_int_equal(result.status, WV_ERROR_INPUT);
        assert_non_null(strstr(result.error.message, expected));
    }
}

static void two_shades_of_one_colour_are_not_merged(void **state) {
    (void)state;
    outcome near = match((uint32_t[]){SOLID(0xFF0000), SOLID(0xFC0203), 0, 0}, NULL);
    assert_int_equal(near.status, WV_OK);
    outcome far = match((uint32_t[]){0, SOLID(0xFF0000), 0, SOLID(0x900000)}, NULL);
    assert_int_equal(far.status, WV_ERROR_INPUT);
    assert_non_null(strstr(far.error.message, "(1, 1) is #900000 and pixel (1, 0) is #FF0000"));
}

static void transparency_comes_from_alpha_or_a_named_colour(void **state) {
    (void)state;
    const uint32_t key = 0x00FF00;
    outcome result = match((uint32_t[]){0xFFFFFF00, SOLID(key), SOLID(0x009000), 0xFF0000FE}, &key);
    assert_int_equal(result.status, WV_OK);
    assert_memory_equal(result.pixels, ((uint8_t[]){WV_SPRITE_CLEAR, WV_SPRITE_CLEAR, 0, 3}),
                        PIXELS);

    result = match((uint32_t[]){0, 0xFF000080, 0, 0}, NULL);
    assert_int_equal(result.status, WV_ERROR_INPUT);
    assert_non_null(strstr(result.error.message, "pixel (1, 0) is partly transparent"));
}

// The first `count` colours, as one frame.
static wv_status recognise(const uint32_t *rgb, uint32_t count, wv_screen_mode mode, wv_art *art) {
    uint8_t rgba[PIXELS * 4];
    for (unsigned at = 0; at < 4 * count; at++) {
        rgba[at] = (uint8_t)(SOLID(rgb[at / 4]) >> (24 - 8 * (at % 4)));
    }
    return wv_art_cut(&(wv_picture){rgba, count, 1}, 1, &(wv_art_grid){0},
                      &(wv_art_options){.mode = mode}, art, NULL);
}

static void every_palette_is_recognised_unasked(void **state) {
    (void)state;
    static const struct {
        wv_palette palette;
        uint32_t rgb[4];
    } cases[] = {
        {WV_PALETTE_GREEN, {0x6ABE30, 0xFBF236, 0x5B6EE1, 0xAC3232}}, // Aseprite's default, DB32
        {WV_PALETTE_GREEN, {0x00E436, 0xFFEC27, 0x29ADFF, 0xFF004D}}, // PICO-8
        {WV_PALETTE_BUFF, {0xFFFFFF, 0x00FFFF, 0xFF00FF, 0xFF8000}},
        {WV_PALETTE_BUFF, {0xBFC8AD, 0x41AF71, 0xC84EF0, 0xD47F00}},  // MAME
        {WV_PALETTE_BUFF, {0xFFFFFF, 0x07E399, 0xFF1CFF, 0xFF8100}},  // an older MAME
        {WV_PALETTE_GREEN, {0x2EBC24, 0xFFFF97, 0x2C2581, 0x831A37}}, // screenshots of XRoar
        {WV_PALETTE_BUFF, {0xFFFFFF, 0x1D9871, 0xFF46FF, 0xFF5C1D}},
        {WV_PALETTE_BUFF, {0xFFFFFF, 0x2EAD73, 0xFF5AFF, 0xFF703B}},
        {WV_PALETTE_ARTIFACT, {0x000000, 0x0080FF, 0xFF8000, 0xFFFFFF}},
        {WV_PALETTE_ARTIFACT, {0x000000, 0x0000FF, 0xFF0000, 0xFFFFFF}},
        {WV_PALETTE_BLACK_WHITE, {0x000000, 0xFFFFFF}},
        {WV_PALETTE_BLACK_WHITE, {0x263016, 0xBFC8AD}},
        {WV_PALETTE_BLACK_GREEN, {0x003C00, 0x1CD510}},
        {WV_PALETTE_BLACK_GREEN, {0x263016, 0x30D200}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        bool is_fine = cases[i].palette > WV_PALETTE_ARTIFACT;
        uint32_t count = is_fine ? 2 : 4;
        wv_art art;
        assert_int_equal(
            recognise(cases[i].rgb, count, is_fine ? WV_SCREEN_256X192 : WV_SCREEN_128X96, &art),
            WV_OK);
        assert_int_equal(art.palette, cases[i].palette);
        assert_memory_equal(art.pixels, ((uint8_t[]){0, 1, 2, 3}), count);
        wv_art_free(&art);
    }
}

static void colours_in_two_palettes_go_by_their_shade_or_are_refused(void **state) {
    (void)state;
    static const struct {
        uint32_t rgb[2];
        uint8_t values[2];
    } cases[] = {
        {{0x0000FF, 0xFF0000}, {2, 3}},
        {{0x1080F8, 0x1080F8}, {1, 1}},
        {{0xE6E8DC, 0xF06818}, {0, 3}},
        {{0xE6E8DC, 0xF86010}, {3, 2}},
    };
    wv_art art;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(recognise(cases[i].rgb, 2, WV_SCREEN_128X192, &art), WV_OK);
        assert_memory_equal(art.pixels, cases[i].values, 2);
        wv_art_free(&art);
    }
    assert_int_equal(recognise((uint32_t[]){0xFFFFFF, 0xFF8000}, 2, WV_SCREEN_128X192, &art),
                     WV_ERROR_INPUT);
    assert_int_equal(recognise((uint32_t[]){0x000000, 0xFFFFFF}, 2, WV_SCREEN_128X96, &art),
                     WV_ERROR_INPUT);
}

static void an_artifact_colour_is_two_pixels_of_256x192(void **state) {
    (void)state;
    const uint32_t blue = 0x1080F8;
    const uint32_t red = 0xF86010;
    const uint32_t drawings[][4] = {{blue, red}, {blue, blue, red, red}};
    for (uint32_t i = 0; i < 2; i++) {
        wv_art art;
        assert_int_equal(recognise(drawings[i], 2 + 2 * i, WV_SCREEN_256X192, &art), WV_OK);
        assert_int_equal(art.width, 4);
        assert_memory_equal(art.pixels, ((uint8_t[]){0, 1, 1, 0}), 4);
        wv_art_free(&art);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shades_that_people_use_are_known),
        cmocka_unit_test(every_palette_is_recognised_unasked),
        cmocka_unit_test(colours_in_two_palettes_go_by_their_shade_or_are_refused),
        cmocka_unit_test(an_artifact_colour_is_two_pixels_of_256x192),
        cmocka_unit_test(other_colours_are_refused_by_place),
        cmocka_unit_test(two_shades_of_one_colour_are_not_merged),
        cmocka_unit_test(transparency_comes_from_alpha_or_a_named_colour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
