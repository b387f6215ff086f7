// The DAC and one-bit sound, as band-limited mono samples with no DC offset.
#ifndef WYVERN_SOUND_H
#define WYVERN_SOUND_H

#include <wyvern/machine.h>

enum {
    WV_MIN_SAMPLE_RATE = 8000,
    WV_MAX_SAMPLE_RATE = 96000,
    WV_SOUND_CAPACITY = 4096, // samples that wait to be read; past that, the oldest are lost
};

// Samples per emulated second, or 0 for no sound, as at first. It may change at any time, without
// a click, so a player can follow its device's clock. Out of range is WV_ERROR_ARGUMENT.
WV_API wv_status wv_machine_set_sample_rate(wv_machine *machine, uint32_t rate);

// Takes up to `capacity` of the samples made so far, and returns how many. Call it every field.
WV_API size_t wv_machine_read_sound(wv_machine *machine, int16_t *samples, size_t capacity);

#endif
