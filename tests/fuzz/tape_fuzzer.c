// seeds: formats/*.cas media/*.cas
// Each input is read as a .cas image, and as 8-bit samples.
#include "fuzz/media_checks.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    wv_media *media;
    wv_error error = {0};
    wv_is_tape_image(data, size);
    wv_media_read_tape(data, size, &media, &error);
    if (media != NULL) {
        int16_t samples[256];
        wv_tape_play(&media->tape, WV_MIN_TAPE_RATE, &(wv_tape_position){0}, samples, 256);
    }
    check_media(media, &error);

    wv_recording *recording;
    unsigned channels = size > 0 ? 1U + data[0] % 3 : 1;
    REQUIRE(wv_recording_create(size > 1 ? 8000U + 1000U * data[1] : 8000, channels, &recording,
                                NULL) == WV_OK);
    for (size_t at = 0; at + channels <= size; at += channels) {
        int16_t frame[3];
        for (size_t i = 0; i < channels; i++) {
            frame[i] = (int16_t)(data[at + i] * 257 - 32768);
        }
        wv_recording_add(recording, frame, 1);
    }
    wv_recording_finish(recording, &media, &error);
    check_media(media, &error);
    return 0;
}
