#include "sprite/tile_model.h"

void model_tiles(uint8_t *screen, const uint8_t *memory, uint16_t map, int x, int y) {
    int across = memory[map];
    int down = memory[map + 1];
    for (int row = 0; row < SCREEN_HEIGHT; row++) {
        int map_y = wrapped(y + row, down * TILE_SIZE);
        int map_x = wrapped(x, across * TILE_SIZE);
        for (int column = 0; column < SCREEN_WIDTH; column++) {
            const uint8_t *entry =
                &memory[map + 2 + 2 * (map_y / TILE_SIZE * across + map_x / TILE_SIZE)];
            const uint8_t *line = &memory[(entry[0] << 8 | entry[1]) + 2 * (map_y % TILE_SIZE)];
            int colour = (line[0] << 8 | line[1]) >> (14 - 2 * (map_x % TILE_SIZE)) & 3;
            uint8_t *byte = &screen[row * ROW_BYTES + column / 4];
            *byte = (uint8_t)(column % 4 == 0 ? colour : *byte << 2 | colour);
            map_x = map_x + 1 < across * TILE_SIZE ? map_x + 1 : 0;
        }
    }
}
