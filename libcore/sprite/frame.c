#include "sprite/frame.h"

wv_cell wv_frame_cell(const wv_frame *frame, unsigned shift, unsigned row, unsigned column) {
    const uint8_t *pixels = frame->pixels + (size_t)row * frame->stride;
    unsigned keep = 0;
    unsigned value = 0;
    for (unsigned x = column * PIXELS_PER_BYTE; x < (column + 1) * PIXELS_PER_BYTE; x++) {
        bool clear = x < shift || x - shift >= frame->width || pixels[x - shift] >= WV_SPRITE_CLEAR;
        keep = keep << 2 | (clear ? 3U : 0U);
        value = value << 2 | (clear ? 0U : pixels[x - shift]);
    }
    return (wv_cell){(uint16_t)(row * ROW_BYTES + column), (uint8_t)keep, (uint8_t)value};
}

unsigned wv_frame_columns(const wv_frame *frame, unsigned shift) {
    return (frame->width + shift + PIXELS_PER_BYTE - 1) / PIXELS_PER_BYTE;
}
