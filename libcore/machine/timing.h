// What differs between the models, and when their sync pulses come.
#ifndef WV_MACHINE_TIMING_H
#define WV_MACHINE_TIMING_H

#include "support/compiler.h"

#include <wyvern/machine.h>

typedef struct wv_timing {
    wv_model_info info;
    uint16_t fs_rise_line;
    bool hs_stops_in_padding;
} wv_timing;

const wv_timing *wv_timing_of(wv_model model);

enum {
    WV_HS_RISE_TICK = 64,

    // A PAL Dragon makes up its 312 lines by stopping the NTSC VDG twice.
    WV_PADDING_LINES = 25,
    WV_FIRST_PADDING_LINE = 25,
    WV_SECOND_PADDING_LINE = 58,
};

// The first such edge later than `ticks`.
WV_INLINE uint64_t wv_next_hs_edge(const wv_timing *timing, uint64_t ticks, bool rising) {
    unsigned offset = rising ? WV_HS_RISE_TICK : 0;
    uint64_t line = (ticks + WV_TICKS_PER_LINE - offset) / WV_TICKS_PER_LINE;
    if (timing->hs_stops_in_padding) {
        unsigned in_field = (unsigned)(line % timing->info.lines_per_field);
        unsigned padding =
            in_field < WV_SECOND_PADDING_LINE ? WV_FIRST_PADDING_LINE : WV_SECOND_PADDING_LINE;
        if (in_field - padding < WV_PADDING_LINES) {
            line += padding + WV_PADDING_LINES - in_field;
        }
    }
    return line * WV_TICKS_PER_LINE + offset;
}

uint64_t wv_next_fs_edge(const wv_timing *timing, uint64_t ticks, bool rising);

#endif
