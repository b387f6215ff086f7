// Art as paint programs save it, turned into frames of pixel values for <wyvern/sprite.h> and
// <wyvern/tiles.h>. docs/art.md has the rules.
//
//     wv_picture picture = {rgba, 42, 37};
//     wv_art_grid grid = {.width = 12, .height = 16, .margin = 2, .spacing = 1};
//     wv_art art;
//     if (wv_art_cut(&picture, 1, &grid, &(wv_art_options){0}, &art, &error) == WV_OK) {
//         wv_sheet sheet = wv_art_sheet(&art);
//         ...
//         wv_art_free(&art);
//     }
#ifndef WYVERN_ART_H
#define WYVERN_ART_H

#include <wyvern/sprite.h>

enum {
    WV_ART_MAX_PIXELS = 4096 * 4096, // in all the frames together, before scaling down
    WV_ART_MAX_SCALE = 64,
};

// Four bytes a pixel: red, green, blue and alpha.
typedef struct wv_picture {
    const uint8_t *rgba;
    uint32_t width, height;
} wv_picture;

// Each lists its colours in the order of their pixel values.
typedef enum wv_palette {
    WV_PALETTE_ANY,         // whichever the art fits
    WV_PALETTE_GREEN,       // green, yellow, blue, red
    WV_PALETTE_BUFF,        // buff, cyan, magenta, orange
    WV_PALETTE_ARTIFACT,    // black, blue, red, white; in 256x192 each is a pair of pixels
    WV_PALETTE_BLACK_WHITE, // for 256x192
    WV_PALETTE_BLACK_GREEN, // likewise
} wv_palette;

// Such as "buff, cyan, magenta and orange".
WV_API const char *wv_palette_text(wv_palette palette);

typedef struct wv_art_options {
    wv_screen_mode mode;
    wv_palette palette;
    uint32_t scale_x, scale_y;   // pixels of the picture to one of the screen; 0 counts as 1
    const uint32_t *transparent; // NULL, or a colour, 0xRRGGBB, that also counts as transparent
    bool any_shade;              // so do its other shades, if it is green, yellow, blue or red
} wv_art_options;

typedef struct wv_art {
    uint8_t *pixels;        // each frame in turn
    uint32_t width, height; // of a frame, on the screen
    uint32_t frames;
    wv_palette palette;
    const wv_picture *culprit; // after a failure, the picture that the message is about, or NULL
} wv_art;

// How frames lie in a picture.
typedef struct wv_art_grid {
    uint32_t width, height;   // of a frame, after scaling down; 0 if each picture is one frame
    uint32_t margin, spacing; // around the grid and between frames, before scaling down
} wv_art_grid;

// Cuts each picture in turn into frames, left to right and then downwards. A colour that the mode
// lacks, or a picture that does not fit the grid or the scale, is WV_ERROR_INPUT. After success the
// caller frees `art`.
WV_API wv_status wv_art_cut(const wv_picture *pictures, size_t count, const wv_art_grid *grid,
                            const wv_art_options *options, wv_art *art, wv_error *error);

// A frame of a packed sheet, from which clear edges may have been trimmed.
typedef struct wv_cel {
    const wv_picture *picture;
    uint32_t x, y;          // in the picture
    uint32_t width, height; // when upright
    uint32_t left, top;     // in the frame
    bool turned;            // it is stored a quarter turn clockwise
} wv_cel;

// The same for a frame from each cel. All sizes are before scaling down.
WV_API wv_status wv_art_unpack(const wv_cel *cels, size_t count, uint32_t width, uint32_t height,
                               const wv_art_options *options, wv_art *art, wv_error *error);

// Borrows the pixels.
WV_API wv_sheet wv_art_sheet(const wv_art *art);
WV_API void wv_art_free(wv_art *art);

// Whether all the frames are made of blocks of `across` by `down` equal pixels, as when art is
// exported enlarged and read without its scale.
WV_API bool wv_art_find_scale(const wv_art *art, uint32_t *across, uint32_t *down);

#endif
