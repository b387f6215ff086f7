// The engine's tile background, against a model and against its routines' headers.
#include "engine/contract.h"
#include "sprite/tile_model.h"

#include <stdlib.h>
#include <string.h>

enum {
    PIXELS = 0x2800, // tiles start anywhere among these bytes
    PIXEL_BYTES = 0x400,
    TILE_BYTES = 16,
    MAP = PIXELS + PIXEL_BYTES,
    HANDLER = 0x3E00,
    RINGS = 0x4003, // they need no alignment
    STACK_FLOOR = 0x7E80,
    RAM_SIZE = 0x8000,
};

typedef struct world {
    rig bench;
    contract start, scroll, draw;
    bool is_timed; // the headers' cycles are for maps that are larger than the screen
    int width, height, x, y;
    uint16_t screen, rings_end;
    uint8_t memory[RAM_SIZE]; // what RAM should hold
} world;

static void call(world *self, contract *routine, wv_registers registers, const term *terms) {
    if (self->is_timed) {
        contract_call(routine, &registers, terms);
    } else {
        rig_call_at(&self->bench, routine->address, &registers);
    }
}

static void jump(world *self, int x, int y) {
    wv_registers registers = rig_junk(&self->bench);
    set_d(&registers, RINGS);
    registers.u = MAP;
    registers.x = (uint16_t)x;
    registers.y = (uint16_t)y;
    call(self, &self->start, registers, NULL);
    self->x = x;
    self->y = y;
}

static world *open_world(wv_model model, uint8_t across, uint8_t down) {
    world *self = calloc(1, sizeof *self);
    assert_non_null(self);
    rig *bench = &self->bench;
    *bench = rig_open_engine(model);
    self->start = contract_read(bench, "roms/engine/tiles.inc", "tiles_start");
    self->scroll = contract_read(bench, "roms/engine/tiles.inc", "tiles_scroll");
    self->draw = contract_read(bench, "roms/engine/tiles_draw.inc", "tiles_draw");
    self->width = across * TILE_SIZE;
    self->height = down * TILE_SIZE;
    self->is_timed = self->width > SCREEN_WIDTH && self->height > SCREEN_HEIGHT;
    self->screen = rig_word(bench, rig_symbol(bench, "back_screen"));
    self->rings_end = (uint16_t)(RINGS + rig_symbol(bench, "TILES_RAM_SIZE"));

    wv_peek_bytes(bench->machine, 0, self->memory, RAM_SIZE);
    for (int at = rig_symbol(bench, "SCREEN_0"); at < STACK_FLOOR; at++) {
        self->memory[at] = (uint8_t)test_random(&bench->seed);
    }
    self->memory[MAP] = across;
    self->memory[MAP + 1] = down;
    for (int at = MAP + 2; at < MAP + 2 + 2 * across * down; at += 2) {
        uint32_t tile = PIXELS + test_random(&bench->seed) % (PIXEL_BYTES - TILE_BYTES);
        self->memory[at] = (uint8_t)(tile >> 8);
        self->memory[at + 1] = (uint8_t)tile;
    }
    assert_int_equal(wv_machine_load_ram(bench->machine, 0, self->memory, RAM_SIZE), WV_OK);
    jump(self, 0, 0);
    return self;
}

static void close_world(world *self) {
    rig_close(&self->bench);
    free(self);
}

// The screen must match the model, and nothing else but the rings and the stack may change.
static void check_memory(world *self) {
    const rig *bench = &self->bench;
    model_tiles(self->memory + self->screen, self->memory, MAP, self->x, self->y);
    uint8_t ram[RAM_SIZE];
    wv_peek_bytes(bench->machine, 0, ram, RAM_SIZE);
    const int kept[][2] = {{0x200, RINGS}, {self->rings_end, STACK_FLOOR}};
    for (size_t i = 0; i < COUNT_OF(kept); i++) {
        if (memcmp(ram + kept[i][0], self->memory + kept[i][0],
                   (size_t)(kept[i][1] - kept[i][0])) != 0) {
            fail_msg("RAM is wrong at (%d, %d) of %dx%d", self->x, self->y, self->width,
                     self->height);
        }
    }
}

static void step(world *self, int right, int down) {
    wv_registers registers = rig_junk(&self->bench);
    registers.a = (uint8_t)down;
    registers.b = (uint8_t)right;
    call(self, &self->scroll, registers, TERMS({"rows", abs(down)}, {"columns", abs(right)}));
    self->x += right;
    self->y += down;
    call(self, &self->draw, rig_junk(&self->bench), NULL);
    check_memory(self);
}

static int random_up_to(world *self, int limit) {
    return (int)(test_random(&self->bench.seed) % (uint32_t)(2 * limit + 1)) - limit;
}

// Single pixels, in runs and in sudden turns.
static void wander(world *self, int steps) {
    int right = 0;
    int down = 0;
    for (int i = 0; i < steps; i++) {
        if (random_up_to(self, i / 50 % 2 == 0 ? 0 : 12) == 0) {
            right = random_up_to(self, 1);
            down = random_up_to(self, 1);
        }
        step(self, right, down);
    }
}

// Some call must have come within `slack` cycles of each bound.
static void assert_header_is_tight(const contract *routine, long slack) {
    assert_in_range(routine->nearest_least, 0, slack);
    assert_in_range(routine->nearest_most, 0, slack);
}

// Straight lines go right round the map and the rings, forwards and back.
static void every_offset_is_right_from_every_direction(void **state) {
    (void)state;
    world *self = open_world(WV_DRAGON32, 19, 14);
    for (int direction = 0; direction < 9; direction++) {
        for (int i = 0; i < self->width + 1; i++) {
            step(self, direction % 3 - 1, direction / 3 - 1);
        }
    }
    for (int offset = 0; offset < TILE_SIZE * TILE_SIZE; offset++) {
        step(self, 1, offset % TILE_SIZE == 0);
    }
    wander(self, 1000);
    contract_finish(&self->draw);
    assert_header_is_tight(&self->scroll, 50);
    close_world(self);
}

static void maps_of_every_shape_repeat(void **state) {
    (void)state;
    static const uint8_t shapes[][2] = {{1, 1},   {2, 3},   {16, 12}, {17, 13},
                                        {255, 8}, {8, 255}, {130, 17}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        world *self = open_world((wv_model)(i % WV_MODEL_COUNT), shapes[i][0], shapes[i][1]);
        wander(self, 100);
        jump(self, self->width - 5, self->height - 5);
        wander(self, 100);
        close_world(self);
    }
}

static void long_moves_and_jumps_land_exactly(void **state) {
    (void)state;
    world *self = open_world(WV_DRAGON32, 40, 24);
    const rig *bench = &self->bench;
    for (int i = 0; i < 24; i++) {
        int right = i < 2 ? 127 - 254 * i : random_up_to(self, 20);
        int down = i < 2 ? 254 * i - 127 : random_up_to(self, 20);
        step(self, right, down);
        assert_int_equal(rig_word(bench, rig_symbol(bench, "scroll_vx")),
                         (uint16_t)(-right * X_SCALE));
        assert_int_equal(rig_word(bench, rig_symbol(bench, "scroll_vy")),
                         (uint16_t)(-down * Y_SCALE));
        assert_int_equal(rig_word(bench, rig_symbol(bench, "tiles_x")),
                         wrapped(self->x, self->width));
        assert_int_equal(rig_word(bench, rig_symbol(bench, "tiles_y")),
                         wrapped(self->y, self->height));
        if (i % 2 == 1) {
            jump(self, 300 + random_up_to(self, 300), 180 + random_up_to(self, 180));
            step(self, 0, 0);
        }
    }
    assert_header_is_tight(&self->start, 4000);
    close_world(self);
}

static void interrupts_wait_for_the_copy_and_then_carry_on(void **state) {
    (void)state;
    world *self = open_world(WV_DRAGON32, 20, 20);
    rig *bench = &self->bench;
    rig_assemble(bench, HANDLER,
                 "        ldd  #handler\n"
                 "        std  $010D\n"
                 "        lda  #$7E\n"
                 "        sta  $010C\n"
                 "        lda  #$35\n"
                 "        sta  $FF01\n"
                 "        rts\n"
                 "handler lda  $FF00\n"
                 "        inc  <$E0\n"
                 "        rti\n");
    wv_peek_bytes(bench->machine, HANDLER, self->memory + HANDLER, RINGS - HANDLER);
    wv_registers registers = rig_junk(bench);
    rig_call_at(bench, HANDLER, &registers);
    registers.cc = 0;
    for (int i = 0; i < 20; i++) {
        uint8_t count = wv_peek(bench->machine, 0xE0);
        set_d(&registers, 0x0101);
        rig_call(bench, "tiles_scroll", &registers);
        rig_call(bench, "tiles_draw", &registers);
        self->x++;
        self->y++;
        check_memory(self);
        assert_int_not_equal(wv_peek(bench->machine, 0xE0), count);
        assert_int_equal(registers.cc & (WV_CC_I | WV_CC_F), 0);
    }
    close_world(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_offset_is_right_from_every_direction),
        cmocka_unit_test(maps_of_every_shape_repeat),
        cmocka_unit_test(long_moves_and_jumps_land_exactly),
        cmocka_unit_test(interrupts_wait_for_the_copy_and_then_carry_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
