#include "support/test.h"

#include "window/draw/canvas.h"

#include <string.h>

enum {
    WIDTH = 1100, // more than is painted at once, and no whole number of tiles
    HEIGHT = 75,
    SHAPES = 12,
};

static const colour PALETTE[] = {0x000000, 0xFEFEFE, 0xFF0000, 0x00FF00};

typedef struct scene {
    font face;
    uint64_t seeds[SHAPES];
    uint8_t pixels[40 * 30];
} scene;

static SDL_Surface *new_surface(uint32_t format) {
    return SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 32, format);
}

static void draw_shape(canvas *page, scene *shapes, uint64_t seed) {
    rect box;
    box.x = (int)(test_random(&seed) % WIDTH) - 100;
    box.y = (int)(test_random(&seed) % HEIGHT) - 20;
    box.w = (int)(test_random(&seed) % 400);
    box.h = (int)(test_random(&seed) % 70);
    colour ink = test_random(&seed);
    switch (test_random(&seed) % 4) {
    case 0:
        canvas_fill(page, box, ink & 0xFFFFFF);
        break;
    case 1:
        canvas_rounded(page, box, SDL_min(box.w, box.h) / 3, ink);
        break;
    case 2:
        canvas_text(page, &shapes->face, (SDL_Point){box.x, box.y}, "Wjg… \xFF\xE2\x80", ink);
        break;
    default:
        canvas_image(page, box, (image){shapes->pixels, 40, 30, PALETTE, COUNT_OF(PALETTE)});
    }
}

static int draw_scene(canvas *page, SDL_Surface *surface, scene *shapes, const rect *limit) {
    canvas_begin(page, surface);
    if (limit != NULL) {
        canvas_limit(page, *limit);
    }
    canvas_fill(page, (rect){0, 0, WIDTH, HEIGHT}, 0x102030);
    for (size_t i = 0; i < SHAPES; i++) {
        draw_shape(page, shapes, shapes->seeds[i]);
    }
    const rect *changed;
    return canvas_end(page, &changed);
}

static void assert_same_picture(const SDL_Surface *rgb, const SDL_Surface *bgr) {
    const uint32_t *left = rgb->pixels;
    const uint32_t *right = bgr->pixels;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        if (left[i] != SDL_Swap32(right[i]) >> 8) {
            fail_msg("they differ at %d, %d", i % WIDTH, i / WIDTH);
        }
    }
}

static void painting_changes_gives_what_painting_everything_does(void **state) {
    (void)state;
    static scene shapes;
    assert_int_equal(TTF_Init(), 0);
    assert_true(font_set_size(&shapes.face, 13));
    SDL_Surface *kept = new_surface(SDL_PIXELFORMAT_XRGB8888);
    SDL_Surface *fresh = new_surface(SDL_PIXELFORMAT_XBGR8888);
    canvas *keeper = canvas_create();
    canvas *repainter = canvas_create();
    uint64_t seed = 1;
    for (int frame = 0; frame < 300; frame++) {
        size_t shape = test_random(&seed) % SHAPES;
        shapes.seeds[shape] = test_random(&seed);
        size_t pixel = test_random(&seed) % sizeof shapes.pixels;
        shapes.pixels[pixel] = (uint8_t)(test_random(&seed) % COUNT_OF(PALETTE));
        if (frame % 3 == 0) {
            draw_scene(keeper, kept, &shapes, &(rect){45, 7, 700, 50});
        }
        draw_scene(keeper, kept, &shapes, NULL);
        canvas_forget(repainter);
        draw_scene(repainter, fresh, &shapes, NULL);
        assert_same_picture(kept, fresh);
        assert_int_equal(draw_scene(keeper, kept, &shapes, NULL), 0);
    }
    canvas_destroy(keeper);
    canvas_destroy(repainter);
    SDL_FreeSurface(kept);
    SDL_FreeSurface(fresh);
    font_close(&shapes.face);
    TTF_Quit();
}

static void only_pixels_that_straddle_an_edge_are_blended(void **state) {
    (void)state;
    const uint8_t stripes[] = {0, 1, 0, 1};
    uint32_t row[10];
    paint_target target = {row, 10, {0, 0, 10, 1}, {0, 0, 10, 1}};
    paint_image(&target, target.area, &(image){stripes, 4, 1, PALETTE, COUNT_OF(PALETTE)});
    const uint32_t wanted[] = {0, 0, 0x7F7F7F, 0xFEFEFE, 0xFEFEFE,
                               0, 0, 0x7F7F7F, 0xFEFEFE, 0xFEFEFE};
    assert_memory_equal(row, wanted, sizeof wanted);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(painting_changes_gives_what_painting_everything_does),
        cmocka_unit_test(only_pixels_that_straddle_an_edge_are_blended),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
