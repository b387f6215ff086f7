// The machine's palettes, and which shades pass for each of their colours.
#ifndef WV_SPRITE_ART_PALETTES_H
#define WV_SPRITE_ART_PALETTES_H

#include <wyvern/art.h>

enum {
    PALETTE_COLOURS = 4,
    NOT_IN_PALETTE = -1,
};

// The pixel value of a colour, 0xRRGGBB, or NOT_IN_PALETTE.
int wv_palette_value(wv_palette palette, uint32_t rgb);

const char *wv_palette_colour_name(wv_palette palette, int value);

// Whether it is the very shade that a well-known emulator shows for that value.
bool wv_palette_is_known_shade(wv_palette palette, int value, uint32_t rgb);

// The most that two colours differ by in a channel.
int wv_shade_distance(uint32_t one, uint32_t other);

#endif
