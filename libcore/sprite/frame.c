#include "sprite/frame.h"

enum { BYTES_PER_LINE = 16 };

wv_geometry wv_screen_geometry(wv_screen_mode mode) {
    static const wv_geometry modes[] = {
        [WV_SCREEN_128X96] = {"128x96", 128, 96, 2, 4},
        [WV_SCREEN_128X192] = {"128x192", 128, 192, 2, 4},
        [WV_SCREEN_256X192] = {"256x192", 256, 192, 1, 8},
    };
    return (unsigned)mode < WV_COUNT_OF(modes) ? modes[mode] : (wv_geometry){0};
}

wv_cell wv_frame_cell(const wv_frame *frame, unsigned shift, unsigned row, unsigned column) {
    const uint8_t *pixels = frame->pixels + (size_t)row * frame->stride;
    unsigned bits = frame->pixel_bits;
    unsigned ones = (1U << bits) - 1;
    unsigned keep = 0;
    unsigned value = 0;
    for (unsigned x = column * 8 / bits; x < (column + 1) * 8 / bits; x++) {
        bool clear = x < shift || x - shift >= frame->width || pixels[x - shift] >= WV_SPRITE_CLEAR;
        keep = keep << bits | (clear ? ones : 0U);
        value = value << bits | (clear ? 0U : pixels[x - shift]);
    }
    return (wv_cell){(uint16_t)(row * ROW_BYTES + column), (uint8_t)keep, (uint8_t)value};
}

unsigned wv_frame_columns(const wv_frame *frame, unsigned shift) {
    return ((frame->width + shift) * frame->pixel_bits + 7) / 8;
}

void wv_frame_print(wv_buffer *text, const wv_frame *frame, unsigned shift, unsigned columns,
                    bool mask) {
    for (unsigned row = 0; row < frame->height; row++) {
        for (unsigned column = 0; column < columns; column++) {
            wv_cell cell = wv_frame_cell(frame, shift, row, column);
            wv_buffer_print(text, "%s$%02X",
                            column % BYTES_PER_LINE == 0 ? "\n        fcb     " : ",",
                            mask ? cell.keep : cell.value);
        }
    }
    wv_buffer_print(text, "\n");
}
