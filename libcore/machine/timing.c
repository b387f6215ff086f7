#include "machine/timing.h"

#define MODEL(name, ram_size, crystal, lines)                                                      \
    { name, ram_size, crystal, (lines)*WV_TICKS_PER_LINE, lines, (lines)-192 }

static const wv_timing timings[WV_MODEL_COUNT] = {
    [WV_DRAGON32] = {MODEL("dragon32", 0x8000, 14318180, 312), .fs_rise_line = 57},
    [WV_DRAGON64] = {MODEL("dragon64", 0x10000, 14218000, 312), .fs_rise_line = 57,
                     .hs_stops_in_padding = true},
    [WV_COCO2] = {MODEL("coco2", 0x10000, 14318180, 262), .fs_rise_line = 32},
};

const wv_timing *wv_timing_of(wv_model model) {
    return (unsigned)model < WV_MODEL_COUNT ? &timings[model] : NULL;
}

const wv_model_info *wv_model_describe(wv_model model) {
    const wv_timing *timing = wv_timing_of(model);
    return timing != NULL ? &timing->info : NULL;
}

wv_beam wv_beam_at(wv_model model, uint64_t ticks) {
    uint32_t ticks_per_field = timings[model].info.ticks_per_field;
    uint32_t in_field = (uint32_t)(ticks % ticks_per_field);
    return (wv_beam){
        .field = ticks / ticks_per_field,
        .line = (uint16_t)(in_field / WV_TICKS_PER_LINE),
        .tick = (uint16_t)(in_field % WV_TICKS_PER_LINE),
    };
}

uint64_t wv_next_fs_edge(const wv_timing *timing, uint64_t ticks, bool rising) {
    uint32_t period = timing->info.ticks_per_field;
    uint32_t offset = rising ? timing->fs_rise_line * (uint32_t)WV_TICKS_PER_LINE : 0;
    return (ticks + period - offset) / period * period + offset;
}
