// Sprite pictures, the engine's images of them, and a plain model of drawing one.
#ifndef TESTS_ENGINE_PICTURE_H
#define TESTS_ENGINE_PICTURE_H

#include "engine/rig.h"

#include <wyvern/sprite.h>

// Of the 128x96 screen.
enum {
    SCREEN_WIDTH = 128,
    SCREEN_HEIGHT = 96,
    ROW_BYTES = 32,
    SCREEN_BYTES = ROW_BYTES * SCREEN_HEIGHT,
    X_SCALE = 64,
    Y_SCALE = 32,
    TUNED_SIZE = 12,
};

#define MODE_COUNT (WV_SCREEN_256X192 + 1)

enum {
    LARGEST_SCREEN = 2 * SCREEN_BYTES,
    ART_ADDRESS = 0x3800, // past the engine's RAM in every mode
};

typedef struct picture {
    int width, height;
    uint8_t pixels[2 * WV_SPRITE_MAX_ENGINE_WIDTH * WV_SPRITE_MAX_HEIGHT];
} picture;

// A third of its pixels are clear, and its corners are not.
picture random_picture(rig *bench, int width, int height);

// Assembles what the sprite compiler makes of `sheet` for the rig's mode at ART_ADDRESS, under the
// name "art". Returns the address of the first frame's image.
uint16_t load_sheet(rig *bench, const wv_sheet *sheet, wv_sprite_options options);
uint16_t load_picture(rig *bench, const picture *art, wv_sprite_method method,
                      wv_sprite_edges edges);

// Paints the pixels of `art` that fall on `screen`, with its top left at (x, y).
void model_draw(uint8_t *screen, const picture *art, int x, int y);
void model_draw_in(wv_screen_mode mode, uint8_t *screen, const picture *art, int x, int y);

// One pixel of rows that are `stride` bytes apart.
int model_pixel(wv_screen_mode mode, const uint8_t *rows, int stride, int x, int y);

static inline int x_scale(wv_screen_mode mode) {
    return mode == WV_SCREEN_256X192 ? X_SCALE / 2 : X_SCALE;
}

static inline int screen_width(wv_screen_mode mode) {
    return mode == WV_SCREEN_256X192 ? 2 * SCREEN_WIDTH : SCREEN_WIDTH;
}

static inline int screen_height(wv_screen_mode mode) {
    return mode == WV_SCREEN_128X96 ? SCREEN_HEIGHT : 2 * SCREEN_HEIGHT;
}

static inline size_t screen_bytes(wv_screen_mode mode) {
    return (size_t)screen_height(mode) * ROW_BYTES;
}

// From `least` to `most`.
static inline int random_from(rig *bench, int least, int most) {
    return least + (int)(test_random(&bench->seed) % (unsigned)(most - least + 1));
}

// A live sprite that shows `image`, stands still at (x, y) and has no routines or group.
uint16_t spawn_still(rig *bench, uint16_t image, int x, int y);

// The address of a field, such as "SPRITE_VX", in the record at `record`.
uint16_t field_of(const rig *bench, uint16_t record, const char *field);

#endif
