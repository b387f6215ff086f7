// Puts shapes, text and scaled images into pixels.
#ifndef WINDOW_DRAW_PAINT_H
#define WINDOW_DRAW_PAINT_H

#include "window/draw/font.h"

typedef SDL_Rect rect;

// 0xTTRRGGBB, where TT is transparency, so that a plain 0xRRGGBB is opaque.
typedef uint32_t colour;

enum { PAINT_MAX_WIDTH = 1024 };

// XRGB8888 pixels that stand for `area` of the window, of which only `clip` may change.
typedef struct paint_target {
    uint32_t *pixels;
    int stride;
    rect area; // at most PAINT_MAX_WIDTH wide
    rect clip; // within both `area` and the thing that is painted
} paint_target;

// One byte a pixel, each an index into `palette`.
typedef struct image {
    const uint8_t *pixels;
    int width, height;
    const colour *palette;
    size_t palette_size;
} image;

// `over` on `under`, with a weight from 0 to 256.
colour paint_mix(colour under, colour over, uint32_t weight);

void paint_box(const paint_target *target, rect box, int radius, colour ink);
void paint_text(const paint_target *target, font *face, SDL_Point at, const char *text, colour ink);

// Stretches an image over `box`. Only a pixel that straddles two of the image's is a blend, so the
// result is sharp and even at any scale.
void paint_image(const paint_target *target, rect box, const image *source);

typedef struct pixel_run {
    int first, count;
} pixel_run;

// Along one axis, the pixels of an image that lie under a part of its stretched form.
pixel_run paint_source_run(pixel_run part, int stretched_size, int source_size);

#endif
