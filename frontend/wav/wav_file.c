#include "wav/wav_file.h"

#include "cli/messages.h"

#include <sndfile.h>
#include <stdlib.h>

enum { PIECE = 1 << 14 };

wv_media *read_recording(const char *path) {
    SF_INFO shape = {0};
    SNDFILE *file = sf_open(path, SFM_READ, &shape);
    if (file == NULL) {
        report("%s: the recording cannot be read: %s", path, sf_strerror(NULL));
        return NULL;
    }
    sf_command(file, SFC_SET_SCALE_FLOAT_INT_READ, NULL, SF_TRUE);
    sf_command(file, SFC_SET_CLIPPING, NULL, SF_TRUE);
    wv_recording *recording;
    wv_media *tape = NULL;
    wv_error error;
    if (wv_recording_create((uint32_t)shape.samplerate, (unsigned)shape.channels, &recording,
                            &error) == WV_OK) {
        int16_t samples[PIECE];
        for (sf_count_t count;
             (count = sf_readf_short(file, samples, PIECE / shape.channels)) > 0;) {
            wv_recording_add(recording, samples, (size_t)count);
        }
        wv_recording_finish(recording, &tape, &error);
    }
    sf_close(file);
    if (tape == NULL) {
        report_error(path, &error);
    }
    return tape;
}

struct wav_writer {
    SNDFILE *file;
    const char *path;
    uint64_t count;
    const char *problem;
};

wav_writer *wav_open(const output_file *output, int rate) {
    SF_INFO shape = {.samplerate = rate, .channels = 1, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    SNDFILE *file = sf_open_fd(fileno(output->stream), SFM_WRITE, &shape, SF_FALSE);
    if (file == NULL) {
        report("%s: cannot write: %s", output->path, sf_strerror(NULL));
        return NULL;
    }
    wav_writer *writer = allocated(malloc(sizeof *writer));
    *writer = (wav_writer){.file = file, .path = output->path};
    return writer;
}

void wav_write(wav_writer *writer, const int16_t *samples, size_t count) {
    writer->count += count;
    if (writer->count > INT32_MAX - PIECE) {
        writer->problem = "a WAV file holds at most 4 GiB, which is 12 hours";
    } else if (sf_write_short(writer->file, samples, (sf_count_t)count) != (sf_count_t)count) {
        writer->problem = sf_error_number(sf_error(writer->file));
    }
}

bool wav_close(wav_writer *writer) {
    int failure = sf_close(writer->file);
    const char *problem = failure != 0 ? sf_error_number(failure) : writer->problem;
    bool ok = problem == NULL || report("%s: cannot write: %s", writer->path, problem);
    free(writer);
    return ok;
}
