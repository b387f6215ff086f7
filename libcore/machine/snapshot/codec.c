#include "machine/snapshot/codec.h"

#include <string.h>

uint64_t wv_code_number(wv_codec *codec, uint64_t value, unsigned size, uint64_t max) {
    size_t at = codec->at;
    codec->at += size;
    if (codec->pass == WV_PASS_SAVE) {
        for (unsigned i = 0; i < size; i++) {
            codec->out[at + i] = (uint8_t)(value >> 8 * (size - 1 - i));
        }
    }
    if (codec->in == NULL) {
        return value;
    }
    uint64_t stored = 0;
    for (unsigned i = 0; i < size; i++) {
        stored = stored << 8 | codec->in[at + i];
    }
    codec->is_out_of_range |= stored > max;
    return codec->pass == WV_PASS_LOAD ? stored : value;
}

static uint8_t largest(const uint8_t *bytes, size_t size) {
    uint8_t most = 0;
    for (size_t i = 0; i < size; i++) {
        most = bytes[i] > most ? bytes[i] : most;
    }
    return most;
}

void wv_code_bytes(wv_codec *codec, uint8_t *bytes, size_t size, uint8_t max) {
    if (codec->pass == WV_PASS_SAVE) {
        memcpy(codec->out + codec->at, bytes, size);
    } else if (codec->pass == WV_PASS_LOAD) {
        memcpy(bytes, codec->in + codec->at, size);
    } else if (codec->pass == WV_PASS_CHECK && max < UINT8_MAX) {
        codec->is_out_of_range |= largest(codec->in + codec->at, size) > max;
    }
    codec->at += size;
}
