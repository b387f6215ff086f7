// The scroll demo: every frame is on time, and shows the map under 32 moving sprites.
#include "sprite/tile_model.h"

#include <wyvern/video.h>

#include <stdlib.h>
#include <string.h>

enum {
    SPRITES = 32,
    START_UP_FIELDS = 25,
    TOUR_FRAMES = 700,
    SHEET_PIXELS = 90, // in the average frame of tests/data/sprites/sheet.png
    IMAGE_DATA = 7,
    PLAIN_STRIDE = 3,
};

typedef struct place {
    int x, y;
} place;

typedef struct demo {
    rig bench;
    uint16_t frame_count, first_sprite, next, tiles_x, tiles_y, map;
    uint8_t rom[0x10000];
    uint8_t expected[SCREEN_BYTES];
    place view;
    place sprites[SPRITES]; // scaled
} demo;

// Draws a sprite from the plain copy of its image, and returns how many pixels that has.
static int model_sprite(demo *self, uint16_t image, place at) {
    const uint8_t *descriptor = &self->rom[image];
    const uint8_t *mask = &self->rom[descriptor[IMAGE_DATA] << 8 | descriptor[IMAGE_DATA + 1]];
    assert_memory_equal(descriptor + 4, ((uint8_t[]){TUNED_SIZE, TUNED_SIZE, 0x80}), 3);
    assert_in_range(at.x / X_SCALE, 0, SCREEN_WIDTH - TUNED_SIZE);
    assert_in_range(at.y / Y_SCALE, 0, SCREEN_HEIGHT - TUNED_SIZE);
    picture art;
    art.width = art.height = TUNED_SIZE;
    int drawn = 0;
    for (int i = 0; i < TUNED_SIZE * TUNED_SIZE; i++) {
        int bit = 6 - i % 4 * 2;
        bool clear = (mask[i / 4] >> bit & 3) != 0;
        art.pixels[i] =
            clear ? WV_SPRITE_CLEAR : mask[i / 4 + PLAIN_STRIDE * TUNED_SIZE] >> bit & 3;
        drawn += !clear;
    }
    model_draw(self->expected, &art, at.x / X_SCALE, at.y / Y_SCALE);
    return drawn;
}

// Works out the frame that the demo has just finished.
static void model_frame(demo *self) {
    const rig *bench = &self->bench;
    self->view = (place){rig_word(bench, self->tiles_x), rig_word(bench, self->tiles_y)};
    model_tiles(self->expected, self->rom, self->map, self->view.x, self->view.y);
    uint16_t sprite = rig_word(bench, self->first_sprite);
    int drawn = 0;
    for (place *last = self->sprites; last < self->sprites + SPRITES; last++) {
        place now = {rig_word(bench, sprite + 2), rig_word(bench, sprite)};
        assert_true(now.x != last->x || now.y != last->y);
        *last = now;
        drawn += model_sprite(self, rig_word(bench, sprite + 4), now);
        sprite = rig_word(bench, sprite + self->next);
    }
    assert_int_equal(sprite, 0);
    assert_true(drawn >= SPRITES * SHEET_PIXELS);
}

static void check_picture(const demo *self) {
    const uint8_t *frame = wv_machine_frame(self->bench.machine);
    for (int y = 0; y < SCREEN_HEIGHT; y++) {
        const uint8_t *line = frame + (WV_PICTURE_TOP + 2 * y) * WV_FRAME_WIDTH + WV_PICTURE_LEFT;
        for (int x = 0; x < SCREEN_WIDTH; x++) {
            if (line[2 * x] != (self->expected[y * ROW_BYTES + x / 4] >> (6 - x % 4 * 2) & 3)) {
                fail_msg("pixel (%d, %d) is wrong", x, y);
            }
        }
    }
}

// Stops at the end of a field in which the demo has a finished frame waiting.
static demo *open_demo(wv_model model) {
    demo *self = calloc(1, sizeof *self);
    assert_non_null(self);
    rig *bench = &self->bench;
    *bench = rig_open_demo(model, "scroll");
    self->frame_count = rig_symbol(bench, "frame_count");
    self->first_sprite = rig_symbol(bench, "first_sprite");
    self->next = rig_symbol(bench, "SPRITE_NEXT");
    self->tiles_x = rig_symbol(bench, "tiles_x");
    self->tiles_y = rig_symbol(bench, "tiles_y");
    self->map = rig_symbol(bench, "islands");
    memcpy(self->rom + bench->rom->address, bench->rom->bytes, bench->rom->size);
    for (int field = 0; rig_word(bench, self->frame_count) == 0; field++) {
        assert_true(field < START_UP_FIELDS);
        wv_run_fields(bench->machine, 1);
    }
    wv_run_fields(bench->machine, 1);
    model_frame(self);
    return self;
}

static void close_demo(demo *self) {
    rig_close(&self->bench);
    free(self);
}

// The waiting frame must be shown for exactly two fields. Returns how far the view then moves.
static place run_frame(demo *self) {
    uint16_t count = rig_word(&self->bench, self->frame_count);
    for (int field = 0; field < 2; field++) {
        assert_int_equal(wv_run_fields(self->bench.machine, 1), WV_STOP_DONE);
        assert_int_equal(rig_word(&self->bench, self->frame_count), count + 1);
        check_picture(self);
    }
    place before = self->view;
    model_frame(self);
    return (place){wrapped(self->view.x - before.x + 1, self->rom[self->map] * TILE_SIZE) - 1,
                   wrapped(self->view.y - before.y + 1, self->rom[self->map + 1] * TILE_SIZE) - 1};
}

static void the_tour_takes_single_steps_in_all_eight_directions(void **state) {
    (void)state;
    for (wv_model model = 0; model < WV_MODEL_COUNT; model++) {
        demo *self = open_demo(model);
        unsigned directions = 0;
        for (int frame = 0; frame < TOUR_FRAMES; frame++) {
            place moved = run_frame(self);
            assert_true(moved.x <= 1 && moved.y <= 1);
            directions |= 1U << (3 * (moved.y + 1) + moved.x + 1);
        }
        assert_int_equal(directions, 0757); // all but standing still
        close_demo(self);
    }
}

static void the_keys_steer_it_and_cannot_slow_it(void **state) {
    (void)state;
    for (wv_model model = 0; model < WV_MODEL_COUNT; model++) {
        demo *self = open_demo(model);
        for (int frame = 0; frame < 300; frame++) {
            // Up, down, left and right. Diagonals cost the most, so there are long ones too.
            uint32_t keys = frame < 200 ? 2 + 8 : test_random(&self->bench.seed) % 16;
            for (unsigned key = 0; key < 4; key++) {
                wv_machine_set_key(self->bench.machine, WV_KEY_UP + key, (keys >> key & 1) != 0);
            }
            place moved = run_frame(self);
            assert_int_equal(moved.y, (int)(keys >> 1 & 1) - (int)(keys & 1));
            assert_int_equal(moved.x, (int)(keys >> 3 & 1) - (int)(keys >> 2 & 1));
        }
        close_demo(self);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tour_takes_single_steps_in_all_eight_directions),
        cmocka_unit_test(the_keys_steer_it_and_cannot_slow_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
