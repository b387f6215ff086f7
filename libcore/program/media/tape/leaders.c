// BASIC stops the motor before a file, after its name block, and in a gapped file between all its
// blocks. It then lets half a second of tape go by, and needs some leader after that. An image has
// no silences and often has its leaders cut short, and so has a recording that was made from one.
#include "program/media/tape/tape.h"

#include <stdlib.h>

enum {
    LONG_ENOUGH = 1000000, // microseconds
    PATTERN = 4,           // pulses: a 1 and a 0
    ADDED = WV_LEADER_SIZE * WV_BYTE_PULSES,
    MOST_LEADERS = 4096,
};

static bool is_brief(const uint16_t *pulses, size_t start, size_t end) {
    uint32_t length = 0;
    for (size_t i = start; i < end && length < LONG_ENOUGH; i++) {
        length += pulses[i];
    }
    return length < LONG_ENOUGH;
}

void wv_lengthen_leaders(wv_media_builder *builder) {
    wv_block_search search = {.tape = wv_tape_in(&builder->recording)};
    if (search.tape.count == 0 || builder->recording.failed) {
        return;
    }
    const uint16_t *pulses = search.tape.pulses;
    wv_media_file *file = builder->files.data;
    size_t files_left = builder->files.size / sizeof *file;
    wv_buffer padded = {0};
    size_t copied = 0;
    size_t added = 0;
    size_t last_end = 0;
    bool stops_now = true;
    bool stops_always = false;
    for (wv_block block; added < MOST_LEADERS && wv_next_block(&search, &block);) {
        if (!wv_block_is_whole(&block) || block.start < copied) {
            continue;
        }
        for (; files_left > 0 && file->end_pulse < block.end; files_left--) {
            file++->end_pulse += added * ADDED;
        }
        bool is_name = block.type == WV_NAME_BLOCK;
        if ((is_name || stops_now || stops_always) && is_brief(pulses, last_end, block.start)) {
            wv_buffer_append(&padded, pulses + copied, (block.start - copied) * sizeof *pulses);
            copied = block.start;
            for (size_t i = 0; i < ADDED; i += PATTERN) {
                wv_buffer_append(&padded, pulses + copied + PATTERN, PATTERN * sizeof *pulses);
            }
            added++;
        }
        last_end = block.end;
        stops_now = is_name || block.type == WV_END_BLOCK;
        stops_always = is_name ? block.bytes[WV_TAPE_GAPS] == 0xFF : stops_always;
    }
    for (; files_left > 0; files_left--) {
        file++->end_pulse += added * ADDED;
    }
    wv_buffer_append(&padded, pulses + copied, (search.tape.count - copied) * sizeof *pulses);
    free(builder->recording.data);
    builder->recording = padded;
}
