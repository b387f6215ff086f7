#include "window/host/speaker.h"

#include "cli/messages.h"

#include <wyvern/sound.h>

static void play(void *queue, Uint8 *bytes, int size) {
    sound_queue_play(queue, (int16_t *)bytes, (size_t)size / sizeof(int16_t));
}

static bool open_device(speaker *self) {
    if (self->device == 0 && !self->is_missing) {
        SDL_AudioSpec wanted = {.freq = SOUND_RATE,
                                .format = AUDIO_S16SYS,
                                .channels = 1,
                                .samples = 1024,
                                .callback = play,
                                .userdata = &self->queue};
        SDL_zero(self->queue);
        if (SDL_WasInit(SDL_INIT_AUDIO) || SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
            self->device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
            SDL_PauseAudioDevice(self->device, 0);
        }
        if (self->device == 0) {
            self->is_missing = true;
            report("there is no sound device, so it runs in silence");
        }
    }
    return self->device != 0;
}

void speaker_take(speaker *self, wv_machine *machine, bool audible, clip *recording) {
    int16_t samples[WV_SOUND_CAPACITY];
    size_t count = wv_machine_read_sound(machine, samples, WV_SOUND_CAPACITY);
    uint32_t rate = 0;
    if (audible && open_device(self)) {
        SDL_LockAudioDevice(self->device);
        sound_queue_add(&self->queue, samples, count);
        rate = sound_queue_rate(&self->queue);
        SDL_UnlockAudioDevice(self->device);
    }
    if (recording != NULL) {
        _Static_assert((int)CLIP_SAMPLE_RATE == (int)SOUND_RATE, "the same samples are played");
        clip_add_sound(recording, samples, count);
        rate = CLIP_SAMPLE_RATE;
    }
    wv_machine_set_sample_rate(machine, rate);
}

void speaker_close(speaker *self) {
    if (self->device != 0) {
        SDL_CloseAudioDevice(self->device);
        self->device = 0;
    }
}
