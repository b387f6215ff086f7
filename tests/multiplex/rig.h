// A machine with one of the built-in cartridges, driven by the names in that cartridge's source.
#ifndef TESTS_MULTIPLEX_RIG_H
#define TESTS_MULTIPLEX_RIG_H

#include "support/test.h"

#include <wyvern/roms.h>
#include <wyvern/sprite_card.h>

// The sprite record, as the manual gives it.
enum {
    SPRITE_Y = 0,
    SPRITE_X = 2,
    SPRITE_IMAGE = 4,
    SPRITE_VY = 6,
    SPRITE_VX = 8,
    SPRITE_PRIORITY = 23,
    SPRITE_NEXT = 24,
    SPRITE_MISSES = 33,
    POOL_SPRITES = 72,
};

// The multiplexers' scaled units.
enum {
    UNITS_PER_ROW = 32,
    UNITS_PER_PIXEL = 64,
    UNITS_PER_LINE = 16,
    UNITS_PER_CARD_PIXEL = 32,
};

enum {
    RIG_IMAGES = 0x3000, // RAM that is left for a test's images, up to RIG_PROGRAM
    RIG_PROGRAM = 0x7C00,
};

typedef struct rig {
    wv_machine *machine;
    wv_sprite_card *card; // NULL on a stock machine
    const wv_rom *rom;
} rig;

// Just reset, with the demo plugged in.
rig rig_with_demo(const char *name, wv_model model);

// Booted, with the engine plugged in and engine_init called.
rig rig_with_engine(wv_model model, bool with_card);
void rig_close(rig *bench);

uint16_t rig_symbol(const rig *bench, const char *name);
uint16_t rig_word(const rig *bench, unsigned address);
int rig_signed(const rig *bench, unsigned address);
void rig_put_word(rig *bench, unsigned address, int value);

// Calls a routine with D, X and U as given, and returns its cycles.
uint64_t rig_call(rig *bench, const char *routine, unsigned d, unsigned x, unsigned u);

// A sprite that has no behaviour and no animation.
uint16_t rig_spawn(rig *bench, uint16_t image, int y, int x);

// Sets the CPU going round a loop of mux_update and the routine `show`.
void rig_start_game(rig *bench, const char *show);

// From `low` to `high`, both included.
int random_between(uint64_t *seed, int low, int high);

#endif
