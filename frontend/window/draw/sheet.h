// Boxes and text, painted into memory without a window. Colours are 0xRRGGBB.
#ifndef WINDOW_DRAW_SHEET_H
#define WINDOW_DRAW_SHEET_H

#include "modules/modules.h"

#include <stdint.h>

enum { SHEET_WIDTH = 1024 };

typedef struct sheet sheet;

// NULL, having reported why, if the font cannot be opened.
sheet *sheet_open(int height, int font_size);
void sheet_box(sheet *page, int x, int y, int width, int height, uint32_t ink);
void sheet_text(sheet *page, int x, int y, uint32_t ink, const char *text);

// Returns the pixels as red, green and blue bytes, which the caller frees.
uint8_t *sheet_close(sheet *page);

#ifndef MODULE_WINDOW
#define sheet_open  FROM_MODULE(window, sheet_open)
#define sheet_box   FROM_MODULE(window, sheet_box)
#define sheet_text  FROM_MODULE(window, sheet_text)
#define sheet_close FROM_MODULE(window, sheet_close)
#endif

#endif
