// The y sort, and the rest of what the multiplexers share.
#include "game.h"

enum {
    COUNT = 32,
    LAST_Y = 84 * UNITS_PER_ROW,
};

static rig open_multiplexer(uint64_t seed) {
    rig bench = rig_open_engine(WV_DRAGON32);
    bench.seed = seed;
    call_with(&bench, "mux_clear", 0, 0, 0);
    return bench;
}

// mux_order must hold exactly the engine's live sprites, the lowest first.
static void assert_sorted(const rig *bench) {
    uint16_t order = rig_word(bench, rig_symbol(bench, "mux_order"));
    uint16_t end = (uint16_t)(order + 2 * named_byte(bench, "mux_count"));
    unsigned live = 0;
    for (uint16_t record = rig_word(bench, rig_symbol(bench, "first_sprite")); record != 0;
         record = rig_word(bench, record + SPRITE_NEXT), live++) {
        uint16_t place = order;
        while (rig_word(bench, place) != record) {
            place += 2;
            assert_true(place < end);
        }
        assert_true(place == order || signed_word(bench, rig_word(bench, place - 2)) >=
                                          signed_word(bench, record + SPRITE_Y));
    }
    assert_int_equal(end - order, 2 * live);
}

static int random_y(rig *bench) {
    static const int extremes[] = {-0x8000, -0x7FFF, -1, 0, 0x7F00, 0x7FFE, 0x7FFF};
    return one_in(bench, 3) ? extremes[random_between(bench, 0, COUNT_OF(extremes) - 1)]
                            : random_between(bench, -0x8000, 0x7FFF);
}

static void any_spawns_frees_and_moves_are_sorted(void **state) {
    (void)state;
    rig bench = open_multiplexer(1);
    uint16_t records[POOL_SPRITES];
    int count = 0;
    for (int round = 0; round < 1500; round++) {
        int wanted = round % 300 < 150 ? POOL_SPRITES : 0;
        int room = POOL_SPRITES - count; // freed records come back only with the sort
        for (int change = random_between(&bench, 0, 4); change > 0; change--) {
            if (room > 0 && (count < wanted ? !one_in(&bench, 4) : one_in(&bench, 4))) {
                records[count++] = spawn_at(&bench, 0, random_y(&bench), 0);
                room--;
            } else if (count > 0) {
                int victim = random_between(&bench, 0, count - 1);
                call_with(&bench, "sprite_free", 0, records[victim], 0);
                records[victim] = records[--count];
            }
        }
        for (int i = 0; i < count; i++) {
            if (one_in(&bench, 8)) {
                put_word(&bench, records[i] + SPRITE_Y, random_y(&bench));
            }
        }
        call_with(&bench, "mux_sort", 0, 0, 0);
        assert_sorted(&bench);
    }
    rig_close(&bench);
}

static void sprites_with_one_y_keep_their_order(void **state) {
    (void)state;
    rig bench = open_multiplexer(1);
    uint16_t records[COUNT];
    for (int i = 0; i < COUNT; i++) {
        records[i] = spawn_at(&bench, 0, (COUNT - i) * UNITS_PER_ROW, 0);
    }
    call_with(&bench, "mux_sort", 0, 0, 0);
    for (int i = 0; i < COUNT; i++) {
        put_word(&bench, records[i] + SPRITE_Y, i % 2 * UNITS_PER_ROW);
    }
    call_with(&bench, "mux_sort", 0, 0, 0);
    uint16_t order = rig_word(&bench, rig_symbol(&bench, "mux_order"));
    for (int i = 0; i < COUNT; i++) {
        int place = i / 2 + (i % 2 ? 0 : COUNT / 2);
        assert_int_equal(rig_word(&bench, (uint16_t)(order + 2 * place)), records[i]);
    }
    rig_close(&bench);
}

// Pairs of sprites that are the wrong way round in mux_order.
static unsigned count_crossings(const rig *bench) {
    uint16_t order = rig_word(bench, rig_symbol(bench, "mux_order"));
    int keys[COUNT];
    unsigned crossings = 0;
    for (int i = 0; i < COUNT; i++) {
        keys[i] = signed_word(bench, rig_word(bench, (uint16_t)(order + 2 * i)));
        for (int before = 0; before < i; before++) {
            crossings += keys[before] < keys[i];
        }
    }
    return crossings;
}

// Sorts 32 sprites that bounce about the screen, each at its own speed of up to a row a frame.
static void check_moving_sprites(int slowest) {
    enum { FRAMES = 3000 };
    rig bench = open_multiplexer(2);
    uint16_t records[COUNT];
    int speeds[COUNT];
    for (int i = 0; i < COUNT; i++) {
        records[i] = spawn_at(&bench, 0, random_between(&bench, 0, LAST_Y), 0);
        speeds[i] = random_between(&bench, slowest, UNITS_PER_ROW) * (i % 2 ? 1 : -1);
    }
    call_with(&bench, "mux_sort", 0, 0, 0);
    uint64_t worst = 0;
    uint64_t total = 0;
    unsigned over = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < COUNT; i++) {
            int y = signed_word(&bench, records[i] + SPRITE_Y);
            speeds[i] = y + speeds[i] < 0 || y + speeds[i] > LAST_Y ? -speeds[i] : speeds[i];
            put_word(&bench, records[i] + SPRITE_Y, y + speeds[i]);
        }
        uint64_t stated = 120 + 18 * COUNT + 47 * count_crossings(&bench);
        uint64_t cycles = call_with(&bench, "mux_sort", 0, 0, 0);
        assert_in_range(cycles, 0, stated);
        worst = cycles > worst ? cycles : worst;
        total += cycles;
        over += cycles > 1200;
    }
    assert_sorted(&bench);
    rig_close(&bench);
    print_message("mean %u, worst %u, %u frames over\n", (unsigned)(total / FRAMES),
                  (unsigned)worst, over);
    assert_in_range(total / FRAMES, 0, 900);
    assert_in_range(over, 0, FRAMES / 1000);
}

static void sorting_32_moving_sprites_seldom_takes_over_1200_cycles(void **state) {
    (void)state;
    check_moving_sprites(1);
    check_moving_sprites(UNITS_PER_ROW);
}

static void a_reversed_order_is_within_the_stated_worst_case(void **state) {
    (void)state;
    for (int count = 1; count <= POOL_SPRITES; count++) {
        rig bench = open_multiplexer(1);
        uint16_t records[POOL_SPRITES];
        for (int i = 0; i < count; i++) {
            records[i] = spawn_at(&bench, 0, i, 0);
        }
        call_with(&bench, "mux_sort", 0, 0, 0);
        for (int i = 0; i < count; i++) {
            put_word(&bench, records[i] + SPRITE_Y, -i);
        }
        uint64_t cycles = call_with(&bench, "mux_sort", 0, 0, 0);
        assert_in_range(cycles, 0, 120 + 70 * count + 27 * count * (count - 1) / 2);
        assert_sorted(&bench);
        rig_close(&bench);
    }
}

static void updating_adds_the_scroll_velocity(void **state) {
    (void)state;
    rig bench = open_multiplexer(1);
    uint16_t record = spawn_at(&bench, 0, 100, 200);
    put_word(&bench, record + SPRITE_VY, 3);
    put_word(&bench, record + SPRITE_VX, -5);
    call_with(&bench, "mux_update", 0, 0, 0);
    put_word(&bench, rig_symbol(&bench, "scroll_vx"), -20);
    call_with(&bench, "mux_update", 0, 0, 0);
    put_word(&bench, rig_symbol(&bench, "scroll_vy"), 10);
    call_with(&bench, "mux_update", 0, 0, 0);
    assert_int_equal(signed_word(&bench, record + SPRITE_Y), 100 + 3 * 3 + 10);
    assert_int_equal(signed_word(&bench, record + SPRITE_X), 200 - 3 * 5 - 2 * 20);
    rig_close(&bench);
}

static void only_sprites_wholly_off_the_screen_leave(void **state) {
    (void)state;
    static const struct {
        int line, column; // of the 256x192 picture
        bool leaves;
    } places[] = {
        {0, 0, false},  {-11, -11, false}, {191, 255, false}, {-12, 0, true},
        {0, -12, true}, {192, 0, true},    {0, 256, true},    {-2048, -1024, true},
    };
    rig bench = open_multiplexer(1);
    rig_assemble(&bench, GAME_IMAGES, " include \"engine/engine.inc\"\n card_image 0,0\n");
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        uint16_t record = spawn_at(&bench, GAME_IMAGES, places[i].line * UNITS_PER_LINE,
                                   places[i].column * UNITS_PER_CARD_PIXEL);
        put_word(&bench, record + SPRITE_LEAVE, rig_symbol(&bench, "sprite_free"));
        call_with(&bench, "mux_leave", 0, 0, 0);
        assert_int_equal(rig_word(&bench, record + SPRITE_IMAGE) != GAME_IMAGES, places[i].leaves);
    }
    rig_close(&bench);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_spawns_frees_and_moves_are_sorted),
        cmocka_unit_test(sprites_with_one_y_keep_their_order),
        cmocka_unit_test(sorting_32_moving_sprites_seldom_takes_over_1200_cycles),
        cmocka_unit_test(a_reversed_order_is_within_the_stated_worst_case),
        cmocka_unit_test(updating_adds_the_scroll_velocity),
        cmocka_unit_test(only_sprites_wholly_off_the_screen_leave),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
