// Tile maps, still and scrolling: drawing them, reading and changing tiles, and sprites against
// them.
#include "engine/contract.h"
#include "engine/picture.h"

#include <stdlib.h>
#include <string.h>

enum {
    TILE = 8,
    KINDS = 8, // of tile: the number is also its flags, so the odd ones are solid
    TILE_STRIDE = 17,
    TILES = ART_ADDRESS + 1,
    IMAGE = ART_ADDRESS + 0xF0,
    MAP = ART_ADDRESS + 0x100,
    MOST_CELLS = 1400,
    STILL_RAM = 0x4400,
    RINGS = STILL_RAM,
    CLEAN = 0x6000,
    NOTHING = -1,
};

enum { UP = 1, DOWN = 2, LEFT = 4, RIGHT = 8 };

typedef struct world {
    rig bench;
    bool scrolls;
    int across, down, x, y;
    uint8_t cells[MOST_CELLS];
    uint8_t pixels[KINDS][16];
    uint16_t sprite;
} world;

static const struct shape {
    int across, down, x, y;
} SHAPES[] = {{16, 12, 0, 0}, {32, 24, 0, 0},    {50, 28, 72, 32},  {5, 3, -16, -8},
              {1, 1, 0, 0},   {255, 5, 1960, 0}, {5, 255, 0, 1976}, {17, 13, 8, 8}};

static int floor_divide(int value, int by) {
    return (value - (value % by + by) % by) / by;
}

static uint16_t tile_address(int kind) {
    return (uint16_t)(kind == NOTHING ? 0 : TILES + kind * TILE_STRIDE);
}

// The cell under a pixel of the screen, or NULL.
static uint8_t *cell_at(world *self, int x, int y) {
    int column = floor_divide(self->x + x, TILE);
    int row = floor_divide(self->y + y, TILE);
    if (self->scrolls) {
        column -= floor_divide(column, self->across) * self->across;
        row -= floor_divide(row, self->down) * self->down;
    }
    bool inside = column >= 0 && column < self->across && row >= 0 && row < self->down;
    return inside ? &self->cells[row * self->across + column] : NULL;
}

static int flags_at(world *self, int x, int y) {
    const uint8_t *cell = cell_at(self, x, y);
    return cell != NULL ? *cell : 0;
}

static void call(world *self, const char *routine, wv_registers *registers) {
    rig_call(&self->bench, routine, registers);
}

// Most cells are tile 0, so that there is room to move.
static world *open_world(wv_screen_mode mode, struct shape shape, bool scrolls) {
    world *self = calloc(1, sizeof *self);
    assert_non_null(self);
    rig *bench = &self->bench;
    *self = (world){rig_open_mode(mode), scrolls, shape.across, shape.down, shape.x, .y = shape.y};
    for (int kind = 0; kind < KINDS; kind++) {
        for (size_t at = 0; at < sizeof self->pixels[kind]; at++) {
            self->pixels[kind][at] = (uint8_t)test_random(&bench->seed);
        }
        wv_poke(bench->machine, tile_address(kind) - 1, (uint8_t)kind);
        wv_machine_load_ram(bench->machine, tile_address(kind), self->pixels[kind], 16);
    }
    rig_set_word(bench, MAP, (uint16_t)(self->across * 256 + self->down));
    for (int at = 0; at < self->across * self->down; at++) {
        int kind = random_from(bench, -2 * KINDS, KINDS - 1);
        self->cells[at] = (uint8_t)(kind < 0 ? 0 : kind);
        rig_set_word(bench, (uint16_t)(MAP + 2 + 2 * at), tile_address(self->cells[at]));
    }
    self->sprite = spawn_still(bench, IMAGE, 0, 0);
    if (scrolls) {
        self->x = abs(self->x) + 3;
        self->y = abs(self->y) + 5;
    }
    wv_registers registers = rig_junk(bench);
    set_d(&registers, RINGS);
    registers.u = MAP;
    registers.x = (uint16_t)(self->x + (scrolls ? 0 : 5)); // map_start rounds down
    registers.y = (uint16_t)self->y;
    call(self, scrolls ? "tiles_start" : "map_start", &registers);
    return self;
}

static void close_world(world *self) {
    rig_close(&self->bench);
    free(self);
}

// Still in each mode, and then scrolling.
static void in_every_world(void (*check)(world *)) {
    for (int run = 0; run <= MODE_COUNT; run++) {
        for (size_t shape = 0; shape < COUNT_OF(SHAPES); shape++) {
            world *self =
                open_world((wv_screen_mode)(run % MODE_COUNT), SHAPES[shape], run == MODE_COUNT);
            check(self);
            close_world(self);
        }
    }
}

static void assert_shows_the_map(world *self, uint16_t address) {
    wv_screen_mode mode = self->bench.mode;
    uint8_t screen[LARGEST_SCREEN];
    wv_peek_bytes(self->bench.machine, address, screen, screen_bytes(mode));
    for (int y = 0; y < screen_height(mode); y++) {
        for (int x = 0; x < screen_width(mode); x++) {
            const uint8_t *cell = cell_at(self, x, y);
            int expected = cell == NULL ? 0
                                        : model_pixel(mode, self->pixels[*cell],
                                                      mode == WV_SCREEN_256X192 ? 1 : 2,
                                                      (self->x + x) & 7, (self->y + y) & 7);
            if (model_pixel(mode, screen, ROW_BYTES, x, y) != expected) {
                fail_msg("pixel (%d, %d) of a %dx%d map is wrong", x, y, self->across, self->down);
            }
        }
    }
}

// On the screen or a little outside it, in U and Y.
static wv_registers random_point(world *self, int *x, int *y) {
    rig *bench = &self->bench;
    int scale = x_scale(bench->mode);
    *x = random_from(bench, -30, screen_width(bench->mode) + 20);
    *y = random_from(bench, -30, screen_height(bench->mode) + 20);
    wv_registers registers = rig_junk(bench);
    registers.u = (uint16_t)(*x * scale + random_from(bench, 0, scale - 1));
    registers.y = (uint16_t)(*y * Y_SCALE + random_from(bench, 0, Y_SCALE - 1));
    return registers;
}

static void put_a_tile(world *self) {
    int x = 0;
    int y = 0;
    wv_registers registers = random_point(self, &x, &y);
    int kind = random_from(&self->bench, 0, KINDS - 1);
    set_d(&registers, tile_address(kind));
    call(self, "map_put", &registers);
    uint8_t *cell = cell_at(self, x, y);
    if (cell != NULL) {
        *cell = (uint8_t)kind;
    }
}

static void change_a_still_map(world *self, bool saving) {
    rig *bench = &self->bench;
    wv_registers registers = rig_junk(bench);
    registers.u = CLEAN;
    call(self, "map_draw", &registers);
    assert_shows_the_map(self, CLEAN);
    set_d(&registers, STILL_RAM);
    registers.u = CLEAN;
    registers.x = 0x1000;
    call(self, saving ? "still_start_saving" : "still_start", &registers);

    // A large sprite, of whatever bytes are there, covers many of the tiles as they change.
    wv_machine_load_ram(bench->machine, IMAGE, (uint8_t[]){0, 0, 0, 0, 24, 90, 0, 0xC0, 0}, 9);
    rig_set_word(bench, field_of(bench, self->sprite, "SPRITE_X"), 0x0140);
    for (int frame = 0; frame < 6; frame++) {
        call(self, frame < 4 ? "still_update" : "still_restore", &registers);
        for (int change = 0; change < 60 && frame < 4; change++) {
            put_a_tile(self);
        }
        call(self, "screen_flip", &registers);
    }
    assert_shows_the_map(self, rig_symbol(bench, "SCREEN_0"));
    assert_shows_the_map(self, rig_symbol(bench, "SCREEN_1"));
}

static void change_tiles(world *self) {
    if (!self->scrolls) {
        change_a_still_map(self, false);
        change_a_still_map(self, true);
        return;
    }
    for (int frame = 0; frame < 150; frame++) {
        wv_registers registers = rig_junk(&self->bench);
        int right = random_from(&self->bench, -2, 2);
        int down = random_from(&self->bench, -1, 1);
        registers.a = (uint8_t)down;
        registers.b = (uint8_t)right;
        call(self, "tiles_scroll", &registers);
        self->x += right;
        self->y += down;
        for (int change = 0; change < 4; change++) {
            put_a_tile(self);
        }
        call(self, "tiles_draw", &registers);
        assert_shows_the_map(self, rig_symbol(&self->bench, "SCREEN_1"));
    }
}

static void a_changed_tile_shows_at_once(void **state) {
    (void)state;
    in_every_world(change_tiles);
}

static void read_tiles(world *self) {
    for (int turn = 0; turn < 500; turn++) {
        int x = 0;
        int y = 0;
        wv_registers registers = random_point(self, &x, &y);
        const uint8_t *cell = cell_at(self, x, y);
        call(self, "map_get", &registers);
        assert_int_equal(get_d(&registers), tile_address(cell != NULL ? *cell : NOTHING));
        assert_int_equal((registers.cc & WV_CC_Z) != 0, cell == NULL);
        call(self, "map_flags", &registers);
        assert_int_equal(registers.a, flags_at(self, x, y));
        assert_int_equal((registers.cc & WV_CC_Z) != 0, registers.a == 0);
    }
}

static void the_tile_at_any_point_is_found(void **state) {
    (void)state;
    in_every_world(read_tiles);
}

typedef struct box {
    int x, y, width, height;
} box;

static box place_sprite(world *self) {
    rig *bench = &self->bench;
    box one = {.width = random_from(bench, 1, 6 * screen_width(bench->mode) / ROW_BYTES),
               .height = random_from(bench, 1, 20)};
    wv_registers point = random_point(self, &one.x, &one.y);
    rig_set_word(bench, IMAGE + 4, (uint16_t)(one.width * 256 + one.height));
    rig_set_word(bench, self->sprite, point.y);
    rig_set_word(bench, self->sprite + 2, point.u);
    return one;
}

// Leaves the first pixel that has any of the flags in `found`.
static bool meets(world *self, box one, int flags, box *found) {
    for (found->y = one.y; found->y < one.y + one.height; found->y++) {
        for (found->x = one.x; found->x < one.x + one.width; found->x++) {
            if ((flags_at(self, found->x, found->y) & flags) != 0) {
                return true;
            }
        }
    }
    return false;
}

static void find_tiles(world *self) {
    for (int turn = 0; turn < 500; turn++) {
        box one = place_sprite(self);
        box found;
        wv_registers registers = rig_junk(&self->bench);
        bool any = meets(self, one, registers.a, &found);
        registers.x = self->sprite;
        call(self, "sprite_find_tile", &registers);
        assert_int_equal((registers.cc & WV_CC_Z) == 0, any);
        if (any) {
            assert_int_equal(registers.a, flags_at(self, found.x, found.y));
            assert_int_equal((int16_t)registers.u,
                             (found.x - ((self->x + found.x) & 7)) * x_scale(self->bench.mode));
            assert_int_equal((int16_t)registers.y, (found.y - ((self->y + found.y) & 7)) * Y_SCALE);
        }
    }
}

static void a_sprite_finds_the_first_tile_under_it(void **state) {
    (void)state;
    in_every_world(find_tiles);
}

// Moves `*at`, which is one of the box's coordinates, a pixel at a time. True if a tile stops it.
static bool slide(world *self, box *one, int *at, int to) {
    box found;
    while (*at != to) {
        int step = to > *at ? 1 : -1;
        *at += step;
        if (meets(self, *one, 1, &found)) {
            *at -= step;
            return true;
        }
    }
    return false;
}

static void block_sprites(world *self) {
    rig *bench = &self->bench;
    int scale = x_scale(bench->mode);
    for (int turn = 0; turn < 1000; turn++) {
        box one = place_sprite(self);
        box found;
        if (meets(self, one, 1, &found)) {
            continue;
        }
        int vx = turn % 5 == 0 ? 0 : random_from(bench, -8 * scale, 8 * scale);
        int vy = turn % 7 == 0 ? 0 : random_from(bench, -8 * Y_SCALE, 8 * Y_SCALE);
        int x = (int16_t)rig_word(bench, self->sprite + 2);
        int y = (int16_t)rig_word(bench, self->sprite);
        int expected =
            slide(self, &one, &one.x, floor_divide(x + vx, scale)) * (vx < 0 ? LEFT : RIGHT);
        expected += slide(self, &one, &one.y, floor_divide(y + vy, Y_SCALE)) * (vy < 0 ? UP : DOWN);

        // The view has moved, and the sprite has yet to follow the ground.
        int drift = self->scrolls ? random_from(bench, -2, 2) : 0;
        rig_set_word(bench, rig_symbol(bench, "scroll_vx"), (uint16_t)(drift * scale));
        rig_set_word(bench, rig_symbol(bench, "scroll_vy"), (uint16_t)(drift * Y_SCALE));
        rig_set_word(bench, self->sprite + 2, (uint16_t)(x - drift * scale));
        rig_set_word(bench, self->sprite, (uint16_t)(y - drift * Y_SCALE));
        rig_set_word(bench, self->sprite + 6, (uint16_t)vy);
        rig_set_word(bench, self->sprite + 8, (uint16_t)vx);
        wv_registers registers = rig_junk(bench);
        registers.x = self->sprite;
        call(self, "sprite_block", &registers);
        assert_int_equal(registers.b, expected);
        assert_int_equal((registers.cc & WV_CC_Z) != 0, expected == 0);
        assert_int_equal((int16_t)rig_word(bench, self->sprite + 6),
                         expected & (UP | DOWN) ? 0 : vy);
        assert_int_equal((int16_t)rig_word(bench, self->sprite + 8),
                         expected & (LEFT | RIGHT) ? 0 : vx);
        call(self, "sprite_move", &registers);
        assert_int_equal(floor_divide((int16_t)rig_word(bench, self->sprite + 2), scale), one.x);
        assert_int_equal(floor_divide((int16_t)rig_word(bench, self->sprite), Y_SCALE), one.y);
    }
}

static void a_sprite_stops_against_solid_tiles(void **state) {
    (void)state;
    in_every_world(block_sprites);
}

// For a 12x12 sprite that is wholly on a still map of 16x12.
static void the_routines_keep_to_their_headers(void **state) {
    (void)state;
    static const char *const names[] = {"map_start", "map_draw",         "map_get",     "map_flags",
                                        "map_put",   "sprite_find_tile", "sprite_block"};
    world *self = open_world(WV_SCREEN_128X96, SHAPES[0], false);
    rig *bench = &self->bench;
    rig_set_word(bench, IMAGE + 4, 12 * 256 + 12);
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        contract routine = contract_read(
            bench, index < 5 ? "roms/engine/map.inc" : "roms/engine/map_search.inc", names[index]);
        for (int turn = 0; turn < (index < 2 ? 1 : 3000); turn++) {
            wv_registers registers = rig_junk(bench);
            set_d(&registers, tile_address(turn % 4 == 0));
            registers.a = index == 5 ? 1 : registers.a;
            registers.x = index == 0 ? 0 : self->sprite;
            registers.y = (uint16_t)(index == 0 ? 0 : random_from(bench, 8, 74) * Y_SCALE);
            registers.u = (uint16_t)(index == 0   ? MAP
                                     : index == 1 ? CLEAN
                                                  : random_from(bench, 8, 106) * X_SCALE);
            rig_set_word(bench, self->sprite, registers.y);
            rig_set_word(bench, self->sprite + 2, registers.u);
            rig_set_word(bench, self->sprite + 6,
                         (uint16_t)(random_from(bench, -1, 1) * 7 * Y_SCALE));
            rig_set_word(bench, self->sprite + 8,
                         (uint16_t)(random_from(bench, -1, 1) * 7 * X_SCALE));
            contract_call(&routine, &registers, NULL);
        }
        contract_finish(&routine);
    }
    close_world(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_changed_tile_shows_at_once),
        cmocka_unit_test(the_tile_at_any_point_is_found),
        cmocka_unit_test(a_sprite_finds_the_first_tile_under_it),
        cmocka_unit_test(a_sprite_stops_against_solid_tiles),
        cmocka_unit_test(the_routines_keep_to_their_headers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
