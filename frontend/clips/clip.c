#include "clips/clip.h"

#include "cli/messages.h"
#include "clips/gif_writer.h"
#include "wav/wav_file.h"

#include <stdlib.h>
#include <string.h>

struct clip {
    output_file files[CLIP_FILES];
    gif_writer *video;
    wav_writer *audio;
    uint64_t nanoseconds;
};

clip *clip_start(const char *video_path, const char *audio_path) {
    clip *self = allocated(calloc(1, sizeof *self));
    bool ok = (video_path == NULL || output_open(&self->files[CLIP_VIDEO], video_path)) &&
              (audio_path == NULL || output_open(&self->files[CLIP_AUDIO], audio_path));
    if (ok && audio_path != NULL) {
        self->audio = wav_open(&self->files[CLIP_AUDIO], CLIP_SAMPLE_RATE);
        ok = self->audio != NULL;
    }
    if (!ok) {
        clip_discard(self);
        return NULL;
    }
    self->video = video_path != NULL ? gif_open(&self->files[CLIP_VIDEO]) : NULL;
    return self;
}

static uint64_t hundredths(const clip *self) {
    return (self->nanoseconds + 5000000) / 10000000;
}

void clip_add_frame(clip *self, const uint8_t *frame, wv_model model) {
    if (self->video != NULL) {
        const wv_model_info *info = wv_model_describe(model);
        gif_add(self->video, frame, hundredths(self));
        self->nanoseconds += UINT64_C(1000000000) * info->ticks_per_field / info->ticks_per_second;
    }
}

void clip_add_sound(clip *self, const int16_t *samples, size_t count) {
    if (self->audio != NULL) {
        wav_write(self->audio, samples, count);
    }
}

bool clip_end(clip *self, output_file files[CLIP_FILES]) {
    bool ok = self->video == NULL || gif_close(self->video, hundredths(self));
    ok = (self->audio == NULL || wav_close(self->audio)) && ok;
    memcpy(files, self->files, sizeof self->files);
    free(self);
    return ok;
}

static bool finish(clip *self, bool keeps) {
    output_file files[CLIP_FILES] = {0};
    bool ok =
        self == NULL || (clip_end(self, files) && keeps && output_commit_all(files, CLIP_FILES));
    for (size_t i = 0; i < CLIP_FILES; i++) {
        output_discard(&files[i]);
    }
    return ok;
}

bool clip_commit(clip *self) {
    return finish(self, true);
}

void clip_discard(clip *self) {
    finish(self, false);
}
