// Levels: from a picture, or from layers of numbered tiles as Tiled has them, to the engine's map
// and tiles. docs/art.md describes the source that is written.
//
//     wv_level level = {.picture = wv_art_sheet(&art)};
//     wv_tiles tiles;
//     if (wv_tiles_make(&level, &(wv_tiles_options){.name = "cave"}, &tiles, &error) == WV_OK) {
//         fputs(tiles.source, file);
//         wv_tiles_free(&tiles);
//     }
#ifndef WYVERN_TILES_H
#define WYVERN_TILES_H

#include <wyvern/sprite.h>

enum {
    WV_TILE_SIZE = 8,      // pixels each way, in every mode
    WV_MAP_MAX_SIZE = 255, // tiles each way
    WV_TILE_SOLID = 1,     // of a tile's flags; the other bits are the game's
    WV_LEVEL_MAX_LAYERS = 64,
    WV_LEVEL_MAX_STAMPS = 4096,
    WV_LEVEL_MAX_MARKS = 1024,
};

// A cell of a layer is 0 if it is empty, or else 1 more than the number of a stamp, with these.
#define WV_FLIP_ACROSS   0x80000000U
#define WV_FLIP_DOWN     0x40000000U
#define WV_FLIP_DIAGONAL 0x20000000U // swaps x and y, before the other two
#define WV_FLIPS         0xE0000000U

// What an editor calls a tile. It may be several of the engine's tiles in size.
typedef struct wv_stamp {
    uint8_t flags;
    const char *name; // or NULL; any text, which is made into the end of a label
    bool optional;    // it gets no tiles unless a layer uses it
} wv_stamp;

typedef struct wv_layer {
    const uint32_t *cells; // row by row
    uint8_t flags;         // added to those of each stamp in it
    bool hidden;           // it gives its flags, but no pixels
} wv_layer;

// A named place, such as where the player starts.
typedef struct wv_mark {
    const char *name;
    int32_t x, y; // in pixels
} wv_mark;

typedef struct wv_level {
    // The whole level or, if there are stamps, their pictures one below another.
    wv_sheet picture;
    const wv_stamp *stamps;
    size_t stamp_count;
    const wv_layer *layers; // from the back
    size_t layer_count;
    uint32_t across, down; // the size of each layer
    const wv_mark *marks;
    size_t mark_count;
} wv_level;

typedef struct wv_tiles_options {
    const char *name; // as a sprite's
    wv_screen_mode mode;
    bool artifacts;        // likewise
    uint8_t background;    // the pixel value that shows where the level is clear
    const uint32_t *solid; // the numbers of further tiles to make solid
    size_t solid_count;
} wv_tiles_options;

typedef struct wv_tiles {
    char *source; // ends with a NUL
    uint32_t bytes;
    uint32_t count;        // of distinct tiles
    uint32_t across, down; // the map's size
    uint16_t *map;         // each cell's tile, row by row
} wv_tiles;

// Tiles are numbered as they first appear in the map, and those of the other stamps follow. After
// success the caller frees `tiles`; after failure it is all zero.
WV_API wv_status wv_tiles_make(const wv_level *level, const wv_tiles_options *options,
                               wv_tiles *tiles, wv_error *error);
WV_API void wv_tiles_free(wv_tiles *tiles);

#endif
