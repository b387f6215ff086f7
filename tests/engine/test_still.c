// Still backgrounds under a crowd of sprites, on both screens, against the model.
#include "engine/contract.h"
#include "engine/picture.h"

#include <stdlib.h>
#include <string.h>

#define ENGINE(file) "roms/engine/" file ".inc"

enum {
    CLEAN = 0x6600,
    STILL_RAM = 0x5C00,
    SAVING_RAM_SIZE = CLEAN - STILL_RAM,
    TEXT = 0x0380,
    CROWD = 12,
    FRAMES = 3000,
};

static const struct look {
    int width, height;
    wv_sprite_method method;
    bool erase;
} LOOKS[] = {
    {12, 12, WV_SPRITE_COMPILED, false},  {16, 16, WV_SPRITE_COMPILED, false},
    {9, 5, WV_SPRITE_COMPILED, true},     {7, 3, WV_SPRITE_COMPILED, false},
    {11, 6, WV_SPRITE_PRESHIFTED, false}, {20, 5, WV_SPRITE_SHIFTED, false},
};

typedef struct actor {
    uint16_t sprite;
    size_t look;
    int x, y, vx, vy; // scaled
} actor;

typedef struct scene {
    rig bench;
    bool saving;
    picture art[COUNT_OF(LOOKS)];
    uint16_t images[COUNT_OF(LOOKS)];
    actor crowd[CROWD]; // in the order of drawing
    uint16_t back_screen, update, x_field, y_field;
    uint8_t background[LARGEST_SCREEN];
} scene;

static void call(rig *bench, const char *routine, uint16_t x) {
    wv_registers registers = rig_junk(bench);
    registers.x = x;
    rig_call(bench, routine, &registers);
}

static void load_looks(scene *self) {
    rig *bench = &self->bench;
    uint16_t address = ART_ADDRESS;
    for (size_t index = 0; index < COUNT_OF(LOOKS); index++) {
        const struct look *look = &LOOKS[index];
        self->art[index] = random_picture(bench, look->width, look->height);
        wv_sheet sheet = {self->art[index].pixels, (uint32_t)look->width, (uint32_t)look->height};
        wv_sprite_options options = {
            "art",       sheet.width,         sheet.height, look->method, WV_EDGES_SHIFTED,
            bench->mode, .erase = look->erase};
        wv_sprite sprite;
        wv_error error;
        assert_int_equal(wv_sprite_make(&sheet, &options, &sprite, &error), WV_OK);
        rig_assemble(bench, address, sprite.source);
        self->images[index] = rig_symbol(bench, "art_0");
        address = (uint16_t)(address + sprite.bytes);
        wv_sprite_free(&sprite);
    }
    assert_true(address <= STILL_RAM);
}

static wv_registers start_registers(rig *bench, uint16_t size) {
    wv_registers registers = rig_junk(bench);
    set_d(&registers, STILL_RAM);
    registers.u = CLEAN;
    registers.x = size;
    return registers;
}

static scene *open_scene(wv_screen_mode mode, uint16_t saving_size) {
    scene *self = calloc(1, sizeof *self);
    assert_non_null(self);
    rig *bench = &self->bench;
    *bench = rig_open_mode(mode);
    self->saving = saving_size > 0;
    self->back_screen = rig_symbol(bench, "back_screen");
    self->update = rig_symbol(bench, "still_update");
    self->x_field = rig_symbol(bench, "SPRITE_X");
    self->y_field = rig_symbol(bench, "SPRITE_Y");
    load_looks(self);
    for (size_t at = 0; at < screen_bytes(mode); at++) {
        self->background[at] = (uint8_t)test_random(&bench->seed);
    }
    wv_machine_load_ram(bench->machine, CLEAN, self->background, screen_bytes(mode));
    wv_registers registers = start_registers(bench, saving_size);
    rig_call(bench, self->saving ? "still_start_saving" : "still_start", &registers);
    return self;
}

static void close_scene(scene *self) {
    rig_close(&self->bench);
    free(self);
}

// It starts near the middle, where it meets the others, and drifts off the screen in time.
static actor spawn(scene *self) {
    rig *bench = &self->bench;
    int scale = x_scale(bench->mode);
    actor one = {.look = (size_t)random_from(bench, 0, COUNT_OF(LOOKS) - 1)};
    one.x = screen_width(bench->mode) / 2 + random_from(bench, -20, 10);
    one.y = screen_height(bench->mode) / 2 + random_from(bench, -20, 10);
    one.sprite = spawn_still(bench, self->images[one.look], one.x, one.y);
    one.x *= scale;
    one.y *= Y_SCALE;
    one.vx = random_from(bench, -150, 150);
    one.vy = random_from(bench, -3, 3) * screen_height(bench->mode) / 5;
    rig_set_word(bench, field_of(bench, one.sprite, "SPRITE_VX"), (uint16_t)one.vx);
    rig_set_word(bench, field_of(bench, one.sprite, "SPRITE_VY"), (uint16_t)one.vy);
    return one;
}

static int floor_divide(int value, int by) {
    return (value - (value % by + by) % by) / by;
}

static void assert_back_screen(scene *self, const uint8_t *expected, int frame) {
    uint8_t drawn[LARGEST_SCREEN];
    size_t size = screen_bytes(self->bench.mode);
    wv_peek_bytes(self->bench.machine, rig_word(&self->bench, self->back_screen), drawn, size);
    if (memcmp(drawn, expected, size) != 0) {
        fail_msg("frame %d is wrong in mode %d", frame, (int)self->bench.mode);
    }
}

// What screen_flip does, without the wait.
static void swap_screens(scene *self) {
    rig *bench = &self->bench;
    uint16_t back = rig_word(bench, self->back_screen);
    rig_set_word(bench, self->back_screen, rig_word(bench, self->back_screen + 2));
    rig_set_word(bench, self->back_screen + 2, back);
}

// Writes spaces of a random colour, which become part of the background.
static void scribble(scene *self) {
    rig *bench = &self->bench;
    int rows = rig_symbol(bench, "TEXT_HEIGHT");
    wv_registers registers = rig_junk(bench);
    uint8_t paper = registers.a;
    wv_poke(bench->machine, rig_symbol(bench, "text_paper"), paper);
    wv_machine_load_ram(bench->machine, TEXT, (const uint8_t *)"   ", 4);
    registers.u = TEXT;
    registers.a = (uint8_t)(screen_height(bench->mode) / 2 + random_from(bench, -30, 20));
    registers.b = (uint8_t)random_from(bench, 8, 20);
    for (int row = registers.a; row < registers.a + rows; row++) {
        memset(self->background + row * ROW_BYTES + registers.b, paper, 3);
    }
    rig_call(bench, "text_draw", &registers);
}

static void play_frame(scene *self, int frame) {
    rig *bench = &self->bench;
    wv_registers registers = rig_junk(bench);
    rig_call_at(bench, self->update, &registers);
    uint8_t expected[LARGEST_SCREEN];
    memcpy(expected, self->background, sizeof expected);
    for (actor *one = self->crowd; one < self->crowd + CROWD; one++) {
        one->x += one->vx;
        one->y += one->vy;
        model_draw_in(bench->mode, expected, &self->art[one->look],
                      floor_divide(one->x, x_scale(bench->mode)), floor_divide(one->y, Y_SCALE));
    }
    assert_back_screen(self, expected, frame);
    if (frame % 7 == 0) {
        scribble(self);
    }
    swap_screens(self);
    if (frame % 6 == 0) {
        call(bench, "sprite_free", self->crowd[0].sprite);
        memmove(self->crowd, self->crowd + 1, sizeof self->crowd - sizeof(actor));
        self->crowd[CROWD - 1] = spawn(self);
    }
}

static void the_background_is_whole_after_3000_frames(void **state) {
    (void)state;
    for (int run = 0; run < 2 * MODE_COUNT; run++) {
        scene *self = open_scene((wv_screen_mode)(run / 2), run % 2 == 0 ? 0 : SAVING_RAM_SIZE);
        for (size_t index = 0; index < CROWD; index++) {
            self->crowd[index] = spawn(self);
        }
        for (int frame = 0; frame < FRAMES; frame++) {
            play_frame(self, frame);
        }
        for (int screen = 0; screen < 2; screen++) {
            call(&self->bench, "still_restore", 0);
            assert_back_screen(self, self->background, FRAMES);
            swap_screens(self);
        }
        assert_int_equal(wv_peek(self->bench.machine, rig_symbol(&self->bench, "still_left_out")),
                         0);
        close_scene(self);
    }
}

// The manual's size for five 12x12 sprites is enough for five, and no byte outside it is written.
static void a_sprite_that_does_not_fit_is_left_out(void **state) {
    (void)state;
    for (int saving = 0; saving < 2; saving++) {
        scene *self = open_scene(WV_SCREEN_128X96, saving ? 8 + 5 * (12 + 2 * 12 * 4) : 0);
        rig *bench = &self->bench;
        int size = saving ? 8 + 5 * (12 + 2 * 12 * 4) : rig_symbol(bench, "STILL_RAM_SIZE");
        int room = saving ? 5 : rig_symbol(bench, "POOL_SPRITES");
        const uint16_t guards[] = {STILL_RAM - 2, (uint16_t)(STILL_RAM + size)};
        rig_set_word(bench, guards[0], 0x1234);
        rig_set_word(bench, guards[1], 0x1234);
        uint16_t sprite = spawn_still(bench, self->images[0], 41, 40);
        for (int screen = 0; screen < 2; screen++) {
            for (int count = 0; count < room + 3; count++) {
                call(bench, "still_draw", sprite);
            }
            call(bench, "still_restore", 0);
            assert_back_screen(self, self->background, screen);
            swap_screens(self);
        }
        assert_int_equal(wv_peek(bench->machine, rig_symbol(bench, "still_left_out")), 2 * 3);
        assert_int_equal(rig_word(bench, guards[0]), 0x1234);
        assert_int_equal(rig_word(bench, guards[1]), 0x1234);
        close_scene(self);
    }
}

// Each quick loop animates, and hands on a sprite that leaves or changes its sort of image.
static void animations_and_leaving_work_in_every_loop(void **state) {
    (void)state;
    for (int run = 0; run < 2 * MODE_COUNT; run++) {
        scene *self = open_scene((wv_screen_mode)(run / 2), run % 2 == 0 ? 0 : SAVING_RAM_SIZE);
        rig *bench = &self->bench;
        uint16_t step = TEXT;
        for (size_t index = 0; index <= COUNT_OF(LOOKS); index++, step += 3) {
            bool is_end = index == COUNT_OF(LOOKS);
            wv_poke(bench->machine, step, is_end ? 0 : 2);
            rig_set_word(bench, step + 1, is_end ? TEXT : self->images[index]);
        }
        for (size_t index = 0; index < CROWD; index++) {
            wv_registers registers = rig_junk(bench);
            registers.x = spawn_still(bench, 0, 9 * (int)index, 5 * (int)index);
            registers.u = (uint16_t)(TEXT + 3 * (index / 2));
            rig_call(bench, "sprite_animate", &registers);
        }
        uint16_t leaver = spawn_still(bench, self->images[0], -40, 0);
        rig_set_word(bench, field_of(bench, leaver, "SPRITE_LEAVE"),
                     rig_symbol(bench, "sprite_free"));
        for (int frame = 0; frame < 30; frame++) {
            call(bench, "still_update", 0);
            uint8_t expected[LARGEST_SCREEN];
            memcpy(expected, self->background, sizeof expected);
            for (int index = 0; index < CROWD; index++) {
                size_t look = (size_t)(index / 2 + frame / 2) % COUNT_OF(LOOKS);
                model_draw_in(bench->mode, expected, &self->art[look], 9 * index, 5 * index);
            }
            assert_back_screen(self, expected, frame);
            swap_screens(self);
        }
        assert_int_equal(rig_word(bench, rig_symbol(bench, "free_sprites")), leaver);
        close_scene(self);
    }
}

static void the_routines_keep_to_their_headers(void **state) {
    (void)state;
    scene *self = open_scene(WV_SCREEN_128X96, 0);
    rig *bench = &self->bench;
    contract saving = contract_read(bench, ENGINE("still_save"), "still_start_saving");
    contract start = contract_read(bench, ENGINE("still_copy"), "still_start");
    contract restore = contract_read(bench, ENGINE("still"), "still_restore");
    contract draw = contract_read(bench, ENGINE("still"), "still_draw");
    contract update = contract_read(bench, ENGINE("still"), "still_update");
    wv_registers registers = start_registers(bench, SAVING_RAM_SIZE);
    contract_call(&saving, &registers, NULL);
    registers = start_registers(bench, 0);
    contract_call(&start, &registers, NULL);
    for (int turn = 0; turn < 2; turn++) {
        contract_call(&restore, &registers, NULL);
    }
    swap_screens(self);
    contract_call(&update, &registers, NULL);

    uint16_t sprite = spawn_still(bench, self->images[0], 41, 40);
    registers.x = sprite;
    long drawing = (long)rig_call(bench, "sprite_draw", &registers);
    contract_call(&draw, &registers, TERMS({"", drawing}));
    const contract *all[] = {&saving, &start, &restore, &draw, &update};
    for (size_t index = 0; index < COUNT_OF(all); index++) {
        contract_finish(all[index]);
    }
    close_scene(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_background_is_whole_after_3000_frames),
        cmocka_unit_test(a_sprite_that_does_not_fit_is_left_out),
        cmocka_unit_test(animations_and_leaving_work_in_every_loop),
        cmocka_unit_test(the_routines_keep_to_their_headers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
