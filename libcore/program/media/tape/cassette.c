// A .cas image holds a tape's bits and nothing of its timing. One made from a recording need not
// keep blocks on byte boundaries.
#include "program/media/tape/tape.h"

#include <string.h>

enum {
    // Microseconds in half a wave: 1100 and 2200 Hz, close to what the ROMs write.
    ZERO_PULSE = 454,
    ONE_PULSE = 227,
};

static bool is_leader(uint8_t byte) {
    return byte == WV_LEADER_BYTE || byte == (uint8_t)~WV_LEADER_BYTE;
}

// Whether the last of a leader, a sync byte and a name block's type start at any bit of four bytes.
static bool starts_name_block(const uint8_t *bytes) {
    uint32_t bits = 0;
    for (int i = 0; i < 4; i++) {
        bits |= (uint32_t)bytes[i] << 8 * i;
    }
    for (int shift = 0; shift <= 8; shift++) {
        if ((bits >> shift & 0xFFFFFF) == (WV_SYNC_BYTE << 8 | WV_LEADER_BYTE)) {
            return true;
        }
    }
    return false;
}

bool wv_is_tape_image(const uint8_t *bytes, size_t size) {
    enum { MOST_NOISE = 0x8000, SURE_LEADER = 5 };
    if (size >= 2 && ((bytes[0] == WV_LEADER_BYTE && bytes[1] == WV_SYNC_BYTE) ||
                      (is_leader(bytes[0]) && bytes[1] == bytes[0]))) {
        return true;
    }
    // After noise, it takes more than that.
    for (size_t at = 1, run = 0; at + 3 <= size && at < MOST_NOISE; at++) {
        if (run >= SURE_LEADER && starts_name_block(bytes + at - 1)) {
            return true;
        }
        run = is_leader(bytes[at]) ? run + 1 : 0;
        // Every file that is opened comes here. One byte in five shows that most have no leader.
        while (run == 0 && at < MOST_NOISE && at + SURE_LEADER < size &&
               !is_leader(bytes[at + SURE_LEADER])) {
            at += SURE_LEADER;
        }
    }
    return false;
}

static void add_byte(wv_buffer *pulses, unsigned byte) {
    uint16_t *added = wv_buffer_extend(pulses, WV_BYTE_PULSES * sizeof *added);
    for (unsigned i = 0; added != NULL && i < WV_BYTE_PULSES; i++) {
        added[i] = byte >> i / 2 & 1 ? ONE_PULSE : ZERO_PULSE;
    }
}

wv_status wv_media_read_tape(const uint8_t *bytes, size_t size, wv_media **media, wv_error *error) {
    *media = NULL;
    if (size > WV_MAX_CASSETTE_FILE) {
        return wv_fail(error, WV_ERROR_LIMIT, 0, "the tape image is too large; the limit is %d MiB",
                       WV_MAX_CASSETTE_FILE >> 20);
    }
    wv_media_builder builder = {.media.kind = WV_MEDIA_TAPE};
    for (size_t i = 0; i < size; i++) {
        add_byte(&builder.recording, bytes[i]);
    }
    wv_status status = wv_read_tape_files(&builder, false, error);
    wv_lengthen_leaders(&builder);
    add_byte(&builder.recording, WV_LEADER_BYTE); // the last wave is over only when another begins
    return wv_media_finish(&builder, status, media, error);
}

static void write_block(wv_buffer *image, size_t leader, uint8_t type, wv_bytes contents) {
    uint8_t *bytes = wv_buffer_extend(image, leader + contents.size + 5);
    if (bytes == NULL) {
        return;
    }
    memset(bytes, WV_LEADER_BYTE, leader);
    bytes += leader;
    *bytes++ = WV_SYNC_BYTE;
    *bytes++ = type;
    *bytes++ = (uint8_t)contents.size;
    size_t sum = type + contents.size;
    for (size_t i = 0; i < contents.size; i++) {
        sum += *bytes++ = contents.data[i];
    }
    *bytes++ = (uint8_t)sum;
    *bytes = WV_LEADER_BYTE;
}

void wv_write_tape_file(wv_buffer *image, const uint8_t *name_block, wv_bytes contents) {
    write_block(image, WV_LEADER_SIZE + 1, WV_NAME_BLOCK,
                (wv_bytes){name_block, WV_NAME_BLOCK_SIZE});
    size_t leader = WV_LEADER_SIZE + 1;
    for (size_t done = 0; done < contents.size; done += UINT8_MAX) {
        size_t size = contents.size - done < UINT8_MAX ? contents.size - done : UINT8_MAX;
        write_block(image, leader, WV_DATA_BLOCK, (wv_bytes){contents.data + done, size});
        leader = name_block[WV_TAPE_GAPS] == 0xFF ? leader : 1;
    }
    write_block(image, leader, WV_END_BLOCK, (wv_bytes){NULL, 0});
}
