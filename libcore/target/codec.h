// One description of the state serves to measure, save, check and load it.
#ifndef WV_TARGET_CODEC_H
#define WV_TARGET_CODEC_H

#include <wyvern/target.h>

typedef enum wv_pass {
    WV_PASS_MEASURE,
    WV_PASS_SAVE,
    WV_PASS_CHECK, // reads, but leaves the target alone
    WV_PASS_LOAD,
} wv_pass;

// Reading past `size` counts as out of range. For saving, the caller has made room.
typedef struct wv_codec {
    wv_pass pass;
    uint8_t *out;
    const uint8_t *in;
    size_t at, size;
    unsigned version; // of the format
    bool is_out_of_range, is_out_of_memory;
} wv_codec;

// Moves a big-endian number of `size` bytes, and returns the value that its field should now have.
uint64_t wv_code_number(wv_codec *codec, uint64_t value, unsigned size, uint64_t max);

// A size of 4 bytes on which the layout depends, so checking too returns what is stored.
size_t wv_code_size(wv_codec *codec, size_t value, size_t max);

// Passes over bytes, and says whether they are there.
bool wv_code_skip(wv_codec *codec, size_t size);

// Moves bytes, each of which is at most `max`.
void wv_code_bytes(wv_codec *codec, uint8_t *bytes, size_t size, uint8_t max);

#define WV_LONGEST_RUN ((uint64_t)1 << 62)

// Only loading stores anything, so the other passes are safe on a target that is const.
#define WV_CODE(type, field, size, max)                                                            \
    do {                                                                                           \
        uint64_t coded = wv_code_number(codec, (uint64_t)(field), size, max);                      \
        if (codec->pass == WV_PASS_LOAD) {                                                         \
            (field) = (type)coded;                                                                 \
        }                                                                                          \
    } while (0)
#define WV_CODE_FLAG(field)      WV_CODE(bool, field, 1, 1)
#define WV_CODE_BYTE(field, max) WV_CODE(uint8_t, field, 1, max)
#define WV_CODE_WORD(field)      WV_CODE(uint16_t, field, 2, UINT16_MAX)
#define WV_CODE_TIME(field)      WV_CODE(uint64_t, field, 8, UINT64_MAX)

// The registers, the CPU's state and the call in progress.
void wv_code_processor(wv_codec *codec, wv_target *target);

enum { WV_CHECKSUM_SIZE = 16 };

// Writes the checksum of `size` bytes after them.
void wv_append_checksum(uint8_t *bytes, size_t size);

// Whether the bytes end in the checksum of the rest.
bool wv_checksum_matches(const uint8_t *bytes, size_t size);

#endif
