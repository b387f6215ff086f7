#include "sprite/tiles/tile_source.h"

enum { TILES_PER_LINE = 8 };

void wv_write_tiles(wv_buffer *text, const char *name, wv_screen_mode mode, const wv_tile *tiles,
                    size_t count) {
    uint32_t bits = wv_screen_geometry(mode).pixel_bits;
    wv_buffer_print(text, "TILES_%u_COLOURS set 1\n%s_tiles equ %zu\n", 1U << bits, name, count);
    for (size_t i = 0; i < count; i++) {
        wv_frame frame = {tiles[i].pixels, WV_TILE_SIZE, WV_TILE_SIZE, WV_TILE_SIZE, bits};
        wv_buffer_print(text, "\n        fcb     $%02X             ; flags%s\n%s_%zu",
                        tiles[i].flags, (tiles[i].flags & WV_TILE_SOLID) != 0 ? ": solid" : "",
                        name, i);
        wv_frame_print(text, &frame, 0, wv_frame_columns(&frame, 0), false);
    }
}

void wv_write_map(wv_buffer *text, const char *name, const char *tiles, const uint16_t *map,
                  uint32_t across, uint32_t down) {
    wv_buffer_print(text, "%s\n        fcb     %u,%u", name, (unsigned)across, (unsigned)down);
    for (size_t at = 0; at < (size_t)across * down; at++) {
        wv_buffer_print(text, "%s%s_%u",
                        at % across % TILES_PER_LINE == 0 ? "\n        fdb     " : ",", tiles,
                        map[at]);
    }
    wv_buffer_print(text, "\n\n");
}
