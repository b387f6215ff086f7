// Putting pixels on a line of the frame, for the beam in video.c and for whole rows in rows.c.
#ifndef WV_MACHINE_VIDEO_DRAWING_H
#define WV_MACHINE_VIDEO_DRAWING_H

#include "machine/machine.h"

#include <string.h>

enum {
    BLANKING_END_TICK = 168, // fetches are counted from here
    FIRST_FETCH_TICK = BLANKING_END_TICK + 16,
    FRAME_LEFT_TICK = WV_FIRST_PIXEL_TICK - WV_PICTURE_LEFT * WV_TICKS_PER_PIXEL,
    FIRST_CSS_TICK = WV_FIRST_PIXEL_TICK - 15,
    PICTURE_RIGHT = WV_PICTURE_LEFT + WV_PICTURE_WIDTH,
    PICTURE_BOTTOM = WV_PICTURE_TOP + WV_PICTURE_HEIGHT,
    RIGHT_BORDER_TICK = FRAME_LEFT_TICK + PICTURE_RIGHT * WV_TICKS_PER_PIXEL,
};

// A memo's style has one of these, with the border's colour or the row's mode.
enum { STYLE_BORDER = 1 << 8, STYLE_ROW = 1 << 9 };

WV_INLINE unsigned smaller(unsigned a, unsigned b) {
    return a < b ? a : b;
}

WV_INLINE unsigned ticks_per_byte(unsigned row_size) {
    return WV_PICTURE_WIDTH * WV_TICKS_PER_PIXEL / row_size;
}

WV_INLINE unsigned drawn_by(unsigned tick, unsigned row_size) {
    if (tick < FIRST_CSS_TICK) {
        return 0;
    }
    unsigned width = ticks_per_byte(row_size);
    return smaller((tick + 2 * width - WV_FIRST_PIXEL_TICK - 1) / width, row_size);
}

WV_INLINE wv_line_memo *memo_of(wv_machine *m, unsigned y) {
    return &m->screen.memos[m->video.drawing][y];
}

WV_INLINE uint8_t *line_of(wv_machine *m, unsigned y) {
    return &m->screen.frames[m->video.drawing][(size_t)y * WV_FRAME_WIDTH];
}

// For drawing on, so what the line had is forgotten.
WV_INLINE uint8_t *frame_line(wv_machine *m, unsigned y) {
    memo_of(m, y)->style = 0;
    return line_of(m, y);
}

WV_INLINE bool is_picture(unsigned y) {
    return y - WV_PICTURE_TOP < WV_PICTURE_HEIGHT;
}

// At the fast rate the CPU has all of the RAM's time, and the VDG latches whatever is passing.
WV_INLINE const uint8_t *snow_at(const wv_machine *m, unsigned line, unsigned index) {
    return &m->screen.snow[line * WV_SNOW_STRIDE + index];
}

// Compilers turn a memset of this size into a string instruction that is slow to start.
WV_INLINE void paint_border(uint8_t *pixels, size_t from, size_t end, unsigned mode) {
    uint64_t eight = wv_vdg_border(mode) * 0x0101010101010101U;
    WV_UNROLLED
    for (size_t x = from; x + 8 < end; x += 8) {
        memcpy(pixels + x, &eight, 8);
    }
    if (end - from >= 8) {
        memcpy(pixels + end - 8, &eight, 8);
    } else {
        memcpy(pixels + from, &eight, end - from);
    }
}

WV_INLINE const wv_patterns *patterns_for(wv_machine *m, unsigned mode, unsigned y) {
    return wv_vdg_patterns(&m->screen.patterns, mode, y - WV_PICTURE_TOP);
}

WV_INLINE uint8_t *pixels_of(uint8_t *line, size_t byte, unsigned row_size) {
    return line + WV_PICTURE_LEFT + byte * (WV_PICTURE_WIDTH / row_size);
}

// For the rows of 16 bytes.
WV_INLINE void double_pixels(uint8_t *restrict wide, const uint8_t *restrict narrow, size_t count) {
    for (size_t x = 0; x < count; x++) {
        wide[2 * x] = wide[2 * x + 1] = narrow[x];
    }
}

// Draws from the present line on, and moves the SAM's counter but not the beam. The row is plain:
// not yet begun, and one aligned block of bytes.
void wv_video_scan_plain_rows(wv_machine *m, unsigned count);

#endif
