// One field's worth of who ran when, for the raster bars.
#ifndef WINDOW_RUN_RASTER_H
#define WINDOW_RUN_RASTER_H

#include "window/run/guest.h"

typedef struct raster_mark {
    int start, end; // ticks into the field
    wv_routine_id routine;
    uint8_t swatch;
    bool is_stale; // of the last field, where the beam has not come yet
} raster_mark;

// Starts zeroed.
typedef struct raster {
    raster_mark *marks; // in order
    size_t count, capacity;
    uint64_t field;
} raster;

// While it is running, the bars change only every few fields. For a program that takes several
// fields over a frame even that would flash, so they change twice a second.
void raster_update(raster *shown, const guest *run, bool is_running);

// NULL if nothing is known of that tick.
const raster_mark *raster_at(const raster *shown, int tick);

#endif
