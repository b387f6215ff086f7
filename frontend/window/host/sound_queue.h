// Samples on their way from the machine to a sound device whose clock is not ours. The queue asks
// for slightly more or fewer to stay level, and fades wherever the flow starts or stops.
#ifndef WINDOW_HOST_SOUND_QUEUE_H
#define WINDOW_HOST_SOUND_QUEUE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    SOUND_RATE = 48000,
    SOUND_QUEUE_TARGET = SOUND_RATE * 60 / 1000, // just after a field is added
    SOUND_QUEUE_SIZE = 1 << 14,
};

// Starts zeroed.
typedef struct sound_queue {
    int16_t samples[SOUND_QUEUE_SIZE];
    size_t first, count;
    float mean_count;
    bool flowing;
    float last;   // the last sample played
    float offset; // hides the step at a break in the flow, and dies away
} sound_queue;

void sound_queue_add(sound_queue *queue, const int16_t *samples, size_t count);
void sound_queue_play(sound_queue *queue, int16_t *samples, size_t count);

// The rate at which to make samples: within half a percent of SOUND_RATE.
uint32_t sound_queue_rate(const sound_queue *queue);

#endif
