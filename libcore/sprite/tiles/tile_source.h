// The text of tiles and maps, as roms/engine/tiles_memory.inc describes them.
#ifndef WV_SPRITE_TILES_TILE_SOURCE_H
#define WV_SPRITE_TILES_TILE_SOURCE_H

#include "sprite/frame.h"

#include <wyvern/tiles.h>

typedef struct wv_tile {
    uint8_t pixels[WV_TILE_SIZE * WV_TILE_SIZE];
    uint8_t flags;
} wv_tile;

// NAME_0 onwards, each after its flags.
void wv_write_tiles(wv_buffer *text, const char *name, wv_screen_mode mode, const wv_tile *tiles,
                    size_t count);

// `tiles` is the name that they were written under.
void wv_write_map(wv_buffer *text, const char *name, const char *tiles, const uint16_t *map,
                  uint32_t across, uint32_t down);

#endif
