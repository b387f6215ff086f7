// Every compiled routine runs on the CPU, and is held to a pixel-by-pixel model and to its header.
#include "sprite/art.h"
#include "support/test.h"

#include <wyvern/art.h>
#include <wyvern/cpu.h>

#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    ROW_BYTES = 32,
    SCREEN = 0xD000,
    SCREEN_SIZE = ROW_BYTES * (WV_SPRITE_MAX_HEIGHT + 1),
    CLEAN_COPY = 0xAE00,
    STACK = 0xCF00,
    LIST = 0xCF40,
    RETURN_ADDRESS = 0xCF80,
};

typedef struct board {
    uint8_t memory[0x10000];
    uint8_t expected[SCREEN_SIZE];
    bool own[SCREEN_SIZE]; // bytes that hold a pixel of the sprite
    uint64_t seed;
    unsigned erase_cycles;
    wv_cpu *cpu;
} board;

// One routine, and the frame that it should draw.
typedef struct subject {
    const built_sprite *built;
    const uint8_t *pixels;
    unsigned width, height, stride;
    unsigned frame, shift;
    unsigned per_byte; // pixels
} subject;

static uint8_t board_read(void *context, uint16_t address) {
    return ((board *)context)->memory[address];
}

static void board_write(void *context, uint16_t address, uint8_t value) {
    board *self = context;
    assert_in_range(address, SCREEN, SCREEN + SCREEN_SIZE - 1);
    assert_true(self->own[address - SCREEN]);
    self->memory[address] = value;
}

static int open_board(void **state) {
    board *self = calloc(1, sizeof *self);
    *state = self;
    wv_bus bus = {.context = self, .read = board_read, .write = board_write};
    return self == NULL || wv_cpu_create(&bus, &self->cpu) != WV_OK;
}

static int close_board(void **state) {
    board *self = *state;
    wv_cpu_destroy(self->cpu);
    free(self);
    return 0;
}

static void draw_model(board *self, const subject *sprite, unsigned corner) {
    memcpy(self->expected, self->memory + SCREEN, SCREEN_SIZE);
    memset(self->own, 0, sizeof self->own);
    for (unsigned y = 0; y < sprite->height; y++) {
        for (unsigned x = 0; x < sprite->width; x++) {
            unsigned colour = sprite->pixels[y * sprite->stride + x];
            unsigned at = corner + y * ROW_BYTES + (x + sprite->shift) / sprite->per_byte;
            unsigned bits = 8 / sprite->per_byte;
            unsigned bit = 8 - bits * (1 + (x + sprite->shift) % sprite->per_byte);
            unsigned ones = (1U << bits) - 1;
            if (colour != WV_SPRITE_CLEAR) {
                self->expected[at] =
                    (uint8_t)((self->expected[at] & ~(ones << bit)) | colour << bit);
                self->own[at] = true;
            }
        }
    }
}

// What follows `field` in the routine's header.
static const char *header_field(const subject *sprite, const char *field) {
    char title[32];
    snprintf(title, sizeof title, "\n; art_%u_%u:", sprite->frame, sprite->shift);
    const char *header = strstr(sprite->built->sprite.source, title);
    assert_non_null(header);
    const char *line = strstr(header, field);
    assert_non_null(line);
    return line + strlen(field);
}

static void check_kept_registers(const subject *sprite, wv_registers before, wv_registers after) {
    const char *list = header_field(sprite, "; clobbers:");
    size_t length = strcspn(list, "\n");
    bool d = memchr(list, 'D', length) != NULL;
    assert_true(before.a == after.a || d || memchr(list, 'A', length) != NULL);
    assert_true(before.b == after.b || d || memchr(list, 'B', length) != NULL);
    assert_true(before.x == after.x || memchr(list, 'X', length) != NULL);
    assert_true(before.y == after.y || memchr(list, 'Y', length) != NULL);
    assert_true(before.u == after.u || memchr(list, 'U', length) != NULL);
    assert_int_equal(after.s, before.s + 2);
}

static wv_registers junk_registers(board *self) {
    wv_registers junk = {.s = STACK};
    junk.x = (uint16_t)test_random(&self->seed);
    junk.y = (uint16_t)test_random(&self->seed);
    junk.a = (uint8_t)test_random(&self->seed);
    junk.b = (uint8_t)test_random(&self->seed);
    junk.dp = (uint8_t)test_random(&self->seed);
    junk.cc = (uint8_t)test_random(&self->seed);
    return junk;
}

// Between any two instructions an interrupt must find S, DP and the masks as the caller had them.
static wv_sprite_cost call(board *self, const wv_registers *start) {
    self->memory[STACK] = RETURN_ADDRESS >> 8;
    self->memory[STACK + 1] = RETURN_ADDRESS & 0xFF;
    wv_cpu_set_registers(self->cpu, start);
    wv_sprite_cost cost = {0};
    for (wv_registers now = *start; now.pc != RETURN_ADDRESS; now = wv_cpu_registers(self->cpu)) {
        assert_int_equal(now.s, start->s);
        assert_int_equal(now.dp, start->dp);
        assert_int_equal((now.cc ^ start->cc) & (WV_CC_I | WV_CC_F), 0);
        cost.bytes = now.pc + 1U - start->pc; // the last instruction is a one-byte RTS
        cost.cycles += (uint32_t)wv_cpu_run(self->cpu, 1);
    }
    return cost;
}

// The clean copy is the screen before the draw, and the routine must bring all of that back.
static void check_eraser(board *self, const subject *sprite, unsigned corner) {
    int32_t address = symbol_of(sprite->built, "art_%u_%u_erase", sprite->frame, sprite->shift);
    if (address < 0) {
        return;
    }
    const uint16_t distance = (uint16_t)(CLEAN_COPY - SCREEN + 128);
    memcpy(self->memory + STACK, (uint8_t[]){distance >> 8, distance & 0xFF}, 2);
    memcpy(self->memory + LIST, (uint8_t[]){0x12, 0x34, RETURN_ADDRESS >> 8, RETURN_ADDRESS & 0xFF},
           4);
    wv_registers now = junk_registers(self);
    now.x = (uint16_t)(SCREEN + corner);
    now.u = LIST;
    now.pc = (uint16_t)address;
    wv_cpu_set_registers(self->cpu, &now);
    long cycles = 0;
    for (; now.pc != RETURN_ADDRESS; now = wv_cpu_registers(self->cpu)) {
        assert_int_equal(now.s, STACK);
        cycles += (long)wv_cpu_run(self->cpu, 1);
    }
    assert_int_equal(now.x, 0x1234);
    assert_int_equal(now.u, LIST + 4);
    assert_true(memcmp(self->memory + SCREEN, self->memory + CLEAN_COPY, SCREEN_SIZE) == 0);
    self->erase_cycles += (unsigned)cycles;

    char title[32];
    snprintf(title, sizeof title, "\n; art_%u_%u_erase:", sprite->frame, sprite->shift);
    const char *header = strstr(sprite->built->sprite.source, title);
    if (header != NULL) { // or else it shares another's
        assert_int_equal(strtol(strstr(header, "cycles:") + 7, NULL, 10), cycles);
    }
}

// Each bit of the background is tried both ways. Returns the routine's cycles.
static unsigned check_routine(board *self, const subject *sprite) {
    const built_sprite *built = sprite->built;
    wv_sprite_cost stated =
        built->sprite.routines[sprite->frame * sprite->per_byte + sprite->shift];
    assert_int_equal(strtol(header_field(sprite, "; cycles:"), NULL, 10), stated.cycles);
    assert_int_equal(strtol(header_field(sprite, "; bytes:"), NULL, 10), stated.bytes);
    unsigned corner = test_random(&self->seed) % ROW_BYTES;
    uint64_t background = test_random(&self->seed);
    for (unsigned inverse = 0; inverse <= 0xFF; inverse += 0xFF) {
        uint64_t seed = background;
        for (unsigned at = 0; at < (sprite->height + 1) * ROW_BYTES; at++) {
            self->memory[SCREEN + at] = (uint8_t)(test_random(&seed) ^ inverse);
        }
        memcpy(self->memory + CLEAN_COPY, self->memory + SCREEN, SCREEN_SIZE);
        draw_model(self, sprite, corner);
        wv_registers start = junk_registers(self);
        start.u = (uint16_t)(SCREEN + corner);
        start.pc = (uint16_t)symbol_of(built, "art_%u_%u", sprite->frame, sprite->shift);
        wv_sprite_cost measured = call(self, &start);
        assert_true(memcmp(self->memory + SCREEN, self->expected, SCREEN_SIZE) == 0);
        assert_int_equal(measured.cycles, stated.cycles);
        assert_int_equal(measured.bytes, stated.bytes);
        check_kept_registers(sprite, start, wv_cpu_registers(self->cpu));
    }
    check_eraser(self, sprite, corner);
    return stated.cycles;
}

// Returns the cycles of all the routines together.
static unsigned check_options(board *self, const wv_sheet *sheet, wv_sprite_options options) {
    unsigned width = options.width;
    unsigned height = options.height;
    unsigned per_byte = options.mode == WV_SCREEN_256X192 ? 8 : 4;
    unsigned step = options.shifts != 0 ? per_byte / options.shifts : 1;
    options.name = "art";
    built_sprite built = build_sprite(sheet, &options);
    assert_in_range(built.sprite.bytes, 1, CLEAN_COPY);
    memcpy(self->memory, built.bytes, built.sprite.bytes);
    unsigned across = sheet->width / width;
    unsigned cycles = 0;
    for (unsigned frame = 0; frame < across * (sheet->height / height); frame++) {
        size_t corner = frame / across * height * sheet->width + frame % across * width;
        for (unsigned shift = 0; shift < per_byte; shift += step) {
            cycles += check_routine(self, &(subject){&built, sheet->pixels + corner, width, height,
                                                     sheet->width, frame, shift, per_byte});
        }
    }
    free_built_sprite(&built);
    return cycles;
}

static unsigned check_sheet(board *self, const wv_sheet *sheet, unsigned width, unsigned height) {
    return check_options(
        self, sheet, (wv_sprite_options){.width = width, .height = height, .edges = WV_EDGES_NONE});
}

// The cycles of plain code for one row, at its best pairing: a load and a store for each byte or
// pair, and no AND or OR that is not needed.
static unsigned plain_row_cycles(const uint8_t *row, unsigned width, unsigned shift) {
    unsigned before_last = 0;
    unsigned best = 0;
    unsigned last_operations = 0; // of the byte before, or 0 if it was solid
    bool last_drawn = false;
    for (unsigned first = 0; first < width + shift; first += 4) {
        unsigned clear = 0;
        bool zeros = false;
        bool ones = false;
        for (unsigned x = first; x < first + 4; x++) {
            unsigned colour = x >= shift && x - shift < width ? row[x - shift] : WV_SPRITE_CLEAR;
            clear += colour == WV_SPRITE_CLEAR;
            zeros |= colour < 3;
            ones |= colour > 0 && colour != WV_SPRITE_CLEAR;
        }
        unsigned operations = clear == 0 ? 0 : (unsigned)zeros + ones;
        unsigned single = best + (clear == 4 ? 0 : clear == 0 ? 7 : 10 + 2 * operations);
        int blended = (operations > 0) + (last_operations > 0);
        unsigned pair = before_last + 2 * (operations + last_operations) +
                        (blended == 0   ? 9
                         : blended == 1 ? 13
                                        : 12);
        before_last = best;
        best = last_drawn && clear < 4 && pair < single ? pair : single;
        last_operations = operations;
        last_drawn = clear < 4;
    }
    return best;
}

// For all four shifts, with a 5-cycle pointer move for every four rows after the first four.
static unsigned plain_cycles(const uint8_t *pixels, unsigned width, unsigned height) {
    unsigned cycles = 4 * (5 + 5 * ((height - 1) / 4));
    for (unsigned at = 0; at < 4 * height; at++) {
        cycles += plain_row_cycles(pixels + at / 4 * width, width, at % 4);
    }
    return cycles;
}

// Eight square frames in a row. Returns the cycles of all their draw routines.
static unsigned check_file(board *self, const char *path, wv_screen_mode mode, uint32_t side) {
    png_image png = {.version = PNG_IMAGE_VERSION};
    uint8_t rgba[8 * 16 * 16 * 4];
    assert_true(png_image_begin_read_from_file(&png, path));
    png.format = PNG_FORMAT_RGBA;
    assert_int_equal(PNG_IMAGE_SIZE(png), 8 * side * side * 4);
    assert_true(png_image_finish_read(&png, NULL, rgba, 0, NULL));
    wv_art art;
    assert_int_equal(wv_art_cut(&(wv_picture){rgba, png.width, png.height}, 1,
                                &(wv_art_grid){.width = side, .height = side},
                                &(wv_art_options){.mode = mode}, &art, NULL),
                     WV_OK);
    wv_sheet sheet = wv_art_sheet(&art);
    self->erase_cycles = 0;
    unsigned cycles = check_options(
        self, &sheet,
        (wv_sprite_options){.width = side, .height = side, .mode = mode, .erase = true});
    wv_art_free(&art);
    return cycles;
}

static void the_sheet_averages_287_cycles_or_less(void **state) {
    board *self = *state;
    const char *path = SOURCE_DIR "/tests/data/sprites/sheet.png";
    assert_in_range(check_file(self, path, WV_SCREEN_128X96, 12), 0, 32 * 287);
    assert_in_range(self->erase_cycles, 1, 32 * 256);
}

static void the_two_colour_sheet_averages_363_cycles_or_less(void **state) {
    board *self = *state;
    const char *path = SOURCE_DIR "/tests/data/art/mono.png";
    assert_in_range(check_file(self, path, WV_SCREEN_256X192, 16), 0, 64 * 363);
    assert_in_range(self->erase_cycles, 1, 64 * 297);
}

static void every_mode_and_choice_of_shifts_draws_and_erases(void **state) {
    board *self = *state;
    for (unsigned i = 0; i < 60; i++) {
        wv_sprite_options options = {.mode = (wv_screen_mode)(i % 3), .erase = true};
        bool is_fine = options.mode == WV_SCREEN_256X192;
        bool is_tall = i % 7 == 0;
        options.width = 1 + test_random(&self->seed) % (is_tall ? 6U : 24U << is_fine);
        options.height = 1 + test_random(&self->seed) % (is_tall ? WV_SPRITE_MAX_HEIGHT : 18);
        options.shifts = 1U << test_random(&self->seed) % (3U + is_fine);
        uint8_t *pixels =
            random_art(&self->seed, options.width, options.height, (art_style)(i % ART_STYLES));
        for (unsigned at = 0; is_fine && at < options.width * options.height; at++) {
            pixels[at] &= WV_SPRITE_CLEAR | 1;
        }
        check_options(self, &(wv_sheet){pixels, options.width, options.height}, options);
        free(pixels);
    }
}

static void check_random_art(board *self, unsigned width, unsigned height, art_style style) {
    uint8_t *pixels = random_art(&self->seed, width, height, style);
    unsigned cycles = check_sheet(self, &(wv_sheet){pixels, width, height}, width, height);
    assert_in_range(cycles, 0, plain_cycles(pixels, width, height));
    free(pixels);
}

static void every_width_is_right_and_beats_plain_code(void **state) {
    board *self = *state;
    for (unsigned width = 1; width <= 24; width++) {
        for (art_style style = 0; style < ART_STYLES; style++) {
            check_random_art(self, width, 1 + test_random(&self->seed) % (width > 12 ? 10 : 16),
                             style);
        }
    }
}

static void large_sprites_are_right_and_beat_plain_code(void **state) {
    check_random_art(*state, 24, 24, ART_MIRROR);
    check_random_art(*state, 24, 21, ART_SOLID);
    check_random_art(*state, 5, 96, ART_BLOB);
    check_random_art(*state, 8, WV_SPRITE_MAX_HEIGHT, ART_SPARSE);
    check_random_art(*state, WV_SPRITE_MAX_WIDTH, 3, ART_SOLID);
}

// The sheet takes 92% of the cycles of plain code.
static void unseen_art_gains_as_much_as_the_sheet(void **state) {
    board *self = *state;
    unsigned cycles = 0;
    unsigned plain = 0;
    for (unsigned i = 0; i < 12; i++) {
        uint8_t *pixels = random_art(&self->seed, 12, 12, i % 2 == 0 ? ART_BLOB : ART_MIRROR);
        cycles += check_sheet(self, &(wv_sheet){pixels, 12, 12}, 12, 12);
        plain += plain_cycles(pixels, 12, 12);
        free(pixels);
    }
    assert_in_range(cycles, 0, plain * 92 / 100);
}

static void frames_are_counted_across_and_then_down(void **state) {
    board *self = *state;
    uint8_t *pixels = random_art(&self->seed, 15, 8, ART_NOISE);
    check_sheet(self, &(wv_sheet){pixels, 15, 8}, 5, 4);
    free(pixels);
}

static void the_smallest_sprites_cost_the_least_possible(void **state) {
    enum {
        RTS = 5,
        BLEND = 2 + 4 + 4, // LDA #, ORA ,U and STA ,U
    };
    const uint8_t clear = WV_SPRITE_CLEAR;
    const uint8_t red = 3;
    const uint8_t yellow = 1;
    assert_int_equal(check_sheet(*state, &(wv_sheet){&clear, 1, 1}, 1, 1), 4 * RTS);
    assert_int_equal(check_sheet(*state, &(wv_sheet){&red, 1, 1}, 1, 1), 4 * (BLEND + RTS));
    assert_int_equal(check_sheet(*state, &(wv_sheet){&yellow, 1, 1}, 1, 1), 4 * (BLEND + 2 + RTS));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sheet_averages_287_cycles_or_less),
        cmocka_unit_test(the_two_colour_sheet_averages_363_cycles_or_less),
        cmocka_unit_test(every_mode_and_choice_of_shifts_draws_and_erases),
        cmocka_unit_test(every_width_is_right_and_beats_plain_code),
        cmocka_unit_test(large_sprites_are_right_and_beat_plain_code),
        cmocka_unit_test(unseen_art_gains_as_much_as_the_sheet),
        cmocka_unit_test(frames_are_counted_across_and_then_down),
        cmocka_unit_test(the_smallest_sprites_cost_the_least_possible),
    };
    return cmocka_run_group_tests(tests, open_board, close_board);
}
