// The host's sound device. Without one, everything runs on in silence.
#ifndef WINDOW_HOST_SPEAKER_H
#define WINDOW_HOST_SPEAKER_H

#include "clips/clip.h"
#include "window/host/sound_queue.h"

#include <SDL.h>
#include <wyvern/machine.h>

typedef struct speaker {
    SDL_AudioDeviceID device; // 0 while it is closed
    bool is_missing;
    sound_queue queue;
} speaker;

// Takes the machine's samples so far, and plays them or drops them. It opens the device if need be.
// They also go to `recording`, unless that is NULL, and are then made at a steady rate.
void speaker_take(speaker *self, wv_machine *machine, bool audible, clip *recording);

// An open device wakes many times a second, so a window at rest closes it.
void speaker_close(speaker *self);

#endif
