// The mix of methods that the compiler picks for a number of bytes.
#include "sprite/art.h"
#include "sprite/search/search.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

enum {
    SIDE = 12,
    FRAMES = 4,
    METHODS = 3,
    // The engine's draws at 12x12, from docs/engine.md.
    PRESHIFTED_CYCLES = 694,
    SHIFTED_CYCLES = 1930,
};

static uint8_t pixels[FRAMES * SIDE * SIDE];
static const wv_sheet sheet = {pixels, SIDE, FRAMES *SIDE};

static int draw_sheet(void **state) {
    (void)state;
    uint64_t seed = 7;
    for (size_t frame = 0; frame < FRAMES; frame++) {
        uint8_t *art = random_art(&seed, SIDE, SIDE, (art_style)frame);
        memcpy(pixels + frame * SIDE * SIDE, art, (size_t)SIDE * SIDE);
        free(art);
    }
    return 0;
}

static wv_sprite_options options_for(wv_sprite_method method, uint32_t budget) {
    return (wv_sprite_options){
        .name = "s", .width = SIDE, .height = SIDE, .method = method, .budget = budget};
}

// Over the four shifts.
static unsigned cycles_of(const wv_sprite *sprite, unsigned frame) {
    wv_sprite_method method = sprite->images[frame].method;
    unsigned cycles = 0;
    for (unsigned shift = 0; shift < 4; shift++) {
        cycles += method == WV_SPRITE_COMPILED     ? sprite->routines[4 * frame + shift].cycles
                  : method == WV_SPRITE_PRESHIFTED ? PRESHIFTED_CYCLES
                                                   : SHIFTED_CYCLES;
    }
    return cycles;
}

// Tries every mix of the frames of sprites that have one method each.
static unsigned fastest_within(const wv_sprite *pure, uint32_t budget) {
    unsigned fastest = UINT32_MAX;
    for (unsigned mix = 0; mix < METHODS * METHODS * METHODS * METHODS; mix++) {
        unsigned bytes = 3 * (FRAMES + 1); // the animation
        unsigned cycles = 0;
        for (unsigned frame = 0, rest = mix; frame < FRAMES; frame++, rest /= METHODS) {
            bytes += pure[rest % METHODS].images[frame].bytes;
            cycles += cycles_of(&pure[rest % METHODS], frame);
        }
        fastest = bytes <= budget && cycles < fastest ? cycles : fastest;
    }
    return fastest;
}

static void no_other_mix_that_fits_is_faster(void **state) {
    (void)state;
    wv_sprite pure[METHODS];
    for (unsigned method = 0; method < METHODS; method++) {
        wv_sprite_options options = options_for((wv_sprite_method)method, 0);
        options.edges = WV_EDGES_SHIFTED;
        assert_int_equal(wv_sprite_make(&sheet, &options, &pure[method], NULL), WV_OK);
    }
    for (uint32_t budget = pure[WV_SPRITE_SHIFTED].bytes; budget < 5000; budget += 311) {
        wv_sprite_options options = options_for(WV_SPRITE_COMPILED, budget);
        built_sprite built = build_sprite(&sheet, &options);
        assert_in_range(built.sprite.bytes, 1, budget);
        unsigned cycles = 0;
        for (unsigned frame = 0; frame < FRAMES; frame++) {
            cycles += cycles_of(&built.sprite, frame);
        }
        assert_int_equal(cycles, fastest_within(pure, budget));
        free_built_sprite(&built);
    }
    for (unsigned method = 0; method < METHODS; method++) {
        wv_sprite_free(&pure[method]);
    }
}

static void an_ample_budget_gives_all_that_was_asked_for(void **state) {
    (void)state;
    wv_sprite_options options = options_for(WV_SPRITE_COMPILED, 60000);
    options.erase = true;
    built_sprite built = build_sprite(&sheet, &options);
    for (unsigned frame = 0; frame < FRAMES; frame++) {
        assert_int_equal(built.sprite.images[frame].method, WV_SPRITE_COMPILED);
        assert_int_equal(built.sprite.images[frame].edges, WV_EDGES_PRESHIFTED);
    }
    assert_true(built.sprite.images[1].erase); // a rounded shape, which its box overstates
    free_built_sprite(&built);
}

static void too_small_a_budget_is_refused_with_the_least_that_will_do(void **state) {
    (void)state;
    wv_sprite_options options = options_for(WV_SPRITE_COMPILED, 338);
    wv_sprite sprite;
    wv_error error;
    assert_int_equal(wv_sprite_make(&sheet, &options, &sprite, &error), WV_ERROR_LIMIT);
    assert_non_null(strstr(error.message, "at least 339 bytes")); // 4 * (72 + 9) + 15
}

// A frame of noise compiles to about 1,000 bytes.
static void the_limit_of_64_kib_is_met_closely_from_both_sides(void **state) {
    (void)state;
    uint64_t seed = 3;
    uint8_t *noise = random_art(&seed, SIDE, 67 * SIDE, ART_NOISE);
    wv_sprite_options options = options_for(WV_SPRITE_COMPILED, 0);
    options.edges = WV_EDGES_NONE;
    wv_sprite sprite;
    assert_int_equal(wv_sprite_make(&(wv_sheet){noise, SIDE, 67 * SIDE}, &options, &sprite, NULL),
                     WV_ERROR_LIMIT);
    assert_int_equal(wv_sprite_make(&(wv_sheet){noise, SIDE, 65 * SIDE}, &options, &sprite, NULL),
                     WV_OK);
    assert_in_range(sprite.bytes, 64000, 65536);
    wv_sprite_free(&sprite);
    free(noise);
}

// Frames of one outline share their erase routines, which must count once towards the limit.
static void repeated_frames_fit_up_to_the_last_that_there_is_room_for(void **state) {
    (void)state;
    enum { AREA = SIDE * SIDE, MOST = 100 };
    uint64_t seed = 7;
    uint8_t *one = random_art(&seed, SIDE, SIDE, ART_NOISE);
    static uint8_t art[MOST * AREA];
    for (size_t i = 0; i < MOST; i++) {
        memcpy(&art[i * AREA], one, AREA);
    }
    wv_sprite_options options = options_for(WV_SPRITE_COMPILED, 0);
    options.erase = true;
    uint32_t bytes[3];
    for (uint32_t count = 1; count <= 2; count++) {
        built_sprite built = build_sprite(&(wv_sheet){art, SIDE, count * SIDE}, &options);
        bytes[count] = built.sprite.bytes;
        free_built_sprite(&built);
    }
    uint32_t each = bytes[2] - bytes[1], count = 1 + (0x10000 - bytes[1]) / each;
    assert_in_range(count, 3, MOST - 1);
    wv_sprite sprite;
    assert_int_equal(wv_sprite_make(&(wv_sheet){art, SIDE, count * SIDE}, &options, &sprite, NULL),
                     WV_OK);
    assert_int_equal(sprite.bytes, bytes[1] + (count - 1) * each);
    wv_sprite_free(&sprite);
    assert_int_equal(
        wv_sprite_make(&(wv_sheet){art, SIDE, (count + 1) * SIDE}, &options, &sprite, NULL),
        WV_ERROR_LIMIT);
    free(one);
}

// A refusal rests on this. Wide frames are where the two searches differ the most.
static void no_routine_shrinks_more_than_is_allowed_for(void **state) {
    (void)state;
    enum { WIDTH = 120, HEIGHT = 4, COUNT = 10 };
    uint64_t seed = 5;
    for (art_style style = 0; style < ART_STYLES; style++) {
        uint8_t *art = random_art(&seed, WIDTH, HEIGHT * COUNT, style);
        wv_sprite_timings timings;
        wv_sprite_timings_init(&timings);
        for (size_t index = 0; index < COUNT; index++) {
            wv_frame frame = {art + index * WIDTH * HEIGHT, WIDTH, HEIGHT, WIDTH, 2};
            uint32_t bytes[EFFORT_FULL + 1];
            for (wv_effort effort = EFFORT_QUICK; effort <= EFFORT_FULL; effort++) {
                wv_buffer code = {0};
                assert_true(wv_sprite_search(&frame, index % 4, effort, &timings, &code));
                bytes[effort] = wv_sprite_code_cost(&timings, &code).bytes;
                free(code.data);
            }
            assert_in_range(wv_sprite_least_bytes(&frame, index % 4, bytes[EFFORT_QUICK]), 0,
                            bytes[EFFORT_FULL]);
        }
        free(art);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_other_mix_that_fits_is_faster),
        cmocka_unit_test(an_ample_budget_gives_all_that_was_asked_for),
        cmocka_unit_test(too_small_a_budget_is_refused_with_the_least_that_will_do),
        cmocka_unit_test(repeated_frames_fit_up_to_the_last_that_there_is_room_for),
        cmocka_unit_test(the_limit_of_64_kib_is_met_closely_from_both_sides),
        cmocka_unit_test(no_routine_shrinks_more_than_is_allowed_for),
    };
    return cmocka_run_group_tests(tests, draw_sheet, NULL);
}
