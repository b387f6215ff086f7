// One description of the state serves to measure, save, check and load it.
#ifndef WV_MACHINE_SNAPSHOT_CODEC_H
#define WV_MACHINE_SNAPSHOT_CODEC_H

#include <wyvern/snapshot.h>

typedef enum wv_pass {
    WV_PASS_MEASURE,
    WV_PASS_SAVE,
    WV_PASS_CHECK, // reads, but leaves the machine alone
    WV_PASS_LOAD,
} wv_pass;

// The caller has made sure that the bytes are all there.
typedef struct wv_codec {
    wv_pass pass;
    uint8_t *out;
    const uint8_t *in;
    size_t at;
    bool is_out_of_range;
} wv_codec;

// Moves a big-endian number of `size` bytes, and returns the value that its field should now have.
uint64_t wv_code_number(wv_codec *codec, uint64_t value, unsigned size, uint64_t max);

// The same for bytes, each of which is at most `max`.
void wv_code_bytes(wv_codec *codec, uint8_t *bytes, size_t size, uint8_t max);

// In state.c: everything but the header and the devices.
void wv_code_machine(wv_codec *codec, wv_machine *m, wv_snapshot_scope scope);

#endif
