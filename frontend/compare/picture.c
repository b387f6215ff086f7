// The old screen, the new one, and a dim copy with the pixels that differ in white.
#include "compare/verdict.h"
#include "png/png_file.h"

#include <stdlib.h>
#include <string.h>

enum {
    SCALE = 2,
    GAP = 4,
    PANEL = WV_PICTURE_WIDTH + GAP,
    WIDTH = 3 * PANEL + GAP,
    HEIGHT = WV_PICTURE_HEIGHT + 2 * GAP,
    FRAME_SIZE = WV_FRAME_WIDTH * WV_FRAME_HEIGHT,
    MARGIN = 3, // between the differences and the box around them

    // The palette has the VDG's colours, then these.
    DIM = WV_COLOUR_COUNT,
    GREY = 2 * WV_COLOUR_COUNT,
    WHITE,
    BOX,
    COLOURS,
};

typedef struct box {
    int left, top, right, bottom;
} box;

static void plot(uint8_t *pixels, int panel, int x, int y, unsigned colour) {
    size_t column = (size_t)(GAP + panel * PANEL + x) * SCALE;
    for (size_t row = (size_t)(GAP + y) * SCALE; row < (size_t)(GAP + y + 1) * SCALE; row++) {
        memset(&pixels[row * WIDTH * SCALE + column], (int)colour, SCALE);
    }
}

static box draw_panels(uint8_t *pixels, const uint8_t *old, const uint8_t *new) {
    box changed = {WV_PICTURE_WIDTH, WV_PICTURE_HEIGHT, -1, -1};
    for (int y = 0; y < WV_PICTURE_HEIGHT; y++) {
        for (int x = 0; x < WV_PICTURE_WIDTH; x++) {
            int at = (WV_PICTURE_TOP + y) * WV_FRAME_WIDTH + WV_PICTURE_LEFT + x;
            plot(pixels, 0, x, y, old[at]);
            plot(pixels, 1, x, y, new[at]);
            plot(pixels, 2, x, y, old[at] == new[at] ? DIM + (unsigned)old[at] : WHITE);
            if (old[at] != new[at]) {
                changed =
                    (box){x < changed.left ? x : changed.left, y < changed.top ? y : changed.top,
                          x > changed.right ? x : changed.right, y};
            }
        }
    }
    return changed;
}

// One pixel is easy to miss.
static void draw_outline(uint8_t *pixels, box inside) {
    for (int x = inside.left - MARGIN; x <= inside.right + MARGIN; x++) {
        plot(pixels, 2, x, inside.top - MARGIN, BOX);
        plot(pixels, 2, x, inside.bottom + MARGIN, BOX);
    }
    for (int y = inside.top - MARGIN; y <= inside.bottom + MARGIN; y++) {
        plot(pixels, 2, inside.left - MARGIN, y, BOX);
        plot(pixels, 2, inside.right + MARGIN, y, BOX);
    }
}

bool write_comparison_picture(const outcome *self, const char *path) {
    uint32_t palette[COLOURS] = {[GREY] = 0x303030, [WHITE] = 0xFFFFFF, [BOX] = 0xFF4040};
    for (unsigned colour = 0; colour < WV_COLOUR_COUNT; colour++) {
        palette[colour] = wv_colour_rgb((wv_colour)colour);
        palette[DIM + colour] = palette[colour] >> 2 & 0x3F3F3F;
    }
    uint8_t *frames = allocated(calloc(2, FRAME_SIZE));
    check_memory(wv_machine_still_frame(self->runs[WV_OLD]->machine, frames));
    check_memory(wv_machine_still_frame(self->runs[WV_NEW]->machine, frames + FRAME_SIZE));
    size_t width = (size_t)WIDTH * SCALE, height = (size_t)HEIGHT * SCALE;
    uint8_t *pixels = memset(allocated(malloc(width * height)), GREY, width * height);
    box changed = draw_panels(pixels, frames, frames + FRAME_SIZE);
    if (changed.right >= 0) {
        draw_outline(pixels, changed);
    }
    picture image = {pixels, (uint32_t)width, (uint32_t)height, width, palette, COLOURS};
    output_file file = {0};
    bool ok =
        output_open(&file, path) && write_png(file.stream, path, &image) && output_commit(&file);
    output_discard(&file);
    free(pixels);
    free(frames);
    return ok;
}
