// Which colours of a picture count as which pixel values.
#include "support/test.h"

#include <wyvern/sprite.h>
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shades_that_people_use_are_known),
        cmocka_unit_test(other_colours_are_refused_by_place),
        cmocka_unit_test(two_shades_of_one_colour_are_not_merged),
        cmocka_unit_test(transparency_comes_from_alpha_or_a_named_colour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
