// Runs a game that calls beam_show or card_show, comparing every field with the model's picture
// and accounting for its time.
#ifndef TESTS_MULTIPLEX_WATCH_H
#define TESTS_MULTIPLEX_WATCH_H

#include "model.h"

typedef struct watch_plan {
    unsigned fields;
    uint16_t card_images; // as for model_card; 0 to watch the beam racer

    // Either may be NULL. `direct` may change anything, just before the sprites are handed over.
    // `inspect` sees them once the multiplexer has chosen.
    void (*direct)(void *context, rig *bench, const scene *cast);
    void (*inspect)(void *context, const rig *bench, const scene *cast);
    void *context;
} watch_plan;

typedef struct watch_report {
    unsigned wrong_fields;    // that differ from the model
    unsigned torn_fields;     // of those, ones that are not an earlier frame's picture either
    unsigned repeated_fields; // for which no new frame was ready
    unsigned left_out;        // sprites, over all frames
    unsigned longest_absence; // the most frames running for which one was left out
    unsigned least_counted;   // sprites in a field that are wholly on screen and moving both ways

    // Free cycles are those of the wait and of the behaviours, without the calls to them.
    unsigned least_free, mean_free;
    unsigned most_interrupts;
} watch_report;

// Counts from the first frame that the game shows.
watch_report watch(rig *bench, const watch_plan *plan);

// Fails the test unless every field was a new and right picture with no sprite left out.
void assert_flawless(const watch_report *report);

// A `direct` that turns sprites back at the screen's edges.
void bounce_off_edges(void *context, rig *bench, const scene *cast);

#endif
