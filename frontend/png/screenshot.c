#include "png/png_file.h"

#include <wyvern/video.h>

bool write_screenshot(FILE *stream, const char *path, const uint8_t *frame) {
    uint32_t palette[WV_COLOUR_COUNT];
    for (unsigned colour = 0; colour < WV_COLOUR_COUNT; colour++) {
        palette[colour] = wv_colour_rgb((wv_colour)colour);
    }
    picture image = {
        .pixels = frame + WV_PICTURE_TOP * WV_FRAME_WIDTH + WV_PICTURE_LEFT,
        .width = WV_PICTURE_WIDTH,
        .height = WV_PICTURE_HEIGHT,
        .stride = WV_FRAME_WIDTH,
        .palette = palette,
        .palette_size = WV_COLOUR_COUNT,
    };
    return write_png(stream, path, &image);
}
