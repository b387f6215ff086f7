// The pool, animation, motion and collisions, and the headers of their routines.
#include "engine/contract.h"
#include "engine/picture.h"

#include <string.h>

#define ENGINE(file) "roms/engine/" file ".inc"

enum {
    POOL = 72,
    PROGRAM = 0x6000,
    RTS_CYCLES = 5,
};

static uint16_t get(const rig *bench, uint16_t sprite, const char *field) {
    return rig_word(bench, field_of(bench, sprite, field));
}

static void set(rig *bench, uint16_t sprite, const char *field, int value) {
    rig_set_word(bench, field_of(bench, sprite, field), (uint16_t)value);
}

static wv_registers call_with(contract *routine, uint16_t x, uint16_t u, const term *terms) {
    wv_registers registers = rig_junk(routine->bench);
    registers.x = x;
    registers.u = u;
    contract_call(routine, &registers, terms);
    return registers;
}

static void update(rig *bench) {
    wv_registers registers = rig_junk(bench);
    rig_call(bench, "sprites_update", &registers);
}

static void assert_list(const rig *bench, const uint16_t *sprites, size_t count) {
    uint16_t sprite = get(bench, 0, "first_sprite");
    for (size_t index = 0; index < count; index++) {
        assert_int_equal(sprite, sprites[index]);
        sprite = get(bench, sprite, "SPRITE_NEXT");
    }
    assert_int_equal(sprite, 0);
}

static const char KINDS[] = " include \"engine/engine.inc\"\n"
                            "plain fdb 1,2,0,4,5,6,7,8\n fcb 9,10\n"
                            "animated fdb 0,0,looping,0,0,0,0,0\n fcb 0,0\n"
                            "looping fcb 2\n fdb $1111\n"
                            "again fcb 1\n fdb $2222\n fcb 3\n fdb $3333\n fcb 0\n fdb again\n"
                            "stopping fcb 1\n fdb $4444\n fcb 0\n fdb ANIMATION_STOP\n"
                            "freeing fcb 2\n fdb $5555\n fcb 0\n fdb ANIMATION_FREE\n";

static void spawning_copies_the_kind_and_clears_the_rest(void **state) {
    (void)state;
    rig bench = rig_open_engine(WV_DRAGON32);
    rig_assemble(&bench, PROGRAM, KINDS);
    uint8_t junk[POOL * 40];
    memset(junk, 0xEE, sizeof junk);
    wv_machine_load_ram(bench.machine, rig_symbol(&bench, "SPRITE_POOL"), junk, sizeof junk);
    wv_registers registers = rig_junk(&bench);
    rig_call(&bench, "sprites_clear", &registers);
    registers.u = rig_symbol(&bench, "plain");
    rig_call(&bench, "sprite_spawn", &registers);

    static const term expected[] = {
        {"SPRITE_Y", 0},     {"SPRITE_X", 0},      {"SPRITE_VY", 1},        {"SPRITE_VX", 2},
        {"SPRITE_HIT", 5},   {"SPRITE_BEHAVE", 4}, {"SPRITE_LEAVE", 6},     {"SPRITE_SCORE", 7},
        {"SPRITE_SOUND", 8}, {"SPRITE_USER", 0},   {"SPRITE_GROUP", 0x090A}};
    for (size_t index = 0; index < COUNT_OF(expected); index++) {
        assert_int_equal(get(&bench, registers.x, expected[index].name), expected[index].value);
    }
    assert_int_equal(get(&bench, registers.x + 2, "SPRITE_USER"), 0);
    rig_close(&bench);
}

static void the_pool_keeps_its_order_through_random_use(void **state) {
    (void)state;
    rig bench = rig_open_engine(WV_DRAGON32);
    rig_assemble(&bench, PROGRAM, KINDS);
    contract spawn = contract_read(&bench, ENGINE("pool"), "sprite_spawn");
    contract free_one = contract_read(&bench, ENGINE("pool"), "sprite_free");
    contract recycle = contract_read(&bench, ENGINE("pool"), "sprites_recycle");
    contract clear = contract_read(&bench, ENGINE("pool"), "sprites_clear");
    uint16_t live[POOL];
    size_t count = 0;
    size_t freed = 0;
    for (int turn = 0; turn < 4000; turn++) {
        uint32_t choice = test_random(&bench.seed) % 100;
        if (choice < (turn / 500 % 2 == 0 ? 70U : 30U)) {
            uint16_t kind = rig_symbol(&bench, choice % 2 == 0 ? "plain" : "animated");
            wv_registers after = call_with(&spawn, 0, kind, NULL);
            assert_int_equal(after.x == 0, count + freed == POOL);
            assert_int_equal(after.x == 0, (after.cc & WV_CC_Z) != 0);
            if (after.x != 0) {
                live[count++] = after.x;
            }
        } else if (choice < 90 && count > 0) {
            size_t index = test_random(&bench.seed) % count--;
            call_with(&free_one, live[index], 0, NULL);
            call_with(&free_one, live[index], 0, NULL);
            memmove(live + index, live + index + 1, (count - index) * sizeof *live);
            freed++;
        } else {
            call_with(&recycle, 0, 0, TERMS({"freed", (long)freed}));
            freed = 0;
        }
        if (turn == 2400) {
            call_with(&clear, 0, 0, NULL);
            count = freed = 0;
        }
        assert_list(&bench, live, count);
    }
    contract_finish(&spawn);
    contract_finish(&free_one);
    contract_finish(&recycle);
    contract_finish(&clear);
    rig_close(&bench);
}

// `shown` has a digit for the image of each frame, or 0 for the blank one.
static void assert_animation(contract *start, contract *step, const char *name, const char *shown) {
    rig *bench = start->bench;
    uint16_t sprite = spawn_still(bench, 0, 0, 0);
    spawn_still(bench, 0, 0, 0);
    uint16_t timer = field_of(bench, sprite, "SPRITE_TIMER");
    call_with(start, sprite, name != NULL ? rig_symbol(bench, name) : 0, NULL);
    for (; *shown != '\0'; shown++) {
        uint16_t image =
            *shown == '0' ? rig_symbol(bench, "image_blank") : (uint16_t)((*shown - '0') * 0x1111);
        wv_poke(bench->machine, timer, wv_peek(bench->machine, timer) - 1);
        if (wv_peek(bench->machine, timer) == 0) {
            assert_int_equal(call_with(step, sprite, 0, NULL).y, image);
        }
        assert_int_equal(get(bench, sprite, "SPRITE_IMAGE"), image);
    }
}

static void animations_loop_stop_and_free(void **state) {
    (void)state;
    rig bench = rig_open_engine(WV_DRAGON32);
    rig_assemble(&bench, PROGRAM, KINDS);
    contract start = contract_read(&bench, ENGINE("animation"), "sprite_animate");
    contract step = contract_read(&bench, ENGINE("animation"), "sprite_next_step");
    assert_animation(&start, &step, "freeing", "5500");
    assert_int_equal(get(&bench, get(&bench, 0, "first_sprite"), "SPRITE_NEXT"), 0);
    assert_animation(&start, &step, "looping", "11233323332");
    assert_animation(&start, &step, "stopping", "4444");
    assert_animation(&start, &step, NULL, "00");
    contract_finish(&start);
    contract_finish(&step);
    rig_close(&bench);
}

static void sprites_move_by_their_own_velocity_and_the_scroll(void **state) {
    (void)state;
    rig bench = rig_open_engine(WV_DRAGON32);
    contract move = contract_read(&bench, ENGINE("move"), "sprite_move");
    contract idle = contract_read(&bench, ENGINE("pool"), "sprite_idle");
    picture art = random_picture(&bench, TUNED_SIZE, TUNED_SIZE);
    uint16_t image = load_picture(&bench, &art, WV_SPRITE_COMPILED, WV_EDGES_PRESHIFTED);
    uint16_t sprite = spawn_still(&bench, image, -20, 120);
    set(&bench, sprite, "SPRITE_VX", 70);
    set(&bench, sprite, "SPRITE_VY", -3);
    set(&bench, 0, "scroll_vx", -9);
    set(&bench, 0, "scroll_vy", -20);
    for (int frame = 1; frame < 200; frame++) {
        if (frame % 3 == 0) {
            call_with(&move, sprite, 0, NULL);
        } else {
            update(&bench);
        }
        assert_int_equal(get(&bench, sprite, "SPRITE_X"), (uint16_t)(-20 * X_SCALE + 61 * frame));
        assert_int_equal(get(&bench, sprite, "SPRITE_Y"), (uint16_t)(120 * Y_SCALE - 23 * frame));
    }
    call_with(&idle, sprite, 0, NULL);
    contract_finish(&move);
    contract_finish(&idle);
    rig_close(&bench);
}

static const char ROUTINES[] = " include \"engine/engine.inc\"\n"
                               "count inc SPRITE_USER,x\n rts\n"
                               "massacre pshs x\n"
                               " jsr sprite_free\n"
                               " ldx SPRITE_NEXT,x\n jsr sprite_free\n"
                               " ldu #child\n jsr sprite_spawn\n"
                               " puls x,pc\n"
                               "child fdb 0,0,0,count,0,sprite_idle,0,0\n fcb 0,0\n"
                               "beep fcb 9,8,7,6\n";

static int counted(const rig *bench, uint16_t sprite) {
    return get(bench, sprite, "SPRITE_USER") >> 8;
}

static void a_behaviour_may_free_and_spawn(void **state) {
    (void)state;
    rig bench = rig_open_engine(WV_DRAGON32);
    picture art = random_picture(&bench, TUNED_SIZE, TUNED_SIZE);
    uint16_t image = load_picture(&bench, &art, WV_SPRITE_COMPILED, WV_EDGES_PRESHIFTED);
    rig_assemble(&bench, PROGRAM, ROUTINES);
    uint16_t sprites[4];
    uint8_t expected[SCREEN_BYTES];
    uint8_t drawn[SCREEN_BYTES];
    wv_peek_bytes(bench.machine, get(&bench, 0, "back_screen"), expected, SCREEN_BYTES);
    for (int index = 0; index < 4; index++) {
        sprites[index] = spawn_still(&bench, image, 3 * index, index);
        set(&bench, sprites[index], "SPRITE_BEHAVE",
            rig_symbol(&bench, index == 1 ? "massacre" : "count"));
    }
    update(&bench);

    uint16_t child = get(&bench, sprites[3], "SPRITE_NEXT");
    assert_list(&bench, (uint16_t[]){sprites[0], sprites[3], child}, 3);
    assert_int_equal(counted(&bench, sprites[0]), 1);
    assert_int_equal(counted(&bench, sprites[2]), 0);
    assert_int_equal(counted(&bench, sprites[3]), 1);
    assert_int_equal(counted(&bench, child), 1);
    model_draw(expected, &art, 0, 0);
    model_draw(expected, &art, 9, 3);
    wv_peek_bytes(bench.machine, get(&bench, 0, "back_screen"), drawn, SCREEN_BYTES);
    assert_memory_equal(drawn, expected, SCREEN_BYTES);
    rig_close(&bench);
}

static void leave_is_called_only_off_the_screen(void **state) {
    (void)state;
    static const int places[][3] = {{-11, 40, 0}, {-13, 40, 1}, {127, 40, 0}, {128, 40, 1},
                                    {40, -11, 0}, {40, -12, 1}, {40, 95, 0},  {40, 96, 1}};
    for (wv_sprite_method method = WV_SPRITE_COMPILED; method <= WV_SPRITE_SHIFTED; method++) {
        rig bench = rig_open_engine(WV_DRAGON32);
        picture art = random_picture(&bench, TUNED_SIZE, TUNED_SIZE);
        uint16_t image = load_picture(&bench, &art, method, WV_EDGES_PRESHIFTED);
        rig_assemble(&bench, PROGRAM, ROUTINES);
        uint16_t sprites[COUNT_OF(places)];
        for (size_t index = 0; index < COUNT_OF(places); index++) {
            sprites[index] = spawn_still(&bench, image, places[index][0], places[index][1]);
            set(&bench, sprites[index], "SPRITE_LEAVE", rig_symbol(&bench, "count"));
        }
        update(&bench);
        for (size_t index = 0; index < COUNT_OF(places); index++) {
            assert_int_equal(counted(&bench, sprites[index]), places[index][2]);
        }
        rig_close(&bench);
    }
}

static void a_hit_scores_sounds_and_calls_back(void **state) {
    (void)state;
    enum { COUNT_CYCLES = 7 + RTS_CYCLES };
    rig bench = rig_open_engine(WV_DRAGON32);
    contract hit = contract_read(&bench, ENGINE("collision"), "sprite_hit");
    rig_assemble(&bench, PROGRAM, ROUTINES);
    uint16_t sprite = spawn_still(&bench, 0, 0, 0);
    set(&bench, sprite, "SPRITE_HIT", rig_symbol(&bench, "count"));
    set(&bench, sprite, "SPRITE_SCORE", 0x0175);
    call_with(&hit, sprite, 0, TERMS({"", COUNT_CYCLES}));
    assert_int_equal(get(&bench, 0, "sound_now"), 0);
    set(&bench, sprite, "SPRITE_SOUND", rig_symbol(&bench, "beep"));
    call_with(&hit, sprite, 0, TERMS({"", COUNT_CYCLES}));
    assert_int_equal(get(&bench, 0, "sound_now"), 0x0908);
    assert_int_equal(get(&bench, 1, "score"), 0x0350);
    assert_int_equal(counted(&bench, sprite), 2);
    contract_finish(&hit);
    rig_close(&bench);
}

typedef struct box {
    uint16_t sprite;
    int x, y, width, height, group;
} box;

static int random_below(rig *bench, int limit) {
    return (int)(test_random(&bench->seed) % (unsigned)limit);
}

static void scatter(rig *bench, box *one, uint16_t image) {
    *one = (box){one->sprite,
                 random_below(bench, 70) - 30,
                 random_below(bench, 70) - 30,
                 1 + random_below(bench, WV_SPRITE_MAX_ENGINE_WIDTH),
                 random_below(bench, 30),
                 random_below(bench, 4)};
    set(bench, image, "IMAGE_WIDTH", one->width * 256 + one->height);
    set(bench, one->sprite, "SPRITE_IMAGE", image);
    set(bench, one->sprite, "SPRITE_X", one->x * X_SCALE + random_below(bench, X_SCALE));
    set(bench, one->sprite, "SPRITE_Y", one->y * Y_SCALE + random_below(bench, Y_SCALE));
    set(bench, one->sprite, "SPRITE_GROUP", one->group * 256);
}

static bool overlap(const box *a, const box *b) {
    return a->height > 0 && b->height > 0 && a->x < b->x + b->width && b->x < a->x + a->width &&
           a->y < b->y + b->height && b->y < a->y + a->height;
}

static void overlaps_are_exact_to_the_pixel(void **state) {
    (void)state;
    rig bench = rig_open_engine(WV_DRAGON32);
    box boxes[8];
    for (size_t index = 0; index < COUNT_OF(boxes); index++) {
        boxes[index].sprite = spawn_still(&bench, 0, 0, 0);
        scatter(&bench, &boxes[index], (uint16_t)(ART_ADDRESS + 16 * index));
    }
    for (int turn = 0; turn < 10000; turn++) {
        int index = random_below(&bench, COUNT_OF(boxes));
        box *self = &boxes[index];
        scatter(&bench, self, (uint16_t)(ART_ADDRESS + 16 * index));
        const wv_registers before = rig_junk(&bench);
        uint16_t expected = 0;
        for (const box *other = boxes; other < boxes + COUNT_OF(boxes) && expected == 0; other++) {
            if (other != self && (other->group & before.a) != 0 && overlap(self, other)) {
                expected = other->sprite;
            }
        }
        wv_registers registers = before;
        registers.x = self->sprite;
        rig_call(&bench, "sprite_find_overlap", &registers);
        assert_int_equal(registers.u, expected);
        assert_int_equal((registers.cc & WV_CC_Z) != 0, expected == 0);
        assert_int_equal(registers.x, self->sprite);
    }
    rig_close(&bench);
}

static void sprite_find_overlap_keeps_to_its_header(void **state) {
    (void)state;
    rig bench = rig_open_engine(WV_DRAGON32);
    contract find = contract_read(&bench, ENGINE("collision"), "sprite_find_overlap");
    set(&bench, ART_ADDRESS, "IMAGE_WIDTH", TUNED_SIZE * 256 + TUNED_SIZE);
    uint16_t self = spawn_still(&bench, ART_ADDRESS, 50, 50);
    for (int others = 0; others < 20; others++) {
        call_with(&find, self, 0, TERMS({"others", others}));
        spawn_still(&bench, ART_ADDRESS, others % 2 == 0 ? 50 - 28 : 50 + 28, 50);
    }
    contract_finish(&find);
    rig_close(&bench);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spawning_copies_the_kind_and_clears_the_rest),
        cmocka_unit_test(the_pool_keeps_its_order_through_random_use),
        cmocka_unit_test(animations_loop_stop_and_free),
        cmocka_unit_test(sprites_move_by_their_own_velocity_and_the_scroll),
        cmocka_unit_test(a_behaviour_may_free_and_spawn),
        cmocka_unit_test(leave_is_called_only_off_the_screen),
        cmocka_unit_test(a_hit_scores_sounds_and_calls_back),
        cmocka_unit_test(overlaps_are_exact_to_the_pixel),
        cmocka_unit_test(sprite_find_overlap_keeps_to_its_header),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
