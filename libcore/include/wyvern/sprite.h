// The sprite compiler: pictures in, 6809 source out, for the screens with rows of 32 bytes.
// docs/sprite-compiler.md describes the source that it writes.
//
//     wv_sheet sheet = {.pixels = pixels, .width = 96, .height = 12};
//     wv_sprite_options options = {.name = "ship", .width = 12, .height = 12};
//     wv_sprite sprite;
//     if (wv_sprite_make(&sheet, &options, &sprite, &error) == WV_OK) {
//         fputs(sprite.source, file);
//         wv_sprite_free(&sprite);
//     }
#ifndef WYVERN_SPRITE_H
#define WYVERN_SPRITE_H

#include <wyvern/status.h>

enum {
    WV_SPRITE_CLEAR = 4,       // a transparent pixel; 0 to 3 are colours, or 0 and 1 in 256x192
    WV_SPRITE_SHIFTS = 4,      // in four colours; wv_screen_geometry has each mode's figures
    WV_SPRITE_MAX_WIDTH = 124, // at shift 3 it fills a row of the screen
    WV_SPRITE_MAX_BITMAP_WIDTH = 1024,
    WV_SPRITE_MAX_ENGINE_WIDTH = 24, // a wider sprite gets no descriptors for the engine
    WV_SPRITE_MAX_HEIGHT = 255,
    WV_SPRITE_MAX_FRAMES = 1024,
    WV_SPRITE_MAX_COMPILED_PIXELS = 32768, // in a sheet, without the clear ones
    WV_SPRITE_MAX_NAME = 48,
    WV_SPRITE_MAX_ANIMATIONS = 256,
};

typedef enum wv_screen_mode {
    WV_SCREEN_128X96,
    WV_SCREEN_128X192,
    WV_SCREEN_256X192,
} wv_screen_mode;

// With two colours a byte holds twice the pixels, so the limits above on a sprite's width and on
// compiled pixels are doubled.
typedef struct wv_geometry {
    const char *name; // such as "128x96"
    uint32_t width, height;
    uint32_t pixel_bits;
    uint32_t pixels_per_byte; // which is the number of shifts
} wv_geometry;

// All zero for a mode that is not listed.
WV_API wv_geometry wv_screen_geometry(wv_screen_mode mode);

// Frames in a grid, counted left to right and then downwards.
typedef struct wv_sheet {
    const uint8_t *pixels; // a byte for each, from 0 to WV_SPRITE_CLEAR
    uint32_t width, height;
} wv_sheet;

// Fills `pixels` from a picture of four bytes a pixel: red, green, blue and alpha. `transparent`
// is NULL, or points to a colour, 0xRRGGBB, that also counts as transparent. Any one clear shade of
// green, yellow, blue or red will do. Another colour, a second shade or a half-transparent pixel is
// WV_ERROR_INPUT, with a message that names the pixel. <wyvern/art.h> has the other palettes.
WV_API wv_status wv_sprite_match_colours(const uint8_t *rgba, uint32_t width, uint32_t height,
                                         const uint32_t *transparent, uint8_t *pixels,
                                         wv_error *error);

typedef enum wv_sprite_method {
    WV_SPRITE_COMPILED,   // a routine for each shift
    WV_SPRITE_PRESHIFTED, // a mask and an image for each shift
    WV_SPRITE_SHIFTED,    // one mask and image, shifted as it is drawn
    WV_SPRITE_BITMAP,     // bare rows, for tiles and backgrounds; a clear pixel has the value 0
} wv_sprite_method;

// What a compiled sprite carries for the engine to draw it with at the screen's edges.
typedef enum wv_sprite_edges {
    WV_EDGES_PRESHIFTED,
    WV_EDGES_SHIFTED,
    WV_EDGES_NONE, // the routines alone, with nothing for the engine
} wv_sprite_edges;

typedef enum wv_sprite_direction {
    WV_SPRITE_FORWARD,
    WV_SPRITE_REVERSE,
    WV_SPRITE_PING_PONG,         // from the first frame to the last and back
    WV_SPRITE_PING_PONG_REVERSE, // from the last to the first and back
} wv_sprite_direction;

typedef struct wv_sprite_animation {
    const char *name; // any text; it is made into the end of a label
    uint32_t first, last;
    wv_sprite_direction direction;
    uint32_t plays; // how many times it crosses its frames before it stops; 0 for ever
} wv_sprite_animation;

// Those after `edges` may be left as 0.
typedef struct wv_sprite_options {
    const char *name;       // starts every label: letters, digits and _, and no digit first
    uint32_t width, height; // of a frame
    wv_sprite_method method;
    wv_sprite_edges edges;
    wv_screen_mode mode;
    uint32_t shifts; // positions within a byte: 1, 2, 4 or 8; 0 for all that suit the art
    bool artifacts;  // in 256x192, pairs of pixels make colours, which must not change
    bool mirror;     // the frames are followed by their mirror images
    bool erase;      // compiled frames get routines that put the background back
    // The most bytes to take. Each frame then gets the method, up to `method`, that makes the whole
    // fastest, and keeps `edges` and `erase` only if there is room.
    uint32_t budget;
    const uint32_t *durations; // milliseconds for each frame of the sheet; NULL or 0 for 4 steps
    uint32_t rate;             // of the game's frames, in a second; 0 for 50
    const wv_sprite_animation *animations;
    size_t animation_count;
} wv_sprite_options;

typedef struct wv_sprite_cost {
    uint32_t cycles; // from entry through RTS
    uint32_t bytes;
} wv_sprite_cost;

// What was made of one frame.
typedef struct wv_sprite_image {
    wv_sprite_method method;
    wv_sprite_edges edges; // the kind of data that it has, whatever the method
    bool erase;
    uint32_t bytes; // 0 if it shares an earlier frame's
} wv_sprite_image;

typedef struct wv_sprite {
    char *source;             // ends with a NUL
    uint32_t frames;          // with the mirrored ones
    uint32_t bytes;           // that the source assembles to
    wv_sprite_cost *routines; // at frame * pixels_per_byte + shift; NULL unless compiled
    wv_sprite_image *images;  // for each frame
    uint32_t shifts;          // that were made; each of the others is drawn as the one before it
} wv_sprite;

// Gives the same source on every host. A sheet that does not divide into frames is WV_ERROR_INPUT,
// a bad name is WV_ERROR_ARGUMENT, and a size past the limits above or a result over 64 KiB or the
// budget is WV_ERROR_LIMIT. After success the caller frees `sprite`; after failure it is all zero.
WV_API wv_status wv_sprite_make(const wv_sheet *sheet, const wv_sprite_options *options,
                                wv_sprite *sprite, wv_error *error);
WV_API void wv_sprite_free(wv_sprite *sprite);

#endif
