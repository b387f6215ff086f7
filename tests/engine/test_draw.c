// Every way of drawing against the model, over a random background. A write outside the screen
// stops the call, even one that puts back what was there.
#include "engine/picture.h"

#include <wyvern/debug.h>

#include <string.h>

enum {
    MARGIN = 5, // how far past wholly off the screen a sweep goes
    PRESHIFTED_ADDRESS = 0x6800,
    STACK_PAGE = 0x7E00,
};

typedef struct way {
    wv_sprite_method method;
    wv_sprite_edges edges;
    bool by_image_preshift;
} way;

// The last is drawn at the edges from what image_preshift makes.
static const way WAYS[] = {
    {WV_SPRITE_SHIFTED, WV_EDGES_SHIFTED, false},
    {WV_SPRITE_PRESHIFTED, WV_EDGES_PRESHIFTED, false},
    {WV_SPRITE_COMPILED, WV_EDGES_SHIFTED, true},
};

typedef struct stage {
    rig bench;
    picture art;
    uint16_t screen, sprite, x_field, y_field;
    uint16_t routines[2]; // the two that draw; each has its own way to an unclipped sprite
    uint8_t background[SCREEN_BYTES];
} stage;

static uint16_t load_way(rig *bench, const picture *art, way how) {
    uint16_t image = load_picture(bench, art, how.method, how.edges);
    if (!how.by_image_preshift) {
        return image;
    }
    wv_registers registers = rig_junk(bench);
    registers.x = image;
    registers.u = PRESHIFTED_ADDRESS;
    rig_call(bench, "image_preshift", &registers);
    assert_int_equal(registers.u, field_of(bench, PRESHIFTED_ADDRESS, "IMAGE_SIZE") +
                                      8 * art->height * ((art->width + 6) / 4));
    return PRESHIFTED_ADDRESS;
}

static void trap_writes(stage *set, unsigned from, unsigned to, unsigned traps) {
    for (unsigned address = from; address < to; address++) {
        wv_set_traps(set->bench.machine, (uint16_t)address, traps);
    }
}

static void open_stage(stage *set, int width, int height, way how) {
    rig *bench = &set->bench;
    *bench = rig_open_engine(WV_DRAGON32);
    bench->seed = (uint64_t)width * 256 + (uint64_t)height;
    set->art = random_picture(bench, width, height);
    set->sprite = spawn_still(bench, load_way(bench, &set->art, how), 0, 0);
    set->x_field = field_of(bench, set->sprite, "SPRITE_X");
    set->y_field = field_of(bench, set->sprite, "SPRITE_Y");
    set->routines[0] = rig_symbol(bench, "sprite_draw");
    set->routines[1] = rig_symbol(bench, "sprites_update");

    // Nothing that may be written lies next to the first screen.
    set->screen = rig_symbol(bench, "SCREEN_0");
    rig_set_word(bench, rig_symbol(bench, "back_screen"), set->screen);
    for (size_t at = 0; at < SCREEN_BYTES; at++) {
        set->background[at] = (uint8_t)test_random(&bench->seed);
    }
    wv_machine_load_ram(bench->machine, set->screen, set->background, SCREEN_BYTES);
    trap_writes(set, rig_symbol(bench, "ENGINE_PAGE_END"), 0x10000, WV_TRAP_WRITE);
    trap_writes(set, set->screen, set->screen + SCREEN_BYTES, 0);
    trap_writes(set, set->sprite, field_of(bench, set->sprite, "SPRITE_SIZE"), 0);
    trap_writes(set, STACK_PAGE, STACK_PAGE + 256, 0);
}

static void close_stage(stage *set) {
    uint8_t screen[SCREEN_BYTES];
    wv_peek_bytes(set->bench.machine, set->screen, screen, sizeof screen);
    assert_memory_equal(screen, set->background, sizeof screen);
    rig_close(&set->bench);
}

static int clamp_row(int row) {
    return row < 0 ? 0 : row > SCREEN_HEIGHT ? SCREEN_HEIGHT : row;
}

// Compares the sprite's rows and puts them back. A change elsewhere stays for close_stage to find.
static void check_at(stage *set, int x, int y, unsigned routine) {
    rig *bench = &set->bench;
    uint32_t fraction = test_random(&bench->seed);
    rig_set_word(bench, set->x_field, (uint16_t)(x * X_SCALE + (int)(fraction % X_SCALE)));
    rig_set_word(bench, set->y_field, (uint16_t)(y * Y_SCALE + (int)(fraction / 256 % Y_SCALE)));
    wv_registers registers = rig_junk(bench);
    registers.x = set->sprite;
    rig_call_at(bench, set->routines[routine], &registers);

    size_t first = (size_t)clamp_row(y) * ROW_BYTES;
    size_t size = (size_t)clamp_row(y + set->art.height) * ROW_BYTES - first;
    uint8_t expected[SCREEN_BYTES];
    uint8_t drawn[SCREEN_BYTES];
    memcpy(expected + first, set->background + first, size);
    model_draw(expected, &set->art, x, y);
    wv_peek_bytes(bench->machine, (uint16_t)(set->screen + first), drawn, size);
    if (memcmp(drawn, expected + first, size) != 0) {
        fail_msg("%dx%d is wrong at (%d, %d)", set->art.width, set->art.height, x, y);
    }
    wv_machine_load_ram(bench->machine, (uint32_t)(set->screen + first), set->background + first,
                        size);

    // Padding makes a sprite up to 6 pixels wider, as far as leaving on the left goes.
    int right = x + set->art.width;
    if (routine == 0 && (right > 0 || right < -6)) {
        assert_int_equal(registers.cc & WV_CC_C, size == 0 || right < 0 || x >= SCREEN_WIDTH);
    }
}

static void the_tuned_size_is_right_at_every_position(void **state) {
    (void)state;
    for (size_t index = 0; index < COUNT_OF(WAYS); index++) {
        stage set;
        open_stage(&set, TUNED_SIZE, TUNED_SIZE, WAYS[index]);
        for (int y = -TUNED_SIZE - MARGIN; y < SCREEN_HEIGHT + MARGIN; y++) {
            for (int x = -TUNED_SIZE - MARGIN; x < SCREEN_WIDTH + MARGIN; x++) {
                check_at(&set, x, y, 0);
                check_at(&set, x, y, 1);
            }
        }
        close_stage(&set);
    }
}

// Every x and every y, each with the other axis inside the screen and across both of its edges.
static void sweep_both_axes(int width, int height, way how) {
    stage set;
    open_stage(&set, width, height, how);
    for (unsigned lane = 0; lane < 3; lane++) {
        for (int x = -width - MARGIN; x < SCREEN_WIDTH + MARGIN; x++) {
            int cut = (int)(test_random(&set.bench.seed) % (unsigned)height);
            const int ys[] = {-cut, 30, SCREEN_HEIGHT - 1 - cut};
            check_at(&set, x, ys[lane], test_random(&set.bench.seed) % 2);
        }
        for (int y = -height - MARGIN; y < SCREEN_HEIGHT + MARGIN; y++) {
            int cut = (int)(test_random(&set.bench.seed) % (unsigned)width);
            const int xs[] = {-cut, 50 + cut, SCREEN_WIDTH - 1 - cut};
            check_at(&set, xs[lane], y, test_random(&set.bench.seed) % 2);
        }
    }
    close_stage(&set);
}

static void every_width_is_right(void **state) {
    (void)state;
    for (size_t index = 0; index < COUNT_OF(WAYS); index++) {
        for (int width = 1; width <= WV_SPRITE_MAX_ENGINE_WIDTH; width++) {
            sweep_both_axes(width, 1 + width * 5 % 7, WAYS[index]);
        }
    }
}

static void tall_images_are_right(void **state) {
    (void)state;
    static const int sizes[][2] = {{12, 13}, {11, 12}, {13, 12}, {24, 14},
                                   {4, 96},  {4, 97},  {3, 255}};
    for (size_t index = 0; index < COUNT_OF(WAYS); index++) {
        for (size_t size = 0; size < COUNT_OF(sizes); size++) {
            sweep_both_axes(sizes[size][0], sizes[size][1], WAYS[index]);
        }
    }
}

static void no_position_is_too_far_away(void **state) {
    (void)state;
    for (size_t index = 0; index < COUNT_OF(WAYS); index++) {
        for (int width = TUNED_SIZE; width <= 2 * TUNED_SIZE; width += TUNED_SIZE) {
            stage set;
            open_stage(&set, width, TUNED_SIZE, WAYS[index]);
            for (int far = -1024; far < 1024; far++) {
                check_at(&set, far / 2, 40, (unsigned)far % 2);
                check_at(&set, 61, far, (unsigned)far % 2);
            }
            close_stage(&set);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tuned_size_is_right_at_every_position),
        cmocka_unit_test(every_width_is_right),
        cmocka_unit_test(tall_images_are_right),
        cmocka_unit_test(no_position_is_too_far_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
