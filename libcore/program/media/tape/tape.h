// Tapes. A bit is one wave, long for a 0 and short for a 1, and a byte has its lowest bit first.
// A block is a leader of $55s, the sync byte, a type, a size, the bytes and the sum of the last
// three. A file is a name block, data blocks and an end block.
#ifndef WV_PROGRAM_TAPE_H
#define WV_PROGRAM_TAPE_H

#include "program/media/media.h"

enum {
    WV_LEADER_BYTE = 0x55,
    WV_SYNC_BYTE = 0x3C,
    WV_LEADER_SIZE = 128,
    WV_BYTE_PULSES = 16,

    WV_NAME_BLOCK = 0x00,
    WV_DATA_BLOCK = 0x01,
    WV_END_BLOCK = 0xFF,

    // Offsets in a name block.
    WV_TAPE_TYPE = 8,
    WV_TAPE_ASCII = 9,
    WV_TAPE_GAPS = 10, // $FF if the motor stops between blocks
    WV_TAPE_ENTRY = 11,
    WV_TAPE_LOAD = 13,
    WV_NAME_BLOCK_SIZE = 15,

    WV_TAPE_BASIC = 0,
    WV_TAPE_DATA = 1,
    WV_TAPE_CODE = 2,
};

typedef struct wv_block {
    size_t start, end; // pulses: the last byte of its leader, and past its checksum
    unsigned wave;     // microseconds: longer is a 0
    uint8_t type, size;
    uint8_t bytes[UINT8_MAX];
    uint8_t checksum, sum; // as recorded, and as the bytes give
    bool is_cut;           // by the end of the tape
} wv_block;

static inline bool wv_block_is_whole(const wv_block *block) {
    return !block->is_cut && block->checksum == block->sum;
}

// A search along a tape. It starts as {tape}.
typedef struct wv_block_search {
    wv_tape tape;
    size_t next;
    unsigned failures;
} wv_block_search;

// The next thing that starts as a block does, whole or not. False at the end of the tape.
bool wv_next_block(wv_block_search *search, wv_block *block);

// Lists the files of the pulses in `builder`. Damage is placed by time if `is_timed`, or by byte.
wv_status wv_read_tape_files(wv_media_builder *builder, bool is_timed, wv_error *error);

// Makes each leader last while BASIC starts the motor, and moves the files' ends to match.
void wv_lengthen_leaders(wv_media_builder *builder);

// Adds a file to a .cas image. `name_block` has WV_NAME_BLOCK_SIZE bytes.
void wv_write_tape_file(wv_buffer *image, const uint8_t *name_block, wv_bytes contents);

static inline wv_tape wv_tape_in(const wv_buffer *pulses) {
    return (wv_tape){pulses->data, pulses->size / sizeof(uint16_t)};
}

#endif
