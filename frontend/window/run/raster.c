#include "window/run/raster.h"

#include "window/memory.h"

enum {
    SHORT_HOLD = 3, // fields
    LONG_HOLD = 25,
    FIELDS_JUDGED = 12,
};

static bool often_overruns(const figures *costs, uint64_t now) {
    int overruns = 0;
    for (uint64_t back = 1; back <= FIELDS_JUDGED && back <= now; back++) {
        const field_load *load = &costs->graph[(now - back) % GRAPH_FIELDS];
        overruns += load->is_known && load->ticks[SWATCH_WAITING] == 0;
    }
    return overruns > FIELDS_JUDGED / 3;
}

static void add_marks(raster *shown, const guest *run, wv_timeline field, int from) {
    size_t count;
    const wv_time_span *spans = wv_profile_timeline(run->profile, field, &count);
    RESERVE(shown->marks, shown->capacity, shown->count + count);
    for (size_t i = 0; i < count; i++) {
        int start = guest_tick_in_field(run, spans[i].start_ticks);
        int end = start + (int)spans[i].ticks;
        if (end > from) {
            shown->marks[shown->count++] = (raster_mark){
                .start = start > from ? start : from,
                .end = end,
                .routine = wv_profile_group_of(run->profile, spans[i].routine),
                .swatch = (uint8_t)figures_span_swatch(&run->costs, &spans[i]),
                .is_stale = guest_is_mid_field(run) && field == WV_LAST_FIELD,
            };
        }
    }
}

void raster_update(raster *shown, const guest *run, bool is_running) {
    uint64_t now = guest_field(run);
    uint64_t held = often_overruns(&run->costs, now) ? LONG_HOLD : SHORT_HOLD;
    if (is_running && shown->count > 0 && now - shown->field < held) {
        return;
    }
    shown->field = now;
    shown->count = 0;
    int beam = 0;
    if (guest_is_mid_field(run)) {
        beam = guest_tick_in_field(run, wv_machine_ticks(run->machine));
        add_marks(shown, run, WV_THIS_FIELD, 0);
    }
    add_marks(shown, run, WV_LAST_FIELD, beam);
}

const raster_mark *raster_at(const raster *shown, int tick) {
    for (size_t i = 0; i < shown->count; i++) {
        if (tick >= shown->marks[i].start && tick < shown->marks[i].end) {
            return &shown->marks[i];
        }
    }
    return NULL;
}
