// Every way of drawing and of restoring, in every mode, against the model over a random background.
// Along the edges, a write outside the screen stops the call, even one that puts back what was
// there.
#include "engine/picture.h"

#include <wyvern/debug.h>

#include <string.h>

enum {
    MARGIN = 9, // how far past wholly off the screen a sweep goes
    STILL_RAM = 0x7800,
    STILL_RAM_SIZE = 0x600,
    STACK_PAGE = 0x7E00,
};

typedef struct way {
    wv_sprite_method method;
    wv_sprite_edges edges;
    bool by_image_preshift, erase;
} way;

// The third is drawn at the edges from what image_preshift makes.
static const way WAYS[] = {
    {WV_SPRITE_SHIFTED, WV_EDGES_SHIFTED, false, false},
    {WV_SPRITE_PRESHIFTED, WV_EDGES_PRESHIFTED, false, false},
    {WV_SPRITE_COMPILED, WV_EDGES_SHIFTED, true, false},
    {WV_SPRITE_COMPILED, WV_EDGES_PRESHIFTED, false, true},
};

// Each has its own way to an unclipped sprite. The last two are still_update.
typedef enum route { BY_DRAW, BY_UPDATE, FROM_A_COPY, BY_SAVING, ROUTE_COUNT } route;

typedef struct stage {
    rig bench;
    picture art;
    int step; // pixels from one of its shifts to the next
    route by;
    uint16_t screen, sprite, x_field, y_field, draw, restore;
    uint8_t background[LARGEST_SCREEN];
} stage;

static uint16_t load_way(stage *set, way how) {
    rig *bench = &set->bench;
    int per_byte = screen_width(bench->mode) / ROW_BYTES;
    wv_sheet sheet = {set->art.pixels, (uint32_t)set->art.width, (uint32_t)set->art.height};
    uint16_t image = load_sheet(bench, &sheet,
                                (wv_sprite_options){.width = sheet.width,
                                                    .height = sheet.height,
                                                    .method = how.method,
                                                    .edges = how.edges,
                                                    .shifts = (uint32_t)(per_byte / set->step),
                                                    .erase = how.erase});
    uint16_t end = (uint16_t)(ART_ADDRESS + bench->loaded->segments[0].size);
    if (how.by_image_preshift) {
        wv_registers registers = rig_junk(bench);
        registers.x = image;
        registers.u = image = end;
        rig_call(bench, "image_preshift", &registers);
        int columns = (set->art.width + 2 * per_byte - 1 - set->step) / per_byte;
        end = registers.u;
        assert_int_equal(end, field_of(bench, image, "IMAGE_SIZE") +
                                  2 * per_byte / set->step * set->art.height * columns);
    }
    assert_true(end <= STILL_RAM);
    return image;
}

static void trap_writes(stage *set, size_t from, size_t to, unsigned traps) {
    for (size_t address = from; address < to; address++) {
        wv_set_traps(set->bench.machine, (uint16_t)address, traps);
    }
}

// Only the first screen is drawn on, so nothing that may be written lies next to it.
static void take_route(stage *set, route by) {
    static const char *const routines[] = {"sprite_draw", "sprites_update", "still_update",
                                           "still_update"};
    rig *bench = &set->bench;
    set->by = by;
    set->draw = rig_symbol(bench, routines[by]);
    if (by >= FROM_A_COPY) {
        wv_registers registers = rig_junk(bench);
        set_d(&registers, STILL_RAM);
        registers.x = STILL_RAM_SIZE;
        registers.u = by == FROM_A_COPY ? rig_symbol(bench, "SCREEN_1") : set->screen;
        rig_call(bench, by == FROM_A_COPY ? "still_start" : "still_start_saving", &registers);
    }
}

static void open_stage(stage *set, wv_screen_mode mode, int width, int height, way how, int step) {
    rig *bench = &set->bench;
    *bench = rig_open_mode(mode);
    bench->seed = (uint64_t)width * 256 + (uint64_t)height;
    set->art = random_picture(bench, width, height);
    set->step = step;
    set->sprite = spawn_still(bench, load_way(set, how), 0, 0);
    set->x_field = field_of(bench, set->sprite, "SPRITE_X");
    set->y_field = field_of(bench, set->sprite, "SPRITE_Y");
    set->restore = rig_symbol(bench, "still_restore");

    size_t size = screen_bytes(mode);
    set->screen = rig_symbol(bench, "SCREEN_0");
    rig_set_word(bench, rig_symbol(bench, "back_screen"), set->screen);
    for (size_t at = 0; at < size; at++) {
        set->background[at] = (uint8_t)test_random(&bench->seed);
    }
    wv_machine_load_ram(bench->machine, set->screen, set->background, size);
    wv_machine_load_ram(bench->machine, rig_symbol(bench, "SCREEN_1"), set->background, size);
}

static void guard_memory(stage *set) {
    rig *bench = &set->bench;
    trap_writes(set, field_of(bench, 32, "TILES_PAGE"), 0x10000, WV_TRAP_WRITE);
    trap_writes(set, set->screen, set->screen + screen_bytes(bench->mode), 0);
    trap_writes(set, set->sprite, field_of(bench, set->sprite, "SPRITE_SIZE"), 0);
    trap_writes(set, STILL_RAM, STACK_PAGE + 256, 0);
}

static void assert_screen_is_whole(stage *set) {
    uint8_t screen[LARGEST_SCREEN];
    size_t size = screen_bytes(set->bench.mode);
    wv_peek_bytes(set->bench.machine, set->screen, screen, size);
    assert_memory_equal(screen, set->background, size);
}

static int clamp_row(const stage *set, int row) {
    int height = screen_height(set->bench.mode);
    return row < 0 ? 0 : row > height ? height : row;
}

static void assert_rows(stage *set, const uint8_t *screen, size_t first, size_t size, int x,
                        int y) {
    uint8_t drawn[LARGEST_SCREEN];
    wv_peek_bytes(set->bench.machine, (uint16_t)(set->screen + first), drawn, size);
    if (memcmp(drawn, screen + first, size) != 0) {
        fail_msg("%dx%d is wrongly %s at (%d, %d) in mode %d, by route %d", set->art.width,
                 set->art.height, screen == set->background ? "restored" : "drawn", x, y,
                 (int)set->bench.mode, (int)set->by);
    }
}

// Compares the sprite's rows and puts them back. A change elsewhere stays, to be found at the end.
static void check_at(stage *set, int x, int y) {
    rig *bench = &set->bench;
    int scale = x_scale(bench->mode);
    rig_set_word(bench, set->x_field, (uint16_t)(x * scale + random_from(bench, 0, scale - 1)));
    rig_set_word(bench, set->y_field, (uint16_t)(y * Y_SCALE + random_from(bench, 0, Y_SCALE - 1)));
    wv_registers registers = rig_junk(bench);
    registers.x = set->sprite;
    rig_call_at(bench, set->draw, &registers);

    size_t first = (size_t)clamp_row(set, y) * ROW_BYTES;
    size_t size = (size_t)clamp_row(set, y + set->art.height) * ROW_BYTES - first;
    uint8_t expected[LARGEST_SCREEN];
    memcpy(expected + first, set->background + first, size);
    int left = x - (x % set->step + set->step) % set->step;
    model_draw_in(bench->mode, expected, &set->art, left, y);
    assert_rows(set, expected, first, size, x, y);

    // Padding makes a sprite up to two bytes wider, as far as leaving on the left goes.
    int right = left + set->art.width;
    if (set->by == BY_DRAW && (right > 0 || right < 2 - 2 * 256 / scale)) {
        assert_int_equal(registers.cc & WV_CC_C,
                         size == 0 || right < 0 || x >= screen_width(bench->mode));
    }
    if (set->by >= FROM_A_COPY) {
        rig_call_at(bench, set->restore, &registers);
        assert_rows(set, set->background, first, size, x, y);
    } else {
        wv_machine_load_ram(bench->machine, (uint32_t)(set->screen + first),
                            set->background + first, size);
    }
}

static void sweep_everywhere(stage *set) {
    for (int y = -set->art.height - 1; y <= screen_height(set->bench.mode); y++) {
        for (int x = -set->art.width - 1; x <= screen_width(set->bench.mode); x++) {
            check_at(set, x, y);
        }
    }
}

// Across each edge, with the other axis inside the screen and across both of its edges.
static void sweep_both_axes(stage *set) {
    rig *bench = &set->bench;
    int across = screen_width(bench->mode);
    int down = screen_height(bench->mode);
    for (unsigned lane = 0; lane < 3; lane++) {
        for (int x = -set->art.width - 2 * MARGIN; x < across + MARGIN; x++) {
            x = x == MARGIN ? across - set->art.width - 2 * MARGIN : x;
            int cut = random_from(bench, 0, set->art.height - 1);
            const int ys[] = {-cut, 30, down - 1 - cut};
            check_at(set, x, ys[lane]);
        }
        for (int y = -set->art.height - 2; y < down + 2; y++) {
            y = y == 2 && set->art.height < down / 2 ? down - set->art.height - 9 : y;
            int cut = random_from(bench, 0, set->art.width - 1);
            const int xs[] = {-cut, 50 + cut, across - 1 - cut};
            check_at(set, xs[lane], y);
        }
    }
}

static void sweep_far_away(stage *set) {
    for (int far = -1024; far < 1024; far += 3) {
        check_at(set, far * X_SCALE / 2 / x_scale(set->bench.mode), 40);
        check_at(set, 61, far);
    }
}

static void check_size(wv_screen_mode mode, int width, int height, int step,
                       void (*sweep)(stage *)) {
    for (size_t index = 0; index < COUNT_OF(WAYS); index++) {
        stage set;
        open_stage(&set, mode, width, height, WAYS[index], step);
        if (sweep != sweep_everywhere) {
            guard_memory(&set);
        }
        for (route by = 0; by < ROUTE_COUNT; by++) {
            take_route(&set, by);
            // Both still routes draw through sprite_draw, and erase routines matter only to one.
            bool repeats = by == BY_DRAW || (WAYS[index].erase && by != FROM_A_COPY);
            (repeats && sweep == sweep_everywhere ? sweep_both_axes : sweep)(&set);
            assert_screen_is_whole(&set);
        }
        rig_close(&set.bench);
    }
}

static wv_screen_mode mode_under_test;

static void the_tuned_sizes_are_right_at_every_position(void **state) {
    (void)state;
    int size = mode_under_test == WV_SCREEN_256X192 ? 16 : 12;
    check_size(mode_under_test, size, size, 1, sweep_everywhere);
    check_size(mode_under_test, 12, 12, 1, sweep_both_axes);
    check_size(mode_under_test, 16, 16, 1, sweep_both_axes);
}

static void every_width_is_right(void **state) {
    (void)state;
    int widest = WV_SPRITE_MAX_ENGINE_WIDTH * screen_width(mode_under_test) / SCREEN_WIDTH;
    // The two modes of four colours differ only in height.
    for (int width = 1; width <= widest; width += mode_under_test == WV_SCREEN_128X192 ? 5 : 1) {
        check_size(mode_under_test, width, 1 + width * 5 % 3, 1, sweep_both_axes);
    }
}

static void fewer_shifts_round_x_down(void **state) {
    (void)state;
    for (int step = 2; step <= screen_width(mode_under_test) / ROW_BYTES; step *= 2) {
        check_size(mode_under_test, 16, 16, step, sweep_both_axes);
        check_size(mode_under_test, 12, 12, step, sweep_both_axes);
        check_size(mode_under_test, 7, 2, step, sweep_both_axes);
        check_size(mode_under_test, 21, 3, step, sweep_both_axes);
    }
}

static void tall_images_are_right(void **state) {
    (void)state;
    int height = screen_height(mode_under_test);
    const int sizes[][2] = {{12, 13}, {11, 12}, {16, 17}, {1, height}, {1, height + 1}, {1, 255}};
    for (size_t size = 0; size < COUNT_OF(sizes); size++) {
        check_size(mode_under_test, sizes[size][0], sizes[size][1], 1, sweep_both_axes);
    }
}

static void no_position_is_too_far_away(void **state) {
    (void)state;
    for (int size = 12; size <= 20; size += 4) {
        check_size(mode_under_test, size, size, 1, sweep_far_away);
    }
}

int main(int count, char **arguments) {
    while (count > 1 && mode_under_test < MODE_COUNT - 1 &&
           strcmp(arguments[1], wv_screen_geometry(mode_under_test).name) != 0) {
        mode_under_test++;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tuned_sizes_are_right_at_every_position),
        cmocka_unit_test(every_width_is_right),
        cmocka_unit_test(fewer_shifts_round_x_down),
        cmocka_unit_test(tall_images_are_right),
        cmocka_unit_test(no_position_is_too_far_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
