// Finds which of a sweep's inputs the routine reads. Saving one on a stack and restoring it is no
// reading, so an input is followed through pushes and pulls.
#ifndef WV_PROFILE_SWEEP_READING_H
#define WV_PROFILE_SWEEP_READING_H

#include <wyvern/sweep.h>

typedef uint16_t wv_input_set; // a bit for each input

typedef struct wv_held_input {
    uint16_t address;
    wv_input_set inputs;
} wv_held_input;

typedef struct wv_input_reading {
    wv_observer observer;
    wv_target *target;
    wv_input_set unread;
    bool is_resting;        // in a run that cannot read anything new
    bool has_asked_to_stop; // since all have been read, and observing is slow

    wv_input_set in_registers[16]; // by the bits of a wv_register_set
    wv_held_input in_memory[96];
    size_t held_count;
    wv_input_set fetched; // by the present step
} wv_input_reading;

// Sets up the observer, which the caller adds.
void wv_reading_init(wv_input_reading *self, wv_target *target, size_t input_count);

void wv_reading_begin_run(wv_input_reading *self, const wv_sweep *sweep);

#endif
