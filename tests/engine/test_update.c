// sprites_update's loops: their cycles, and that all of them move and draw alike.
#include "engine/contract.h"
#include "engine/picture.h"

enum {
    PROGRAM = 0x6000,
    RTS_CYCLES = 5,
    FORMAT_SMALL = 0x80,
    CROWD = 4,
};

static uint16_t get(const rig *bench, uint16_t record, const char *field) {
    return rig_word(bench, field_of(bench, record, field));
}

static void set(rig *bench, uint16_t record, const char *field, int value) {
    rig_set_word(bench, field_of(bench, record, field), (uint16_t)value);
}

static long update(rig *bench) {
    wv_registers registers = rig_junk(bench);
    return (long)rig_call(bench, "sprites_update", &registers);
}

static uint16_t load_compiled(rig *bench, const picture *art) {
    return load_picture(bench, art, WV_SPRITE_COMPILED, WV_EDGES_PRESHIFTED);
}

static void make_as_in_0_1_0(rig *bench, uint16_t image) {
    uint16_t format = field_of(bench, image, "IMAGE_FORMAT");
    wv_poke(bench->machine, format, wv_peek(bench->machine, format) ^ FORMAT_SMALL);
}

static uint16_t use_screen(rig *bench, int frame) {
    uint16_t screen = rig_symbol(bench, frame % 2 == 0 ? "SCREEN_0" : "SCREEN_1");
    set(bench, 0, "back_screen", screen);
    return screen;
}

// Adds a sprite that keeps its image, and gives the cycles of its behaviour and its draw.
static long add_sprite(rig *bench, uint16_t image, int count) {
    uint16_t sprite = spawn_still(bench, image, 5 * count, 4 * count);
    wv_poke(bench->machine, field_of(bench, sprite, "SPRITE_TIMER"), UINT8_MAX);
    wv_registers registers = rig_junk(bench);
    registers.u = use_screen(bench, count);
    uint16_t routine = get(bench, (uint16_t)(image + count % 4 * 2), "IMAGE_ROUTINES");
    return RTS_CYCLES + (long)rig_call_at(bench, routine, &registers);
}

static void sprites_update_keeps_to_its_header(void **state) {
    (void)state;
    rig bench = rig_open_engine(WV_DRAGON32);
    contract all = contract_read(&bench, "roms/engine/update.inc", "sprites_update");
    picture art = random_picture(&bench, TUNED_SIZE, TUNED_SIZE);
    uint16_t image = load_compiled(&bench, &art);
    long their_own = 0;
    for (int count = 0; count < 20; count++) {
        their_own += add_sprite(&bench, image, count);
        wv_registers registers = rig_junk(&bench);
        contract_call(&all, &registers, TERMS({"sprites", count + 1}, {"", their_own}));
    }
    contract_finish(&all);
    rig_close(&bench);
}

// The figures are those of 0.1.0's manual.
static void images_of_0_1_0_cost_no_more_than_they_did(void **state) {
    (void)state;
    rig bench = rig_open_engine(WV_DRAGON32);
    picture art = random_picture(&bench, TUNED_SIZE, TUNED_SIZE);
    uint16_t image = load_compiled(&bench, &art);
    make_as_in_0_1_0(&bench, image);
    long allowed = 34;
    for (int count = 0; count < 20; count++) {
        assert_in_range(update(&bench), 1, allowed);
        allowed += 146 + add_sprite(&bench, image, count);
    }
    rig_close(&bench);
}

// Sprite `steering` sets the scroll velocity. It and those after it must get every step, and show
// it at once. The exception is the first step that a later sprite makes among small images.
static void check_steering(int steering, bool small) {
    rig bench = rig_open_engine(WV_DRAGON32);
    picture art = random_picture(&bench, TUNED_SIZE, TUNED_SIZE);
    uint16_t image = load_compiled(&bench, &art);
    if (!small) {
        make_as_in_0_1_0(&bench, image);
    }
    rig_assemble(&bench, PROGRAM,
                 " include \"engine/engine.inc\"\n ldd SPRITE_USER,x\n std <scroll_vx\n rts\n");
    uint16_t sprites[CROWD];
    for (int index = 0; index < CROWD; index++) {
        sprites[index] = spawn_still(&bench, image, 0, 20 * index);
    }
    set(&bench, sprites[steering], "SPRITE_BEHAVE", PROGRAM);
    int moved = 0;
    for (int frame = 0; frame < 20; frame++) {
        uint8_t expected[SCREEN_BYTES];
        uint8_t drawn[SCREEN_BYTES];
        uint16_t screen = use_screen(&bench, frame);
        int speed = frame % 5 < 3 ? 0 : frame;
        set(&bench, sprites[steering], "SPRITE_USER", speed * X_SCALE);
        wv_peek_bytes(bench.machine, screen, expected, SCREEN_BYTES);
        update(&bench);
        moved += speed;
        for (int index = steering; index < CROWD; index++) {
            assert_int_equal(get(&bench, sprites[index], "SPRITE_X"), moved * X_SCALE);
            model_draw(expected, &art, moved, 20 * index);
        }
        wv_peek_bytes(bench.machine, screen, drawn, SCREEN_BYTES);
        size_t from = (size_t)steering * 20 * ROW_BYTES;
        if (steering == 0 || !small || frame != 3) {
            assert_memory_equal(drawn + from, expected + from, SCREEN_BYTES - from);
        }
    }
    rig_close(&bench);
}

static void a_behaviour_may_start_and_stop_the_scroll(void **state) {
    (void)state;
    for (int steering = 0; steering < CROWD; steering++) {
        check_steering(steering, true);
        check_steering(steering, false);
    }
}

// The second sprite is the only one in sight, and the first chooses the loop.
static void check_after_a_small_one(wv_screen_mode mode, int side, wv_sprite_method method) {
    rig bench = rig_open_mode(mode);
    picture art = random_picture(&bench, side, side);
    uint16_t image = load_picture(&bench, &art, method, WV_EDGES_SHIFTED);
    rig_assemble(&bench, 0x7C00, " fdb 0,0\n fcb 0,0,$80\n");
    spawn_still(&bench, 0x7C00, 0, -100);
    uint16_t sprite = spawn_still(&bench, image, 0, 0);
    for (int turn = 0; turn < 600; turn++) {
        uint8_t expected[LARGEST_SCREEN];
        uint8_t drawn[LARGEST_SCREEN];
        uint16_t screen = use_screen(&bench, turn);
        // Half of the places are about the bottom right corner's limits.
        int x =
            random_from(&bench, turn % 4 < 2 ? -side : screen_width(mode) - 24, screen_width(mode));
        int y = random_from(&bench, turn % 4 < 2 ? -side : screen_height(mode) - 24,
                            screen_height(mode));
        set(&bench, sprite, "SPRITE_VX", x * x_scale(mode) - get(&bench, sprite, "SPRITE_X"));
        set(&bench, sprite, "SPRITE_VY", y * Y_SCALE - get(&bench, sprite, "SPRITE_Y"));
        size_t size = screen_bytes(mode);
        wv_peek_bytes(bench.machine, screen, expected, size);
        model_draw_in(mode, expected, &art, x, y);
        update(&bench);
        wv_peek_bytes(bench.machine, screen, drawn, size);
        assert_memory_equal(drawn, expected, size);
    }
    rig_close(&bench);
}

static void the_quick_loops_draw_any_image_anywhere(void **state) {
    (void)state;
    for (wv_screen_mode mode = 0; mode < MODE_COUNT; mode++) {
        check_after_a_small_one(mode, 5, WV_SPRITE_COMPILED);
        check_after_a_small_one(mode, 16, WV_SPRITE_COMPILED);
        check_after_a_small_one(mode, 17, WV_SPRITE_COMPILED);
        check_after_a_small_one(mode, TUNED_SIZE, WV_SPRITE_PRESHIFTED);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sprites_update_keeps_to_its_header),
        cmocka_unit_test(images_of_0_1_0_cost_no_more_than_they_did),
        cmocka_unit_test(a_behaviour_may_start_and_stop_the_scroll),
        cmocka_unit_test(the_quick_loops_draw_any_image_anywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
