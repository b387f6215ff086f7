// A plain model of the tile background.
#ifndef TESTS_SPRITE_TILE_MODEL_H
#define TESTS_SPRITE_TILE_MODEL_H

#include "engine/picture.h"

enum { TILE_SIZE = 8 };

// Fills `screen` with the map at `map` in the 6809's `memory`, from its pixel (x, y) on.
void model_tiles(uint8_t *screen, const uint8_t *memory, uint16_t map, int x, int y);

// From 0 to size - 1, for negative values too.
static inline int wrapped(int value, int size) {
    return (value % size + size) % size;
}

#endif
