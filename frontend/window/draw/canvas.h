// The views describe the whole window for every redraw. The canvas hashes what they put on each
// tile, and paints only the tiles that differ from the last redraw, so what stands still is free.
#ifndef WINDOW_DRAW_CANVAS_H
#define WINDOW_DRAW_CANVAS_H

#include "window/draw/paint.h"

typedef struct canvas canvas;

canvas *canvas_create(void);
void canvas_destroy(canvas *page);

// Starts a redraw for `surface`, which still holds the last one unless canvas_forget was called.
void canvas_begin(canvas *page, SDL_Surface *surface);
void canvas_forget(canvas *page);

// Keeps this redraw within `area`; the rest of the window stays. Call it before any drawing.
void canvas_limit(canvas *page, rect area);

void canvas_fill(canvas *page, rect box, colour ink);
void canvas_rounded(canvas *page, rect box, int radius, colour ink);
void canvas_text(canvas *page, font *face, SDL_Point at, const char *text, colour ink);

// The image's pixels and palette must stay as they are until canvas_end.
void canvas_image(canvas *page, rect box, image source);

// Paints, and returns how many areas of the surface changed.
int canvas_end(canvas *page, const rect **changed);

#endif
