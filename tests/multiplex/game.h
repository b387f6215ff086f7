// Playing the part of a game that uses the multiplexers. Any failure fails the test.
#ifndef TESTS_MULTIPLEX_GAME_H
#define TESTS_MULTIPLEX_GAME_H

#include "engine/rig.h"

#include <wyvern/sprite_card.h>

// The sprite record, as the manual gives it.
enum {
    SPRITE_Y = 0,
    SPRITE_X = 2,
    SPRITE_IMAGE = 4,
    SPRITE_VY = 6,
    SPRITE_VX = 8,
    SPRITE_BEHAVE = 12,
    SPRITE_LEAVE = 16,
    SPRITE_PRIORITY = 23,
    SPRITE_NEXT = 24,
    SPRITE_TIMER = 28,
    SPRITE_MISSES = 33,
    POOL_SPRITES = 72,
};

// An image's descriptor.
enum {
    IMAGE_WIDTH = 4,
    IMAGE_HEIGHT = 5,
    IMAGE_FORMAT = 6,
    IMAGE_DATA = 7,
};

enum {
    UNITS_PER_ROW = 32,
    UNITS_PER_PIXEL = 64,
    UNITS_PER_LINE = 16,
    UNITS_PER_CARD_PIXEL = 32,
};

enum {
    SCREEN_0 = 0x0400,
    SCREEN_BYTES = 3072,
    GAME_IMAGES = 0x3000, // up to GAME_SCRATCH
    GAME_SCRATCH = 0x7B00,
    GAME_LOOP = 0x7C00,
    PAL_CYCLES = 17784,
};

// The caller destroys it before closing the rig.
wv_sprite_card *plug_in_card(rig *bench);

// Words at addresses that are sums, and with signs.
int signed_word(const rig *bench, unsigned address);
void put_word(rig *bench, unsigned address, int value);

uint8_t named_byte(const rig *bench, const char *name);

// The address of the next global label after `address`.
uint16_t routine_end(const rig *bench, uint16_t address);

// Calls a routine with D, X and U as given and the other registers as they are, so that it can
// interrupt a running game. Returns its cycles.
uint64_t call_with(rig *bench, const char *routine, unsigned d, unsigned x, unsigned u);

// A sprite that has no behaviour and no animation.
uint16_t spawn_at(rig *bench, uint16_t image, int y, int x);

// Gives a sprite a random direction, and on each axis from 3/16 to 3/4 of a 128x96 pixel a frame.
void set_moving(rig *bench, uint16_t record);

// Sets the CPU going round a loop that calls two routines.
void start_game(rig *bench, const char *update, const char *show);

// From `low` to `high`, both included, by the rig's seed.
int random_between(rig *bench, int low, int high);
bool one_in(rig *bench, int chances);

#endif
