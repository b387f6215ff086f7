// One frame of a sheet, as the screen's bytes.
#ifndef WV_SPRITE_FRAME_H
#define WV_SPRITE_FRAME_H

#include "support/buffer.h"

#include <wyvern/sprite.h>

enum {
    ROW_BYTES = 32,
    MAX_SHIFTS = 8,
    SMALL_SIDE = 16, // as roms/engine/records.inc has it
};

typedef struct wv_frame {
    const uint8_t *pixels; // its top left one
    uint32_t width, height, stride;
    uint32_t pixel_bits;
} wv_frame;

// A small frame's routines leave Y alone, so that the engine can keep its place there.
static inline bool wv_frame_is_small(const wv_frame *frame) {
    return frame->width <= SMALL_SIDE && frame->height <= SMALL_SIDE;
}

// A screen byte, which drawing turns into (byte & keep) | value.
typedef struct wv_cell {
    uint16_t offset; // from the byte that holds the top left pixel
    uint8_t keep, value;
} wv_cell;

// The byte at `row` and `column` when the frame is moved right by `shift` pixels.
wv_cell wv_frame_cell(const wv_frame *frame, unsigned shift, unsigned row, unsigned column);

// How many bytes of a row the frame reaches at that shift.
unsigned wv_frame_columns(const wv_frame *frame, unsigned shift);

// Lines of FCB for the mask or the pixels, in rows of `columns` bytes. The first starts a new line.
void wv_frame_print(wv_buffer *text, const wv_frame *frame, unsigned shift, unsigned columns,
                    bool mask);

#endif
