#include "window/host/sound_queue.h"

#include <SDL_stdinc.h>

enum { MOST_RATE_CHANGE = SOUND_RATE / 200 };

static const float FADE = 0.995F; // to a hundredth in 20 ms

void sound_queue_add(sound_queue *queue, const int16_t *samples, size_t count) {
    if (queue->count + count > SOUND_QUEUE_SIZE) {
        // The device has stalled. Starting again is better than lagging from here on.
        queue->count = 0;
        queue->flowing = false;
    }
    for (size_t i = 0; i < count; i++) {
        queue->samples[(queue->first + queue->count++) % SOUND_QUEUE_SIZE] = samples[i];
    }
    queue->mean_count += ((float)queue->count - queue->mean_count) / 32;
}

void sound_queue_play(sound_queue *queue, int16_t *samples, size_t count) {
    for (size_t i = 0; i < count; i++) {
        bool flowing = queue->count >= (queue->flowing ? 1 : SOUND_QUEUE_TARGET);
        float level = 0;
        if (flowing) {
            level = queue->samples[queue->first];
            queue->first = (queue->first + 1) % SOUND_QUEUE_SIZE;
            queue->count--;
        }
        if (!flowing || !queue->flowing) {
            queue->offset = queue->last - level;
        }
        queue->flowing = flowing;
        queue->offset = queue->offset > -1 && queue->offset < 1 ? 0 : queue->offset * FADE;
        queue->last = SDL_clamp(level + queue->offset, INT16_MIN, INT16_MAX);
        samples[i] = (int16_t)queue->last;
    }
}

uint32_t sound_queue_rate(const sound_queue *queue) {
    int change = (SOUND_QUEUE_TARGET - (int)queue->mean_count) / 4;
    return (uint32_t)(SOUND_RATE + SDL_clamp(change, -MOST_RATE_CHANGE, MOST_RATE_CHANGE));
}
