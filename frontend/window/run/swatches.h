// Which routines have which of the few colours.
#ifndef WINDOW_RUN_SWATCHES_H
#define WINDOW_RUN_SWATCHES_H

#include "window/run/places.h"
#include "window/run/tally.h"

// Those below SWATCH_OTHER go to the busiest routines.
enum {
    SWATCH_OTHER = 12,
    SWATCH_WAITING,
    SWATCH_COUNT,
};

typedef struct swatches {
    wv_text owners[SWATCH_OTHER]; // "" if it is free
    uint8_t by_routine[WV_NO_ROUTINE + 1];
} swatches;

// `colours` starts zeroed.
void swatches_start(swatches *colours);

// Hands out free swatches and, if `may_take`, those of routines that have fallen well behind.
// Returns a bit for each that has a new owner.
unsigned swatches_assign(swatches *colours, const wv_profile *profile, const tally *recent,
                         bool may_take);

#endif
