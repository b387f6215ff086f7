// Records a run's picture and sound straight to their files, so its length costs no memory. A
// function that returns false or NULL has reported why.
#ifndef FRONTEND_CLIPS_CLIP_H
#define FRONTEND_CLIPS_CLIP_H

#include "cli/files.h"

#include <wyvern/machine.h>

enum { CLIP_SAMPLE_RATE = 48000 };
enum { CLIP_VIDEO, CLIP_AUDIO, CLIP_FILES };

typedef struct clip clip;

// Either path may be NULL. The caller has the machine make sound at CLIP_SAMPLE_RATE.
clip *clip_start(const char *video_path, const char *audio_path);

// Adds a frame that lasts for one field of `model`.
void clip_add_frame(clip *self, const uint8_t *frame, wv_model model);
void clip_add_sound(clip *self, const int16_t *samples, size_t count);

// Frees the clip, and hands over its files for the caller to commit or discard.
bool clip_end(clip *self, output_file files[CLIP_FILES]);

// clip_end, and then one or the other. Each accepts NULL.
bool clip_commit(clip *self);
void clip_discard(clip *self);

#endif
