// Turns changes of the output level into samples.
//
// Each change is drawn as a band-limited step at its exact time, so a square wave gains no
// aliases. It is all integer arithmetic, to give the same samples on every host.
#ifndef WV_MACHINE_SOUND_H
#define WV_MACHINE_SOUND_H

#include <wyvern/sound.h>

enum {
    WV_STEP_SAMPLES = 32, // that one step is spread over
    WV_STEP_PHASES = 32,  // positions between two samples at which its shape is tabulated
    WV_STEP_POINTS = WV_STEP_SAMPLES * WV_STEP_PHASES,
};

typedef struct wv_sound {
    uint32_t rate;
    uint8_t source_level; // 0-63, out of the multiplexer
    uint32_t level;       // what the samples are heading for

    uint64_t ticks;    // samples have been made up to this time,
    uint32_t fraction; // which is this far past the last one, in units of 1 / ticks_per_second
    int32_t output;    // the last sample, with 12 more bits

    int32_t rises[WV_STEP_SAMPLES]; // by how much each of the coming samples will differ
    unsigned next_rise;
} wv_sound;

// The samples that the host has yet to read, and the shape that they are made from.
typedef struct wv_samples {
    int16_t queue[WV_SOUND_CAPACITY];
    unsigned queue_start, queue_size;

    int16_t step_shape[WV_STEP_POINTS + 2];
} wv_samples;

// Makes the samples up to now, then follows any change of level. The rate is not 0.
void wv_sound_update(wv_machine *m);

#endif
