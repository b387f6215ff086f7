// Sound files, through libsndfile. A function that returns false or NULL has reported why.
#ifndef FRONTEND_WAV_WAV_FILE_H
#define FRONTEND_WAV_WAV_FILE_H

#include "cli/files.h"
#include "modules/modules.h"

#include <wyvern/media.h>

// The tape on a sound recording, which is read a piece at a time. The caller owns it.
wv_media *read_recording(const char *path);

// 16-bit mono, into an open output, which the caller commits after wav_close.
typedef struct wav_writer wav_writer;
wav_writer *wav_open(const output_file *output, int rate);
void wav_write(wav_writer *writer, const int16_t *samples, size_t count);
bool wav_close(wav_writer *writer);

#ifndef MODULE_WAV
#define read_recording FROM_MODULE(wav, read_recording)
#define wav_open       FROM_MODULE(wav, wav_open)
#define wav_write      FROM_MODULE(wav, wav_write)
#define wav_close      FROM_MODULE(wav, wav_close)
#endif

#endif
