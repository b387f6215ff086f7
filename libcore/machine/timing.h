// What differs between the models, and when their sync pulses come.
#ifndef WV_MACHINE_TIMING_H
#define WV_MACHINE_TIMING_H

#include <wyvern/machine.h>

typedef struct wv_timing {
    wv_model_info info;
    uint16_t fs_rise_line;
    bool hs_stops_in_padding;
} wv_timing;

const wv_timing *wv_timing_of(wv_model model);

// The first such edge later than `ticks`.
uint64_t wv_next_hs_edge(const wv_timing *timing, uint64_t ticks, bool rising);
uint64_t wv_next_fs_edge(const wv_timing *timing, uint64_t ticks, bool rising);

#endif
