// From the colours of cels to pixel values.
#ifndef WV_SPRITE_ART_COLOURS_H
#define WV_SPRITE_ART_COLOURS_H

#include <wyvern/art.h>

// Fills in the pixels and the palette of `art`, which has its size and starts clear. It has a cel
// for each frame, within both picture and frame and on whole pixels of the screen. The options'
// scales are not 0.
wv_status wv_art_paint(const wv_cel *cels, const wv_art_options *options, wv_art *art,
                       wv_error *error);

#endif
