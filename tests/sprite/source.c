// The data that the sprite compiler writes for the engine, and what it refuses.
#include "sprite/art.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

enum { C = WV_SPRITE_CLEAR };

// Two frames of 5x2.
static const uint8_t pixels[] = {
    0, 1, 2, 3, C, /**/ 3, 3, 3, 3, 3, //
    C, C, 3, C, 1, /**/ C, C, C, C, C,
};
static const wv_sheet sheet = {pixels, 10, 2};

static const uint8_t shifted[] = {0x00, 0xFF, 0xF3, 0x3F, 0x1B, 0x00, 0x0C, 0x40};
static const uint8_t preshifted[] = {
    0x00, 0xFF, 0xF3, 0x3F, 0x1B, 0x00, 0x0C, 0x40, //
    0xC0, 0x3F, 0xFC, 0xCF, 0x06, 0xC0, 0x03, 0x10, //
    0xF0, 0x0F, 0xFF, 0x33, 0x01, 0xB0, 0x00, 0xC4, //
    0xFC, 0x03, 0xFF, 0xCC, 0x00, 0x6C, 0x00, 0x31,
};

static built_sprite build(wv_sprite_method method, wv_sprite_edges edges) {
    return build_sprite(
        &sheet, &(wv_sprite_options){
                    .name = "s", .width = 5, .height = 2, .method = method, .edges = edges});
}

static int32_t word_at(const built_sprite *built, int32_t address) {
    return built->bytes[address] << 8 | built->bytes[address + 1];
}

static void check_image(const built_sprite *built, unsigned x_limit, const uint8_t *data,
                        size_t size) {
    int32_t image = symbol_of(built, "s_0");
    assert_int_equal(word_at(built, image), (97 - 2) * 32);
    assert_int_equal(word_at(built, image + 2), x_limit);
    const uint8_t small = x_limit != 0 ? 0x80 : 0;
    const uint8_t shape[] = {5, 2, (uint8_t)(small | (data == preshifted))};
    assert_memory_equal(built->bytes + image + 4, shape, sizeof shape);
    assert_memory_equal(built->bytes + word_at(built, image + 7), data, size);
}

static void masked_images_have_the_engines_layout(void **state) {
    (void)state;
    built_sprite built = build(WV_SPRITE_SHIFTED, WV_EDGES_NONE);
    check_image(&built, 0, shifted, sizeof shifted);
    assert_null(built.sprite.routines);
    free_built_sprite(&built);
    built = build(WV_SPRITE_PRESHIFTED, WV_EDGES_NONE);
    check_image(&built, 0, preshifted, sizeof preshifted);
    free_built_sprite(&built);
}

static void compiled_images_list_their_routines_after_their_cycles(void **state) {
    (void)state;
    built_sprite built = build(WV_SPRITE_COMPILED, WV_EDGES_PRESHIFTED);
    check_image(&built, (129 - 5) * 64, preshifted, sizeof preshifted);
    for (int at = 0; at < 8; at++) {
        int32_t routine = word_at(&built, symbol_of(&built, "s_%d", at / 4) + 9 + 2 * (at % 4));
        assert_int_equal(routine, symbol_of(&built, "s_%d_%d", at / 4, at % 4));
        assert_int_equal(word_at(&built, routine - 2), built.sprite.routines[at].cycles);
    }
    free_built_sprite(&built);
    built = build(WV_SPRITE_COMPILED, WV_EDGES_SHIFTED);
    check_image(&built, (129 - 5) * 64, shifted, sizeof shifted);
    free_built_sprite(&built);
    built = build(WV_SPRITE_COMPILED, WV_EDGES_NONE);
    assert_int_equal(symbol_of(&built, "s_0_0"), 0);
    assert_int_equal(symbol_of(&built, "s_0"), -1);
    free_built_sprite(&built);
}

static void the_animation_loops_over_the_frames(void **state) {
    (void)state;
    built_sprite built = build(WV_SPRITE_SHIFTED, WV_EDGES_NONE);
    assert_int_equal(symbol_of(&built, "s_frames"), 2);
    int32_t animation = symbol_of(&built, "s_animation");
    const int32_t targets[] = {symbol_of(&built, "s_0"), symbol_of(&built, "s_1"), animation};
    for (int step = 0; step < 3; step++) {
        assert_int_equal(built.bytes[animation + 3 * step], step < 2 ? 4 : 0);
        assert_int_equal(word_at(&built, animation + 3 * step + 1), targets[step]);
    }
    free_built_sprite(&built);
}

static void bitmaps_are_bare_rows(void **state) {
    (void)state;
    static const uint8_t rows[] = {0x1B, 0x00, 0x0C, 0x40, 0xFF, 0xC0, 0x00, 0x00};
    built_sprite built = build(WV_SPRITE_BITMAP, WV_EDGES_PRESHIFTED);
    assert_int_equal(built.sprite.bytes, sizeof rows);
    assert_memory_equal(built.bytes, rows, sizeof rows);
    assert_int_equal(symbol_of(&built, "s"), 0);
    assert_int_equal(symbol_of(&built, "s_1"), 4);
    free_built_sprite(&built);
}

static void the_engine_gets_only_what_it_can_draw(void **state) {
    (void)state;
    uint64_t seed = 1;
    uint8_t *art = random_art(&seed, 25, 100, ART_SPARSE);
    built_sprite wide = build_sprite(&(wv_sheet){art, 25, 4},
                                     &(wv_sprite_options){.name = "s", .width = 25, .height = 4});
    assert_int_equal(symbol_of(&wide, "s_0"), -1);
    assert_int_equal(symbol_of(&wide, "s_0_0"), 0);
    built_sprite tall = build_sprite(&(wv_sheet){art, 4, 100},
                                     &(wv_sprite_options){.name = "s", .width = 4, .height = 100});
    assert_int_equal(word_at(&tall, symbol_of(&tall, "s_0")), 0);
    free_built_sprite(&wide);
    free_built_sprite(&tall);
    free(art);
}

static void two_colours_pack_eight_pixels_to_a_byte(void **state) {
    (void)state;
    static const uint8_t dots[] = {1, 0, C, 1, 1};
    // The mask and the pixels at shift 0, and then at shift 4.
    static const uint8_t data[] = {0x27, 0xFF, 0x98, 0x00, 0xF2, 0x7F, 0x09, 0x80};
    wv_sprite_options options = {
        .name = "s", .width = 5, .height = 1, .mode = WV_SCREEN_256X192, .shifts = 2};
    built_sprite built = build_sprite(&(wv_sheet){dots, 5, 1}, &options);
    int32_t image = symbol_of(&built, "s_0");
    assert_int_equal(word_at(&built, image), (193 - 1) * 32);
    assert_int_equal(word_at(&built, image + 2), (257 - 5) * 32);
    assert_int_equal(built.bytes[image + 6], 0x81 | 2 << 1); // small, pre-shifted, in steps of 4
    assert_memory_equal(built.bytes + word_at(&built, image + 7), data, sizeof data);
    for (int shift = 0; shift < 8; shift++) {
        assert_int_equal(word_at(&built, image + 9 + 2 * shift),
                         symbol_of(&built, "s_0_%d", shift & 4));
    }
    free_built_sprite(&built);

    wv_sprite sprite;
    assert_int_equal(wv_sprite_make(&sheet, &options, &sprite, NULL), WV_ERROR_INPUT);
}

static void mirrored_frames_follow_and_equal_ones_are_shared(void **state) {
    (void)state;
    static const uint8_t mirrored[] = {0xC0, 0x3F, 0x33, 0xFF, 0x39, 0x00, 0x4C, 0x00};
    wv_sprite_options options = {
        .name = "s", .width = 5, .height = 2, .method = WV_SPRITE_SHIFTED, .mirror = true};
    built_sprite built = build_sprite(&sheet, &options);
    assert_int_equal(symbol_of(&built, "s_frames"), 4);
    assert_memory_equal(built.bytes + symbol_of(&built, "s_2_data"), mirrored, sizeof mirrored);
    assert_int_equal(symbol_of(&built, "s_3"), symbol_of(&built, "s_1"));
    assert_int_equal(word_at(&built, symbol_of(&built, "s_animation_mirrored") + 1),
                     symbol_of(&built, "s_2"));
    free_built_sprite(&built);
}

static void a_mirror_keeps_artifact_colours(void **state) {
    (void)state;
    static const uint8_t blue_red_white_black[] = {0, 1, 1, 0, 1, 1, 0, 0};
    wv_sprite_options options = {.name = "s",
                                 .width = 8,
                                 .height = 1,
                                 .mode = WV_SCREEN_256X192,
                                 .artifacts = true,
                                 .mirror = true};
    built_sprite built = build_sprite(&(wv_sheet){blue_red_white_black, 8, 1}, &options);
    assert_int_equal(built.sprite.shifts, 4);
    assert_int_equal(built.bytes[symbol_of(&built, "s_1_data") + 2], 0x39); // 00 11 10 01
    free_built_sprite(&built);
}

static void bad_requests_are_refused_with_the_cause(void **state) {
    (void)state;
    static const uint8_t blank[1025 * 255];
    static const struct {
        uint32_t width, height;
        wv_sprite_options options;
        wv_status status;
        const char *cause;
    } cases[] = {
        {25,
         12,
         {.name = "s", .width = 12, .height = 12},
         WV_ERROR_INPUT,
         "25x12 does not divide into frames of 12x12"},
        {24, 13, {.name = "s", .width = 12, .height = 12}, WV_ERROR_INPUT, "24x13"},
        {0, 0, {.name = "s", .width = 12, .height = 12}, WV_ERROR_INPUT, "0x0"},
        {12, 12, {.name = "s", .width = 0, .height = 12}, WV_ERROR_LIMIT, "0x12"},
        {125, 1, {.name = "s", .width = 125, .height = 1}, WV_ERROR_LIMIT, "124x255"},
        {1, 256, {.name = "s", .width = 1, .height = 256}, WV_ERROR_LIMIT, "124x255"},
        {1025, 1, {.name = "s", .width = 1, .height = 1}, WV_ERROR_LIMIT, "1025 frames"},
        {960, 255, {.name = "s", .width = 24, .height = 255}, WV_ERROR_LIMIT, "244800 pixels"},
        {960,
         255,
         {.name = "s", .width = 24, .height = 255, .method = WV_SPRITE_PRESHIFTED},
         WV_ERROR_LIMIT,
         "64 KiB"},
        {1, 1, {.name = "2d", .width = 1, .height = 1}, WV_ERROR_ARGUMENT, "name"},
        {1, 1, {.name = "a\nb", .width = 1, .height = 1}, WV_ERROR_ARGUMENT, "name"},
        {1, 1, {.name = "", .width = 1, .height = 1}, WV_ERROR_ARGUMENT, "name"},
        {1, 1, {.width = 1, .height = 1}, WV_ERROR_ARGUMENT, "name"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        wv_sprite sprite;
        wv_error error;
        wv_sheet bad = {blank, cases[i].width, cases[i].height};
        assert_int_equal(wv_sprite_make(&bad, &cases[i].options, &sprite, &error), cases[i].status);
        assert_non_null(strstr(error.message, cases[i].cause));
        assert_null(sprite.source);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(masked_images_have_the_engines_layout),
        cmocka_unit_test(compiled_images_list_their_routines_after_their_cycles),
        cmocka_unit_test(the_animation_loops_over_the_frames),
        cmocka_unit_test(bitmaps_are_bare_rows),
        cmocka_unit_test(the_engine_gets_only_what_it_can_draw),
        cmocka_unit_test(two_colours_pack_eight_pixels_to_a_byte),
        cmocka_unit_test(mirrored_frames_follow_and_equal_ones_are_shared),
        cmocka_unit_test(a_mirror_keeps_artifact_colours),
        cmocka_unit_test(bad_requests_are_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
