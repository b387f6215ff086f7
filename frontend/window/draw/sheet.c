#include "window/draw/sheet.h"

#include "cli/messages.h"
#include "window/draw/paint.h"

#include <stdlib.h>

_Static_assert((int)SHEET_WIDTH <= (int)PAINT_MAX_WIDTH, "a sheet is painted in one piece");

struct sheet {
    paint_target target;
    font face;
};

sheet *sheet_open(int height, int font_size) {
    sheet *page = allocated(calloc(1, sizeof *page));
    if (TTF_Init() != 0 || !font_set_size(&page->face, font_size)) {
        report("cannot open the font: %s", SDL_GetError());
        free(page);
        return NULL;
    }
    page->target.area = (rect){0, 0, SHEET_WIDTH, height};
    page->target.stride = SHEET_WIDTH;
    page->target.pixels = allocated(calloc((size_t)height * SHEET_WIDTH, sizeof(uint32_t)));
    return page;
}

void sheet_box(sheet *page, int x, int y, int width, int height, uint32_t ink) {
    rect box = {x, y, width, height};
    if (SDL_IntersectRect(&box, &page->target.area, &page->target.clip)) {
        paint_box(&page->target, box, 0, ink);
    }
}

void sheet_text(sheet *page, int x, int y, uint32_t ink, const char *text) {
    page->target.clip = page->target.area;
    paint_text(&page->target, &page->face, (SDL_Point){x, y}, text, ink);
}

uint8_t *sheet_close(sheet *page) {
    size_t count = (size_t)page->target.area.h * SHEET_WIDTH;
    uint8_t *bytes = allocated(malloc(3 * count));
    for (size_t i = 0; i < 3 * count; i++) {
        bytes[i] = (uint8_t)(page->target.pixels[i / 3] >> (16 - 8 * (i % 3)));
    }
    font_close(&page->face);
    TTF_Quit();
    free(page->target.pixels);
    free(page);
    return bytes;
}
