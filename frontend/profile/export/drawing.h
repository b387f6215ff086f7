// Boxes and text, drawn into an SVG or a PNG. Colours are 0xRRGGBB.
#ifndef FRONTEND_PROFILE_EXPORT_DRAWING_H
#define FRONTEND_PROFILE_EXPORT_DRAWING_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum {
    DRAWING_WIDTH = 1024,
    CHARACTER_WIDTH = 8,
    TEXT_HEIGHT = 16,
};

typedef struct drawing drawing;

// The path's extension gives the format. NULL, having reported why, if the font cannot be opened.
drawing *begin_drawing(FILE *stream, const char *path, int height, uint32_t background);

// An SVG shows the tip, unless that is NULL, when the pointer is on the box.
void draw_box(drawing *self, int x, int y, int width, int height, uint32_t ink, const char *tip);

// From its top left corner. The text may be the user's.
void draw_text(drawing *self, int x, int y, uint32_t ink, const char *text);

// Frees it. Returns false, having reported why, if it could not be written.
bool end_drawing(drawing *self);

#endif
