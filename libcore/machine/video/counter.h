// The SAM's video address counter. The VDG's own address lines are not connected: the SAM counts
// its fetches, through two dividers that make rows repeat.
#ifndef WV_MACHINE_VIDEO_COUNTER_H
#define WV_MACHINE_VIDEO_COUNTER_H

#include "support/compiler.h"

#include <wyvern/status.h>

// The dividers count all the time, whichever of their outputs the mode uses.
enum { WV_X_PERIOD = 6, WV_Y_PERIOD = 12 };

typedef struct wv_counter {
    uint16_t address;
    uint8_t x_count; // falls of bit 3
    uint8_t y_count; // falls of bit 4
} wv_counter;

typedef struct wv_counter_mode {
    uint8_t x_divisor, y_divisor;
    uint16_t x_carries, y_carries; // a bit for each count at which the divider passes a fall on
    uint8_t cleared_at_hs;
    uint8_t most_bytes_per_line; // on average, whatever mode the VDG is in
} wv_counter_mode;

// By the SAM's V bits.
extern const wv_counter_mode wv_counter_modes[8];

WV_INLINE void wv_counter_bit4_fell(wv_counter *counter, const wv_counter_mode *mode) {
    counter->y_count = counter->y_count == WV_Y_PERIOD - 1 ? 0 : (uint8_t)(counter->y_count + 1);
    counter->address =
        (uint16_t)(counter->address + ((mode->y_carries >> counter->y_count & 1U) << 5));
}

WV_INLINE void wv_counter_toggle_bit4(wv_counter *counter, const wv_counter_mode *mode) {
    counter->address ^= 0x10;
    if ((counter->address & 0x10) == 0) {
        wv_counter_bit4_fell(counter, mode);
    }
}

WV_INLINE void wv_counter_bit3_fell(wv_counter *counter, const wv_counter_mode *mode) {
    counter->x_count = counter->x_count == WV_X_PERIOD - 1 ? 0 : (uint8_t)(counter->x_count + 1);
    if ((mode->x_carries >> counter->x_count & 1) != 0) {
        wv_counter_toggle_bit4(counter, mode);
    }
}

// Counts up to `wanted` fetches, as far as consecutive addresses are certain, and says how many.
WV_INLINE unsigned wv_counter_advance(wv_counter *counter, const wv_counter_mode *mode,
                                      unsigned wanted) {
    unsigned left = 16 - (counter->address & 15U);
    if (wanted < left) {
        counter->address = (uint16_t)(counter->address + wanted);
        return wanted;
    }
    counter->address &= 0xFFF0;
    wv_counter_bit3_fell(counter, mode);
    return left;
}

// Whether the next 16 or 32 fetches are one whole block, in a mode that ignores those after them.
WV_INLINE bool wv_counter_is_at_row(const wv_counter *counter, const wv_counter_mode *mode,
                                    unsigned row_size) {
    return mode->cleared_at_hs == row_size - 1 && (counter->address & (row_size - 1)) == 0;
}

// From there, counts a whole line's fetches.
WV_INLINE void wv_counter_pass_row(wv_counter *counter, const wv_counter_mode *mode,
                                   unsigned row_size) {
    if (row_size == 16) {
        wv_counter_bit3_fell(counter, mode);
    } else {
        wv_counter_bit4_fell(counter, mode);
    }
}

// Rows of 32 bytes do not depend on the first divider, which can be left until after them.
WV_INLINE void wv_counter_end_rows(wv_counter *counter, unsigned count, unsigned row_size) {
    if (row_size == 32) {
        counter->x_count = (uint8_t)((counter->x_count + 2 * count) % WV_X_PERIOD);
    }
}

// Clearing the highest of the low bits is a fall like any other.
WV_INLINE void wv_counter_end_line(wv_counter *counter, const wv_counter_mode *mode) {
    unsigned cleared = counter->address & mode->cleared_at_hs;
    counter->address = (uint16_t)(counter->address - cleared);
    if (cleared >= 0x10) {
        wv_counter_bit4_fell(counter, mode);
    } else if (cleared >= 0x08 && mode->cleared_at_hs == 0x0F) {
        wv_counter_bit3_fell(counter, mode);
    }
}

void wv_counter_change_mode(wv_counter *counter, unsigned old_mode, unsigned new_mode);

#endif
