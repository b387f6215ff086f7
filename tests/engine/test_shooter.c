// The default demo: its frame rate, its crowd, its scenery and its controls.
#include "engine/picture.h"

#include <wyvern/sound.h>
#include <wyvern/video.h>

#include <stdlib.h>
#include <string.h>

enum {
    CROWD = 12,
    FIELDS = 3000,
    START_UP_FIELDS = 17,
    POOL = 72,
    SKY_TOP = 6,
    STILL_FRAMES = 4,  // a sprite that keeps its exact place for longer is not moving
    SHEET_PIXELS = 70, // the fewest in a frame of tests/data/sprites/sheet.png
};

// Looking names up in every field would take longer than the emulation.
typedef struct game {
    rig bench;
    uint16_t frame_count, back_screen, first_sprite, dying_sprites, pool, player, score;
    uint16_t next, record_size, gap_left, gap_right;
    struct {
        int x, y, still;
    } last[POOL];
} game;

typedef struct actor {
    int x, y; // in pixels
    picture art;
    int opaque;
} actor;

static game start_game(wv_model model) {
    game play = {.bench = rig_open_demo(model, "shooter")};
    const rig *bench = &play.bench;
    play.frame_count = rig_symbol(bench, "frame_count");
    play.back_screen = rig_symbol(bench, "back_screen");
    play.first_sprite = rig_symbol(bench, "first_sprite");
    play.dying_sprites = rig_symbol(bench, "dying_sprites");
    play.pool = rig_symbol(bench, "SPRITE_POOL");
    play.score = rig_symbol(bench, "score");
    play.next = rig_symbol(bench, "SPRITE_NEXT");
    play.record_size = rig_symbol(bench, "SPRITE_SIZE");
    play.gap_left = rig_symbol(bench, "GAP_LEFT");
    play.gap_right = rig_symbol(bench, "GAP_RIGHT");
    wv_run_fields(bench->machine, START_UP_FIELDS);
    play.player = rig_word(bench, rig_symbol(bench, "player"));
    return play;
}

// A field ends while the game waits to show a finished back screen.
static void run_one_frame(game *play) {
    uint16_t before = rig_word(&play->bench, play->frame_count);
    assert_int_equal(wv_run_fields(play->bench.machine, 1), WV_STOP_DONE);
    assert_int_equal(rig_word(&play->bench, play->frame_count), (uint16_t)(before + 1));
}

static int signed_word(const rig *bench, uint16_t address) {
    return (rig_word(bench, address) ^ 0x8000) - 0x8000;
}

static int floor_divide(int value, int by) {
    return (value + 0x8000) / by - 0x8000 / by;
}

// Reads the record and its image's first copy, as docs/engine.md lays them out.
static void read_actor(const rig *bench, uint16_t sprite, actor *one) {
    uint16_t image = rig_word(bench, sprite + 4);
    one->y = floor_divide(signed_word(bench, sprite), Y_SCALE);
    one->x = floor_divide(signed_word(bench, sprite + 2), X_SCALE);
    int width = one->art.width = wv_peek(bench->machine, image + 4);
    int height = one->art.height = wv_peek(bench->machine, image + 5);
    int stride = (width + 3 + 3 * (wv_peek(bench->machine, image + 6) & 1)) / 4;
    uint8_t data[2 * 4 * TUNED_SIZE];
    assert_true(2 * stride * height <= (int)sizeof data);
    wv_peek_bytes(bench->machine, rig_word(bench, image + 7), data, sizeof data);
    one->opaque = 0;
    for (int at = 0; at < width * height; at++) {
        const uint8_t *mask = &data[at / width * stride + at % width / 4];
        int shift = 6 - at % width % 4 * 2;
        bool clear = (*mask >> shift & 3) != 0;
        one->art.pixels[at] = clear ? WV_SPRITE_CLEAR : mask[stride * height] >> shift & 3;
        one->opaque += !clear;
    }
}

static bool is_moving(game *play, uint16_t sprite) {
    size_t index = (size_t)(sprite - play->pool) / play->record_size;
    int y = signed_word(&play->bench, sprite);
    int x = signed_word(&play->bench, sprite + 2);
    bool same = x == play->last[index].x && y == play->last[index].y;
    play->last[index].still = same ? play->last[index].still + 1 : 0;
    play->last[index].x = x;
    play->last[index].y = y;
    return play->last[index].still < STILL_FRAMES;
}

// Checks that the back screen shows every sprite, and enough that count. Returns a bit for each
// edge that one of them crosses.
static int check_crowd(game *play) {
    const rig *bench = &play->bench;
    uint8_t screen[SCREEN_BYTES];
    uint8_t redrawn[SCREEN_BYTES];
    wv_peek_bytes(bench->machine, rig_word(bench, play->back_screen), screen, sizeof screen);
    memcpy(redrawn, screen, sizeof screen);
    int counted = 0;
    int edges = 0;
    for (uint16_t sprite = rig_word(bench, play->first_sprite); sprite != 0;
         sprite = rig_word(bench, sprite + play->next)) {
        actor one;
        read_actor(bench, sprite, &one);
        model_draw(redrawn, &one.art, one.x, one.y);
        int crossed = (one.x < 0) | (one.y < 0) << 1 | (one.x + one.art.width > SCREEN_WIDTH) << 2 |
                      (one.y + one.art.height > SCREEN_HEIGHT) << 3;
        counted += is_moving(play, sprite) && crossed == 0 && one.opaque >= SHEET_PIXELS;
        edges |= crossed;
        if (one.y < SKY_TOP) { // the rest of the panel is never painted again
            assert_in_range(one.x, play->gap_left, play->gap_right);
        }
    }
    assert_in_range(counted, CROWD, POOL);
    if (rig_word(bench, play->dying_sprites) == 0) { // one shot after it was drawn is in no list
        assert_memory_equal(redrawn, screen, sizeof screen);
    }
    return edges;
}

static void it_plays_itself_at_the_field_rate_on_every_model(void **state) {
    (void)state;
    for (wv_model model = 0; model < WV_MODEL_COUNT; model++) {
        game play = start_game(model);
        int edges = 0;
        int best_score = 0;
        for (int field = 0; field < FIELDS; field++) {
            run_one_frame(&play);
            edges |= check_crowd(&play);
            int score = rig_word(&play.bench, play.score);
            best_score = score > best_score ? score : best_score;
        }
        assert_int_equal(edges, 15);
        assert_true(best_score >= 0x0010);
        rig_close(&play.bench);
    }
}

static void a_wild_player_cannot_slow_it_or_thin_the_crowd(void **state) {
    (void)state;
    for (wv_model model = 0; model < WV_MODEL_COUNT; model++) {
        game play = start_game(model);
        play.bench.seed = model;
        for (int field = 0; field < FIELDS; field++) {
            uint32_t choice = test_random(&play.bench.seed);
            if (choice % 8 == 0) {
                wv_machine_set_key(play.bench.machine, WV_KEY_UP + choice / 8 % 4, choice >> 31);
                wv_machine_set_key(play.bench.machine, WV_KEY_SPACE, choice / 32 % 8 != 0);
            }
            run_one_frame(&play);
            check_crowd(&play);
        }
        rig_close(&play.bench);
    }
}

static void a_key_or_the_joystick_takes_over(void **state) {
    (void)state;
    for (int run = 0; run < 2 * WV_MODEL_COUNT; run++) {
        game play = start_game((wv_model)(run / 2));
        wv_machine *machine = play.bench.machine;
        wv_run_fields(machine, 150);
        int score = rig_word(&play.bench, play.score + 1);
        if (run % 2 == 0) {
            wv_machine_set_key(machine, WV_KEY_RIGHT, true);
        } else {
            wv_machine_set_joystick(machine, WV_JOYSTICK_RIGHT,
                                    (wv_joystick){WV_JOYSTICK_MAX, WV_JOYSTICK_CENTRE, false});
        }
        wv_run_fields(machine, 5);
        int x = signed_word(&play.bench, play.player + 2);
        wv_run_fields(machine, 40);
        assert_int_equal(signed_word(&play.bench, play.player + 2), x + 40 * X_SCALE);
        assert_true(rig_word(&play.bench, play.score + 1) < score);
        rig_close(&play.bench);
    }
}

static void the_final_score_stands_while_the_demo_plays_on(void **state) {
    (void)state;
    game play = start_game(WV_DRAGON32);
    wv_machine *machine = play.bench.machine;
    uint16_t is_human = rig_symbol(&play.bench, "is_human");
    uint16_t digits = field_of(&play.bench, rig_symbol(&play.bench, "SCREEN_0"), "SCORE_PLACE");
    wv_machine_set_key(machine, WV_KEY_SPACE, true);
    wv_run_fields(machine, 5);
    for (int field = 0; wv_peek(machine, is_human) != 0; field++) {
        assert_true(field < 2 * FIELDS);
        wv_machine_set_key(machine, WV_KEY_RIGHT, field < 40);
        run_one_frame(&play);
    }
    wv_machine_set_key(machine, WV_KEY_SPACE, false);
    uint8_t shown[2][5][6];
    int scores[2];
    for (int look = 0; look < 2; look++) {
        wv_run_fields(machine, look == 0 ? 20 : 400);
        scores[look] = rig_word(&play.bench, play.score + 1);
        for (int row = 0; row < 5; row++) {
            wv_peek_bytes(machine, (uint16_t)(digits + row * ROW_BYTES), shown[look][row], 6);
        }
    }
    assert_true(scores[0] > 0 && scores[1] > scores[0]);
    assert_memory_equal(shown[0], shown[1], sizeof shown[0]);
    rig_close(&play.bench);
}

static int pixel_at(const uint8_t *screen, int x, int y) {
    return screen[y * ROW_BYTES + x % SCREEN_WIDTH / 4] >> (6 - x % 4 * 2) & 3;
}

// With no sprites, each row of a frame is that row of an earlier one, further left.
static void the_ground_and_the_stars_scroll_in_layers(void **state) {
    (void)state;
    enum { FRAMES = 8, GROUND_TOP = 70, SKY_END = 64 };
    game play = start_game(WV_DRAGON32);
    wv_machine *machine = play.bench.machine;
    rig_set_word(&play.bench, play.first_sprite, 0);
    uint8_t screens[2][SCREEN_BYTES];
    for (int turn = 0; turn < 40; turn++) {
        wv_run_fields(machine, FRAMES);
        wv_peek_bytes(machine, rig_word(&play.bench, play.back_screen), screens[turn % 2],
                      SCREEN_BYTES);
        unsigned star_speeds = 0;
        for (int y = SKY_TOP; turn > 0 && y < SCREEN_HEIGHT; y++) {
            static const int ground_speeds[] = {2, 2, 2, 2, 2, 4, 4, 4, 8, 8, 16, 16, 16};
            int moved = y >= GROUND_TOP ? ground_speeds[(y - GROUND_TOP) / 2] : 0;
            for (int x = 0; x < SCREEN_WIDTH; x++) {
                if (pixel_at(screens[turn % 2], x, y) !=
                    pixel_at(screens[1 - turn % 2], x + moved, y)) {
                    assert_true(y < SKY_END && ++moved <= 4);
                    x = -1;
                }
            }
            star_speeds |= y < SKY_END ? (unsigned)moved : 0;
        }
        assert_int_equal(star_speeds, turn > 0 ? 1 | 2 | 4 : 0);
    }
    rig_close(&play.bench);
}

static void its_picture_is_up_within_five_fields(void **state) {
    (void)state;
    rig bench = rig_open_demo(WV_DRAGON32, "shooter");
    wv_run_fields(bench.machine, 5);
    const uint8_t *frame = wv_machine_frame(bench.machine);
    static const struct {
        int row, colour;
    } sights[] = {{1, WV_YELLOW}, {64, WV_RED}, {78, WV_BLUE}, {87, WV_YELLOW}, {95, WV_RED}};
    for (size_t index = 0; index < COUNT_OF(sights); index++) {
        const uint8_t *line = frame + (WV_PICTURE_TOP + 2 * sights[index].row) * WV_FRAME_WIDTH;
        assert_non_null(memchr(line + WV_PICTURE_LEFT, sights[index].colour, WV_PICTURE_WIDTH / 2));
    }
    rig_close(&bench);
}

static void it_makes_a_noise(void **state) {
    (void)state;
    for (wv_model model = 0; model < WV_MODEL_COUNT; model++) {
        game play = start_game(model);
        assert_int_equal(wv_machine_set_sample_rate(play.bench.machine, 22050), WV_OK);
        int loud_fields = 0;
        for (int field = 0; field < 300; field++) {
            run_one_frame(&play);
            int16_t samples[WV_SOUND_CAPACITY];
            size_t count = wv_machine_read_sound(play.bench.machine, samples, COUNT_OF(samples));
            bool loud = false;
            for (size_t at = 0; at < count; at++) {
                loud |= abs(samples[at]) > 2000;
            }
            loud_fields += loud;
        }
        assert_in_range(loud_fields, 50, 280);
        rig_close(&play.bench);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_plays_itself_at_the_field_rate_on_every_model),
        cmocka_unit_test(a_wild_player_cannot_slow_it_or_thin_the_crowd),
        cmocka_unit_test(a_key_or_the_joystick_takes_over),
        cmocka_unit_test(the_final_score_stands_while_the_demo_plays_on),
        cmocka_unit_test(the_ground_and_the_stars_scroll_in_layers),
        cmocka_unit_test(its_picture_is_up_within_five_fields),
        cmocka_unit_test(it_makes_a_noise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
