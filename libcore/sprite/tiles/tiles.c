// Each cell of the map is painted from the level, and equal cells share a tile.
#include "sprite/labels.h"
#include "sprite/plan.h"
#include "sprite/tiles/tile_source.h"
#include "support/error.h"
#include "support/hash.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_TILES = ADDRESS_SPACE / (WV_TILE_SIZE + 1) + 1, // more than can fit, in any mode
    SLOTS = 16384,
    MAP_HEADER_BYTES = 2,
    NO_TILE = UINT16_MAX,
};

typedef struct maker {
    wv_level level; // a picture is taken as one layer of one stamp
    const wv_tiles_options *options;
    uint32_t stamp_width, stamp_height;
    wv_tile tiles[MAX_TILES];
    size_t count;
    uint16_t slots[SLOTS];                     // a hash table of tile numbers plus 1
    uint16_t first_tiles[WV_LEVEL_MAX_STAMPS]; // the top left one of each stamp, plus 1
} maker;

// The number of the tile, which is added if it is new and there is room.
static uint16_t number_of(maker *self, const wv_tile *tile) {
    uint64_t hash =
        wv_hash_bytes(wv_hash_byte(WV_EMPTY_HASH, tile->flags), tile->pixels, sizeof tile->pixels);
    size_t slot = wv_fold_hash(hash) % SLOTS;
    for (; self->slots[slot] != 0; slot = (slot + 1) % SLOTS) {
        if (memcmp(&self->tiles[self->slots[slot] - 1], tile, sizeof *tile) == 0) {
            return (uint16_t)(self->slots[slot] - 1);
        }
    }
    if (self->count == MAX_TILES) {
        return NO_TILE;
    }
    self->tiles[self->count++] = *tile;
    self->slots[slot] = (uint16_t)self->count;
    return (uint16_t)(self->count - 1);
}

static wv_tile blank_tile(const maker *self) {
    wv_tile tile = {.flags = 0};
    memset(tile.pixels, self->options->background, sizeof tile.pixels);
    return tile;
}

// Paints the part of a cell's stamp that starts at (left, top).
static void paint(const maker *self, uint32_t cell, uint32_t left, uint32_t top, wv_tile *tile) {
    uint32_t width = self->stamp_width;
    uint32_t height = self->stamp_height;
    const uint8_t *stamp =
        self->level.picture.pixels + (size_t)((cell & ~WV_FLIPS) - 1) * width * height;
    // An artifact colour's two pixels keep their order.
    uint32_t paired = self->options->artifacts && self->options->mode == WV_SCREEN_256X192;
    for (uint32_t at = 0; at < sizeof tile->pixels; at++) {
        uint32_t x = left + at % WV_TILE_SIZE;
        uint32_t y = top + at / WV_TILE_SIZE;
        x = (cell & WV_FLIP_ACROSS) != 0 ? (width - 1 - x) ^ paired : x;
        y = (cell & WV_FLIP_DOWN) != 0 ? height - 1 - y : y;
        uint8_t value = (cell & WV_FLIP_DIAGONAL) != 0
                            ? stamp[(x >> paired) * width + (y << paired | (x & paired))]
                            : stamp[y * width + x];
        tile->pixels[at] = value < WV_SPRITE_CLEAR ? value : tile->pixels[at];
    }
}

static uint16_t tile_at(maker *self, uint32_t x, uint32_t y) {
    const wv_level *level = &self->level;
    size_t at = (size_t)(y / self->stamp_height) * level->across + x / self->stamp_width;
    uint32_t left = x % self->stamp_width;
    uint32_t top = y % self->stamp_height;
    wv_tile tile = blank_tile(self);
    uint32_t front = 0;
    for (const wv_layer *layer = level->layers; layer < level->layers + level->layer_count;
         layer++) {
        uint32_t stamp = layer->cells[at] & ~WV_FLIPS;
        tile.flags |= stamp != 0 ? layer->flags : 0;
        if (stamp != 0 && !layer->hidden) {
            tile.flags |= level->stamps[stamp - 1].flags;
            paint(self, layer->cells[at], left, top, &tile);
            front = stamp;
        }
    }
    uint16_t number = number_of(self, &tile);
    if (front != 0 && self->first_tiles[front - 1] == 0) {
        self->first_tiles[front - 1] = (uint16_t)(number + 1);
    }
    return number;
}

static void add_unused_stamp(maker *self, uint32_t stamp) {
    for (uint32_t top = 0; top < self->stamp_height; top += WV_TILE_SIZE) {
        for (uint32_t left = 0; left < self->stamp_width; left += WV_TILE_SIZE) {
            wv_tile tile = blank_tile(self);
            tile.flags = self->level.stamps[stamp].flags;
            paint(self, stamp + 1, left, top, &tile);
            uint16_t number = number_of(self, &tile);
            if (left + top == 0) {
                self->first_tiles[stamp] = (uint16_t)(number + 1);
            }
        }
    }
}

static wv_status check_cells(const maker *self, wv_error *error) {
    const wv_level *level = &self->level;
    uint32_t paired = self->options->artifacts && self->options->mode == WV_SCREEN_256X192;
    bool is_square = self->stamp_width >> paired == self->stamp_height;
    for (size_t layer = 0; layer < level->layer_count; layer++) {
        for (size_t at = 0; at < (size_t)level->across * level->down; at++) {
            uint32_t cell = level->layers[layer].cells[at];
            bool is_known = (cell & ~WV_FLIPS) <= level->stamp_count;
            if (!is_known || ((cell & WV_FLIP_DIAGONAL) != 0 && !is_square)) {
                return wv_fail(error, WV_ERROR_INPUT, 0, "the tile at (%zu, %zu) %s",
                               at % level->across, at / level->across,
                               is_known ? "is turned, but it is not square" : "does not exist");
            }
        }
    }
    return WV_OK;
}

static wv_status check(const maker *self, wv_error *error) {
    const wv_level *level = &self->level;
    unsigned long width = self->stamp_width;
    unsigned long height = self->stamp_height;
    wv_status status = wv_check_name(self->options->name, error);
    status =
        status == WV_OK ? wv_check_pixels(&level->picture, self->options->mode, error) : status;
    if (status != WV_OK) {
        return status;
    }
    if (self->options->background >> wv_screen_geometry(self->options->mode).pixel_bits != 0) {
        return wv_fail(error, WV_ERROR_ARGUMENT, 0, "the background is not a pixel value of %s",
                       wv_screen_geometry(self->options->mode).name);
    }
    if (width == 0 || height == 0 || width % WV_TILE_SIZE != 0 || height % WV_TILE_SIZE != 0) {
        return wv_fail(error, WV_ERROR_INPUT, 0, "%lux%lu pixels do not divide into tiles of %dx%d",
                       width, height, WV_TILE_SIZE, WV_TILE_SIZE);
    }
    uint64_t across = (uint64_t)level->across * (width / WV_TILE_SIZE);
    uint64_t down = (uint64_t)level->down * (height / WV_TILE_SIZE);
    if (across == 0 || down == 0 || across > WV_MAP_MAX_SIZE || down > WV_MAP_MAX_SIZE) {
        return wv_fail(
            error, WV_ERROR_LIMIT, 0, "a map of %llux%llu tiles of 8x8 is not from 1x1 to %dx%d",
            (unsigned long long)across, (unsigned long long)down, WV_MAP_MAX_SIZE, WV_MAP_MAX_SIZE);
    }
    if (level->layer_count == 0 || level->layer_count > WV_LEVEL_MAX_LAYERS ||
        level->stamp_count > WV_LEVEL_MAX_STAMPS || level->mark_count > WV_LEVEL_MAX_MARKS) {
        return wv_fail(error, WV_ERROR_LIMIT, 0,
                       "a level has 1 to %d layers, up to %d tiles and up to %d named places",
                       WV_LEVEL_MAX_LAYERS, WV_LEVEL_MAX_STAMPS, WV_LEVEL_MAX_MARKS);
    }
    return check_cells(self, error);
}

static void write_coordinate(wv_buffer *text, wv_buffer *taken, const char *name, const char *place,
                             char axis, long value) {
    wv_label_word wanted;
    snprintf(wanted.text, sizeof wanted.text, "%.*s_%c", WV_SPRITE_MAX_NAME - 2, place, axis);
    wv_label_word word = wv_new_label_word(taken, wanted.text);
    wv_buffer_print(text, "%s_%s equ %ld\n", name, word.text, value);
}

static void write_names(const maker *self, wv_buffer *text) {
    const char *name = self->options->name;
    wv_buffer taken = {0};
    wv_new_label_word(&taken, "tiles");
    for (size_t i = 0; i < self->level.stamp_count; i++) {
        if (self->level.stamps[i].name != NULL && self->first_tiles[i] != 0) {
            wv_label_word word = wv_new_label_word(&taken, self->level.stamps[i].name);
            wv_buffer_print(text, "%s_%s equ %s_%u\n", name, word.text, name,
                            self->first_tiles[i] - 1U);
        }
    }
    for (size_t i = 0; i < self->level.mark_count; i++) {
        const wv_mark *mark = &self->level.marks[i];
        write_coordinate(text, &taken, name, mark->name, 'x', mark->x);
        write_coordinate(text, &taken, name, mark->name, 'y', mark->y);
    }
    text->failed |= taken.failed;
    free(taken.data);
}

// False if memory ran out.
static bool write_source(const maker *self, wv_tiles *tiles) {
    const wv_tiles_options *options = self->options;
    wv_buffer text = {0};
    wv_buffer_print(&text, "; %s: a map of %ux%u and its %zu tiles for %s, made by wyvern.\n\n",
                    options->name, (unsigned)tiles->across, (unsigned)tiles->down, self->count,
                    wv_screen_geometry(options->mode).name);
    wv_write_map(&text, options->name, options->name, tiles->map, tiles->across, tiles->down);
    wv_write_tiles(&text, options->name, options->mode, self->tiles, self->count);
    write_names(self, &text);
    tiles->source = text.data;
    return !text.failed;
}

static wv_status make(maker *self, wv_tiles *tiles, wv_error *error) {
    const wv_tiles_options *options = self->options;
    tiles->across = self->level.across * (self->stamp_width / WV_TILE_SIZE);
    tiles->down = self->level.down * (self->stamp_height / WV_TILE_SIZE);
    uint32_t cells = tiles->across * tiles->down;
    tiles->map = calloc(cells, sizeof *tiles->map);
    if (tiles->map == NULL) {
        return WV_ERROR_MEMORY;
    }
    for (uint32_t at = 0; at < cells; at++) {
        tiles->map[at] =
            tile_at(self, at % tiles->across * WV_TILE_SIZE, at / tiles->across * WV_TILE_SIZE);
    }
    for (uint32_t stamp = 0; stamp < self->level.stamp_count; stamp++) {
        if (self->first_tiles[stamp] == 0 && !self->level.stamps[stamp].optional) {
            add_unused_stamp(self, stamp);
        }
    }
    for (size_t i = 0; i < options->solid_count; i++) {
        if (options->solid[i] >= self->count) {
            return wv_fail(error, WV_ERROR_INPUT, 0, "tile %lu cannot be solid: the last is %zu",
                           (unsigned long)options->solid[i], self->count - 1);
        }
        self->tiles[options->solid[i]].flags |= WV_TILE_SOLID;
    }
    uint32_t tile_bytes = 1 + WV_TILE_SIZE * wv_screen_geometry(options->mode).pixel_bits;
    tiles->count = (uint32_t)self->count;
    tiles->bytes = MAP_HEADER_BYTES + WORD_BYTES * cells + tiles->count * tile_bytes;
    if (tiles->bytes > ADDRESS_SPACE) {
        return wv_fail(error, WV_ERROR_LIMIT, 0,
                       "a map of %ux%u and its tiles come to more than the 6809's 64 KiB",
                       (unsigned)tiles->across, (unsigned)tiles->down);
    }
    return write_source(self, tiles) ? WV_OK : WV_ERROR_MEMORY;
}

static wv_level as_layers(wv_level level) {
    static const uint32_t only_cell = 1;
    static const wv_stamp only_stamp = {.optional = true};
    static const wv_layer only_layer = {.cells = &only_cell};
    if (level.stamp_count == 0) {
        level.stamps = &only_stamp;
        level.layers = &only_layer;
        level.stamp_count = level.layer_count = level.across = level.down = 1;
    }
    return level;
}

wv_status wv_tiles_make(const wv_level *level, const wv_tiles_options *options, wv_tiles *tiles,
                        wv_error *error) {
    *tiles = (wv_tiles){0};
    maker *self = calloc(1, sizeof *self);
    wv_status status = WV_ERROR_MEMORY;
    if (self != NULL) {
        self->level = as_layers(*level);
        self->options = options;
        self->stamp_width = level->picture.width;
        self->stamp_height = (uint32_t)(level->picture.height / self->level.stamp_count);
        status = check(self, error);
        status = status == WV_OK ? make(self, tiles, error) : status;
    }
    free(self);
    if (status != WV_OK) {
        wv_tiles_free(tiles);
    }
    return status == WV_ERROR_MEMORY ? wv_fail(error, status, 0, "%s", wv_status_text(status))
                                     : status;
}

void wv_tiles_free(wv_tiles *tiles) {
    free(tiles->source);
    free(tiles->map);
    *tiles = (wv_tiles){0};
}
