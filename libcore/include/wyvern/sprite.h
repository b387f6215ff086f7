// The sprite compiler: pictures in, 6809 source out, for the 128x96 screen of four colours.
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
    WV_SPRITE_CLEAR = 4, // a transparent pixel; 0 to 3 are green, yellow, blue and red
    WV_SPRITE_SHIFTS = 4,
    WV_SPRITE_MAX_WIDTH = 124, // at shift 3 it fills a row of the screen
    WV_SPRITE_MAX_BITMAP_WIDTH = 1024,
    WV_SPRITE_MAX_ENGINE_WIDTH = 24, // a wider sprite gets no descriptors for the engine
    WV_SPRITE_MAX_HEIGHT = 255,
    WV_SPRITE_MAX_FRAMES = 1024,
    WV_SPRITE_MAX_COMPILED_PIXELS = 32768, // in a sheet, without the clear ones
    WV_SPRITE_MAX_NAME = 48,
};

// Frames in a grid, counted left to right and then downwards.
typedef struct wv_sheet {
    const uint8_t *pixels; // a byte for each, from 0 to WV_SPRITE_CLEAR
    uint32_t width, height;
} wv_sheet;

// Fills `pixels` from a picture of four bytes a pixel: red, green, blue and alpha. `transparent`
// is NULL, or points to a colour, 0xRRGGBB, that also counts as transparent. Any one clear shade of
// green, yellow, blue or red will do. Another colour, a second shade or a half-transparent pixel is
// WV_ERROR_INPUT, with a message that names the pixel.
WV_API wv_status wv_sprite_match_colours(const uint8_t *rgba, uint32_t width, uint32_t height,
                                         const uint32_t *transparent, uint8_t *pixels,
                                         wv_error *error);

typedef enum wv_sprite_method {
    WV_SPRITE_COMPILED,   // a routine for each shift
    WV_SPRITE_PRESHIFTED, // a mask and an image for each shift
    WV_SPRITE_SHIFTED,    // one mask and image, shifted as it is drawn
    WV_SPRITE_BITMAP,     // bare rows, for tiles and backgrounds; a clear pixel is green
} wv_sprite_method;

// What a compiled sprite carries for the engine to draw it with at the screen's edges.
typedef enum wv_sprite_edges {
    WV_EDGES_PRESHIFTED,
    WV_EDGES_SHIFTED,
    WV_EDGES_NONE, // the routines alone, with nothing for the engine
} wv_sprite_edges;

typedef struct wv_sprite_options {
    const char *name;       // starts every label: letters, digits and _, and no digit first
    uint32_t width, height; // of a frame
    wv_sprite_method method;
    wv_sprite_edges edges;
} wv_sprite_options;

typedef struct wv_sprite_cost {
    uint32_t cycles; // from entry through RTS
    uint32_t bytes;
} wv_sprite_cost;

typedef struct wv_sprite {
    char *source; // ends with a NUL
    uint32_t frames;
    uint32_t bytes;           // that the source assembles to
    wv_sprite_cost *routines; // at frame * WV_SPRITE_SHIFTS + shift; NULL unless compiled
} wv_sprite;

// Gives the same source on every host. A sheet that does not divide into frames is WV_ERROR_INPUT,
// a bad name is WV_ERROR_ARGUMENT, and a size past the limits above or a result over 64 KiB is
// WV_ERROR_LIMIT. After success the caller frees `sprite`; after failure it is all zero.
WV_API wv_status wv_sprite_make(const wv_sheet *sheet, const wv_sprite_options *options,
                                wv_sprite *sprite, wv_error *error);
WV_API void wv_sprite_free(wv_sprite *sprite);

#endif
